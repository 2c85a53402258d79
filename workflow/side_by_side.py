"""Scoring a model beside the one that it may replace, on the same sentences and terms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..evaluation.compare import System, compare
from ..evaluation.results import Results
from ..evaluation.testset import TestSet
from ..terms.termbase import Termbase
from ..translation.translator import Translator


class Remembering:
    """A model and a method as a system, which translates nothing twice."""

    def __init__(self, translator: Translator, method: str = "auto") -> None:
        self._translator, self._method = translator, method
        self._known: dict[tuple[str, Termbase | None], str] = {}

    def __call__(self, sources: list[str], termbases: list[Termbase | None]) -> Sequence[str]:
        asked = list(zip(sources, termbases, strict=True))
        if new := [key for key in dict.fromkeys(asked) if key not in self._known]:
            texts, terms = zip(*new, strict=True)
            done = self._translator.translate(texts, terms, self._method)
            self._known.update(zip(new, (result.text for result in done), strict=True))
        return [self._known[key] for key in asked]


def side_by_side(test_set: TestSet, systems: Mapping[str, System]) -> Results:
    """Scores each system with no terms (NONE), and with the whole termbase (WHOLE) if there is one.

    Gains are over the first system with no terms, which is the baseline.
    """
    first = next(iter(systems))
    conditions = ["NONE", "WHOLE"] if test_set.termbase else ["NONE"]
    results = compare(test_set, {f"{first}, no terms": systems[first], **systems}, conditions)
    plain = results.conditions["NONE"]
    rows = {name: row for name, row in plain.rows.items() if name != first}  # It is the baseline.
    return replace(results, conditions=results.conditions | {"NONE": replace(plain, rows=rows)})
