"""The forms of noun and adjective terms, which inflect on the head and on what agrees with it."""

import re
from itertools import product

from ..case import with_case_of
from ..features import PLURAL, SINGULAR, Cells
from . import nominals
from .nominals import FULL_FORMS, SHORT_FORMS, is_plural, pluralize
from .phrases import Phrase, gender, parse, parse_adjective, shown_gender


def noun_cells(term: str) -> Cells:
    phrase = parse(term)
    cells = {SINGULAR: (term,), PLURAL: _noun_forms(phrase, False, True)}
    if phrase.nouns and nominals.is_person(phrase.words[phrase.head]) and gender(term) == "Masc":
        cells[f"Gender=Fem|{SINGULAR}"] = _noun_forms(phrase, True, False)
        cells[f"Gender=Fem|{PLURAL}"] = _noun_forms(phrase, True, True)
    return cells


def inflect_noun(term: str, feminine: bool, plural: bool) -> str:
    phrase = parse(term)
    if feminine:
        feminine = gender(term) == "Masc" and nominals.may_be_person(phrase.words[phrase.head])
    return _noun_forms(phrase, feminine, plural)[0]


def noun_lemmas(form: str) -> list[str]:
    """The singulars of a noun phrase; after them, the masculine if it names a woman."""
    phrase = parse(form)
    head = phrase.words[phrase.head]
    if not phrase.nouns and re.fullmatch(r"[A-Z\d]{2,}s", form):  # ONGs
        return [form[:-1]]
    found = []
    for singular in nominals.singulars(head) if phrase.nouns else (head,):
        if singular == head and (head in nominals.PLURAL_ONLY or not _has_plural_adjective(phrase)):
            found.append(form)
            continue
        forms = {i: nominals.singulars(phrase.words[i])[0] for i in phrase.nouns}
        forms |= {i: _singular_adjective(phrase.words[i]) for i in phrase.adjectives}
        forms |= {phrase.head: singular} if phrase.nouns else {}
        found.append(phrase.rewrite(_shorten(phrase, forms)))
    return list(dict.fromkeys(found + _masculine_phrases(parse(found[0]))))


def adjective_cells(term: str) -> Cells:
    cells: Cells = {}
    for name, number in product(("Masc", "Fem"), (SINGULAR, PLURAL)):
        forms = _adjective_forms(term, name == "Fem", number == PLURAL)
        short = SHORT_FORMS.get(forms[0].lower())
        cells[f"Gender={name}|{number}"] = (*forms, with_case_of(term, short)) if short else forms
    return cells


def inflect_adjective(term: str, feminine: bool, plural: bool) -> str:
    return _adjective_forms(term, feminine, plural)[0]


def adjective_lemmas(form: str) -> list[str]:
    phrase = parse_adjective(form)
    if not phrase.adjectives:
        return [form]
    first, *others = phrase.adjectives
    rest = {i: nominals.adjective_lemmas(phrase.words[i])[0] for i in others}
    lemmas = nominals.adjective_lemmas(phrase.words[first])
    return [phrase.rewrite({first: lemma, **rest}) for lemma in lemmas]


def _noun_forms(phrase: Phrase, feminine: bool, plural: bool) -> tuple[str, ...]:
    if not feminine and not plural:
        return (phrase.term,)
    forms = {i: _agree(phrase.words[i], feminine, plural)[0] for i in phrase.adjectives}
    forms |= {i: _noun(phrase.words[i], feminine, plural)[0] for i in phrase.nouns}
    if not plural:
        forms = _shorten(phrase, forms)
    found = [phrase.rewrite(forms)]
    if phrase.head in phrase.nouns:
        others = _noun(phrase.words[phrase.head], feminine, plural)[1:]
        found += [phrase.rewrite({**forms, phrase.head: other}) for other in others]
    return tuple(found)


def _noun(word: str, feminine: bool, plural: bool) -> tuple[str, ...]:
    singulars = nominals.feminine_noun(word) if feminine else (word,)
    return tuple(form for each in singulars for form in pluralize(each)) if plural else singulars


def _agree(word: str, feminine: bool, plural: bool) -> tuple[str, ...]:
    word = FULL_FORMS.get(word, word) if feminine or plural else word
    word = nominals.feminine(word) if feminine else word
    return pluralize(word) if plural else (word,)


def _shorten(phrase: Phrase, forms: dict[int, str]) -> dict[int, str]:
    """primero -> primer and grande -> gran, before a singular head."""
    return {
        i: SHORT_FORMS.get(form, form) if i < phrase.head else form for i, form in forms.items()
    }


def _has_plural_adjective(phrase: Phrase) -> bool:
    return any(is_plural(phrase.words[i]) for i in phrase.adjectives)


def _singular_adjective(word: str) -> str:
    lemma = nominals.adjective_lemmas(word)[0]
    return nominals.feminine(lemma) if shown_gender(word) == "Fem" else lemma


def _masculine_phrases(phrase: Phrase) -> list[str]:
    persons = filter(nominals.is_person, nominals.masculines(phrase.words[phrase.head]))
    forms = {i: nominals.adjective_lemmas(phrase.words[i])[0] for i in phrase.adjectives}
    return [phrase.rewrite(_shorten(phrase, {**forms, phrase.head: each})) for each in persons]


def _adjective_forms(term: str, feminine: bool, plural: bool) -> tuple[str, ...]:
    phrase = parse_adjective(term)
    forms = {i: _agree(phrase.words[i], feminine, plural) for i in phrase.adjectives}
    usual = phrase.rewrite({i: each[0] for i, each in forms.items()})
    other = phrase.rewrite({i: each[-1] for i, each in forms.items()})
    return tuple(dict.fromkeys((usual, other)))
