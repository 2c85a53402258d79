"""Paired bootstrap resampling (Koehn, 2004) over the statistics of each segment."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

import numpy as np

from .metrics import Metric
from .results import Gain, Score

RESAMPLES = 1000


def paired_scores(metric: Metric, statistics: np.ndarray, seed: int) -> list[Score]:
    """The score of each output in `statistics`, and its gain over the first, the baseline."""
    values = [metric.score(sums) for sums in statistics.sum(axis=1).tolist()]
    resampled = _resampled_scores(metric, statistics, seed)
    changed = (statistics != statistics[0]).any(axis=2).sum(axis=1).tolist()
    return [
        Score(value, _gain(value - values[0], values[0], scores - resampled[0], segments))
        for value, scores, segments in zip(values, resampled, changed, strict=True)
    ]


def _resampled_scores(metric: Metric, statistics: np.ndarray, seed: int) -> np.ndarray:
    """An array of [output, resample]. Every output is scored on the same draws of segments."""
    random = np.random.default_rng(seed)
    size = statistics.shape[1]
    scores = []
    for _ in range(RESAMPLES):
        drawn = np.bincount(random.integers(size, size=size), minlength=size).astype(np.float64)
        scores.append([metric.score(sums) for sums in (drawn @ statistics).tolist()])
    return np.array(scores).T


def _gain(points: float, baseline: float, resampled: np.ndarray, changed: int) -> Gain:
    # Centred on zero, the resampled gains show what chance alone would give. Ties count as
    # chance, so that an output compared with itself has p = 1.
    as_large = np.abs(resampled - resampled.mean()) >= abs(points)
    # The bootstrap is too sure of a handful of segments. If `changed` of them differ, they all
    # favour one side as often as that many coins fall alike.
    least_p = min(2 * 0.5**changed, 1.0)
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Gain(
        points=points,
        percent=improvement(baseline, baseline + points),
        low=low,
        high=high,
        error=float(resampled.std()),
        p=max((int(as_large.sum()) + 1) / (len(resampled) + 1), least_p),
    )


def improvement(baseline: float, score: float) -> float | None:
    """The change as a percentage of the baseline (Dougal, 2018, equation 4.3)."""
    return 100 * (score - baseline) / baseline if baseline else None


def mean_score(scores: Sequence[Score]) -> Score:
    """The mean over independent test sets, whose gain is taken to be normally distributed."""
    value = fmean(score.value for score in scores)
    points = fmean(score.gain.points for score in scores)
    error = math.hypot(*(score.gain.error for score in scores)) / len(scores)
    margin = NormalDist().inv_cdf(0.975) * error
    chance = 2 * NormalDist(0, error).cdf(-abs(points)) if error else float(not points)
    percent = improvement(value - points, value)
    p = max(chance, 1 / (RESAMPLES + 1))
    return Score(value, Gain(points, percent, points - margin, points + margin, error, p))
