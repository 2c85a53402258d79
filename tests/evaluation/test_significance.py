import numpy as np
import pytest

from concuerda.evaluation.significance import improvement, mean_score, paired_scores


class Mean:
    """A metric whose statistics are a value and a count, so that theory gives the answers."""

    def score(self, sums):
        return sums[0] / sums[1]


def scores(*outputs, seed=1):
    values = np.array(outputs, dtype=float)
    return paired_scores(Mean(), np.stack([values, np.ones_like(values)], axis=-1), seed)


def test_an_output_does_not_differ_from_itself():
    _, same = scores([1, 5, 3], [1, 5, 3])
    assert (same.gain.points, same.gain.low, same.gain.high, same.gain.p) == (0, 0, 0, 1)


def test_pairing_finds_a_small_gain_among_very_different_segments():
    random = np.random.default_rng(0)
    baseline = random.normal(50, 20, 400)
    gains = random.normal(0.5, 1, 400)
    gain = scores(baseline, baseline + gains)[1].gain
    assert gain.significant
    assert gain.error == pytest.approx(gains.std() / 20, rel=0.1)
    assert gain.high - gain.low == pytest.approx(2 * 1.96 * gain.error, rel=0.1)


def test_chance_is_called_significant_about_once_in_twenty():
    noise = np.random.default_rng(0).normal(0, 1, (400, 150))
    _, *others = scores(np.zeros(150), *noise)
    assert 0.025 < np.mean([score.gain.significant for score in others]) < 0.08


def test_a_handful_of_segments_proves_nothing():
    assert [scores([1] * size, [9] * size)[1].gain.p for size in (1, 4)] == [1, 0.125]


def test_the_seed_fixes_the_draws():
    outputs = np.random.default_rng(0).normal(5, 1, (2, 30))
    assert scores(*outputs) == scores(*outputs) != scores(*outputs, seed=2)


def test_improvement_is_the_thesis_worked_example():
    assert improvement(23.77, 26.72) == pytest.approx(12.41, abs=0.005)
    assert improvement(0, 3) is None


def test_a_mean_over_test_sets_is_surer_than_each():
    noise = np.random.default_rng(0).normal(0, 1, 100)
    one = scores(np.full(100, 10), 10.15 + noise - noise.mean())[1]
    mean = mean_score([one] * 4)
    assert mean.gain.points == pytest.approx(0.15)
    assert mean.gain.percent == pytest.approx(1.5)
    assert mean.gain.error == pytest.approx(one.gain.error / 2)
    assert mean.gain.significant and not one.gain.significant
