"""What can be wrong with a prediction, judged by its source alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..corpus.tokens import Span
from . import marks
from .slots import Slot, key_of
from .subwords import GLUE

# "20th" and "1990s" are rightly spelt out in Spanish, so only numbers that stand alone count.
NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,:]\d+)*(?![\w]|[.,:]\d)")
_WRITTEN_NUMBERS = (re.compile(r"\d+(?:[.,:]\d+)*"), re.compile(r"\d+(?:[.,: ]\d+)*"))
_NOT_DIGIT = re.compile(r"\D")


def missing(slots: Sequence[Slot], pieces: Sequence[str]) -> list[Slot]:
    written = {key_of(piece) for piece in pieces}
    return [slot for slot in slots if slot.key not in written]


def surplus(slots: Sequence[Slot], pieces: Sequence[str]) -> int:
    """How many marks are repeated or have no slot."""
    written = [key for piece in pieces if (key := key_of(piece))]
    return len(written) - len({slot.key for slot in slots}.intersection(written))


def is_misnested(slots: Sequence[Slot], pieces: Sequence[str]) -> bool:
    """Whether tags that pair up in the source fail to in the prediction."""
    tags = {slot.key: slot for slot in slots if slot.kind in (marks.OPENING, marks.CLOSING)}
    written = [tags[key] for piece in pieces if (key := key_of(piece)) and key in tags]
    return _pairs(written) != _pairs(list(tags.values()))


def emptied_tags(slots: Sequence[Slot], pieces: Sequence[str]) -> int:
    """How many opening tags are closed at once, with their words gone or outside."""
    kinds = {slot.key: slot.kind for slot in slots}
    written = [kinds.get(key) if (key := key_of(p)) else None for p in pieces if p != GLUE]
    return sum(pair == (marks.OPENING, marks.CLOSING) for pair in pairwise(written))


def _pairs(tags: Sequence[Slot]) -> set[tuple[int, int]]:
    opened, pairs = [], set()
    for tag in tags:
        if tag.kind == marks.OPENING:
            opened.append(tag.number)
        elif opened:
            pairs.add((opened.pop(), tag.number))
    return pairs


def numbers(text: str, slots: Sequence[Slot]) -> list[Span]:
    """The numbers that the network has to write out itself."""
    spans = (number.span() for number in NUMBER.finditer(text))
    return [span for span in spans if not any(slot.overlaps(*span) for slot in slots)]


def lost_numbers(text: str, spans: Sequence[Span], translation: str) -> list[Span]:
    """The numbers whose digits the translation lacks. 1,000.5 may become 1000,5 or 1 000,5."""
    written = {
        _NOT_DIGIT.sub("", number)
        for pattern in _WRITTEN_NUMBERS
        for number in pattern.findall(translation)
    }
    return [(a, b) for a, b in spans if _NOT_DIGIT.sub("", text[a:b]) not in written]


def with_sound_copies(slots: Sequence[Slot], pieces: Sequence[str]) -> list[str]:
    """The prediction with each copy exactly once, and tags that pair up as in the source."""
    copies = {slot.key: slot for slot in slots if slot.kind}
    kept, unwritten = [], dict(copies)
    for piece in pieces:
        key = key_of(piece)
        if key in unwritten:
            del unwritten[key]
        elif key and key[0]:
            continue
        kept.append(piece)
    kept += [marks.mark(marks.COPY, slot.number) for slot in unwritten.values()]
    if not is_misnested(slots, kept):
        return kept
    tags = [s.number for s in copies.values() if s.kind in (marks.OPENING, marks.CLOSING)]
    in_order = [marks.mark(marks.COPY, number) for number in tags]
    following = iter(in_order)
    return [next(following) if piece in in_order else piece for piece in kept]
