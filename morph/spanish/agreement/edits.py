"""Changes to a text that keep its capitals and menu mnemonics, and mend the seams they open."""

from collections.abc import Iterable
from typing import NamedTuple

from ...case import capitalize, is_capitals, starts_sentence
from ..seams import mend
from .words import MNEMONICS, NOMINAL, Word


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def rewrite(text: str, first: Word, last: Word, new: str) -> Edit:
    """Puts `new` in place of the words from `first` to `last`, written as they were."""
    old = text[first.start : last.end]
    if old in ("l", "L") and first.text == "el":  # The second half of del or al.
        shouting = old == "L"
        new = "l" if new == "el" else f" {new}"
        return Edit(first.start, last.end, new.upper() if shouting else new)
    if is_capitals(old) and (text.isupper() or _is_shouted(old, first)):
        new = new.upper()
    elif first.capital and not (is_capitals(old) and first.start):
        new = capitalize(new)
    return Edit(first.start, last.end, _with_mnemonic(old, new))


def _is_shouted(old: str, word: Word) -> bool:
    """Tells a word in capitals from an acronym, whose replacement keeps its own case."""
    return word.lexeme.known or word.kind not in NOMINAL or " " in old


def _with_mnemonic(old: str, new: str) -> str:
    for position, mark in enumerate(old[:-1]):
        if mark in MNEMONICS and old[position + 1].isalpha():
            letter = max(new.lower().find(old[position + 1].lower()), 0)
            return new[:letter] + mark + new[letter:]
    return new


def apply(text: str, edits: Iterable[Edit]) -> str:
    """Makes edits that do not overlap."""
    result, position, spans = "", 0, []
    for edit in sorted(set(edits)):
        result += text[position : edit.start]
        spans.append((len(result) + edit.text.startswith(" "), len(result) + len(edit.text)))
        result += edit.text
        position = edit.end
    result += text[position:]
    for start, end in spans:  # A word that is taken out hands its capital on: Se quejó, Protestó.
        if start == end and starts_sentence(result, start):
            result = result[:start] + capitalize(result[start:])
    return mend(result, spans)
