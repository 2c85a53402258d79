"""Hiding a segment's codes behind masks, by which two `%s` can be told apart afterwards."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .codes import Code, find_codes

MASK = re.compile(r"</?g\d+>|\{\d+\}|<s\d+/>")
"""A pair of tags, a value, or syntax, which the network never sees."""

_STARTS_ELSEWHERE = re.compile(r"<g\d+>")  # Its end is in another segment, or crosses a pair.


class Masked:
    def __init__(self, source: str, formats: Sequence[str]) -> None:
        codes = find_codes(source, formats)
        self._codes = dict(zip(_masks(source, codes), codes, strict=True))
        parts, done = [], 0
        for mask, code in self._codes.items():
            parts += [source[done : code.start], mask]
            done = code.end
        self.text = "".join([*parts, source[done:]])

    def restore(self, translation: str) -> str | None:
        """The translation with its codes, unless a mask is missing, repeated or out of order."""
        masks = MASK.findall(translation)
        if sorted(masks) != sorted(self._codes):
            return None
        fixed = [self._codes[mask].start for mask in masks if self._keeps_order(mask)]
        if fixed != sorted(fixed) or not _empty_pairs(translation) <= _empty_pairs(self.text):
            return None
        return MASK.sub(lambda mask: self._codes[mask[0]].text, translation)

    def _keeps_order(self, mask: str) -> bool:
        kind = self._codes[mask].kind
        return kind in ("ordered", "syntax") or (kind == "value" and mask[0] == "<")


def _masks(source: str, codes: Sequence[Code]) -> Iterator[str]:
    """Each is numbered by its offset. A lone code that touches a word is taken for a tag, as in
    `Click %1$sSave%2$s`: the network would copy a word that is joined to a value."""
    opened: list[int] = []
    for code in codes:
        before, after = source[code.start - 1 : code.start], source[code.end : code.end + 2]
        starts_word = len(after) == 2 and after.isalpha()
        if code.kind in ("opening", "closing"):
            yield f"<g{code.start}>" if code.kind == "opening" else f"</g{code.partner}>"
        elif code.kind == "syntax" or (before.isalpha() and starts_word):
            yield f"<s{code.start}/>"
        elif starts_word or _STARTS_ELSEWHERE.fullmatch(code.text):
            opened.append(code.start)
            yield f"<g{code.start}>"
        elif (
            before.isalpha()
            or code.text.startswith("</")
            or (opened and before in (".", "!", "?", ":"))
        ):
            yield f"</g{opened.pop() if opened else code.start}>"
        else:
            yield f"{{{code.start}}}"


def _empty_pairs(masked: str) -> set[str]:
    return {
        first[0]
        for first, second in pairwise(MASK.finditer(masked))
        if second[0] == first[0].replace("<", "</")
        and not masked[first.end() : second.start()].strip()
    }
