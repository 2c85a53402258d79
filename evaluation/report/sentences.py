"""Chooses the report's sentences and cuts them into pieces to highlight."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from markupsafe import Markup

from ..results import Example, Line, Mark, Results

# With the tables and styles this keeps a report small enough to mail and quick to open.
BUDGET_BYTES = 5_000_000
# With less room than this, few sentences would fit, and only short ones.
_FULL_BYTES = 4_000


@dataclass(frozen=True)
class Listing:
    """The sentences shown for one condition of one test set."""

    test_set: str
    condition: str
    articles: list[Markup]


def within_budget(results: Sequence[Results], render: Callable[..., str]) -> list[Listing]:
    """Draws from each test set and condition in turn, by chance, until the budget is spent."""
    cells = [(one, name) for one in results for name, o in one.conditions.items() if o.examples]
    chance = random.Random(0)
    pools = [one.conditions[name].examples for one, name in cells]
    kept: list[dict[int, Markup]] = [{} for _ in cells]
    left = BUDGET_BYTES
    for turn in zip_longest(*(chance.sample(pool, len(pool)) for pool in pools)):
        for articles, example in zip(kept, turn, strict=True):
            if example and left > _FULL_BYTES:
                article = render(example=example)
                if (size := len(article.encode())) <= left:
                    articles[example.number] = Markup(article)
                    left -= size
    return [
        Listing(one.name, name, [articles[number] for number in sorted(articles)])
        for (one, name), articles in zip(cells, kept, strict=True)
    ]


def pieces(line: Line) -> list[tuple[str, Mark | None]]:
    """The whole text in order, each piece with its mark or none."""
    cut: list[tuple[str, Mark | None]] = []
    done = 0
    for mark in sorted(line.marks, key=lambda mark: mark.start):
        if done <= mark.start < mark.end:
            cut += [(line.text[done : mark.start], None), (line.text[mark.start : mark.end], mark)]
            done = mark.end
    return [*cut, (line.text[done:], None)]


def kinds(line: Line) -> str:
    """The words by which the page filters a translation."""
    found = {mark.kind for mark in line.marks}
    found |= {"disagreement" for mark in line.marks if mark.disagreements}
    errors = {"error"} if found - {"correct", "used"} else set()
    return " ".join(sorted(found | errors))


def translations(example: Example) -> dict[Line, list[str]]:
    """Each distinct translation, with the systems that wrote it."""
    writers: dict[Line, list[str]] = {}
    for system, line in example.outputs.items():
        writers.setdefault(line, []).append(system)
    return writers
