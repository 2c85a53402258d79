"""IBM Model 2 with a prior that favours the diagonal (Dyer, Chahuneau and Smith 2013)."""

import numpy as np

from .batch import MAX_TOKENS, Batch, Scores
from .kernel import kernel

# The original program's defaults and bounds.
NULL = 0.08
FIRST_TENSION = 4.0
_TENSIONS = np.linspace(0.1, 14, 140)


@kernel
def infer(batch: Batch, scores: Scores, tension: float, distances: np.ndarray) -> None:
    """Turns scores into posteriors, in both directions.

    Adds to `distances` the links' summed distance from the diagonal, and their number. These
    are the links that the words alone suggest: posteriors would confirm whatever prior made them,
    and the tension would climb to its bound.
    """
    places, rising, falling, priors, sums = np.empty((5, MAX_TOKENS), np.float32)
    odds = np.float32(NULL / (1 - NULL))
    cell = 0
    for pair in range(len(batch.source_starts) - 1):
        source_null = scores.source_null[batch.source_starts[pair] : batch.source_starts[pair + 1]]
        target_null = scores.target_null[batch.target_starts[pair] : batch.target_starts[pair + 1]]
        rows, width = len(source_null), len(target_null)
        if rows == 0 or width == 0:
            source_null[:] = 0
            target_null[:] = 0
            continue
        # exp(-t |x - y|) is the lesser of exp(t x) / exp(t y) and its inverse: no exp in a cell.
        for j in range(width):
            places[j] = (j + 0.5) / width
            rising[j] = np.exp(np.float32(tension) * places[j])
            falling[j] = 1 / rising[j]
            priors[j] = sums[j] = 0
        for i in range(rows):
            forward, backward = (
                scores.forward[cell + i * width :],
                scores.backward[cell + i * width :],
            )
            place = np.float32((i + 0.5) / rows)
            up = np.exp(np.float32(tension) * place)
            down = np.float32(1) / up
            row_prior = row_sum = lexical = distance = np.float32(0)
            for j in range(width):
                lexical += backward[j]
                distance += backward[j] * abs(place - places[j])
                prior = min(up * falling[j], down * rising[j])
                forward[j] *= prior
                backward[j] *= prior
                priors[j] += prior
                sums[j] += forward[j]
                row_prior += prior
                row_sum += backward[j]
            evidence = lexical + source_null[i] * odds * width
            distances[0] += distance / evidence
            distances[1] += lexical / evidence
            null = source_null[i] * odds * row_prior
            scale = np.float32(1) / (row_sum + null)
            source_null[i] = null * scale
            for j in range(width):
                backward[j] *= scale
        for j in range(width):
            null = target_null[j] * odds * priors[j]
            sums[j] = 1 / (sums[j] + null)
            target_null[j] = null * sums[j]
        for i in range(rows):
            forward = scores.forward[cell + i * width :]
            for j in range(width):
                forward[j] *= sums[j]
        cell += rows * width


def fit_tension(distances: np.ndarray) -> float:
    """The tension whose prior expects the links' mean distance, in a sentence of usual length."""
    if not distances[1]:
        return FIRST_TENSION
    places = (np.arange(25) + 0.5) / 25
    gaps = np.abs(places[:, None] - places)
    priors = np.exp(-_TENSIONS[:, None, None] * gaps)
    expected = ((priors * gaps).sum(axis=2) / priors.sum(axis=2)).mean(axis=1)
    return float(_TENSIONS[np.abs(expected - distances[0] / distances[1]).argmin()])
