"""English morphology: the functions that `morph.inflection.Language` asks for."""

from ..features import GERUND, INFINITIVE, PLURAL, SINGULAR, Analysis, Cells
from . import phrases
from .lexicon import is_known
from .word_classes import parts_of_speech
from .words import PARTICIPLE, PAST, THIRD_PERSON

__all__ = ["analyze_clitics", "cells", "inflect", "is_known", "lemmatize", "parts_of_speech"]

CODE = "en"


def cells(term: str, pos: str) -> Cells:
    if pos == "ADJ":
        return {"": (term,)}
    return phrases.noun_cells(term) if pos == "NOUN" else phrases.verb_cells(term)


def inflect(term: str, pos: str, features: dict[str, str], pronouns: tuple[str, ...]) -> str:
    if pos == "ADJ":
        return term
    if pos == "VERB":
        return cells(term, pos)[_verb_cell(features)][0]
    plural = features.get("Number") == "Plur"
    form = cells(term, pos)[PLURAL if plural else SINGULAR][0]
    if features.get("Poss") != "Yes":
        return form
    return form + ("'" if plural and form.endswith("s") else "'s")


def analyze_clitics(form: str, lemma: str, pos: str) -> list[Analysis]:
    if pos != "NOUN":
        return []
    form = form.replace("’", "'")
    owners = {form[:-2]} if form.endswith("'s") else {form[:-1]} if form.endswith("s'") else set()
    return [
        Analysis(f"{number}|Poss=Yes")
        for number, nouns in cells(lemma, pos).items()
        if owners.intersection(noun.lower() for noun in nouns)
    ]


def lemmatize(form: str, pos: str) -> list[str]:
    if pos == "ADJ":
        return [form]
    return phrases.noun_lemmas(form) if pos == "NOUN" else phrases.verb_lemmas(form)


def _verb_cell(features: dict[str, str]) -> str:
    kind, tense = features.get("VerbForm"), features.get("Tense")
    if kind == "Ger" or (kind == "Part" and tense == "Pres"):
        return GERUND
    if kind == "Part":
        return PARTICIPLE
    if tense == "Past":
        return PAST
    third = features.get("Person") == "3" and features.get("Number") != "Plur"
    return THIRD_PERSON if third and features.get("Mood", "Ind") == "Ind" else INFINITIVE
