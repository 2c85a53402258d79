import pytest

from concuerda.terms.extraction.dictionary import letters
from concuerda.terms.extraction.patterns import fitting, term_class


def parts(text, language):
    return fitting(tuple(letters(word, language) for word in text.split()), language)


@pytest.mark.parametrize(
    ("english", "spanish", "expected"),
    [
        ("use", "utilizar", {"VERB"}),
        ("close", "próximo", {"ADJ", "NOUN"}),
        ("see", "verlo", {"VERB"}),
        ("work", "trabajo", {"NOUN", "VERB"}),
        ("scalar product", "producto escalar", {"NOUN"}),
        ("Newton’s second law", "segunda ley de Newton", {"NOUN"}),
        ("free-body diagram", "diagrama de cuerpo libre", {"NOUN"}),
        ("pre-filled pen", "pluma precargada", {"NOUN"}),
        ("speed up", "acelerar", {"VERB"}),
        ("take into account", "tener en cuenta", {"VERB"}),
        ("energy", "energético", set()),
        ("normally", "normalmente", set()),
    ],
)
def test_the_two_languages_narrow_each_other(english, spanish, expected):
    assert parts(english, "en") & parts(spanish, "es") == expected


@pytest.mark.parametrize(
    ("source", "pos", "all_pos", "expected"),
    [
        ("force", "NOUN", ["NOUN"], "N"),
        ("net force", "NOUN", ["NOUN"], "NP"),
        ("speed up", "VERB", ["VERB"], "VP"),
        ("open", "ADJ", ["VERB", "ADJ"], "A-V"),
        ("close", "VERB", ["VERB", "ADJ", "NOUN"], "NNP-A-V"),
        ("Ohm", "PROPN", ["PROPN", "NOUN"], "NAME"),
    ],
)
def test_classes_have_the_papers_names(source, pos, all_pos, expected):
    assert term_class(source, pos, all_pos) == expected
