"""Noun and adjective terms of any length, which inflect on the head and on what agrees with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from ..case import is_capitals, with_case_of
from ..features import PLURAL, SINGULAR, Cells
from . import nominals
from .accents import unaccented
from .lexicon import WORDS, familiarity, is_common, is_known
from .nominals import FULL_FORMS, SHORT_FORMS, is_adjective, is_plural, noun_gender, pluralize

_TOKEN = re.compile(r"[^\s,;:()\[\]/]+|\S")
_LINKS = WORDS["conjunctions"] | {",", "/"}
_STOPS = WORDS["relatives"] | set(";:([")
_MOST_WORDS = 30


@dataclass(frozen=True)
class Phrase:
    """A term's words, and the positions of those that inflect."""

    term: str
    spans: tuple[tuple[int, int], ...]
    words: tuple[str, ...]  # In lower case.
    head: int
    nouns: tuple[int, ...]  # The head unless it is an acronym, and the nouns coordinated with it.
    adjectives: tuple[int, ...]

    def rewrite(self, forms: dict[int, str]) -> str:
        """The term with the words at these positions replaced, each in the case it had."""
        text = self.term
        for position in sorted(forms, reverse=True):
            start, end = self.spans[position]
            text = text[:start] + with_case_of(text[start:end], forms[position]) + text[end:]
        return text


def gender(term: str) -> str:
    """The gender of a noun or noun phrase, singular or plural: `Masc` or `Fem`."""
    phrase = parse(term)
    if not phrase.words:
        return "Masc"
    if phrase.words[0] in WORDS["feminine-articles"] and phrase.head:
        return "Fem"
    # An adjective settles what the noun leaves open: capital social, but cometa roja.
    for position in range(len(phrase.words)):
        word = phrase.words[position]
        if word in WORDS["prepositions"] or word in _STOPS or word in _LINKS:
            break
        if position in phrase.adjectives and (shown := shown_gender(word)):
            return shown
    return _head_gender(phrase.words[phrase.head], phrase.head in phrase.nouns)


def shown_gender(adjective: str) -> str:
    """The gender that the form of an adjective shows, or "" if it serves for both."""
    lemma = nominals.adjective_lemmas(adjective)[0]
    feminine = nominals.feminine(lemma)
    if feminine == lemma:
        return ""
    return "Fem" if adjective in (feminine, *pluralize(feminine)) else "Masc"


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
    phrase = _parse_adjective(form)
    if not phrase.adjectives:
        return [form]
    first, *others = phrase.adjectives
    rest = {i: nominals.adjective_lemmas(phrase.words[i])[0] for i in others}
    lemmas = nominals.adjective_lemmas(phrase.words[first])
    return [phrase.rewrite({first: lemma, **rest}) for lemma in lemmas]


@lru_cache(20_000)
def parse(term: str) -> Phrase:
    """Finds the head of a noun phrase and the words that agree with it."""
    spans, words, inflectable = _tokenize(term)
    if not words:
        return Phrase(term, (), (), 0, (), ())
    head = _find_head(words)
    if words[head] in WORDS["prepositions"] or " ".join(words) in WORDS["fixed-phrases"]:
        return Phrase(term, spans, words, head, (), ())
    nouns = [head] if inflectable(head) else []
    adjectives = [i for i in range(head) if _adjective(words[i])]
    agreement = (_head_gender(words[head], bool(nouns)), bool(nouns) and is_plural(words[head]))
    position = head + 1
    while position < len(words) and words[position] not in WORDS["prepositions"] | _STOPS:
        word, linked = words[position], words[position - 1] in _LINKS
        if linked and position - 2 in nouns and inflectable(position):  # entrada y salida
            nouns.append(position)
        elif inflectable(position) and _modifies(word, words[head], agreement[0]):
            adjectives.append(position)
        elif linked and not _is_adverb(word):
            return Phrase(term, spans, words, head, tuple(nouns), tuple(adjectives))
        position += 1
    adjectives += filter(inflectable, _distant_adjectives(words, position, *agreement))
    return Phrase(term, spans, words, head, tuple(nouns), tuple(adjectives))


def _tokenize(
    term: str,
) -> tuple[tuple[tuple[int, int], ...], tuple[str, ...], Callable[[int], bool]]:
    """Spans, lower-case words, and a test that is false of acronyms, codes and symbols."""
    spans = tuple(token.span() for token in _TOKEN.finditer(term))[:_MOST_WORDS]
    words = tuple(term[start:end].lower() for start, end in spans)
    shouted = is_capitals(term) and any(
        len(word) > 4 - (len(words) > 1) and familiarity(nominals.singulars(word)[0], "NOUN", "ADJ")
        for word in words
    )

    def inflectable(position: int) -> bool:
        last = term[slice(*spans[position])].rpartition("-")[2]
        if not last.isalpha() or words[position] in _LINKS:
            return False
        if last[0].isupper() and position and not term[0].isupper():  # distribución Normal
            return (
                is_common(nominals.adjective_lemmas(words[position])[0], "ADJ") and last.istitle()
            )
        return shouted or last[1:].islower()

    return spans, words, inflectable


def _find_head(words: tuple[str, ...]) -> int:
    """Skips what comes before the noun: pequeña y mediana empresa, no conformidad."""
    head = 0
    for position, word in enumerate(words[:-1]):
        following = words[position + 1]
        if following in WORDS["prepositions"] or following in _STOPS:
            break
        if word in WORDS["before-head"] or (position and word in _LINKS):
            head = position + 1
        elif not _may_precede(word):
            break
        elif following in _LINKS:
            if not (position + 3 < len(words) and _may_precede(words[position + 2])):
                break
        elif _noun_after(word, following):
            head = position + 1
        else:
            break
    return head


def _may_precede(word: str) -> bool:
    lemma = nominals.adjective_lemmas(word)[0]
    return lemma in WORDS["before-noun"] or lemma in WORDS["often-before-noun"]


def _noun_after(adjective: str, word: str) -> bool:
    """Tells alta tensión from alta médica, where alta is the noun."""
    if not any(is_common(singular, "NOUN") for singular in nominals.singulars(adjective)):
        return True
    if not _adjective(word) or _may_precede(word):
        return word.isalpha()
    lemma = nominals.adjective_lemmas(adjective)[0]
    return lemma in WORDS["before-noun"] and is_common(nominals.singulars(word)[0], "NOUN")


def _head_gender(word: str, inflects: bool) -> str:
    if inflects:
        return noun_gender(word.partition("-")[0] if _hyphen_head(word) else word)
    if word.rstrip("s") in WORDS["feminine-acronyms"] or word in WORDS["feminine-acronyms"]:
        return "Fem"
    stem = re.split(r"[-\d]", word)[0]
    return noun_gender(stem) if len(stem) > 3 and is_known(stem, "NOUN") else "Masc"


def _hyphen_head(word: str) -> bool:
    """Whether the first of two hyphenated nouns leads: decreto-ley, but beta-lactamasa."""
    first = word.partition("-")[0]
    return first != word and first not in WORDS["apposed"] and is_common(first, "NOUN")


def _is_adverb(word: str) -> bool:
    return word in WORDS["adverbs"] or (word.endswith("mente") and len(word) > 7)


def _adjective(word: str) -> bool:
    if _is_adverb(word) or word in WORDS["apposed"] or len(word) < 3:
        return False
    return is_adjective(nominals.adjective_lemmas(word)[0])


def _modifies(word: str, head: str, head_gender: str) -> bool:
    """Whether a word after the head agrees with it, unlike the nouns of palabra clave."""
    singular = nominals.singulars(word)[0]
    if singular in WORDS["agreeing-nouns"]:
        return True
    if _is_adverb(word) or word in WORDS["apposed"]:
        return False
    matches = shown_gender(word) in ("", head_gender)
    if _adjective(word):
        either = nominals.is_person(head) or head in WORDS["either-gender"]
        return matches or either or not is_known(singular, "NOUN")
    # Technical adjectives are in no lexicon, but they show the head's gender: vena safena.
    unlisted = not is_common(singular, "NOUN") and len(word) > 4
    return unlisted and matches and unaccented(singular).endswith(("o", "a"))


def _distant_adjectives(words: tuple[str, ...], start: int, gender: str, plural: bool) -> list[int]:
    """The adjectives after a complement that fit the head and not the complement's own nouns.

    base de datos relacional, tarjeta de crédito bloqueada; but unidad de disco duro.
    """
    found: list[int] = []
    rivals: list[tuple[str, bool]] = []
    expects_noun = True
    for position in range(start, len(words)):
        word = words[position]
        if word in _STOPS:
            break
        if word in WORDS["prepositions"] or word in WORDS["before-head"] - WORDS["adverbs"]:
            expects_noun = True
        elif expects_noun:
            expects_noun = _may_precede(word)
            if " ".join(words[start : position + 1]) not in WORDS["closed-complements"]:
                rivals += [(noun_gender(word), is_plural(word))]
                if not is_known(nominals.singulars(word)[0], "NOUN") or nominals.is_person(word):
                    rivals += [(either, is_plural(word)) for either in ("Masc", "Fem")]
        elif _adjective(word):
            own = {(shown_gender(word) or each, is_plural(word)) for each in ("Masc", "Fem")}
            if (gender, plural) in own and not own.intersection(rivals):
                found.append(position)
    return found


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


def _parse_adjective(term: str) -> Phrase:
    """The first word that is no adverb, and those coordinated with it: libre de impuestos."""
    spans, words, inflectable = _tokenize(term)
    adjectives: list[int] = []
    for position, word in enumerate(words):
        if word in WORDS["prepositions"] or word in _STOPS:
            break
        if word in _LINKS or (_is_adverb(word) and len(words) > 1):
            continue
        if adjectives and words[position - 1] not in _LINKS and not _is_adverb(words[position - 1]):
            # A shade of a colour does not agree: camisas azul marino.
            return Phrase(term, spans, words, 0, (), () if words[0] in WORDS["colours"] else (0,))
        if inflectable(position) and word not in WORDS["unchanging-adjectives"]:
            adjectives.append(position)
    fixed = " ".join(words) in WORDS["fixed-phrases"]
    return Phrase(term, spans, words, 0, (), () if fixed else tuple(adjectives))


def _adjective_forms(term: str, feminine: bool, plural: bool) -> tuple[str, ...]:
    phrase = _parse_adjective(term)
    forms = {i: _agree(phrase.words[i], feminine, plural) for i in phrase.adjectives}
    usual = phrase.rewrite({i: each[0] for i, each in forms.items()})
    other = phrase.rewrite({i: each[-1] for i, each in forms.items()})
    return tuple(dict.fromkeys((usual, other)))
