"""Gives each word the class that its neighbours suggest, from left to right and with no model."""

from collections.abc import Mapping
from functools import lru_cache

from ....text.tokens import Span
from .. import nominals
from ..lexemes import is_verb_form, lexeme
from ..lexicon import WORDS, is_known
from .classes import CLASSES, is_in
from .fixed_phrases import mark_fixed_phrases
from .words import EDGE, NOMINAL, OBJECT_PRONOUNS, VERBAL, Kind, Word, Words, split

_OBJECT_COPULAS = CLASSES["object-copula"]
_COPULAS = CLASSES["copula"] | _OBJECT_COPULAS
_CLAUSE_EDGES = frozenset((Kind.STOP, Kind.SUBORDINATOR))
_PASSED_OVER = frozenset((Kind.ADVERB, Kind.OPENING, Kind.CLOSING))
_DESCRIBED = frozenset((*NOMINAL, Kind.ADJECTIVE))
_ALSO_OPEN = frozenset(("bajo", "vía", "solo", "sobre", "bien", "mal"))
_LONGEST_CONJUNCT = 10  # Words.


def read(text: str, known: Mapping[Span, Kind] | None = None) -> Words:
    """The words of `text`, without its markup. `known` fixes the class of a span's first word.

    Callers share the words of a text, and must not change them.
    """
    return _read(text, tuple(known.items()) if known else ())


@lru_cache(maxsize=32)
def _read(text: str, known: tuple[tuple[Span, Kind], ...]) -> Words:
    words = split(text)
    for span, kind in known:
        for index in words.within(span)[:1]:
            words[index].kind = kind
    mark_fixed_phrases(words)
    shouting = text.isupper()
    previous, has_verb, is_subordinate = EDGE, False, False
    for index, word in enumerate(words):
        if word.text == "igual" and _compares(words, index, previous):
            word.kind = words[index + 1].kind = Kind.ADVERB
        elif word.kind is Kind.OPEN and _shares_mente(words, index):
            word.kind = Kind.ADVERB
        elif word.kind is Kind.OPEN:
            word.kind = _open_kind(words, index, previous, has_verb, shouting)
        elif word.text in OBJECT_PRONOUNS:
            word.kind = _article_or_pronoun(words, index)
        elif word.text in _ALSO_OPEN and _is_open_here(words, index):
            word.lexeme = lexeme(word.text)
            word.kind = _open_kind(words, index, previous, has_verb, shouting)
        elif word.text in ("poco", "demasiado", "algo") and _grades(words.at(index + 1), previous):
            word.kind = Kind.ADVERB
        elif word.text == "tanto" and word.kind is not Kind.ADVERB:
            _mark_both(words, index)
        if word.kind in _CLAUSE_EDGES or (word.text == "," and is_subordinate):
            has_verb, is_subordinate = False, word.kind is Kind.SUBORDINATOR
        has_verb = has_verb or word.kind is Kind.VERB
        if word.kind not in _PASSED_OVER:
            previous = word
    return words


def _mark_both(words: Words, index: int) -> None:
    """Reads `tanto el uno como el otro` as `el uno y el otro`."""
    if words.at(index + 1).kind is not Kind.DETERMINER:
        return
    for word in words[index + 3 : index + _LONGEST_CONJUNCT]:
        if word.text == "como":
            words[index].kind, word.kind = Kind.ADVERB, Kind.COORDINATOR
        if word.text == "como" or word.kind is Kind.STOP:
            return


def _is_open_here(words: Words, index: int) -> bool:
    """A few closed-class words are nouns or adjectives too: un solo carril, la vía, más bajo."""
    before, after = words.at(index - 1), words.at(index + 1)
    if (before.text, words[index].text) == ("sí", "solo"):
        return words.at(index - 2).text == "por"
    if words[index].text == "bajo" and before.kind is not Kind.DETERMINER:
        ends = after.kind in (Kind.STOP, Kind.COMMA, Kind.COORDINATOR, Kind.PREPOSITION)
        return ends or before.text in ("más", "muy", "de")
    is_modified = before.kind in (Kind.DETERMINER, Kind.PRENOMINAL) and before.text != "todo"
    return is_modified and words[index].kind in (Kind.PREPOSITION, Kind.ADVERB)


def _grades(adjective: Word, previous: Word) -> bool:
    is_plain = (
        not adjective.lexeme.noun
        or adjective.text.endswith("s")
        or previous.kind is Kind.NOUN
        or not CLASSES["copula"].isdisjoint(previous.lexeme.verbs)
        or is_in("describing", adjective.text)
    )
    return adjective.kind is Kind.OPEN and adjective.lexeme.adjective and is_plain


def _compares(words: Words, index: int, previous: Word) -> bool:
    """Whether `igual de` grades an adjective: es igual de alta, but una parte igual de líquido."""
    can = words.at(index + 2).lexeme
    is_adjective = can.adjective and (previous.kind in VERBAL or not can.noun)
    return words.at(index + 1).text == "de" and is_adjective


def _shares_mente(words: Words, index: int) -> bool:
    """Whether a word is an adverb that leaves its ending to the next: rápida o lentamente."""
    word, adverb = words[index], words.at(index + 2)
    if words.at(index + 1).kind is not Kind.COORDINATOR or not adverb.text.endswith("mente"):
        return False
    is_stem = word.lexeme.adjective and not word.text.endswith(("o", "s"))
    return is_stem and adverb.kind is Kind.ADVERB and words.at(index + 3).kind is Kind.STOP


def _article_or_pronoun(words: Words, index: int) -> Kind:
    word, before, after = words[index], words.at(index - 1), words.at(index + 1)
    if word.kind is Kind.ADVERB:
        return word.kind
    is_governed = before.kind in (Kind.PREPOSITION, *VERBAL)
    verb = after.kind is Kind.OPEN and after.lexeme.finite and not is_governed
    if word.text == "lo":
        verb = verb or (before.text == "no" and is_verb_form(after.text))  # No lo cierres.
        return Kind.CLITIC if verb or after.kind is Kind.VERB else Kind.PRONOUN
    only_verb = not (after.lexeme.noun or after.lexeme.adjective)
    # A plural article cannot go with a singular noun: las muestra.
    mismatched = word.text.endswith("s") and not after.text.endswith("s")
    if before.kind is Kind.SUBORDINATOR and verb and not is_in("elliptic", after.text):
        # si los necesitas, but mayor que la antigua.
        only_verb = only_verb or not is_known(nominals.singulars(after.text)[0], "NOUN")
    after_clitic = before.kind is Kind.CLITIC or before.text == "no"
    if after.kind is Kind.VERB or (verb and (only_verb or mismatched or after_clitic)):
        return Kind.CLITIC
    return Kind.DETERMINER


def _open_kind(words: Words, index: int, previous: Word, has_verb: bool, shouting: bool) -> Kind:
    word, following = words[index], words.at(index + 1)
    can, before = word.lexeme, previous.kind
    in_phrase = before in (Kind.DETERMINER, Kind.PRENOMINAL)
    after_noun = before in _DESCRIBED
    if can.participle and "haber" in previous.lexeme.verbs and previous.text != "hay":
        return Kind.NONFINITE
    if can.nonfinite and previous.end - previous.start == 1 and following.lexeme.participle:
        return Kind.NONFINITE  # al ser leída
    if can.nonfinite and not (in_phrase and can.noun) and not (after_noun and can.adjective):
        return Kind.NONFINITE
    if word.text in CLASSES["haber"] or before is Kind.CLITIC:
        return Kind.VERB
    if _is_verb_by_position(words, index, previous):
        return Kind.VERB
    is_name = word.capital and not shouting and before is not Kind.STOP
    opens_item = words.at(index - 1).text == ")" and len(words.at(index - 2).text) == 1  # (b) Abra
    is_name = is_name and words.at(index - 1).kind is not Kind.OPENING and not opens_item
    if can.adjective and _precedes_noun(words, index, previous):
        return Kind.PRENOMINAL
    if is_name and not (can.adjective and after_noun and previous.capital):
        return Kind.NOUN if in_phrase and can.noun else Kind.NAME
    if previous.text == "por" and can.participle and following.kind in (Kind.DETERMINER, Kind.STOP):
        has_dar = any("dar" in each.lexeme.verbs for each in words[max(index - 8, 0) : index])
        return Kind.ADJECTIVE if has_dar else Kind.NOUN  # dar por terminada la tarea
    if words.at(index - 1).text == "sí" and word.text.startswith(("mism", "sola", "solo")):
        return Kind.ADJECTIVE  # por sí sola
    is_aside = words.at(index - 2).kind is Kind.COMMA and following.kind in (Kind.STOP, Kind.COMMA)
    if is_aside and can.participle and is_in("quantifier", previous.text):
        return Kind.ADJECTIVE  # tres alertas, ninguna leída
    if in_phrase or before is Kind.PREPOSITION:
        is_superlative = can.adjective and words.at(index - 1).text in ("más", "menos")
        is_article = previous.text in ("el", "la", "los", "las", "un", "su", "sus")
        is_verb = can.finite and not (can.noun or can.adjective or is_article)
        return Kind.ADJECTIVE if is_superlative else Kind.VERB if is_verb else Kind.NOUN
    if can.participle and _acts_as_participle(words, index, previous):
        return Kind.ADJECTIVE
    if can.finite and _acts_as_verb(words, index, previous, has_verb):
        return Kind.VERB
    if can.adjective and (after_noun or not can.noun or _expects_adjective(words, index, previous)):
        opens_phrase = before is Kind.NUMBER and following.kind is not Kind.PREPOSITION
        is_counted = before is Kind.CODE and words.at(index - 2).kind is Kind.STOP  # %d listas
        opens_phrase = opens_phrase or (is_counted and not can.participle)
        return Kind.NOUN if opens_phrase and can.noun else Kind.ADJECTIVE
    return Kind.VERB if can.verbs and not (can.noun or can.participle) else Kind.NOUN


def _is_verb_by_position(words: Words, index: int, previous: Word) -> bool:
    """Whether a word that is mostly a noun or an adjective stands where only a verb can."""
    word, following = words[index], words.at(index + 1)
    if previous.text in ("que", "donde") and word.text.endswith(("o", "as", "es")):
        # The first and second persons, which the analyser leaves out: el modelo que uso.
        antecedent = words.at(words.skip(index - 1, Kind.ADVERB, step=-1) - 1)
        is_relative = antecedent.kind in (*NOMINAL, Kind.DETERMINER) and not word.capital
        is_compared = any(
            each.text in ("más", "menos") for each in words[max(index - 5, 0) : index]
        )
        is_own = is_relative and not is_compared and following.text != "de"
        return is_own and is_verb_form(word.text)
    if words.at(index - 1).text == "no" and words.at(index - 2).kind is Kind.SUBORDINATOR:
        return not word.lexeme.adjective and is_verb_form(word.text)  # si no quedas
    if not word.lexeme.finite or following.capital:
        return False
    if previous.kind not in (Kind.STOP, Kind.COORDINATOR, Kind.COMMA, Kind.SUBORDINATOR):
        return False
    if not _COPULAS.isdisjoint(word.lexeme.verbs):  # Queda prohibido; Deje vacío el campo.
        return words.at(words.skip(index + 1, Kind.ADVERB)).lexeme.adjective
    # Guarda contraseñas and Prueba nuevas funciones, but Marca registrada.
    can = following.lexeme
    if previous.kind is not Kind.STOP or word.text == "media":  # Media tableta al día.
        return False
    if is_in("prenominal", following.text):
        return words.at(index + 2).lexeme.noun
    is_object = can.noun and can.known and not (can.adjective or can.finite or can.nonfinite)
    return is_object and following.text not in WORDS["apposed"]


def _precedes_noun(words: Words, index: int, previous: Word) -> bool:
    word, following = words[index], words.at(index + 1 + (words.at(index + 1).text in '"«“'))
    if previous.kind in (Kind.NOUN, Kind.ADJECTIVE):
        return False
    if (
        word.lexeme.noun
        and following.text in WORDS["apposed"]
        and not is_in("prenominal", word.text)
    ):
        return False  # los usuarios piloto
    usual = is_in("prenominal", word.text)
    if following.lexeme.finite and words.at(index + 2).kind is Kind.DETERMINER and not usual:
        return False  # Este mosaico muestra las cifras.
    opens = previous.kind in (Kind.DETERMINER, Kind.PRENOMINAL, Kind.PREPOSITION)
    if opens and (usual or not word.lexeme.noun) and _leads_to_noun(words, index + 1):
        return True
    if following.kind is Kind.NOUN:
        return usual or opens or not word.lexeme.participle
    if following.kind is Kind.NUMBER:
        return usual and word.text.endswith("s")
    can = following.lexeme
    if usual:
        return can.noun or (can.adjective and not can.participle)
    only_noun = can.noun and not (can.adjective or can.finite or can.nonfinite)
    return can.noun and not word.lexeme.participle and (only_noun or not word.lexeme.noun)


def _leads_to_noun(words: Words, index: int) -> bool:
    """Whether only adjectives lie between here and a noun: un extraño y salvaje suceso."""
    for word in words[index : index + 5]:
        if word.kind is Kind.NOUN or (word.lexeme.noun and not word.lexeme.adjective):
            return words[index].kind is not Kind.COORDINATOR or word is not words.at(index + 1)
        if not (word.lexeme.adjective or word.kind in (Kind.COORDINATOR, Kind.CLOSING)):
            break
    return False


def _acts_as_participle(words: Words, index: int, previous: Word) -> bool:
    """Also for those that are mostly nouns: una vez subida, está caída, imagen subida con éxito."""
    following = words.at(index + 1)
    is_passive = not {"ser", "estar"}.isdisjoint(previous.lexeme.verbs) and previous.text != "es"
    has_complement = following.kind in (Kind.PREPOSITION, Kind.ADVERB) and following.text != "de"
    is_attached = previous.kind is Kind.NOUN and has_complement
    return is_passive or is_attached or words.at(index - 1).text == "vez"


def _acts_as_verb(words: Words, index: int, previous: Word, has_verb: bool) -> bool:
    can, following = words[index].lexeme, words.at(index + 1)
    if not (can.noun or can.adjective) or (words.at(index - 1).text == "no" and not can.adjective):
        return True
    if previous.kind in (*VERBAL, Kind.NUMBER):
        return False
    if can.adjective and previous.kind is Kind.COORDINATOR:  # Mantenga limpia y seca la venda.
        verb, first = words.at(index - 3), words.at(index - 2)
        if first.kind is Kind.ADJECTIVE and not _OBJECT_COPULAS.isdisjoint(verb.lexeme.verbs):
            return False
    has_object = following.kind in (Kind.DETERMINER, Kind.NUMBER, Kind.CODE) or (
        following.lexeme.nonfinite or following.text in ("que", "si")
    )
    if previous.kind in (*NOMINAL, Kind.ADJECTIVE):
        ends_sentence = following.text == "." and words.at(index - 2).kind is Kind.DETERMINER
        is_wanted = not has_verb and (following.kind is not Kind.STOP or ends_sentence)
        is_apposed = words[index].text in WORDS["apposed"]  # las palabras clave de la página
        return is_wanted and (has_object or not (can.adjective or is_apposed))
    return has_object or previous.kind is Kind.PRONOUN or previous.text == "que"


def _expects_adjective(words: Words, index: int, previous: Word) -> bool:
    """Whether a word that can be a noun or an adjective stands where an adjective does."""
    if previous.kind in (Kind.COORDINATOR, Kind.COMMA) or previous.text == "pero":
        first = words.at(words.skip(index - 1, Kind.ADVERB, step=-1) - 1)
        is_clause = previous.kind is Kind.COMMA and words[index].lexeme.participle
        return first.kind is Kind.ADJECTIVE or is_clause
    has_se = any(word.kind is Kind.CLITIC for word in words[max(index - 4, 0) : index])
    is_pronominal = has_se or previous.lexeme.pronouns or previous.lexeme.participle
    copulas = CLASSES["copula"] | CLASSES["pronominal-copula" if is_pronominal else "copula"]
    after_copula = previous.kind in VERBAL and not copulas.isdisjoint(previous.lexeme.verbs)
    # An adjective that is said of the object after it: deje vacío el campo.
    takes_object = not _OBJECT_COPULAS.isdisjoint(previous.lexeme.verbs)
    is_pair = words.at(index + 1).kind is Kind.COORDINATOR and words.at(index + 2).lexeme.adjective
    has_object = words.at(index + 1 + 2 * is_pair).kind is Kind.DETERMINER
    is_fronted = has_object and (
        (takes_object and previous.kind in VERBAL) or previous.text == "como"
    )
    is_alone = previous.kind is words.at(index + 1).kind is Kind.STOP  # Cerrada
    if is_fronted or previous.text == "sino" or (is_alone and words[index].lexeme.participle):
        return True
    return after_copula or words.at(index - 1).text in ("muy", "tan", "demasiado")
