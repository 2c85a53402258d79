"""What a word can be, out of context, as letters of the alphabet in `patterns`.

Open classes come from the tables of spacy-lookups-data, and function words from `tables/`.
"""

import gzip
import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from ...morph import is_known, lemmatize

# Pronouns follow an infinitive or a monosyllable (hazlo), or else the verb gains an accent.
_WITH_PRONOUNS = re.compile(r"(?:[aei]r|^\w{2,3}|[áéíóú]\w*)(?:[mts]e|nos|l[aeo]s?)$")
_INDEX_LETTERS = {"noun": "N", "adj": "A", "verb": "V", "adv": "R"}
_NOUN_ENDINGS = ("ión", "dad", "tud", "miento", "ismo", "ncia", "aje", "ura", "eza", "ía")
_ADJECTIVE_ENDINGS = ("ico", "ivo", "oso", "ble")
_PARTICIPLE_ENDINGS = ("ad", "id", "íd", "iert", "uest", "crit", "uelt", "ech", "vist", "uert")


@cache
def word_table(name: str, language: str) -> dict[str, str]:
    """Each lower-case word of a file in `tables/`, with the label of its line."""
    text = (files(__package__) / "tables" / f"{name}.{language}.tsv").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return {word: label for label, words in rows for word in words.split()}


def function_words(language: str) -> dict[str, str]:
    """Each function word, in lower case, with its letter."""
    return word_table("function-words", language)


def function_letter(word: str, language: str) -> str:
    """The letter of a function word, or "". In capitals it is a name: US, SI, vitamin A."""
    return "" if word.isupper() and word != "I" else function_words(language).get(word.lower(), "")


@lru_cache(maxsize=1 << 18)
def letters(word: str, language: str) -> str:
    """Every letter that a word, a hyphenated compound or a possessive can have."""
    if word.endswith(("'s", "’s", "s'", "s’")):
        return "S"
    if letter := function_letter(word, language):
        return letter
    head = word.rpartition("-")[2].lower()
    known = known_letters(head, language)
    if "-" in word:
        # A compound modifies (free-body, time-dependent) unless its last part says more.
        return "".join(sorted({*(known or "N"), "A"} - {"V", "K", "R"}))
    if len(word) == 1 or not word.isalpha() or word.isupper():
        return "P"
    if known:
        return known
    guess = _guess(head, language)
    return f"{guess}P" if word[0].isupper() and guess not in ("R", "V") else guess


def known_letters(word: str, language: str) -> str:
    """The letters that the tables give a lower-case word; "" if they lack it."""
    return "".join(sorted(_english(word) if language == "en" else _spanish(word)))


def lookup_table(name: str) -> Any:
    """A table of spacy-lookups-data, read without importing spaCy."""
    packed = files("spacy_lookups_data") / "data" / f"{name}.json.gz"
    return json.loads(gzip.decompress(packed.read_bytes()))


def _english(word: str) -> set[str]:
    index, (exceptions, rules) = _index("en"), _english_endings()
    found = set(index.get(word, ""))
    for name, letter in _INDEX_LETTERS.items():
        stems = [word.removesuffix(old) + new for old, new in rules[name] if word.endswith(old)]
        if word in exceptions[name] or any(letter in index.get(stem, "") for stem in stems):
            found.add(letter if letter != "V" else _english_verb_letter(word))
    return found


def _english_verb_letter(inflected: str) -> str:
    return "G" if inflected.endswith("ing") else "V" if inflected.endswith("s") else "K"


def _spanish(word: str) -> set[str]:
    index, (lemmas, verbs) = _index("es"), _spanish_forms()
    lemma = lemmas.get(word, word)
    found = set()
    if lemma in verbs or word in verbs:
        is_participle = word.removesuffix("s")[:-1].endswith(_PARTICIPLE_ENDINGS)
        found.add("I" if word in verbs else "K" if is_participle else "V")
    singular = lemmatize(word, "NOUN")[0] if word.endswith("s") else word
    # The table has one lemma a form, so the noun `fuerza` shows only in the plural `fuerzas`.
    listed = index.get(word, "") + index.get(singular, "")
    for form in {word, singular, f"{singular}s", f"{singular}es"}:
        stem = lemmas.get(form, "")
        if stem not in verbs and stem and stem.removesuffix("o") in (singular, singular[:-1]):
            listed += index.get(stem) or _guess(stem, "es")
    if singular.endswith("a") and "A" in index.get(f"{singular[:-1]}o", ""):
        listed += "A"
    # The table takes `razones` and `valores` for subjunctives alone, and `constante` is a noun too.
    if singular.endswith(("ón", "ante", "iente")) or (singular.endswith("or") and found):
        listed += "N" if singular.endswith("ón") else "AN"
    if found == {"V"} and len(singular) > 2 and is_known(singular, "NOUN"):  # haz, but not va
        listed += "N"
    return found | set(listed) - {"V"}


def _guess(word: str, language: str) -> str:
    if word.endswith("ly" if language == "en" else "mente"):
        return "R"
    if language == "en":
        return "AK" if word.endswith("ed") else "GN" if word.endswith("ing") else "AN"
    if _WITH_PRONOUNS.search(word) and any(is_known(v, "VERB") for v in lemmatize(word, "VERB")):
        return "V"
    if word.endswith(_NOUN_ENDINGS):
        return "N"
    return "A" if word.endswith(_ADJECTIVE_ENDINGS) else "AN"


@cache
def _index(language: str) -> dict[str, str]:
    """Each lemma's letters."""
    table = lookup_table(f"{language}_lemma_index")
    index: dict[str, str] = {}
    for name, letter in _INDEX_LETTERS.items():
        for lemma in table.get(name, ()):
            index[lemma] = index.get(lemma, "") + letter
    return index


@cache
def _english_endings() -> tuple[dict[str, Any], dict[str, Any]]:
    """Irregular forms, and pairs of an ending and what it replaces, by part of speech."""
    return lookup_table("en_lemma_exc"), {"adv": [], **lookup_table("en_lemma_rules")}


@cache
def _spanish_forms() -> tuple[dict[str, str], frozenset[str]]:
    """The lemma of each inflected form, and the lemmas that are verbs."""
    lemmas: dict[str, str] = lookup_table("es_lemma_lookup")
    return lemmas, frozenset(
        lemma for form, lemma in lemmas.items() if form.endswith("mos") and lemma.endswith("r")
    )
