"""Finding terms in a source, by the rules of Dougal (2018, section 3.3.3).

The longest term goes first, matches never overlap, and every occurrence is matched once.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from .entry import STATUSES, Entry
from .words import key, split, visible

Cell = tuple[int, str]
"""An entry's position, and the features of its English forms with one spelling, joined by ";"."""

_SHORT_PHRASE = 8  # Characters: "US law" is not "us law".
_HYPHENS = "-‐‑"
_NOT_LETTERS = re.compile(r"[\W_]+")


class Reading(NamedTuple):
    """An entry that a match can stand for, and the English cells that its text can be."""

    entry: Entry
    features: tuple[str, ...]


class Match(NamedTuple):
    """`text` is `source[start:end]`. There is a reading for each entry, the preferred first."""

    start: int
    end: int
    text: str
    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class Index:
    """Every English form of some entries, by its key, and the keys that longer ones start with."""

    entries: Sequence[Entry]
    forms: dict[str, list[Cell]]
    prefixes: frozenset[str]
    _met: dict[str, tuple[tuple[Reading, ...], bool]] = field(default_factory=dict, compare=False)
    """Each form that has been matched: its readings, and whether any asks for capitals."""

    @classmethod
    def compile(cls, entries: Sequence[Entry]) -> "Index":
        forms: dict[str, list[Cell]] = {}
        for position, entry in enumerate(entries):
            cells: dict[str, list[str]] = {}
            for form, features in entry.source_spellings().items():
                cells.setdefault(key(form), []).extend(features)
            for form, names in cells.items():
                forms.setdefault(form, []).append((position, ";".join(dict.fromkeys(names))))
        for form, rivals in forms.items():
            if len(rivals) > 1:
                rivals.sort(key=partial(_rank, entries, form))
        prefixes = {form[:i] for form in forms for i, mark in enumerate(form) if mark == " "}
        return cls(entries, forms, frozenset(prefixes))

    def occurrences(self, keys: list[str]) -> Iterator[tuple[int, int, str]]:
        """Each run of `keys` that spells a form: its first position, its stop and the form."""
        forms, prefixes, count = self.forms, self.prefixes, len(keys)
        for first, form in enumerate(keys):
            stop = first + 1
            if form in forms:
                yield first, stop, form
            while form in prefixes and stop < count:
                form = f"{form} {keys[stop]}"
                stop += 1
                if form in forms:
                    yield first, stop, form

    def readings(self, form: str, text: str) -> tuple[Reading, ...]:
        """The readings of `text`, whose key is `form`."""
        readings, cased = self._met.get(form) or self._meet(form)
        if not cased:
            return readings
        return tuple([r for r in readings if r.entry.source.islower() or _case_fits(r.entry, text)])

    def _meet(self, form: str) -> tuple[tuple[Reading, ...], bool]:
        cells = self.forms.get(form, ())
        readings = [Reading(self.entries[at], tuple(names.split(";"))) for at, names in cells]
        met = tuple(readings), not all(reading.entry.source.islower() for reading in readings)
        if readings:  # The forms of other termbases, which come and go, are not kept.
            self._met[form] = met
        return met


def match(text: str, layers: Sequence[Index]) -> list[Match]:
    """The terms of `text` in order. Each of `layers` wins over those after it."""
    words = split(text)
    # The longest go first: by words, then by characters, then from the left.
    found = [
        (first - stop, -len(form), first, stop, form)
        for layer in layers
        for first, stop, form in layer.occurrences(words.keys)
    ]
    read = layers[0].readings if len(layers) == 1 else partial(_readings, layers)
    hyphenated = any(map(text.__contains__, _HYPHENS))
    taken = bytearray(len(words.keys))
    matches = []
    for _, _, first, stop, form in sorted(found):
        if taken[first] or taken[stop - 1]:  # What was taken is no shorter, so it covers an end.
            continue
        start, end = words.span(first, stop)
        if hyphenated and _in_compound(text, start, end):
            continue
        if readings := read(form, written := text[start:end]):
            taken[first:stop] = b"\1" * (stop - first)
            matches.append(Match(start, end, written, readings))
    return sorted(matches)


def overrides(later: Entry, earlier: Entry) -> bool:
    """Whether an entry puts aside one for the same source in a termbase further down the stack.

    A verb leaves a noun of the same spelling alone, and a ban holds until it is lifted by name.
    """
    if later.target.lower() == earlier.target.lower():
        return True
    if "rejected" in (later.status, earlier.status):
        return False
    return (later.pos == "VERB") == (earlier.pos == "VERB")


def _readings(layers: Sequence[Index], form: str, text: str) -> tuple[Reading, ...]:
    readings = layers[0].readings(form, text)
    for layer in layers[1:]:
        standing = [
            below
            for below in layer.readings(form, text)
            if not any(overrides(above.entry, below.entry) for above in readings)
        ]
        readings = tuple(sorted([*readings, *standing], key=lambda r: r.entry.status == "rejected"))
    return readings


def _rank(entries: Sequence[Entry], form: str, cell: Cell) -> tuple[int, bool, bool]:
    """After status, an entry typed in this very form (goods, not good), then a name (Windows)."""
    entry = entries[cell[0]]
    return STATUSES.index(entry.status), key(entry.source) != form, entry.source.islower()


def _in_compound(text: str, start: int, end: int) -> bool:
    """Whether a hyphen joins these words to another, as `add` is joined in `add-on`."""
    if text[end : end + 1] in _HYPHENS and text[end + 1 : end + 2].isalnum():
        return True
    return start > 1 and text[start - 1] in _HYPHENS and text[start - 2].isalnum()


def _case_fits(entry: Entry, text: str) -> bool:
    """Any case will do where no other words can be meant, as in `dna sequence`."""
    phrase = entry.inflects and " " in entry.source and len(text) > _SHORT_PHRASE
    return phrase or has_capitals_of(entry.source, text)


@lru_cache(maxsize=50_000)
def has_capitals_of(term: str, text: str) -> bool:
    """`who` is not `WHO`, nor `windows` `Windows`; a code such as `Covid-19` is unmistakable."""
    if text.startswith(term) or any(map(str.isdigit, text)):
        return True
    letters = zip(*(_NOT_LETTERS.sub("", visible(each)) for each in (term, text)), strict=False)
    return all(given.isupper() for wanted, given in letters if wanted.isupper())
