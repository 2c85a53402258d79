"""The chance that each word of a translation stands for a term, or that none does."""

import numpy as np

from ...morph.spanish.agreement.nouns import own_features, phrase_start
from ...morph.spanish.agreement.words import Kind, Word, Words

KINDS = {
    "NOUN": (Kind.NOUN, Kind.NAME),
    "ADJ": (Kind.ADJECTIVE, Kind.PRENOMINAL),
    "VERB": (Kind.VERB, Kind.NONFINITE),
}
# Log odds against the term's having been left out. `benchmarks/places.py` fits and prints them.
WEIGHTS = {
    "word": -6.1,
    "link": 0.32,
    "elsewhere": -0.48,
    "all links": 1.54,
    "neighbours": 0.51,
    "crossings": -1.01,
    "reads as": 2.95,
    "can be": 2.46,
    "other number": -1.84,
    "determiner": 0.63,
    "adjective": 1.16,
}
# The steps from a link to those that go with it, in the translation and in the source: the words
# before it, its adjective (casa blanca, white house), and the noun that it describes.
_NEIGHBOURS = ((-1, -1), (-2, -2), (-2, -1), (-1, -2), (1, -1), (2, -1), (-1, 1), (-2, 1))
_PADDING = 2


def chances(clues: dict[str, np.ndarray]) -> np.ndarray:
    """One for each word that the clues describe. What they leave of 1 is for no word at all."""
    odds = np.exp(sum(WEIGHTS[name] * values for name, values in clues.items()))
    return odds / (1 + odds.sum())


def link_clues(
    links: np.ndarray, rows: list[int], columns: list[int], unsettled: np.ndarray
) -> dict[str, np.ndarray]:
    """What the links say of the words at `rows`, for the term at `columns`.

    `unsettled` marks the other source words that may still claim one of them.
    """
    strength = links[rows][:, columns].sum(axis=1)
    padded, places = np.pad(links, _PADDING), np.array(rows) + _PADDING
    edges = {True: columns[0] + _PADDING, False: columns[-1] + _PADDING}
    earlier = (links[:, : columns[0]] ** 2).sum(axis=1).cumsum()
    later = (links[:, columns[-1] + 1 :] ** 2).sum(axis=1).cumsum()
    return {
        "word": np.ones(len(rows)),
        "link": _log_odds(strength),
        "elsewhere": _log_odds(links[rows] @ unsettled),
        "all links": np.full(len(rows), min(strength.sum(), 1)),
        "neighbours": np.sum([padded[places + a, edges[b < 0] + b] for a, b in _NEIGHBOURS], 0),
        "crossings": np.log1p(earlier[-1] - earlier[rows] + later[rows]),
    }


def word_clues(words: Words, rows: list[int], pos: str, plural: bool) -> dict[str, np.ndarray]:
    """How well the words at `rows` suit a term of this part of speech and number."""
    is_noun = pos == "NOUN"
    clues = {
        "reads as": [reads_as(words, row, pos) for row in rows],
        "can be": [_can_be(words[row], pos) for row in rows],
        "other number": [
            is_noun and own_features(words[row].text).plural != plural for row in rows
        ],
        "determiner": [
            is_noun and words[phrase_start(words, row)].kind is Kind.DETERMINER for row in rows
        ],
        "adjective": [pos == "ADJ"] * len(rows),
    }
    return {name: np.array(values, float) for name, values in clues.items()}


def reads_as(words: Words, index: int, pos: str) -> bool:
    """Whether a word has that part of speech here. An auxiliary does not count as a verb."""
    word, following = words[index], words.at(index + 1)
    if pos != "VERB":
        return pos not in KINDS or word.kind in KINDS[pos]
    has_main_verb = following.kind is Kind.NONFINITE or following.lexeme.participle
    if has_main_verb and not {"haber", "ser", "estar"}.isdisjoint(word.lexeme.verbs):
        return False
    if "volver" in word.lexeme.verbs and words.at(index + 2).kind is Kind.NONFINITE:
        return False  # vuelva a cargar
    return word.kind in KINDS[pos] or word.lexeme.participle


def _can_be(word: Word, pos: str) -> bool:
    can = word.lexeme
    return {"NOUN": can.noun, "ADJ": can.adjective, "VERB": bool(can.verbs)}.get(pos, True)


def _log_odds(shares: np.ndarray) -> np.ndarray:
    shares = shares.clip(0, 1)
    return np.log((shares + 0.005) / (1.005 - shares))
