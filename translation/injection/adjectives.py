"""Putting in an adjective."""

from dataclasses import replace

from ...morph import precedes_noun
from ...morph.spanish.agreement.classes import is_in
from ...morph.spanish.agreement.edits import Edit, rewrite
from ...morph.spanish.agreement.forms import ALL_FEATURES, Features, agrees
from ...morph.spanish.agreement.nouns import Noun, features_of
from ...morph.spanish.agreement.repair import dependents
from ...morph.spanish.agreement.words import ADJECTIVAL, NOMINAL, Kind
from ...terms.entry import Entry
from .refusal import Refusal
from .site import Site

_COMPARATIVES = ("mejor", "peor", "mayor", "menor")


def edits(site: Site, entry: Entry) -> list[Edit]:
    head, words = site.head, site.words
    if head.kind is Kind.NOUN and site.before.text == "de":
        return _for_complement(site, entry)
    is_name = head.kind in NOMINAL and site.before.kind in NOMINAL
    if not (head.kind in ADJECTIVAL or head.lexeme.adjective or is_name) or head.kind is Kind.NONFINITE:
        raise Refusal(f"the entry is an adjective, and {site.written!r} is not one here")
    if any(word.kind is Kind.NOUN for word in words[site.first + 1 : site.last + 1]):
        site = replace(site, last=site.first) if head.kind is Kind.PRENOMINAL else site
    form = entry.form(_features(site, entry).cell)
    is_graded = site.before.text in ("más", "menos", "muy", "tan")
    if entry.target in _COMPARATIVES and is_graded:
        if site.before.text != "más":
            raise Refusal(f"{entry.target!r} cannot follow {site.before.text!r}")
        site = replace(site, first=site.first - 1)
    elif head.text.removesuffix("es") in _COMPARATIVES and site.after.text == "que":
        form = f"más {form}"
    if head.kind is Kind.PRENOMINAL and not is_in("prenominal", entry.target):
        return _after_noun(site, form)
    if site.before.kind is Kind.NOUN and precedes_noun(entry.target) and not is_graded:
        return _before_noun(site, form)
    return [site.put(form)]


def _for_complement(site: Site, entry: Entry) -> list[Edit]:
    """sistema de salud becomes sistema sanitario."""
    noun = site.words.skip(site.first - 2, Kind.ADJECTIVE, step=-1)
    has_own_adjective = site.after.kind in (Kind.ADJECTIVE, Kind.COORDINATOR)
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
    if "<" in site.text[site.head.start : end.end] or noun.capital and not site.text.isupper():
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
