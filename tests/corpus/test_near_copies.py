import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda.corpus.near_copies import NearCopies

LONG = "Take the tablets with water twice a day after your meals."
TESTED = NearCopies([LONG, "Open 3 files.", "2027"])


@pytest.mark.parametrize(
    ("text", "is_near"),
    [
        ("OPEN 12 FILES", True),
        ("“Open <b>%1$d</b> fi&les…”", True),
        ("Open {count} files:", True),
        (LONG.replace("water", "milk"), True),
        ("Open 3 folders.", False),
        (LONG.replace("water", "milk").replace("after", "before"), False),
        (LONG.replace("water", "cold milk"), False),
        ("1999", False),
        ("", False),
    ],
)
def test_what_is_a_near_copy(text, is_near):
    assert (text in TESTED) == is_near


@given(st.lists(st.text("abc", min_size=1), min_size=10, max_size=14), st.data())
def test_any_one_word_of_a_long_sentence_may_differ(words, data):
    at = data.draw(st.integers(0, len(words)))
    added, removed = data.draw(st.sampled_from([(["z"], 0), (["z"], 1), ([], 1)]))
    assert " ".join([*words[:at], *added, *words[at + removed :]]) in NearCopies([" ".join(words)])
