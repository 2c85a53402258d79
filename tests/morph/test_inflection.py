from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda.morph import analyze, gender, inflect, lemmatize, paradigm

LINES = (Path(__file__).parent / "inflection.tsv").read_text(encoding="utf-8").splitlines()
CASES = [line.split("\t") for line in LINES[1:]]


@pytest.mark.parametrize(("lemma", "pos", "features", "form"), CASES)
def test_inflects_and_finds_the_lemma_again(lemma, pos, features, form):
    assert inflect(lemma, pos, features) == form
    assert lemma in lemmatize(form, pos)


@given(st.sampled_from(CASES))
def test_analysis_inverts_generation(case):
    lemma, pos = case[:2]
    for features, form in paradigm(lemma, pos).items():
        assert features in [each.features for each in analyze(form.upper(), lemma, pos)]


def test_native_words_are_not_taken_for_loans_or_prefixed_ones():
    assert inflect("proveedor", "NOUN", "Number=Plur") == "proveedores"
    assert {gender(noun) for noun in ("corazón", "monopolio", "fotograma")} == {"Masc"}
