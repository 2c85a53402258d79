"""Finding, in an aligned pair, the spans that a mark could stand for on both sides."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...corpus.tokens import Link, Span, spans
from ...morph import analyze
from ...terms.entry import Entry
from ...terms.matcher import Match, Reading
from ...terms.termbase import Termbase
from .. import marks
from ..faults import NUMBER
from ..method import Use
from ..slots import Slot, copy_slots, word_class

_TAGS = {cell: tag for tag, cell in marks.CELLS.items()}
_RANKS = {cell: rank for rank, cell in enumerate(_TAGS)}
_PRONOUN_TAGS = {pronoun: tag for tag, pronoun in marks.PRONOUNS.items()}
_PRONOUNS = tuple(_PRONOUN_TAGS)

# Articles, prepositions and pronouns are often linked to the word beside them.
_LONGEST_FUNCTION_WORD = 4


class AlignedPair:
    def __init__(self, source: str, target: str, links: Sequence[Link]) -> None:
        self.source, self.target, self.links = source, target, links
        self.source_spans, self.target_spans = spans(source), spans(target)
        self._source_starts = [start for start, _ in self.source_spans]
        self._targets_of: list[list[int]] = [[] for _ in self.source_spans]
        self._sources_of: list[list[int]] = [[] for _ in self.target_spans]
        for i, j in links:
            self._targets_of[i].append(j)
            self._sources_of[j].append(i)

    def terms(self, termbase: Termbase) -> Iterator[tuple[Match, Reading, Use]]:
        """Each term that is linked to a form of one of its targets."""
        for match in termbase.match(self.source):
            linked = self._linked_to(match.start, match.end)
            options = [
                (use.end - use.start, -n, reading, use)
                for n, reading in enumerate(match.readings if linked else ())
                if reading.entry.status != "rejected"
                and (use := self._locate(match, reading, linked))
            ]
            if options:
                yield match, *max(options, key=lambda option: option[:2])[2:]

    def copies(self) -> list[Use] | None:
        """The markup and variables of the pair, or None if the target lacks one."""
        unused = {s.start: self.target[s.start : s.end] for s in copy_slots(self.target)}
        uses = []
        for slot in copy_slots(self.source):
            hidden = self.source[slot.start : slot.end]
            start = next((at for at, text in unused.items() if text == hidden), None)
            if start is None:
                return None
            del unused[start]
            uses.append(Use(slot, start, start + len(hidden)))
        return uses

    def numbers(self) -> list[Use]:
        """The numbers that both sides write alike, once each."""
        there = {number[0]: number.span() for number in NUMBER.finditer(self.target)}
        return [
            Use(Slot.of_copy(self.source, number.span()), *there.pop(number[0]))
            for number in NUMBER.finditer(self.source)
            if number[0] in there
        ]

    def word_pairs(self) -> list[tuple[Span, Span]]:
        """Words that are linked to each other and to nothing else."""
        return [
            (self.source_spans[i], self.target_spans[j])
            for i, j in self.links
            if len(self._targets_of[i]) == len(self._sources_of[j]) == 1
            and self.source[self.source_spans[i][0]].isalpha()
            and self.target[self.target_spans[j][0]].isalpha()
        ]

    def phrase(self, first: int, last: int) -> tuple[Span, Span] | None:
        """Source tokens `first` to `last` and their translation, if no link leaves the two."""
        linked = [j for targets in self._targets_of[first : last + 1] for j in targets]
        if not linked:
            return None
        low, high = min(linked), max(linked)
        if any(not first <= i <= last for row in self._sources_of[low : high + 1] for i in row):
            return None
        source = self.source_spans[first][0], self.source_spans[last][1]
        return source, (self.target_spans[low][0], self.target_spans[high][1])

    def _linked_to(self, start: int, end: int) -> list[int]:
        first, stop = (bisect_left(self._source_starts, edge) for edge in (start, end))
        return sorted({j for targets in self._targets_of[first:stop] for j in targets})

    def _locate(self, match: Match, reading: Reading, linked: list[int]) -> Use | None:
        entry = reading.entry
        cells, lengths = _cells_by_form(entry)
        content = [j for j in linked if self._length(j) > _LONGEST_FUNCTION_WORD]
        for length in lengths:
            for first in range(max(linked[0] - length + 1, 0), linked[-1] + 1):
                last = first + length - 1
                if last >= len(self.target_spans) or not any(first <= j <= last for j in linked):
                    continue
                start, end = self.target_spans[first][0], self.target_spans[last][1]
                is_order = start <= 1 and "VerbForm=Inf" in reading.features
                tags = _tags(entry, cells, self.target[start:end].lower(), is_order)
                # A verb may have brought an auxiliary; other terms must be the whole translation.
                whole = entry.pos == "VERB" or all(first <= j <= last for j in content)
                if tags is not None and whole:
                    slot = Slot(match.start, match.end, (reading,))
                    return Use(slot, start, end, word_class(entry), tags)
        return None

    def _length(self, target_token: int) -> int:
        start, end = self.target_spans[target_token]
        return end - start


@lru_cache(maxsize=100_000)
def _cells_by_form(entry: Entry) -> tuple[dict[str, list[str]], list[int]]:
    """The cells that each form fills, the likeliest first, and the forms' lengths in tokens."""
    cells: dict[str, list[str]] = {}
    forms = entry.forms()
    for cell in sorted(forms, key=lambda cell: _RANKS.get((entry.pos, cell), 0)):
        if len(forms) == 1 or (entry.pos, cell) in _TAGS:
            cells.setdefault(forms[cell].lower(), []).append(cell)
    return cells, sorted({len(spans(form)) for form in cells}, reverse=True)


def _tags(
    entry: Entry, cells: dict[str, list[str]], form: str, is_order: bool
) -> tuple[str, ...] | None:
    """The tags that ask for this form of the entry; None if it is no form of it."""
    if fitting := cells.get(form):
        orders = [cell for cell in fitting if is_order and cell.startswith("Mood=Imp")]
        tag = _TAGS.get((entry.pos, (orders or fitting)[0]))
        return (tag,) if tag else ()
    if entry.pos == "VERB" and form.endswith(_PRONOUNS):
        for analysis in analyze(form, entry.target, "VERB"):
            if analysis.pronouns and (tag := _TAGS.get(("VERB", analysis.features))):
                return (tag, *(_PRONOUN_TAGS[pronoun] for pronoun in analysis.pronouns))
    return None
