import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda.alignment.phrases import Links, Spans, join_links, project

SIZE = 6
positions = st.integers(0, SIZE - 1)


def by_definition(start, end, links):
    targets = [target for source, target in links if start <= source < end]
    if not targets:
        return 0, 0
    first, last = min(targets), max(targets)
    closed = all(start <= source < end for source, target in links if first <= target <= last)
    return (first, last + 1) if closed else (0, 0)


@given(st.sets(st.tuples(positions, positions), max_size=9))
def test_projection_follows_the_definition_of_consistency(links):
    spans = [(start, end) for start in range(SIZE) for end in range(start + 1, SIZE + 1)]
    arrays = Links(*np.array(sorted(links), int).reshape(-1, 2).T)
    found = project(Spans(*np.array(spans).T), arrays, SIZE, SIZE)
    assert list(zip(*found, strict=True)) == [by_definition(*span, links) for span in spans]


def test_links_are_counted_from_the_start_of_the_batch():
    links = join_links(["0-1 1-0", "", "0-2"], np.array([0, 2, 3, 4]), np.array([0, 2, 5, 8]))
    assert (links.source.tolist(), links.target.tolist()) == ([0, 1, 3], [1, 0, 7])


@pytest.mark.parametrize("lines", [["2-0"], ["0-2"], ["0-0 1"], ["a-b"], [], ["0-0", "0-0"]])
def test_links_that_do_not_fit_are_refused(lines):
    with pytest.raises(ValueError):
        join_links(lines, np.array([0, 2]), np.array([0, 2]))
