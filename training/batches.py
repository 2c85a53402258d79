"""Shuffling pairs and laying them out in batches with almost no padding.

A batch holds rows of sentences. Either each row is one sentence and the rows are of like length,
or the sentences are packed end to end into rows of one fixed width, so that every batch has the
same shape.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .data import BOS, EOS, Split, counting

WINDOW = 100_000  # Pairs that are sorted or packed together.


class Batch(NamedTuple):
    """Int32 arrays of [rows, source width] or [rows, target width], or a trainer's tensors of them.

    A segment numbers the sentence that a place belongs to, from 1; 0 is padding.
    """

    source: Any
    factors: Any
    source_positions: Any
    source_segments: Any
    target: Any  # What the decoder reads: <s>, then the sentence.
    labels: Any  # What it should write: the sentence, then </s>.
    links: Any  # The source column that each label translates, or -1.
    target_positions: Any
    target_segments: Any

    @property
    def tokens(self) -> int:
        return int(np.count_nonzero(self.target_segments))


@dataclass(frozen=True)
class Plan:
    """Which pairs make a batch, and the row of each, in rising order."""

    pairs: np.ndarray
    rows: np.ndarray
    shape: tuple[int, int] | None = None  # None: as small as will hold the pairs.


class Batches:
    """The batches of a split, of about `tokens` target tokens each."""

    def __init__(self, split: Split, tokens: int, max_length: int, packed: bool = False) -> None:
        self._split = split
        self._tokens = tokens
        self._max_length = max_length
        self._packed = packed
        self._windows = math.ceil(len(split) / WINDOW)

    def usable(self) -> int:
        """How many pairs are short enough."""
        return sum(len(self._short(indices)) for indices in self._in_order())

    def once(self) -> Iterator[Batch]:
        """Every usable pair once, always in the same batches."""
        for indices in self._in_order():
            yield from map(self.build, self._plans(indices, np.random.default_rng(0)))

    def shuffled(
        self, seed: int, window: int = 0, skip: int = 0
    ) -> Iterator[tuple[int, int, Plan]]:
        """Epoch after epoch, each plan after the `window` and `skip` that resume behind it."""
        while True:
            random = np.random.default_rng([seed, window])
            plans = self._plans(self._window(seed, window), random)
            for place, number in enumerate(random.permutation(len(plans))[skip:], skip + 1):
                yield window, place, plans[number]
            window, skip = window + 1, 0

    def tokens(self, plan: Plan) -> int:
        return int(self._split.lengths[plan.pairs, 1].sum()) + len(plan.pairs)

    def build(self, plan: Plan) -> Batch:
        joined = self._split.gather(plan.pairs)
        lengths = self._split.lengths[plan.pairs].astype(np.int64) + 1
        source, target = (_Side(plan, lengths[:, side]) for side in (0, 1))
        links = np.asarray(joined.links)
        columns = np.where(links < 0, -1, links + np.repeat(source.starts, lengths[:, 1] - 1))
        return Batch(
            source=source.ending(joined.source, EOS),
            factors=source.ending(joined.factors, 0),
            source_positions=source.positions,
            source_segments=source.segments,
            target=target.starting(joined.target, BOS),
            labels=target.ending(joined.target, EOS),
            links=target.ending(columns, -1, padding=-1),
            target_positions=target.positions,
            target_segments=target.segments,
        )

    def _in_order(self) -> Iterator[np.ndarray]:
        for first in range(0, len(self._split), WINDOW):
            yield np.arange(first, min(first + WINDOW, len(self._split)))

    def _short(self, indices: np.ndarray) -> np.ndarray:
        return indices[np.maximum(*self._split.lengths[indices].T) < self._max_length]

    def _window(self, seed: int, window: int) -> np.ndarray:
        """A sample from all over the corpus; an epoch's windows hold every pair once.

        Striding by a number that is prime to the size visits each pair without a table in memory.
        """
        size = len(self._split)
        epoch, part = divmod(window, self._windows)
        random = np.random.default_rng([seed, epoch, 1])
        stride = int(size * random.uniform(0.2, 0.8))
        while math.gcd(stride, size) != 1:
            stride += 1
        steps = np.arange(size * part // self._windows, size * (part + 1) // self._windows)
        return (steps * stride + random.integers(size)) % size

    def _plans(self, indices: np.ndarray, random: np.random.Generator) -> list[Plan]:
        indices = random.permutation(self._short(indices))
        if not len(indices):
            return []
        source, target = self._split.lengths[indices].astype(np.int64).T + 1
        if not self._packed:
            groups = _group_by_length(source, target, self._tokens)
            return [Plan(indices[group], np.arange(len(group))) for group in groups]
        width = 16 * math.ceil(self._max_length / 16)
        height = max(1, self._tokens // width)
        rows = _pack(np.maximum(source, target), width)
        count = int(rows.max()) + 1
        rows = random.permutation(count)[rows]
        order = np.argsort(rows, kind="stable")
        cuts = np.searchsorted(rows[order], np.arange(height, count, height))
        return [Plan(indices[g], rows[g] % height, (height, width)) for g in np.split(order, cuts)]


def _group_by_length(source: np.ndarray, target: np.ndarray, tokens: int) -> list[np.ndarray]:
    # Source lengths rise and fall in turn, so a batch that spans two target lengths stays tight.
    order = np.lexsort((np.where(target % 2, source, -source), target))
    # Sources may take half as many places again; beyond that they, too, limit the rows.
    widths = np.maximum(target, source * 2 // 3)[order]
    groups, first = [], 0
    while first < len(order):
        widest = np.maximum.accumulate(widths[first : first + tokens // widths[first]])
        rows = max(1, int(np.count_nonzero(widest * np.arange(1, len(widest) + 1) <= tokens)))
        groups.append(order[first : first + rows])
        first += rows
    return groups


def _pack(sizes: np.ndarray, width: int) -> np.ndarray:
    """A row for each size, by best fit: a row takes the largest size that fits, again and again.

    It works on the histogram, filling at once all the rows that take the same sizes.
    """
    order = np.argsort(sizes, kind="stable")
    left = np.bincount(sizes, minlength=width + 1)
    starts = np.cumsum(left) - left
    rows, used = np.empty(len(sizes), np.int64), 0
    while left.any():
        pattern: Counter[int] = Counter()
        room = width
        for size in np.flatnonzero(left)[::-1].tolist():
            if size <= room:
                pattern[size] = min(room // size, int(left[size]))
                room -= size * pattern[size]
        repeats = min(left[size] // count for size, count in pattern.items())
        for size, count in pattern.items():
            left[size] -= count * repeats
            taken = order[starts[size] + left[size] :][: count * repeats]
            rows[taken] = used + np.arange(len(taken)) // count
        used += repeats
    return rows


class _Side:
    """The places of one side's sentences in a batch; `lengths` count the <s> or </s>."""

    def __init__(self, plan: Plan, lengths: np.ndarray) -> None:
        before = np.cumsum(lengths) - lengths
        row_opener = np.searchsorted(plan.rows, plan.rows)
        self.starts = before - before[row_opener]
        self._shape = plan.shape or (len(lengths), int(lengths.max()))
        self._first = plan.rows * self._shape[1] + self.starts
        self._last = self._first + lengths - 1
        self._words = np.repeat(self._first, lengths - 1) + counting(lengths - 1)
        numbers = np.arange(len(lengths)) - row_opener + 1
        self.positions = self.ending(counting(lengths - 1), lengths - 1)
        self.segments = self.ending(np.repeat(numbers, lengths - 1), numbers)

    def ending(self, values: Any, last: Any, padding: int = 0) -> np.ndarray:
        array = np.full(math.prod(self._shape), padding, np.int32)
        array[self._words], array[self._last] = values, last
        return array.reshape(self._shape)

    def starting(self, values: Any, first: int) -> np.ndarray:
        array = np.zeros(math.prod(self._shape), np.int32)
        array[self._first], array[self._words + 1] = first, values
        return array.reshape(self._shape)
