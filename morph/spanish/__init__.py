"""Spanish morphology: the functions that `morph.inflection.Language` asks for."""

from ..features import Analysis, Cells
from . import lexicon, phrase_forms, predicates
from .word_classes import parts_of_speech

__all__ = ["analyze_clitics", "cells", "inflect", "is_known", "lemmatize", "parts_of_speech"]

CODE = "es"


def cells(term: str, pos: str) -> Cells:
    if pos == "VERB":
        return predicates.cells(term)
    return phrase_forms.noun_cells(term) if pos == "NOUN" else phrase_forms.adjective_cells(term)


def inflect(term: str, pos: str, features: dict[str, str], pronouns: tuple[str, ...]) -> str:
    if pos == "VERB":
        return predicates.inflect(term, features, pronouns)
    inflect_phrase = phrase_forms.inflect_noun if pos == "NOUN" else phrase_forms.inflect_adjective
    return inflect_phrase(term, features.get("Gender") == "Fem", features.get("Number") == "Plur")


def analyze_clitics(form: str, lemma: str, pos: str) -> list[Analysis]:
    return predicates.analyze_pronouns(form, lemma.lower()) if pos == "VERB" else []


def lemmatize(form: str, pos: str) -> list[str]:
    if pos == "VERB":
        return predicates.lemmas(form)
    return phrase_forms.noun_lemmas(form) if pos == "NOUN" else phrase_forms.adjective_lemmas(form)


def is_known(lemma: str, pos: str) -> bool:
    if pos == "VERB":
        lemma = predicates.split_infinitive(lemma)[0] or lemma
    return lexicon.is_known(lemma, pos)
