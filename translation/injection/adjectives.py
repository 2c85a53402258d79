"""Putting in an adjective."""

from dataclasses import replace

from ...morph import precedes_noun
from ...morph.spanish.agreement.classes import CLASSES, is_in
from ...morph.spanish.agreement.edits import Edit, rewrite
from ...morph.spanish.agreement.forms import ALL_FEATURES, Features, agrees
from ...morph.spanish.agreement.lexemes import lexeme
from ...morph.spanish.agreement.nouns import Noun, features_of
from ...morph.spanish.agreement.repair import dependents
from ...morph.spanish.agreement.words import ADJECTIVAL, NOMINAL, VERBAL, Kind
from ...terms.entry import Entry
from .refusal import Refusal
from .site import Site

_COMPARATIVES = ("mejor", "peor", "mayor", "menor")
_NEGATIVE = ("no ", "sin ", "in", "im", "ir", "il", "des", "erró", "mal")


def edits(site: Site, entry: Entry) -> list[Edit]:
    head = site.head
    if head.kind is Kind.NOUN and site.before.text in ("de", "por", "en", "sin"):
        return _for_complement(site, entry)
    is_apposed = head.kind in NOMINAL and site.before.kind in NOMINAL
    if not (head.kind in ADJECTIVAL or head.lexeme.adjective or is_apposed) or head.kind in VERBAL:
        raise Refusal(f"the entry is an adjective, and {site.written!r} is not one here")
    is_passive = head.lexeme.participle and "ser" in site.before.lexeme.verbs
    if (
        is_passive
        and site.english.text.endswith("ed")
        and not lexeme(entry.target.split()[-1]).participle
    ):
        raise Refusal(f"{entry.target!r} is no participle, unlike {site.written!r}")
    if head.kind is Kind.PRENOMINAL:
        site = replace(site, last=site.first)
    _refuse_other_preposition(site, entry)
    form = entry.form(_features(site, entry).cell)
    site, form = _with_degree(_with_negation(site, entry), entry, form)
    if head.kind is Kind.PRENOMINAL and not is_in("prenominal", form):
        return _after_noun(site, form)
    if site.before.kind is Kind.NOUN and precedes_noun(form):
        return _before_noun(site, form)
    return [site.put(form)]


def _refuse_other_preposition(site: Site, entry: Entry) -> None:
    """anterior a 2020 cannot become antiguo a 2020."""
    governing = f"adjective-{site.after.text}"
    if governing not in CLASSES or site.english.next_word not in (
        "to",
        "of",
        "than",
        "for",
        "from",
    ):
        return
    if is_in(governing, site.head.text) and not is_in(governing, entry.target):
        raise Refusal(f"{entry.target!r} may not take the {site.after.text!r} of {site.written!r}")


def _with_negation(site: Site, entry: Entry) -> Site:
    """no válido becomes inválido, never no inválido."""
    if not site.leans_on_no and not (site.before.text == "no" and entry.target.startswith("no ")):
        return site
    if site.before.text != "no" or not entry.target.startswith(_NEGATIVE):
        raise Refusal(f"the 'no' before {site.written!r} is part of its meaning")
    return replace(site, first=site.first - 1)


def _with_degree(site: Site, entry: Entry, form: str) -> tuple[Site, str]:
    """más grande becomes mayor, and mayor que becomes más grande que."""
    degree = site.before.text if site.before.text in ("más", "menos", "muy", "tan") else ""
    if entry.target in _COMPARATIVES and degree == "más":
        return replace(site, first=site.first - 1), form
    if degree and entry.target in (*_COMPARATIVES, "primero", "último"):
        raise Refusal(f"{entry.target!r} cannot follow {degree!r}")
    compares = site.after.text == "que" or site.english.text.endswith(("er", "est"))
    was_comparative = site.head.text.removesuffix("es") in _COMPARATIVES
    if compares and was_comparative and entry.target not in _COMPARATIVES:
        return site, f"más {form}"
    return site, form


def _for_complement(site: Site, entry: Entry) -> list[Edit]:
    """sistema de salud becomes sistema sanitario."""
    noun = site.words.skip(site.first - 2, Kind.ADJECTIVE, step=-1)
    has_own_adjective = site.after.kind in (Kind.ADJECTIVE, Kind.COORDINATOR) or (
        site.before.text != "de" and site.after.text == "de"
    )
    if site.words.at(noun).kind is not Kind.NOUN or has_own_adjective:
        raise Refusal(f"the entry is an adjective, and {site.written!r} is not one here")
    form = entry.form(features_of(site.words, noun).cell)
    return [replace(site, first=site.first - 1).put(form)]


def _features(site: Site, entry: Entry) -> Features:
    """Those of the replaced word, or of its noun where its own form does not show them."""
    words = site.words
    shown = [each for each in ALL_FEATURES if agrees(site.head, each)] or ALL_FEATURES
    if len({entry.form(each.cell) for each in shown}) == 1:
        return shown[0]
    nouns = [index for index, word in enumerate(words) if word.kind is Kind.NOUN]
    nouns.sort(key=lambda index: abs(index - site.first))
    fitting = [(i, each) for i in nouns if (each := features_of(words, i)) in shown]
    for index, features in fitting:
        owned = dependents(Noun(words, index, index + 1, features))
        if index == site.first - 1 or any(dependent.index == site.first for dependent in owned):
            return features
    if site.before.kind is Kind.DETERMINER:
        return features_of(words, site.first)
    is_impersonal = site.after.text == "que" or site.after.kind is Kind.NONFINITE
    genders = {features.feminine for index, features in fitting if index < site.first}
    if is_impersonal or not genders:
        return shown[0]
    if len(genders) > 1:
        raise Refusal(f"the noun that {site.written!r} describes is unsure")
    return next(features for index, features in fitting if index < site.first)


def _after_noun(site: Site, form: str) -> list[Edit]:
    """un gran problema becomes un problema considerable."""
    noun = site.after
    if noun.kind is not Kind.NOUN or site.before.kind in (Kind.ADVERB, Kind.COORDINATOR):
        return [site.put(form)]
    end = site.words[site.words.skip(site.last + 2, Kind.ADJECTIVE) - 1]
    if "<" in site.text[site.head.start : end.end] or (noun.capital and not site.text.isupper()):
        return [site.put(form)]
    return [rewrite(site.text, site.head, end, f"{site.text[noun.start : end.end]} {form}")]


def _before_noun(site: Site, form: str) -> list[Edit]:
    """la pestaña inicial becomes la primera pestaña."""
    noun, end = site.before, site.words[site.last]
    is_joined = site.after.kind is Kind.COORDINATOR
    if is_joined or site.text[noun.end : site.head.start] != " " or site.head.capital:
        return [site.put(form)]
    written = site.text[noun.start : noun.end]
    if noun.capital and site.words.at(site.first - 2).kind is not Kind.STOP:
        return [site.put(form)]
    return [rewrite(site.text, noun, end, f"{form} {written[0].lower()}{written[1:]}")]
