"""The part-of-speech patterns that terms follow, over a letter for each word.

N noun, P name or symbol, A adjective, R adverb, V verb, K participle, G English gerund,
I Spanish infinitive, S possessive; p preposition, d article, t particle, n negation, x other.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, product

from ...morph.tagging import Tag

_EN_NOUN = "(?:[NPAKGS]|R[AK])*[NPG]"
# An infinitive stands for the adjectives that look like one: producto escalar, flujo laminar.
_ES_NOUN = "A?[NP](?:[NPI]|[Rn]?[AK])*"
_PATTERNS = {
    "en": {
        "NOUN": re.compile(f"{_EN_NOUN}(?:p{_EN_NOUN}){{0,2}}"),
        "ADJ": re.compile("[AK]"),
        "VERB": re.compile("[VKG](?:t|p?N)?"),
    },
    "es": {
        "NOUN": re.compile(f"{_ES_NOUN}(?:pd?(?:{_ES_NOUN}|I))*"),
        "ADJ": re.compile("n?[AK]"),
        "VERB": re.compile("[VKI](?:p?N)?"),
    },
}
_TAG_LETTERS = {"NOUN": "N", "PROPN": "P", "ADJ": "A", "ADV": "R"}
_MAX_READINGS = 2_000

# Michon et al. (2020), appendix B. Their NNP is the noun reading of a homograph.
_HOMOGRAPH_NAMES = {"NOUN": "NNP", "ADJ": "A", "VERB": "V"}


@lru_cache(maxsize=1 << 16)
def fitting(options: tuple[str, ...], language: str) -> frozenset[str]:
    """The parts of speech that a phrase can be, given the letters that each word can have."""
    readings = ["".join(choice) for choice in islice(product(*options), _MAX_READINGS)]
    patterns = _PATTERNS[language].items()
    return frozenset(pos for pos, pattern in patterns if any(map(pattern.fullmatch, readings)))


def narrow(options: Sequence[str], tags: Sequence[Tag]) -> tuple[str, ...]:
    """Each word's letters once it is tagged. The tagger is not asked about closed classes."""
    return tuple(
        letters if letters.islower() or letters in ("S", "P") else _letters(tag)
        for letters, tag in zip(options, tags, strict=True)
    )


def term_class(source: str, pos: str, all_pos: Iterable[str]) -> str:
    """The paper's name for the pattern of a term, which the corpus uses as each of `all_pos`."""
    names = [name for part, name in _HOMOGRAPH_NAMES.items() if part in all_pos]
    if pos in _HOMOGRAPH_NAMES and len(names) > 1:
        return "-".join(names)
    return "NAME" if pos == "PROPN" else pos[0] + ("P" if " " in source else "")


def _letters(tag: Tag) -> str:
    if tag.pos not in ("VERB", "AUX"):
        return _TAG_LETTERS.get(tag.pos, "x")
    if "VerbForm=Part" in tag.features:
        return "G" if "Aspect=Prog" in tag.features else "K"
    return "VI" if "VerbForm=Inf" in tag.features else "V"
