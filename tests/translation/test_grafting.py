import pytest

from concuerda import Termbase, Translator
from concuerda.engines.base import Candidate, Engine
from concuerda.translation.checks.joins import broken_grammar, changed_clauses, misused_term
from concuerda.translation.grafting import graft


def span(text, term):
    return [(text.index(term), text.index(term) + len(term))]


@pytest.mark.parametrize(
    ("plain", "other", "term", "right"),
    [
        (
            "Si abre el modelo, tendrá que cerrar los demás.",
            "Si abre la plantilla, deberá cerrar las otras ventanas.",
            "plantilla",
            "Si abre la plantilla, tendrá que cerrar los demás.",
        ),
        (
            "Son pequeñas gozas que se quedan en el aire.",
            "Son pequeñas gotas que se mantengan en el aire.",
            "gotas",
            "Son pequeñas gotas que se quedan en el aire.",
        ),
        (
            "Códigos ZIP de cinco dígitos",
            "códigos postales de cinco cifras",
            "códigos postales",
            "Códigos postales de cinco dígitos",
        ),
    ],
)
def test_takes_only_the_changes_that_the_term_needs(plain, other, term, right):
    assert graft(plain, other, span(other, term)) == right


@pytest.mark.parametrize(
    ("before", "after", "term", "reason"),
    [
        ("Faltan dos campos.", "Ausente dos campos.", "Ausente", "lose its verb"),
        ("El virus se extendió.", "El virus se propaga.", "propaga", "another tense"),
        ("Pueden aparecer aquí.", "Pueden listarse como están aquí.", "listarse", "'están'"),
    ],
)
def test_a_new_translation_keeps_the_verbs(before, after, term, reason):
    assert reason in changed_clauses(before, after, span(after, term))


def test_a_verb_may_change_if_its_tense_stays():
    after = "El virus se propagó."
    assert not changed_clauses("El virus se extendió.", after, span(after, "propagó"))


def test_finds_words_that_cannot_meet():
    assert broken_grammar("Está en la lista.", "Está en con la lista.")
    assert not broken_grammar("Está sin conexión.", "Está fuera de línea.")


@pytest.mark.parametrize(
    ("text", "term", "is_misused"),
    [
        ("Es la fecha de comenzado.", "comenzado", True),
        ("El motor iniciará a girar.", "iniciará", True),
        ("El motor comenzará a girar.", "comenzará", False),
        ("Es el proceso comenzado.", "comenzado", False),
    ],
)
def test_a_verb_is_used_as_a_verb(text, term, is_misused):
    assert bool(misused_term(text, span(text, term)[0], "VERB")) == is_misused


class Scripted(Engine):
    """It leaves the term out until it is asked for it, and prefers its second answer by `gain`."""

    name, takes_terms, retries = "scripted", "when missed", 1

    def __init__(self, marked, gain, plain="Mire en abril."):
        self.marked, self.gain, self.plain = marked, gain, plain

    def translate(self, requests):
        return [Candidate(self.marked if request.terms else self.plain) for request in requests]

    def score(self, sources, translations, terms):
        return [0 if text == self.plain else self.gain for text in translations]


@pytest.mark.parametrize(
    ("marked", "gain", "is_taken"),
    [
        ("Mire la factura en abril.", -1, True),
        ("Mire la factura en abril.", -9, True),
        ("En abril, la factura mire.", -1, False),
        ("En abril, la factura mire.", 1, True),
        ("Mire la factura.", 9, False),
    ],
)
def test_other_words_may_change_if_the_network_prefers_that_but_none_may_go(marked, gain, is_taken):
    engine, terms = Scripted(marked, gain), Termbase.from_pairs({"invoice": "factura"})
    [result] = Translator(engine=engine).translate(["See the invoice in April."], terms)
    assert result.text == (marked if is_taken else engine.plain)
    assert result.ok == is_taken


@pytest.mark.parametrize(("gain", "is_taken"), [(-1, True), (-9, False)])
def test_a_low_score_counts_only_against_a_term_that_fills_no_gap(gain, is_taken):
    engine = Scripted("Mire el albarán en abril.", gain, "Mire lo facturado en abril.")
    terms = Termbase.from_pairs({"invoice": "albarán"})
    [result] = Translator(engine=engine).translate(["See the invoice in April."], terms)
    assert result.text == (engine.marked if is_taken else engine.plain)


@pytest.mark.parametrize(
    ("plain", "is_taken"),
    [("Mire en abril antes de pagar.", False), ("Mire en abril antes.", True)],
)
def test_a_sentence_that_lacks_more_than_its_term_may_be_reworded(plain, is_taken):
    engine = Scripted("Antes de pagar, en abril, mire la factura.", -1, plain)
    terms = Termbase.from_pairs({"invoice": "factura"})
    [result] = Translator(engine=engine).translate(
        ["See the invoice in April before paying."], terms
    )
    assert result.ok == is_taken
