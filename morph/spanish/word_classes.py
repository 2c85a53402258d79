"""The likely parts of speech of a Spanish term seen without context."""

from . import nominals
from .accents import unaccented
from .infinitives import infinitives
from .lexicon import WORDS, familiarity, is_common, is_known
from .phrases import parse
from .predicates import split_infinitive
from .pronouns import detachments
from .verbs import PREFIXES

_VERB_ENDINGS = ("izar", "ificar", "ear", "ionar")


def parts_of_speech(term: str) -> list[str]:
    words = term.lower().split(" ")
    if len(words) == 1:
        if term.isupper() and not is_common(words[0], "VERB") and not parse(term).nouns:
            return ["NOUN"]
        return _of_word(words[0])
    if " ".join(words) in WORDS["fixed-nouns"]:
        return ["NOUN"]
    if words[0] in WORDS["prepositions"] or " ".join(words) in WORDS["fixed-phrases"]:
        return ["ADV"]
    if words[0] == "bien" and not nominals.is_participle(nominals.adjective_lemmas(words[1])[0]):
        return ["NOUN", "ADJ"]  # bien inmueble, but bien formado
    if words[0] in WORDS["adverbs"] or _is_manner_adverb(words[0]):
        rest = " ".join(term.split(" ")[1:])
        return sorted(parts_of_speech(rest), key=lambda pos: pos != "ADJ")
    return _of_phrase(term, words)


def _is_manner_adverb(word: str) -> bool:
    return word.endswith("mente") and len(word) > 7


def _of_phrase(term: str, words: list[str]) -> list[str]:
    first = _of_word(words[0].rstrip(","))
    phrase = parse(term)
    if "VERB" in first and split_infinitive(words[0].rstrip(","))[0]:
        # poder adquisitivo is a noun with its adjective; poder hacer and iniciar sesión are not.
        if "NOUN" in first and (1 in phrase.adjectives or words[1] in ("de", "del")):
            return ["NOUN", "VERB"]
        return ["VERB", "NOUN"] if "NOUN" in first else ["VERB"]
    if first[0] == "VERB":
        return ["VERB", "NOUN"]
    takes_object = words[1] in WORDS["determiners"] - {"del", "al"} or _is_bare_noun(words[1])
    if first == ["NOUN", "VERB"] and takes_object:  # inicie sesión, but desbloqueo remoto
        return ["VERB", "NOUN"]
    linked = words[1] in WORDS["prepositions"] | WORDS["conjunctions"]
    if "ADJ" in first and words[1] in ("de", "del") and words[0] not in WORDS["adjectives-with-de"]:
        return ["NOUN", "ADJ"]  # orbital de enlace
    if "ADJ" in first and linked and not phrase.head:  # libre de impuestos, sano y salvo
        return [pos for pos in first if pos != "VERB"]
    return ["NOUN"]


def _is_bare_noun(word: str) -> bool:
    adjective = nominals.is_adjective(nominals.adjective_lemmas(word)[0])
    return is_common(word, "NOUN") and not adjective and word not in WORDS["apposed"]


def _of_word(word: str) -> list[str]:
    if _is_manner_adverb(word) or word in WORDS["adverbs"] - WORDS["NOUN"]:
        return ["ADV"]
    singular = nominals.singulars(word)[0]
    lemma = nominals.adjective_lemmas(word)[0]
    adjective = nominals.is_adjective(lemma)
    noun = is_common(singular, "NOUN") or nominals.is_person(singular)
    verb = split_infinitive(word)[0]
    if verb and is_known(verb, "VERB"):
        others = ["NOUN"] * noun + ["ADJ"] * is_common(word, "ADJ")
        mostly_verb = not others or (is_common(verb, "VERB") and word not in WORDS["mostly-NOUN"])
        return ["VERB", *others] if mostly_verb else [*others, "VERB"]
    if verb and not noun and not is_common(lemma, "ADJ") and _looks_like_verb(word, verb):
        return ["VERB", "ADJ"] if adjective else ["VERB"]
    if not noun and not familiarity(lemma, "NOUN", "ADJ") and _has_pronouns(word):
        return ["VERB"]
    if noun and adjective and (singular == lemma or is_known(lemma, "ADJ")):
        return ["ADJ", "NOUN"] if _mostly_adjective(singular, lemma) else ["NOUN", "ADJ"]
    if adjective and not noun:  # A glossary cites adjectives in the masculine: impresora is a noun.
        return ["ADJ", "NOUN"] if singular == lemma and not _is_agent(lemma) else ["NOUN", "ADJ"]
    if not noun and not is_known(singular, "NOUN") and _is_verb_form(word):
        return ["NOUN", "VERB"] if word.endswith(("o", "a", "e", "os", "as")) else ["VERB", "NOUN"]
    return ["NOUN"]


def _looks_like_verb(word: str, verb: str) -> bool:
    if is_known(word, "NOUN") or not verb.endswith("ar"):
        return _has_common_root(verb)
    if _has_common_root(verb) and not verb.endswith("ular"):  # autocompletar, but semicircular
        return True
    return word != verb or verb.endswith(_VERB_ENDINGS) or not nominals.is_adjective(verb)


def _has_common_root(verb: str) -> bool:
    roots = (verb[end:] for end in range(2, 10) if verb[:end] in PREFIXES)
    return any(len(root) > 3 and is_common(root, "VERB") for root in roots)


def _has_pronouns(word: str) -> bool:
    """The accent of ciérrelo marks a verb, where pomelo is only a chance rhyme."""
    return word != unaccented(word) and bool(detachments(word)) and _is_verb_form(word)


def _is_agent(lemma: str) -> bool:
    return lemma.endswith(("dor", "tor", "sor"))


def _mostly_adjective(singular: str, lemma: str) -> bool:
    if singular != lemma or lemma in WORDS["mostly-NOUN"] or nominals.is_person(lemma):
        return False
    return is_common(lemma, "ADJ") and not _is_agent(lemma)


def _is_verb_form(word: str) -> bool:
    return any(is_common(verb, "VERB") for verb in infinitives(word)[:1])
