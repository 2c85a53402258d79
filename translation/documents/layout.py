"""Taking the prose out of a segment's layout, and fitting its translation back in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .masks import MASK

_COLUMNS = re.compile(r"\t|(?<=\S) {3,}(?=\S)|(?<=[^\s.!?:;])  (?=\S)")
_GAP = re.compile(rf"(<s\d+/>|{_COLUMNS.pattern})")
_GAP_OR_MASK = re.compile(rf"({MASK.pattern}|{_COLUMNS.pattern})")
_LINE_END = re.compile(r"(\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])")
_WRAP = re.compile(r"(?<!\s)(\s*\n\s*)")
_UNFINISHED = re.compile(r"(?:,|\b(?:the|an?|of|to|in|on|by|and|or|for|with|from|is|are))\Z")
_ENDING = re.compile(r"(?<![.:…])[.:…]*\Z")
_NO_BREAK = re.compile(r"(?<!\S)(\S+?)([\u00a0\u202f])(\S+)")
_CLOSERS = "\"'’”»)]>?!"
_SHORTEST_WRAPPED_LINE = 30


@dataclass(frozen=True)
class Prose:
    """`original` may be wrapped over several lines; `text` is on one."""

    original: str

    @property
    def text(self) -> str:
        return _WRAP.sub(" ", self.original)

    def fitted(self, translation: str) -> str:
        """The translation with the source's last punctuation, no-break spaces and wrapping."""
        translation = _with_ending_of(self.text, translation.strip())
        if self.original[0].islower() and translation[:1].isupper() and translation[1:2].islower():
            word = translation.split()[0]
            translation = (
                translation if word in self.text else word.lower() + translation[len(word) :]
            )
        return _wrapped_as(self.original, _with_no_break_spaces_of(self.text, translation))


def cut(masked: str, *, at_every_mask: bool) -> Iterator[str | Prose]:
    """The prose of a text, and all that lies between: margins, columns, line ends and syntax."""
    gap = _GAP_OR_MASK if at_every_mask else _GAP
    for place, line in enumerate(_unwrapped_lines(masked)):
        for inner, part in enumerate([line] if place % 2 else gap.split(line)):
            if place % 2 or inner % 2 or not any(map(str.isalpha, MASK.sub("", part))):
                yield part
            else:
                start, end = _inside_margins(part)
                yield from (part[:start], Prose(part[start:end]), part[end:])


def _unwrapped_lines(text: str) -> list[str]:
    """Lines and their ends by turns. A line that was broken only for its width stays whole."""
    parts = _LINE_END.split(text)
    joined = [[parts[0]]]
    for line, end, following in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if end.endswith("\n") and _runs_on(line.strip(), following.strip()):
            joined[-1] += [end, following]
        else:
            joined += [[end], [following]]
    return ["".join(pieces) for pieces in joined]


def _runs_on(line: str, following: str) -> bool:
    if len(line) < _SHORTEST_WRAPPED_LINE or line[-1] in ".:!?" or _COLUMNS.search(following):
        return False
    is_list = following[:2] in ("", "- ", "* ", "• ")
    return following[:1].islower() or (not is_list and bool(_UNFINISHED.search(line[-6:])))


def _inside_margins(part: str) -> tuple[int, int]:
    """Where the prose lies, inside white space and the tags that are around all of it."""
    start, end = len(part) - len(part.lstrip()), len(part.rstrip())
    inside = {mask[0] for mask in MASK.finditer(part)}
    while True:
        first = MASK.match(part, start, end)
        opening = first[0] if first and first[0].startswith("<g") else ""
        last = MASK.fullmatch(part, max(part.rfind("</g", start, end), start), end)
        closing = last[0] if last and last[0].startswith("</") else ""
        if opening and (opening.replace("<", "</") not in inside or opening[1:] == closing[2:]):
            inside.discard(opening)
            start += len(opening)
        elif closing and closing.replace("/", "") not in inside:
            end -= len(closing)
        else:
            return start, end
        while part[start].isspace():
            start += 1
        while part[end - 1].isspace():
            end -= 1


def _with_ending_of(source: str, translation: str) -> str:
    """A label's colon or ellipsis means something, and a fragment must not gain a full stop."""
    wanted, found = (_ENDING.search(text) for text in (source, translation))
    assert wanted and found
    body = translation[: found.start()]
    is_abbreviation = found[0] == "." and len(body.rpartition(" ")[2]) <= 4 and not wanted[0]
    is_closed = body[-1:] in _CLOSERS or source[-1] in _CLOSERS  # "no." is «no».
    if is_abbreviation or (is_closed and wanted[0] in ("", ".")):
        return translation
    return body + wanted[0]


def _with_no_break_spaces_of(source: str, translation: str) -> str:
    """Restores those between words that were copied, and beside a number or a variable."""
    for left, space, right in dict.fromkeys(_NO_BREAK.findall(source)[:100]):
        beside = [
            f"{left} {right}",
            f"{left} " * (not left.isalpha()),
            f" {right}" * (not right[0].isalpha()),
        ]
        if found := next((words for words in beside if words and words in translation), None):
            translation = translation.replace(found, found.replace(" ", space))
    return translation


def _wrapped_as(original: str, translation: str) -> str:
    """Breaks the translation into as many lines as the original has, in like proportions."""
    parts = _WRAP.split(original)
    lines, done, covered = [], 0, 0
    for line, wrap in zip(parts[::2], parts[1::2], strict=False):
        covered += len(line) + len(wrap)
        ideal = max(covered * len(translation) // len(original) - 1, done)
        spaces = (translation.rfind(" ", done, ideal), translation.find(" ", ideal))
        place = min(
            (space for space in spaces if space >= 0), key=lambda n: abs(n - ideal), default=0
        )
        if place:
            lines += [translation[done:place], wrap]
            done = place + 1
    return "".join([*lines, translation[done:]])
