"""Words as the aligner knows them: one vocabulary of stems for both languages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np

_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_WORD = 40


def fold(word: str, stem: int) -> str:
    """Drops case, accents and endings, so that inflections and cognates pool their evidence.

    With a stem of 5, `Teléfonos` becomes `telef`.
    """
    if not word.isascii():
        word = _ACCENT.sub("", unicodedata.normalize("NFD", word)) or word
    return word.lower()[: stem or _LONGEST_WORD]


def commonest(counts: Counter[str], limit: int) -> list[str]:
    """At most `limit` words, by falling frequency and then by spelling."""
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:limit]


def number(words: Iterable[str], index: dict[str, int]) -> np.ndarray:
    """Each word's id. Unknown words take ids past the vocabulary's, equal for equal words."""
    unknown: dict[str, int] = {}
    ids = [
        index[word] if word in index else unknown.setdefault(word, len(index) + len(unknown))
        for word in words
    ]
    return np.array(ids, np.uint32)


def pack(words: list[str]) -> np.ndarray:
    """The words as an array of bytes, for a file."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpack(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
