"""The kernels against the models' definitions, written out the slow way."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda.alignment import fast_align, hmm
from concuerda.alignment.batch import MAX_TOKENS, Batch, Scores, offsets
from concuerda.alignment.estimation import exp_digamma
from concuerda.alignment.symmetrize import grow

seeds = st.integers(0, 10**6)


def random_batch(shapes, seed):
    random = np.random.default_rng(seed)
    rows, widths = np.array(shapes).T
    source, target = (random.integers(0, 5000, side.sum(), np.uint32) for side in (rows, widths))
    sizes = [rows @ widths] * 2 + [len(source), len(target)]
    scores = Scores(*(10 ** random.uniform(-5, 0, size).astype(np.float32) for size in sizes))
    return Batch(source, target, offsets(rows), offsets(widths)), scores


def last_pair(batch, scores):
    """For each direction: the given words, a row of their scores for each token, and the nulls."""
    i, j = batch.source_starts[-2], batch.target_starts[-2]
    shape, cell = (len(batch.source) - i, len(batch.target) - j), batch.cell_starts()[-2]
    forward, backward = (side[cell:].reshape(shape).astype(float) for side in scores[:2])
    return [
        (batch.source[i:], forward.T, scores.target_null[j:].astype(float)),
        (batch.target[j:], backward, scores.source_null[i:].astype(float)),
    ]


@given(st.integers(1, 40), st.integers(1, 40), seeds)
def test_fast_align_gives_the_posteriors_of_its_definition(rows, width, seed):
    batch, scores = random_batch([(3, 0), (7, 9), (rows, width)], seed)
    before = last_pair(batch, scores)
    fast_align.infer(batch, scores, 5.0, np.zeros(2))
    for (_, cells, nulls), after in zip(before, last_pair(batch, scores), strict=True):
        tokens, words = ((np.arange(size) + 0.5) / size for size in cells.shape)
        prior = np.exp(-5 * abs(tokens[:, None] - words))
        joint = np.c_[0.92 * cells * prior / prior.sum(axis=1, keepdims=True), 0.08 * nulls]
        expected = joint / joint.sum(axis=1, keepdims=True)
        np.testing.assert_allclose(np.c_[after[1], after[2]], expected, rtol=1e-3)


def every_path(words, cells, nulls, jumps):
    """Posteriors by enumeration. Position 0 is the start, and as a choice it is the null."""
    end = len(words) + 1

    def move(origin, to):
        weights = jumps[min(words[origin - 1], len(jumps) - 1) if origin else -1]
        near = {k: weights[k - origin + 5] for k in range(1, end + 1) if abs(k - origin) <= 5}
        total = sum(near.values()) + weights[-1]
        return 0.8 * (near.get(to, 0) + weights[-1] / len(words)) / total

    joint = np.zeros((len(nulls), end))
    for path in product(range(end), repeat=len(nulls)):
        position, chance = 0, 1.0
        for token, to in enumerate(path):
            chance *= move(position, to) * cells[token, to - 1] if to else 0.2 * nulls[token]
            position = to or position
        joint[range(len(path)), path] += chance * move(position, end)
    return joint / joint.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 3), (2, 7), (8, 2), (17, 1)])
def test_hmm_gives_the_posteriors_of_summing_every_path(shape):
    batch, scores = random_batch([(30, 25), (0, 4), shape], 1)
    jumps = hmm.fit_jumps(np.random.default_rng(2).uniform(0, 99, hmm.JUMPS_SHAPE))
    before = last_pair(batch, scores)
    hmm.infer(batch, scores, jumps, np.zeros(jumps.shape))
    for direction, after in enumerate(last_pair(batch, scores)):
        if len(after[2]) < 10:
            expected = every_path(*before[direction], jumps[direction])
            np.testing.assert_allclose(np.c_[after[2], after[1]], expected, rtol=1e-3)


@given(st.integers(1, MAX_TOKENS), st.sampled_from([1, 30, MAX_TOKENS]), seeds)
def test_hmm_explains_each_token_once_and_jumps_once_for_each_link(rows, width, seed):
    batch, scores = random_batch([(rows, width)], seed)
    counts = np.zeros(hmm.JUMPS_SHAPE)
    hmm.infer(batch, scores, hmm.first_jumps(), counts)
    for jumps, (_, cells, nulls) in zip(counts, last_pair(batch, scores), strict=True):
        np.testing.assert_allclose(cells.sum(axis=1) + nulls, 1, rtol=1e-3)
        assert cells.sum() - 1.01 <= jumps.sum() <= cells.sum() + 0.01  # The first has no word.


def test_tension_rises_as_links_near_the_diagonal():
    tensions = [fast_align.fit_tension(np.array([mean, 1])) for mean in (0.3, 0.17, 0.08)]
    assert tensions[0] < 1 < tensions[1] < 6 < tensions[2]


@pytest.mark.parametrize("x", [0.01, 0.3, 1, 1.99, 2, 7.5, 1e4])
def test_exp_digamma(x):
    slope = (math.lgamma(x * 1.00001) - math.lgamma(x * 0.99999)) / (x * 0.00002)
    assert exp_digamma(float(x)) == pytest.approx(math.exp(slope), rel=2e-3)


@pytest.mark.parametrize(
    ("forward", "backward", "expected"),
    [
        ([0, 0, 0], [0], [(0, 0), (0, 1), (0, 2)]),  # Grows step by step.
        ([0, -1, 0], [0], [(0, 0)]),  # Neither a neighbour nor between two free words.
        ([0, -1, 2], [0, -1, -1], [(0, 0), (2, 2)]),  # The final step joins two free words.
        ([0, 1], [0, 0], [(0, 0), (1, 1)]),  # No link between two words that have one.
        ([-1], [-1], []),
    ],
)
def test_grow_diag_final_and(forward, backward, expected):
    links = np.zeros((len(backward), len(forward)), bool)
    grow(np.array(forward), np.array(backward), links)
    assert list(map(tuple, np.argwhere(links))) == expected
