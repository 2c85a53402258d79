"""Chooses validation and test sentences, and finds duplicates, from hashes alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from .cleaning import PrepareSettings, fold
from .sources import CorpusSource

KEY = np.dtype([("hash", "<u8"), ("corpus", "<u4"), ("batch", "<u4"), ("row", "<u4")])
"""A hash and where its pair lies. Batches are numbered through all corpora, in their order."""

# Test sentences have a corpus's lowest hashes and validation sentences its highest. Unless the
# corpus gives its own sizes, they come from these ends of the range, so a small corpus gives
# about a tenth and a twentieth, and growing it never moves a training sentence into a test.
_TEST_BELOW = 2**64 // 10
_VALID_ABOVE = 2**64 - 2**64 // 20
_FEWEST_TO_SPLIT = 10


def hashes(texts: Iterable[str]) -> np.ndarray:
    digests = [blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), "<u8")


def source_hashes(sources: Iterable[str], seed: int) -> np.ndarray:
    """A hash of each normalised sentence that ignores case and spacing."""
    return hashes(f"{seed} {fold(source)}" for source in sources)


@dataclass(frozen=True)
class Split:
    """How many distinct sources of one corpus are held out."""

    corpus: CorpusSource
    settings: PrepareSettings

    @property
    def test(self) -> int:
        return self.settings.test if self.corpus.test is None else self.corpus.test

    @property
    def valid(self) -> int:
        return self.settings.valid if self.corpus.valid is None else self.corpus.valid

    def shortlist(self, keys: np.ndarray) -> np.ndarray:
        """The first pair of each source that may be chosen, in order of hash.

        The shortlist of the parts' shortlists is the shortlist of the whole.
        """
        keys, first = _sorted(keys)
        keys = keys[first]
        rank = np.arange(len(keys))
        return keys[(rank < max(self.test, _FEWEST_TO_SPLIT)) | (rank >= len(keys) - self.valid)]

    def choose(self, shortlist: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The keys of the validation pairs and of the test pairs."""
        test, valid = self.test, self.valid
        if self.corpus.test is None:
            test = _share(test, shortlist["hash"] < _TEST_BELOW)
        if self.corpus.valid is None:
            valid = _share(valid, shortlist["hash"] > _VALID_ABOVE)
        return shortlist[test:][::-1][:valid], shortlist[:test]


def find_duplicates(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys that repeat an earlier one, and for each whether that is in the same corpus."""
    keys, first = _sorted(keys)
    same_corpus = keys["corpus"] == np.roll(keys["corpus"], 1)
    return keys[~first], same_corpus[~first]


def _share(most: int, eligible: np.ndarray) -> int:
    if len(eligible) < _FEWEST_TO_SPLIT:
        return 0
    return min(most, max(1, int(eligible.sum())))


def _sorted(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys by hash and then by place, and which of them is the first with its hash."""
    keys = keys[np.lexsort((keys["row"], keys["batch"], keys["hash"]))]
    first = np.ones(len(keys), bool)
    first[1:] = keys["hash"][1:] != keys["hash"][:-1]
    return keys, first
