"""Sentence pairs as flat arrays, which is how the kernels take them.

A *cell* is one source token with one target token of a pair. Arrays over cells hold one pair after
another, each as a row of target tokens for every source token.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from .vocabulary import fold, number

MAX_TOKENS = 256
"""A pair with a longer side is cut into pieces, at the same proportions on both sides."""


class Batch(NamedTuple):
    """Word ids, and the offset at which each pair starts, with one more for the end."""

    source: np.ndarray
    target: np.ndarray
    source_starts: np.ndarray
    target_starts: np.ndarray

    def cell_starts(self) -> np.ndarray:
        return offsets(np.diff(self.source_starts) * np.diff(self.target_starts))

    def split(self, cells: int) -> Iterator["Batch"]:
        """Consecutive parts of about `cells` cells each."""
        groups = self.cell_starts()[:-1] // cells
        cuts = [*np.flatnonzero(np.diff(groups, prepend=-1)), len(groups)]
        for first, last in pairwise(cuts):
            sources = self.source_starts[first : last + 1]
            targets = self.target_starts[first : last + 1]
            yield Batch(
                self.source[sources[0] : sources[-1]],
                self.target[targets[0] : targets[-1]],
                sources - sources[0],
                targets - targets[0],
            )


class Scores(NamedTuple):
    """A batch's translation probabilities, which a model turns into posteriors in place."""

    forward: np.ndarray
    """For each cell: the source token gives the target token."""
    backward: np.ndarray
    """For each cell: the target token gives the source token."""
    source_null: np.ndarray
    """For each source token: no target token gives it."""
    target_null: np.ndarray


@dataclass(frozen=True)
class Text:
    """Lines of sentence pairs, numbered by a vocabulary of their own."""

    words: list[str]
    batch: Batch
    line_starts: np.ndarray
    """The first piece of each line in the batch, with one more for the end."""

    @classmethod
    def encode(
        cls, pairs: Iterable[Sequence[str]], tokenize: Callable[[str], list[str]], stem: int
    ) -> "Text":
        seen: dict[str, int] = defaultdict(count().__next__)
        sources: list[int] = []
        targets: list[int] = []
        source_starts, target_starts, line_starts = [0], [0], [0]
        for source, target in pairs:
            sources += map(seen.__getitem__, tokenize(source))
            targets += map(seen.__getitem__, tokenize(target))
            longest = max(len(sources) - source_starts[-1], len(targets) - target_starts[-1])
            pieces = -(-longest // MAX_TOKENS)
            source_starts += _cuts(source_starts[-1], len(sources), pieces)
            target_starts += _cuts(target_starts[-1], len(targets), pieces)
            line_starts.append(len(source_starts) - 1)
        stems: dict[str, int] = defaultdict(count().__next__)
        ids = np.array([stems[fold(word, stem)] for word in seen], np.uint32)
        batch = Batch(ids[sources], ids[targets], np.array(source_starts), np.array(target_starts))
        return cls(list(stems), batch, np.array(line_starts))

    def frequencies(self) -> Counter[str]:
        counts = np.bincount(np.concatenate([self.batch.source, self.batch.target]))
        return Counter(dict(zip(self.words, counts.tolist(), strict=True)))

    def cut_lines(self) -> int:
        return int(np.count_nonzero(np.diff(self.line_starts) > 1))

    def numbered(self, index: dict[str, int]) -> Batch:
        """The batch in the ids of another vocabulary."""
        ids = number(self.words, index)
        return self.batch._replace(source=ids[self.batch.source], target=ids[self.batch.target])


def concatenate(batches: Sequence[Batch]) -> Batch:
    return Batch(
        np.concatenate([batch.source for batch in batches]),
        np.concatenate([batch.target for batch in batches]),
        offsets(np.concatenate([np.diff(batch.source_starts) for batch in batches])),
        offsets(np.concatenate([np.diff(batch.target_starts) for batch in batches])),
    )


def offsets(lengths: np.ndarray) -> np.ndarray:
    """Where each run starts, with one more for the end."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def _cuts(start: int, end: int, pieces: int) -> list[int]:
    return [start + (end - start) * piece // pieces for piece in range(1, pieces + 1)]
