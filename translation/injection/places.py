"""From word links to the words that stand where a term should."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...corpus.tokens import Span, spans
from ...morph.spanish import nominals
from ...morph.spanish.agreement.classes import CLASSES
from ...morph.spanish.agreement.reading import read
from ...morph.spanish.agreement.words import Kind
from .english import FUNCTION_WORDS
from .refusal import Refusal

SURE = 0.5
"""The least link strength at which a word is taken for the term's translation."""
LIKELY, MARGIN = 0.15, 2
"""The least for an otherwise unexplained word that is so many times as strong as any other."""
PART = 0.5
"""The least at which a second word is taken for a part of it."""
SPARE = 0.2
"""The least for a second word that translates nothing else."""

_COMPOUNDS = {
    " ".join(nominals.singulars(word)[0] for word in noun.split()) for noun in CLASSES["compound"]
}
_CONTENT = (
    Kind.NOUN,
    Kind.NAME,
    Kind.ADJECTIVE,
    Kind.PRENOMINAL,
    Kind.VERB,
    Kind.NONFINITE,
    Kind.ADVERB,
)
_FILLERS = (Kind.PREPOSITION, Kind.DETERMINER, Kind.COORDINATOR)
_KINDS = {
    "NOUN": (Kind.NOUN, Kind.NAME),
    "ADJ": (Kind.ADJECTIVE, Kind.PRENOMINAL),
    "VERB": (Kind.VERB, Kind.NONFINITE),
}
_OTHER_CLASS = 0.6
_AUXILIARY = 0.3


class Place(NamedTuple):
    span: Span
    strangers: int = 0
    """The number of adjectives after its first word that are to be kept."""


class Places:
    """The places of one sentence's terms in its translation."""

    def __init__(self, source: str, translation: str, links: np.ndarray) -> None:
        self._source, self._source_spans = source, spans(source)
        self._words = read(translation)
        self._taken: set[int] = set()
        # A hyphenated word is several tokens, and `del` is one token but two words.
        starts = [start for start, _ in spans(translation)]
        self._links = np.zeros((len(self._words), links.shape[1]))
        for row, word in zip(self._links, self._words, strict=True):
            if word.kind in _CONTENT:
                first, stop = (
                    bisect_right(starts, word.start) - 1,
                    bisect_right(starts, word.end - 1),
                )
                row[:] = links[first] if stop == first + 1 else links[first:stop].max(axis=0)

    def take(self, span: Span) -> None:
        """Keeps the words at a span of the translation from being given to another term."""
        self._taken.update(indexes := self._words.within(span))
        self._links[indexes] = 0

    def find(self, term: Span, pos: str, twins: Sequence[Span] = ()) -> Place:
        """The words of the translation that stand for a span of the source.

        `twins` are other occurrences of the term, whose words will do as well. Raises Refusal
        when no words surely do.
        """
        for occurrence in (term, *twins):
            columns = self._columns(occurrence, pos)
            strength = self._links[:, columns].sum(axis=1)
            if (anchor := self._anchor(strength, pos)) is not None:
                first, last = self._extent(anchor, columns, strength, pos)
                span = self._words[first].start, self._words[last].end
                return Place(span, self._strangers(first, last, strength, pos))
        raise Refusal("no word of the translation surely stands for it")

    def _columns(self, term: Span, pos: str) -> list[int]:
        inside = [i for i, (a, b) in enumerate(self._source_spans) if a < term[1] and b > term[0]]
        if pos not in _KINDS:
            return inside
        texts = (self._source[slice(*self._source_spans[i])].lower() for i in inside)
        pairs = zip(inside, texts, strict=True)
        return [i for i, text in pairs if text.isalnum() and text not in FUNCTION_WORDS] or inside

    def _anchor(self, strength: np.ndarray, pos: str) -> int | None:
        """The word that stands for the term most surely. One of the term's own part of speech
        needs less strength, if it has no near rival."""
        if not strength.any():
            return None
        fitness = np.array([self._fitness(index, pos) for index in range(len(strength))])
        scores = strength * fitness
        best = int(scores.argmax())
        if strength[best] >= SURE:
            return best
        phrase = range(self._grow(best, -1, strength, pos), self._grow(best, 1, strength, pos) + 1)
        stands_out = scores[best] > max(LIKELY, MARGIN * np.delete(scores, phrase).max(initial=0))
        is_free = self._elsewhere(best, strength) < PART
        return best if stands_out and is_free and fitness[best] == 1 else None

    def _extent(
        self, anchor: int, columns: list[int], strength: np.ndarray, pos: str
    ) -> tuple[int, int]:
        """The first and the last word. For several source words these are Dougal's B and E:
        the lowest and the highest of the rows at which their columns peak."""
        words = self._words
        peaks = {anchor}
        if len(columns) > 1:
            nearness = 1 / (1 + 0.1 * np.abs(np.arange(len(words)) - anchor))
            best = (self._links[:, columns] * nearness[:, None]).argmax(axis=0)
            peaks |= {int(row) for row in best if strength[row] >= SURE}
        first, last = min(peaks), max(peaks)
        if pos == "NOUN":
            first, last = self._compound(first, last, strength)
        return self._grow(first, -1, strength, pos), self._grow(last, 1, strength, pos)

    def _compound(self, first: int, last: int, strength: np.ndarray) -> tuple[int, int]:
        """The whole of `tipo de letra`, unless its other words translate something else."""
        for start in range(max(last - 2, 0), first + 1):
            for end in range(max(last, start + 1), min(start + 3, len(self._words))):
                parts = (nominals.singulars(word.text)[0] for word in self._words[start : end + 1])
                is_free = all(self._elsewhere(i, strength) < PART for i in range(start, end + 1))
                if is_free and " ".join(parts) in _COMPOUNDS:
                    return start, end
        return first, last

    def _elsewhere(self, index: int, strength: np.ndarray) -> float:
        """How surely a word translates something other than the term."""
        return 1.0 if index in self._taken else self._links[index].sum() - strength[index]

    def _fitness(self, index: int, pos: str) -> float:
        word, following = self._words[index], self._words.at(index + 1)
        if pos == "VERB" and (following.kind is Kind.NONFINITE or following.lexeme.participle):
            is_auxiliary = not {"haber", "ser", "estar"}.isdisjoint(word.lexeme.verbs)
            return _AUXILIARY if is_auxiliary else 1
        is_participle = pos == "VERB" and word.lexeme.participle
        return 1 if word.kind in _KINDS.get(pos, _CONTENT) or is_participle else _OTHER_CLASS

    def _strangers(self, first: int, last: int, strength: np.ndarray, pos: str) -> int:
        """How many adjectives come between a noun and the rest of its term, without being part
        of it: esperanza media de vida. Raises Refusal if any other word does."""
        foreign = [i for i in range(first + 1, last) if self._is_foreign(i, strength)]
        adjectives = range(first + 1, self._words.skip(first + 1, Kind.ADJECTIVE))
        is_free = pos == "NOUN" and self._taken.isdisjoint(foreign)
        if foreign and not (is_free and foreign == list(adjectives[: len(foreign)])):
            raise Refusal("its words are scattered in the translation")
        return len(foreign)

    def _is_foreign(self, index: int, strength: np.ndarray) -> bool:
        """Whether a word between the term's words translates something else."""
        kind = self._words[index].kind
        return kind not in _FILLERS and (
            kind not in _CONTENT or self._elsewhere(index, strength) > PART
        )

    def _grow(self, edge: int, step: int, strength: np.ndarray, pos: str) -> int:
        """Takes in the next word while it translates the term too, or the term a little and
        nothing else: servidor de seguridad, mostrar/ocultar."""
        words = self._words
        while True:
            joiner = words.at(edge + step).text
            index = edge + step * (1 + (joiner in ("de", "en", "/")))
            kinds = _KINDS["VERB"] if pos == "VERB" else (*_KINDS["NOUN"], *_KINDS["ADJ"])
            is_alike = words.at(index).kind in kinds or (
                pos == "VERB" and words.at(index).lexeme.finite
            )
            if not is_alike or (pos == "VERB" and joiner != "/"):
                return edge
            is_spare = self._elsewhere(index, strength) < min(
                SPARE, strength[index] + (joiner == "/")
            )
            if strength[index] < PART and not (
                is_spare and (strength[index] > SPARE or joiner == "/")
            ):
                return edge
            edge = index
