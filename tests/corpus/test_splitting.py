import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda.corpus.cleaning import PrepareSettings
from concuerda.corpus.sources import CorpusSource
from concuerda.corpus.splitting import KEY, Split, source_hashes


def keys(numbers):
    result = np.zeros(len(numbers), KEY)
    result["hash"] = source_hashes((f"Sentence {number}." for number in numbers), 0)
    result["row"] = range(len(numbers))
    return result


def choose(count, **sizes):
    split = Split(CorpusSource("c", file="c.tsv", **sizes), PrepareSettings())
    return [set(part["row"].tolist()) for part in split.choose(split.shortlist(keys(range(count))))]


@pytest.mark.parametrize(
    ("count", "sizes", "valid", "test"),
    [
        (30_000, {}, [500], [2000]),
        (30_000, {"test": 8000, "valid": 0}, [0], [8000]),
        (1000, {}, range(30, 70), range(70, 130)),
        (10, {}, range(1, 4), range(1, 4)),
        (9, {}, [0], [0]),
        (50, {"test": 100}, [0], [50]),
        (50, {"test": 40, "valid": 40}, [10], [40]),
    ],
)
def test_sizes(count, sizes, valid, test):
    chosen_valid, chosen_test = choose(count, **sizes)
    assert len(chosen_valid) in valid
    assert len(chosen_test) in test
    assert not chosen_valid & chosen_test


def test_growing_a_corpus_never_holds_out_what_was_trained_on():
    before, after = choose(3000), choose(40_000)
    for old, new in zip(before, after, strict=True):
        kept = {row for row in new if row < 3000}
        assert kept and kept <= old


def test_case_and_spacing_are_ignored_but_the_seed_is_not():
    one, other, third = source_hashes(["Hello, world", "HELLO , WORLD", "Hello, word"], 0)
    assert one == other != third
    assert one != source_hashes(["Hello, world"], 1)[0]


@given(st.lists(st.integers(0, 60), min_size=40), st.integers(0, 40))
def test_batches_do_not_change_the_shortlist(numbers, cut):
    split = Split(CorpusSource("c", file="c.tsv"), PrepareSettings(valid=2, test=3))
    whole = keys(numbers)
    parts = np.concatenate([split.shortlist(whole[cut:]), split.shortlist(whole[:cut])])
    assert split.shortlist(parts).tolist() == split.shortlist(whole).tolist()
