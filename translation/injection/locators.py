"""Locators: each says how likely a word of a translation is to stand for a word of its source."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ...alignment.lexicon import Lexicon
from ...alignment.vocabulary import fold
from ...corpus.tokens import words

# Tuned on the outputs of two systems for newstest2013 and on gold alignments.
COGNATE = 0.2  # The weight of a pair that starts alike,
UNKNOWN = 3e-3  # of a pair with a word that the lexicon lacks,
UNRELATED = 2e-4  # of any other pair,
UNLINKED = 4e-4  # and of leaving two words without a link.
UNEXPLAINED = 0.02  # What a second target word must beat to join a link.
ISOLATED = 0.03  # The prior of a link with no other link near it.
NEIGHBOURS = (0.0, 1.0, 0.5, 0.25, 0.1)  # The support from a link that many words away.


class Locator(Protocol):
    def links(self, sources: Sequence[str], translations: Sequence[str]) -> list[np.ndarray]:
        """For each pair, a row for each target word and a column for each source word.

        Words are those of `corpus.tokens.words`, and a row sums to at most 1.
        """


class Attending(Protocol):
    def attention(self, sources: Sequence[str], translations: Sequence[str]) -> list[np.ndarray]:
        """As `Locator.links`."""


class AttentionLocator:
    """The network's attention as it reads the given translation (Dougal 2018, method 2)."""

    def __init__(self, engine: Attending) -> None:
        self._engine = engine

    def links(self, sources: Sequence[str], translations: Sequence[str]) -> list[np.ndarray]:
        return self._engine.attention(sources, translations)


class LexiconLocator:
    """The aligner's word probabilities, spelling, and the order of the words around.

    Words compete for links, so one that the lexicon never saw gets what the others leave.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def links(self, sources: Sequence[str], translations: Sequence[str]) -> list[np.ndarray]:
        pairs = zip(sources, translations, strict=True)
        return [_settle(self._weights(words(source), words(target))) for source, target in pairs]

    def _weights(self, source: list[str], target: list[str]) -> np.ndarray:
        forward, backward = self._lexicon.scores(source, target)
        weights = (0.8 * np.sqrt(forward * backward) + 0.1 * (forward + backward)).T
        rows, columns = self._describe(target), self._describe(source)
        is_new = rows[1][:, None] | columns[1]
        are_words = rows[2][:, None] & columns[2]
        weights += np.where(is_new & are_words, UNKNOWN, UNRELATED)
        return weights + COGNATE * (rows[0][:, None] == columns[0])

    def _describe(self, tokens: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each token's beginning, whether the lexicon lacks it, and whether it is a word."""
        index, stem = self._lexicon.index, self._lexicon.stem
        return (
            np.array([fold(token, 4) for token in tokens], "U4"),
            np.array([fold(token, stem) not in index for token in tokens], bool),
            np.array([token[0].isalpha() for token in tokens], bool),
        )


def _settle(weights: np.ndarray) -> np.ndarray:
    """Link probabilities, given that words pair off and that neighbours link to neighbours."""
    if not weights.size:
        return weights
    rows, columns = weights.shape
    offsets = (np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns
    diagonal = np.exp(-4 * np.abs(offsets))
    links = _pair_off(weights * diagonal)
    near_rows, near_columns = _nearness(rows), _nearness(columns)
    for _ in range(2):
        # The ends of the two sentences are linked too.
        padded = np.zeros((rows + 2, columns + 2))
        padded[1:-1, 1:-1], padded[0, 0], padded[-1, -1] = links, 1, 1
        likely = weights * (ISOLATED * diagonal + near_rows @ padded @ near_columns.T)
        links = _pair_off(likely)
    unpaired = 1 - links.sum(axis=1, keepdims=True)
    return links + unpaired * likely / (likely.sum(axis=1, keepdims=True) + UNEXPLAINED)


def _nearness(size: int) -> np.ndarray:
    distances = np.abs(np.arange(1, size + 1)[:, None] - np.arange(size + 2))
    return np.append(NEIGHBOURS, 0)[np.minimum(distances, len(NEIGHBOURS))]


def _pair_off(weights: np.ndarray) -> np.ndarray:
    """The marginals of a one-to-one matching, by belief propagation."""
    odds = weights.astype(np.float64) / UNLINKED
    offers = odds
    for _ in range(4):
        claims = odds / (1 + offers.sum(axis=1, keepdims=True) - offers)
        offers = odds / (1 + claims.sum(axis=0) - claims)
    return offers / (1 + offers.sum(axis=1, keepdims=True))
