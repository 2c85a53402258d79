"""The sparse table of word pairs."""

from typing import NamedTuple

import numpy as np


class Table(NamedTuple):
    """A row for each source word, holding target words in rising order, each with its values."""

    starts: np.ndarray
    targets: np.ndarray
    values: np.ndarray

    def sources(self) -> np.ndarray:
        """The source word of each entry."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.uint32), np.diff(self.starts))

    def only(self, kept: np.ndarray) -> "Table":
        """The entries that a mask keeps."""
        chosen = np.flatnonzero(kept)
        starts = np.searchsorted(chosen, self.starts)
        return Table(starts, self.targets[chosen], self.values.take(chosen, axis=0))


def best(merits: np.ndarray, limit: int, least: float = 0.0) -> np.ndarray:
    """A mask of at most `limit` of the highest merits, all above `least`."""
    if len(merits) > limit:
        least = max(least, np.partition(merits, -limit - 1)[-limit - 1])
    return merits > least
