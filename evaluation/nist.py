"""The NIST score (Doddington, 2002): n-gram precision that gives rare n-grams more weight."""

import math
from collections import Counter
from collections.abc import Sequence

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from .. import __version__

ORDER = 5
# The length penalty is one half when the output has two thirds of the reference's words.
_BETA = math.log(0.5) / math.log(2 / 3) ** 2

_tokenize = Tokenizer13a()


def _ngrams(text: str) -> Counter[tuple[str, ...]]:
    """Counts the n-grams of each order. The empty n-gram counts the words."""
    words = tuple(_tokenize(text).split())
    counts = Counter(
        words[start : start + size]
        for size in range(1, ORDER + 1)
        for start in range(len(words) - size + 1)
    )
    counts[()] = len(words)
    return counts


class Nist:
    """An n-gram's weight is how surprising its last word is in the test set's references."""

    def __init__(self, references: Sequence[str]) -> None:
        self._counts: Counter[tuple[str, ...]] = Counter()
        for reference in references:
            self._counts.update(_ngrams(reference))

    def statistics(self, reference: str, outputs: Sequence[str]) -> list[list[float]]:
        wanted = _ngrams(reference)
        return [self._compare(_ngrams(output), wanted) for output in outputs]

    def _compare(
        self, found: Counter[tuple[str, ...]], wanted: Counter[tuple[str, ...]]
    ) -> list[float]:
        """The reference's length, then the n-grams and the bits matched for each order."""
        bits = [0.0] * ORDER
        for ngram, count in (found & wanted).items():
            if ngram:
                weight = math.log2(self._counts[ngram[:-1]] / self._counts[ngram])
                bits[len(ngram) - 1] += count * weight
        totals = [max(found[()] - shorter, 0) for shorter in range(ORDER)]
        return [wanted[()], *totals, *bits]

    def score(self, sums: Sequence[float]) -> float:
        reference_length, totals, bits = sums[0], sums[1 : ORDER + 1], sums[ORDER + 1 :]
        if not reference_length or not totals[0]:
            return 0.0
        penalty = math.exp(_BETA * math.log(min(totals[0] / reference_length, 1)) ** 2)
        return penalty * sum(b / max(total, 1) for b, total in zip(bits, totals, strict=True))

    def signature(self) -> str:
        return f"nrefs:1|case:mixed|tok:13a|order:{ORDER}|version:{__version__}"
