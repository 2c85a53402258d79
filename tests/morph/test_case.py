import pytest

from concuerda.morph.case import capitalize, is_capitals, starts_sentence, with_case_of


@pytest.mark.parametrize(
    ("text", "raised"),
    [("área", "Área"), ("¿qué es?", "¿Qué es?"), ("pH bajo", "pH bajo"), ("3d", "3d"), ("", "")],
)
def test_capitalize(text, raised):
    assert capitalize(text) == raised


def test_one_letter_is_not_a_text_in_capitals():
    assert is_capitals("ÁREA 51")
    assert not is_capitals("A 51")


@pytest.mark.parametrize("before", ["", "Listo. ", "Listo. ¿", "<b>", "1. ", "uno\n", "«Sí.» "])
def test_starts_of_sentences(before):
    assert starts_sentence(before + "abra", len(before))


@pytest.mark.parametrize("before", ["Ahora ", "archivo.", "p. ej. ", "Nota: ", "y... ", "y <b>"])
def test_other_places(before):
    assert not starts_sentence(before + "abra", len(before))


@pytest.mark.parametrize(
    ("model", "cased"), [("lápiz", "lápices"), ("Lápiz", "Lápices"), ("LÁPIZ", "LÁPICES")]
)
def test_another_form_takes_the_same_case(model, cased):
    assert with_case_of(model, "lápices") == cased
