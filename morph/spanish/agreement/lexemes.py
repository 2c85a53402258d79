"""What an open-class word can be, out of context."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .. import nominals
from ..accents import unaccented
from ..infinitives import infinitives
from ..lexicon import is_common, is_known
from ..pronouns import detachments
from ..verbs import conjugate
from .classes import CLASSES

_IRREGULAR_PARTICIPLE = re.compile(
    r".*(?:abiert|ubiert|scrit|puest|uelt|hech|fech|impres|muert)o|(?:pre|pro)?visto|roto|dicho"
)
_NEW_PARTICIPLES = ("izado", "ificado", "eado", "onado")
_NEW_VERBS = ("ear", "izar", "ificar")
_NONFINITE = ("ar", "er", "ir", "ír", "ando", "iendo", "yendo")
# The first and second persons (archivo, listas) are too rare in writing to compete with a noun.
_MAY_BE_VERB = re.compile(r".*(?:[aeéóár]|[aeoá]n|mos|[ae]ndo)|vino")
# These outnumber any noun or verb that is spelt alike: era, son, fue (of ir).
_CORE_FORMS = {
    forms[0]: verb
    for verb in ("ir", "ser", "estar", "haber", "poder", "deber", "tener", "hacer", "parecer")
    for cell, forms in conjugate(verb).items()
    if "Person=3" in cell
}
_ENDINGS: dict[str, dict[str, None]] = {}
for _model in ("cantar", "temer", "partir"):
    for _forms in conjugate(_model).values():
        _ENDINGS.setdefault(_forms[0][len(_model) - 2 :], {})[_model[-2:]] = None


@dataclass(frozen=True, slots=True)
class Lexeme:
    """The classes that a word can have. An unknown word is a noun, or goes by its ending."""

    noun: bool = False
    adjective: bool = False
    participle: bool = False
    finite: bool = False
    nonfinite: bool = False
    verbs: tuple[str, ...] = ()
    """The infinitives that it may be a form of."""
    pronouns: tuple[str, ...] = ()
    """Those attached to a verb."""
    known: bool = False


@lru_cache(maxsize=1 << 16)
def lexeme(word: str) -> Lexeme:
    """The classes of a lowercase word."""
    if word in _CORE_FORMS:
        return Lexeme(finite=True, verbs=(_CORE_FORMS[word],), known=True)
    singular, lemma = nominals.singulars(word)[0], nominals.adjective_lemmas(word)[0]
    if singular in CLASSES["noun"]:
        verbs = _verbs(word) if word.endswith("a") else ()
        is_participle = _is_participle(lemma)
        finite = bool(verbs) and not is_participle
        return Lexeme(True, False, is_participle, finite, verbs=verbs, known=True)
    noun = is_common(singular, "NOUN") or nominals.is_person(singular)
    if _is_participle(lemma):
        return Lexeme(noun, adjective=True, participle=True, verbs=_verbs(word), known=True)
    common = noun or is_common(lemma, "ADJ")
    if word.endswith(_NEW_VERBS) and not (common or is_known(word, "ADJ")):
        return Lexeme(nonfinite=True, verbs=(word,), known=True)
    verbs = _verbs(word) if not common or _MAY_BE_VERB.fullmatch(word) else ()
    if verbs and not common and not any(is_common(verb, "VERB") for verb in verbs):
        common = is_known(singular, "NOUN") or is_known(lemma, "ADJ")  # pestaña, not pestañar
        verbs = verbs if not common or word.endswith(_NONFINITE) else ()
    if verbs and not common:
        is_rare = (
            not any(is_common(verb, "VERB") for verb in verbs) and word[-1] in "aeo"
        ) or word.endswith("as")
        return _verb(
            word,
            verbs,
            noun=is_known(singular, "NOUN") or (is_rare and not detachments(word)),
            adjective=False,
        )
    adjective = nominals.is_adjective(lemma) and (is_common(lemma, "ADJ") or not noun)
    if verbs:
        return _verb(word, verbs, noun, adjective)
    known = common or is_known(singular, "NOUN") or is_known(lemma, "ADJ")
    is_agent = lemma.endswith(("dor", "tor", "sor"))
    return Lexeme(noun or is_agent or not adjective, adjective, known=known)


def is_adverb(word: str) -> bool:
    return word.endswith("mente") and len(word) > 8


def _verbs(word: str) -> tuple[str, ...]:
    """A common verb's stem with a regular ending is taken on trust: to prove it by conjugating
    would cost more than all the rest of reading a sentence."""
    for cut in range(max(len(word) - 7, 2), len(word)):
        verbs = (word[:cut] + conjugation for conjugation in _ENDINGS.get(word[cut:], ()))
        if regular := tuple(verb for verb in verbs if is_common(verb, "VERB")):
            return regular
    return tuple(verb for verb in infinitives(word) if is_known(verb, "VERB"))


def _is_participle(lemma: str) -> bool:
    is_new = lemma.endswith(_NEW_PARTICIPLES) and not is_common(lemma, "NOUN")
    return is_new or nominals.is_participle(lemma) or bool(_IRREGULAR_PARTICIPLE.fullmatch(lemma))


def _verb(word: str, verbs: tuple[str, ...], noun: bool, adjective: bool) -> Lexeme:
    host = word
    pronouns: tuple[str, ...] = ()
    if not (noun or adjective):
        # A verb gains an accent with its pronoun, unless it is an infinitive or one syllable.
        accented = word != unaccented(word)
        for bare, attached in detachments(word):
            is_command = accented and bare.endswith(("a", "e", "n", "mos")) and len(bare) > 3
            if bare in verbs or bare.endswith("ndo") or is_command or bare in ("haz", "pon"):
                host, pronouns = bare, attached
                break
    nonfinite = host.endswith(_NONFINITE)
    return Lexeme(noun, adjective, False, not nonfinite, nonfinite, verbs, pronouns, known=True)
