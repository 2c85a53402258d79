"""Putting in a noun."""

import re
from dataclasses import replace

from ...morph import gender
from ...morph.spanish import nominals
from ...morph.spanish.agreement.classes import CLASSES, is_in
from ...morph.spanish.agreement.edits import Edit
from ...morph.spanish.agreement.forms import Features, agrees, forms
from ...morph.spanish.agreement.lexemes import lexeme
from ...morph.spanish.agreement.nouns import Noun, features_of, phrase_start
from ...morph.spanish.agreement.repair import agreeing_edits
from ...morph.spanish.agreement.words import ADJECTIVAL, NOMINAL, VERBAL, Kind, Word
from ...morph.spanish.phrases import parse
from ...terms.entry import Entry
from .refusal import Refusal
from .site import Site

# Endings of the adjectives that `de` and a noun can replace: sistema sanitario, sistema de salud.
_RELATIONAL = ("al", "ar", "ico", "ario", "ivo", "il", "lero", "ense", "orio")
# An English term that is plural by nature gives its target no number: surroundings, entorno.
_PLURAL_CITATION = re.compile(r"(?<![sui])(?<!ie)(?<!mean)(?<!len)(?<![aoc])s$")
_LIKE_PRONOUNS = ("la", "las", "los")


def edits(site: Site, entry: Entry) -> list[Edit]:
    if f"{site.before.text} {site.head.text}" in CLASSES["attributive"]:
        raise Refusal(f"{site.written!r} is part of a set phrase")
    if _is_relational(site) and lexeme(entry.target.split()[0].lower()).noun:
        return [site.put(f"de {entry.form('Number=Plur' if site.english.is_plural else '')}")]
    head = _head(site)
    site = _without_echo(site.read_as(Kind.NOUN, head), entry)
    old = features_of(site.words, head)
    modifiers = site.words[phrase_start(site.words, head) : head]
    if site.is_untranslated and not modifiers:
        old = old._replace(plural=site.english.is_plural)
    form, new = _inflect(site, head, entry, old)
    repairs = agreeing_edits(site.text, Noun(site.words, head, site.last + 1, old), new)
    is_counted = any(word.kind is Kind.NUMBER for word in modifiers)
    if repairs is None or (is_counted and old.plural != new.plural):
        raise Refusal(f"{form!r} cannot take the number of {site.written!r}")
    for word in site.words[head + 1 : head + 1 + site.strangers]:
        form += " " + (forms(word)[new.column] if agrees(word, old) else word.text)
    edit = site.put(form)
    return [edit, *(repair for repair in repairs if not edit.start <= repair.start < edit.end)]


def _is_relational(site: Site) -> bool:
    head, english = site.head, site.english
    is_attached = head.kind is Kind.ADJECTIVE and site.before.kind is Kind.NOUN
    if not is_attached or site.first < site.last:
        return False
    stands_alone = site.after.kind not in (Kind.COORDINATOR, Kind.ADJECTIVE)
    is_modifier = bool(english.next_word) and "ADJ" not in english.parts_of_speech
    lemma = nominals.adjective_lemmas(head.text)[0]
    return stands_alone and is_modifier and lemma.endswith(_RELATIONAL)


def _head(site: Site) -> int:
    """The index of the noun among the replaced words."""
    index = site.words.skip(site.first, Kind.PRENOMINAL, Kind.DETERMINER)
    if index > site.last:
        index = site.first
    if site.words[index].kind in NOMINAL or site.is_untranslated or _is_misread(site, index):
        return index
    raise Refusal(f"the entry is a noun, and {site.written!r} is not one here")


def _is_misread(site: Site, index: int) -> bool:
    """Whether a word that was read as an adjective or a verb is a noun, as its source is."""
    words = site.words
    word, after = words[index], words.at(index + 1)
    before = words.at(words.skip(index - 1, Kind.OPENING, step=-1))
    if _stands_as_noun(word, before, after):
        return True
    is_usual = is_in("prenominal", word.text) or word.text in nominals.SHORT_FORMS.values()
    if word.kind is Kind.PRENOMINAL and is_usual:  # el mal tiempo
        return False
    if word.kind in ADJECTIVAL:
        has_noun_near = before.kind in (*NOMINAL, Kind.ADVERB, Kind.ADJECTIVE)
        is_free = word.kind is Kind.ADJECTIVE and before.kind not in VERBAL
        fits = word.lexeme.noun or (is_free and not word.lexeme.participle)
        return fits and not has_noun_near and site.english.parts_of_speech[0] != "ADJ"
    ends_list = before.kind is Kind.COORDINATOR and site.after.kind is Kind.STOP
    is_modified = site.last > index and after.kind is Kind.ADJECTIVE
    fits = before.text in _LIKE_PRONOUNS or ends_list or is_modified
    return word.kind in VERBAL and word.lexeme.noun and fits


def _stands_as_noun(word: Word, before: Word, after: Word) -> bool:
    """Whether the neighbours leave no doubt, whatever a dictionary says: un ___ de."""
    is_article = before.kind is Kind.DETERMINER and before.text not in _LIKE_PRONOUNS
    is_content = word.kind in (Kind.VERB, *ADJECTIVAL) and word.text not in ("es", "está")
    is_pronoun = before.text.startswith(("es", "tod", "otr", "much", "algun", "uno"))
    opens = before.kind in (Kind.PRENOMINAL, Kind.PREPOSITION) or (is_article and not is_pronoun)
    return is_content and opens and after.kind not in (Kind.NOUN, Kind.NAME)


def _without_echo(site: Site, entry: Entry) -> Site:
    """Takes in the neighbours that the target would repeat: cortafuegos de seguridad."""
    parts = [_stem(part) for part in entry.target.lower().split()]
    stems = [_stem(word.text) for word in site.words]
    for size in range(len(parts) - 1, 0, -1):
        if stems[site.last + 1 : site.last + 1 + size] == parts[-size:]:
            return replace(site, last=site.last + size)
    return site


def _stem(word: str) -> str:
    return word.rstrip("aeos") or word


def _inflect(site: Site, head: int, entry: Entry, old: Features) -> tuple[str, Features]:
    """The target's form for this place, and the features that others must take from it."""
    feminine = (entry.gender or gender(entry.target)) == "Fem"
    plural = old.plural
    if entry.number or not entry.inflects:
        plural = entry.number == "Plur"
    elif _PLURAL_CITATION.search(entry.source) or _is_cited_in_plural(entry):
        plural = nominals.is_plural(entry.target.split()[0].lower())
    elif is_in("uncountable", entry.target) != is_in("uncountable", site.words[head].text):
        is_group = site.words[head].text == "gente"
        plural = is_group or (plural and not is_in("uncountable", entry.target))
    cell = "Number=Plur" if plural else "Number=Sing"
    is_woman = old.feminine and _names_a_woman(site.words[head].text)
    if is_woman and (form := entry.forms().get(f"Gender=Fem|{cell}")):
        return form, Features(True, plural)
    return entry.form(cell), Features(feminine, plural)


def _is_cited_in_plural(entry: Entry) -> bool:
    phrase = parse(entry.target)
    return bool(phrase.nouns) and nominals.is_plural(phrase.words[phrase.head])


def _names_a_woman(noun: str) -> bool:
    """presidenta and (la) portavoz do; persona and víctima may name a man."""
    singular = nominals.singulars(noun)[0]
    if nominals.noun_gender(singular) == "Masc":
        return nominals.is_person(singular)
    return any(nominals.may_be_person(masculine) for masculine in nominals.masculines(singular))
