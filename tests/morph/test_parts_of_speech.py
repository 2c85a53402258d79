import pytest

from concuerda.morph import parts_of_speech

LIKELIEST = {
    ("es", "NOUN"): "impresora, poder notarial, bien inmueble, orbital de enlace, hábeas corpus",
    ("es", "VERB"): "abrir, autocompletar, ciérrelo, inicie sesión, darse cuenta, dimerizar",
    ("es", "ADJ"): "inalámbrico, hepatocelular, libre de impuestos, bien formado",
    ("es", "ADV"): "en línea, rápidamente, in vitro",
    ("en", "NOUN"): "file name, check box, sign-in, terms and conditions, API",
    ("en", "VERB"): "double-click, drag and drop, log in, take effect, tokenize",
    ("en", "ADJ"): "read-only, user-defined, built-in",
    ("en", "X"): "42",
}


@pytest.mark.parametrize(
    ("term", "language", "pos"),
    [(term, *key) for key, terms in LIKELIEST.items() for term in terms.split(", ")],
)
def test_the_likeliest_comes_first(term, language, pos):
    assert parts_of_speech(term, language)[0] == pos


def test_an_infinitive_is_a_noun_only_where_spanish_uses_it_so():
    assert parts_of_speech("borrar") == ["VERB"]
    assert "NOUN" in parts_of_speech("deber")
