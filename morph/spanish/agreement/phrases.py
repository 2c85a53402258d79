"""The adjectives after a noun, and where its phrase ends."""

from .attachment import is_sure
from .classes import CLASSES, is_in
from .forms import agrees
from .nouns import (
    Dependent,
    Noun,
    could_be,
    features_of,
    has_outer_rival,
    is_bare_complement,
    names_people,
    phrase_start,
    preposition_before,
)
from .predicates import is_state_at
from .words import EDGE, NOMINAL, VERBAL, Kind, Words

_JOINERS = (Kind.COORDINATOR, Kind.COMMA)
_MARKS = (Kind.STOP, Kind.COMMA, Kind.CLOSING)
_COMPLEMENT_LENGTH = 6  # Words.


def conjuncts(noun: Noun) -> list[int]:
    """The noun that this one is joined to by `y` or `o`, on either side."""
    words, found = noun.words, []
    before = phrase_start(words, noun.head) - 1
    if words.at(before).kind is Kind.COORDINATOR:
        first = words.skip(before - 1, Kind.ADJECTIVE, step=-1)
        # After another's complement, a plural with its own determiner more likely opens a clause.
        opens_clause = noun.features.plural and words[before + 1].kind is Kind.DETERMINER
        if not (opens_clause and first >= 0 and preposition_before(words, first)):
            found.append(first)
    after = words.skip(noun.end, Kind.ADJECTIVE)
    if words.at(after).kind is Kind.COORDINATOR:
        found.append(words.skip(after + 1, Kind.DETERMINER, Kind.PRENOMINAL))
    nouns = (index for index in found if words.at(index).kind in NOMINAL)
    return [
        index for index in nouns if index < noun.head or not is_in("elliptic", words[index].text)
    ]


def after_noun(noun: Noun) -> tuple[list[Dependent], int, bool]:
    """The adjectives that follow, also past complements: la lista de archivos vacía.

    Returns them, the index at which the phrase ends, and whether a later noun of the phrase has
    the same features and so may claim what comes next.
    """
    words = noun.words
    found = _one_for_each(noun)
    rivals: list[int] = []
    others = [i for i in range(noun.head + 1, noun.end) if words[i].kind is Kind.NOUN]
    index = _past_closing_quote(noun)
    theirs = False  # Who had the last adjective: one joined to it has the same owner.
    while index < len(words):
        word = words[index]
        if word.kind is Kind.ADJECTIVE:
            if not _continues_list(noun, index):
                theirs = not _owns_adjective(noun, index, rivals, others)
            if agrees(word, noun.features) and not theirs:
                found.append(Dependent(index, _is_sure(noun, index)))
        elif word.text in ("alguno", "alguna") and words.at(index + 1).kind is not Kind.NOUN:
            if index == words.skip(noun.end, Kind.ADJECTIVE):
                found.append(Dependent(index, alone=True))
        elif word.kind is Kind.OPENING:
            if not _quotes_adjective(words, index):
                index = _closing(words, index)
        elif word.kind in (Kind.NOUN, Kind.NAME):
            others.append(index)
            is_same = index == noun.end or is_in("elliptic", word.text)  # distinto del anterior
            rivals += [index] * (not is_same and could_be(words, index, noun.features))
        elif word.text == ")" and words[index - 2].text == "(":
            pass
        elif not _continues_phrase(words, index):
            break
        index += 1
    return found, index, any(not is_bare_complement(words, rival) for rival in rivals)


def _one_for_each(noun: Noun) -> list[Dependent]:
    """Singular adjectives that share out a plural noun: los lados derecho e izquierdo."""
    words, index, found = noun.words, noun.end, []
    singular = noun.features._replace(plural=False)
    while noun.features.plural and (word := words.at(index)).lexeme.adjective:
        if not agrees(word, singular):
            break
        found.append(Dependent(index, own_number=True))
        index = words.skip(index + 1, *_JOINERS)
        if index == found[-1].index + 1:
            break
        if words[index - 1].kind is Kind.COORDINATOR:
            last = words.at(index)
            is_list = last.lexeme.adjective and agrees(last, singular)
            return [*found, Dependent(index, own_number=True)] if is_list else []
    return []


def _is_sure(noun: Noun, index: int) -> bool:
    if noun.words[index - 1].text == "como":  # Marque la tarea como completada.
        is_object = noun.words.at(phrase_start(noun.words, noun.head) - 1).kind in VERBAL
        is_own = is_object and index == noun.end + 1 and is_state_at(noun.words, index)
        return is_own and not conjuncts(noun)
    return is_sure(noun, index) and not conjuncts(noun)


def _continues_list(noun: Noun, index: int) -> bool:
    words = noun.words
    joiner = words.skip(index - 1, Kind.ADVERB, step=-1)
    first = words.at(joiner - 1)
    is_aside = words[joiner].kind is Kind.COMMA and words[index].lexeme.participle
    is_joined = words[joiner].kind in _JOINERS and first.kind is Kind.ADJECTIVE
    return is_joined and not is_aside and agrees(first, noun.features)


def _past_closing_quote(noun: Noun) -> int:
    words = noun.words
    quoted = any(w.kind is Kind.OPENING for w in words[phrase_start(words, noun.head) : noun.head])
    return noun.end + (quoted and words.at(noun.end).kind is Kind.CLOSING)


def _quotes_adjective(words: Words, index: int) -> bool:
    """un mercado "basado en…" and la clave (obligatoria), but not la opción «Activado»."""
    word = words.at(words.skip(index + 1, Kind.ADVERB))
    is_prose = words[index].text in '"“«' and words.at(index + 2).kind is not Kind.CLOSING
    is_remark = words[index].text == "(" and words.at(index + 2).text == ")"
    return (is_prose or is_remark) and word.kind is Kind.ADJECTIVE and not word.capital


def _closing(words: Words, index: int) -> int:
    depth = 0
    for position in range(index, len(words)):
        depth += (words[position].kind is Kind.OPENING) - (words[position].kind is Kind.CLOSING)
        if not depth:
            return position
    return len(words)


def _continues_phrase(words: Words, index: int) -> bool:
    word, before = words[index], words[index - 1]
    following = words.at(words.skip(index + 1, Kind.ADVERB))
    if word.kind in _JOINERS or word.text in ("pero", "aunque"):
        if word.kind is Kind.COMMA and following.text in ("aunque", "pero"):
            return words.at(words.skip(index + 2, Kind.ADVERB)).kind is Kind.ADJECTIVE
        if following.kind is Kind.ADJECTIVE:
            if word.kind is Kind.COMMA or before.kind is Kind.COMMA:
                return following.lexeme.known
            # firmado en 2020 y renovado en 2022
            recent = words[max(index - _COMPLEMENT_LENGTH, 0) : index]
            has_participle = any(w.kind is Kind.ADJECTIVE and w.lexeme.participle for w in recent)
            return before.kind is Kind.ADJECTIVE or (has_participle and following.lexeme.participle)
        joins_nouns = word.kind is Kind.COORDINATOR and before.kind in (Kind.NOUN, Kind.NAME)
        return joins_nouns and following.kind in (Kind.NOUN, Kind.NAME, Kind.PREPOSITION)
    if word.text == "como" or (word.text == "por" and following.kind is Kind.ADJECTIVE):
        return following.kind is Kind.ADJECTIVE  # marque el mensaje como leído
    if word.kind is Kind.DETERMINER:
        return before.kind in (Kind.PREPOSITION, Kind.DETERMINER)
    if word.kind is Kind.PREPOSITION:
        is_relative = words.at(index + 2).text in ("que", "cual", "cuales")
        return following.kind not in (Kind.NONFINITE, Kind.SUBORDINATOR) and not is_relative
    if word.kind is Kind.PRONOUN:
        return before.kind is Kind.PREPOSITION and word.text != "lo"
    return word.kind in (Kind.ADVERB, Kind.NUMBER, Kind.CODE, Kind.PRENOMINAL)


def _describes(words: Words, index: int) -> bool:
    """Whether an adjective describes a whole compound rather than classifying its last noun."""
    index = words.skip(index, Kind.ADVERB)
    word = words[index]
    is_graded = words[index - 1].text in ("más", "muy", "menos")
    return word.lexeme.participle or is_graded or is_in("describing", word.text)


def _is_in_label(words: Words, index: int) -> bool:
    """Whether an adjective ends a label that markup encloses: el campo **Nombre completo**."""
    before, noun, word, after = (words.at(index + offset) for offset in (-2, -1, 0, 1))
    is_opened = noun.capital and noun.start - before.end > 1 and word.start - noun.end == 1
    return is_opened and (after.start - word.end > (after.kind not in _MARKS) or after is EDGE)


def _keeps_adjective(words: Words, noun: int) -> bool:
    """Whether a later noun names a property, and is incomplete without the adjective after it:
    de uso único; el panel Modo avanzado."""
    word, adjective = words[noun], words[noun + 1]
    is_property = word.text in CLASSES["property"] and (
        word.capital or is_bare_complement(words, noun)
    )
    is_own = agrees(adjective, features_of(words, noun)) and not is_in("verdict", adjective.text)
    return is_property and is_own


def _owns_adjective(noun: Noun, index: int, rivals: list[int], others: list[int]) -> bool:
    words = noun.words
    describes = _describes(words, index)
    # `primero` stands before a noun that it describes: cree un grupo primero.
    is_indefinite = words[phrase_start(words, noun.head)].text == "un"
    is_apart = words[index - 1].kind is Kind.COMMA or (
        is_indefinite and words[index].text == "primero"
    )
    if is_apart and words[index].text in CLASSES["adverbial-adjective"]:
        return False
    has_own_noun = words.at(index + 1).kind in (Kind.DETERMINER, Kind.PRENOMINAL, *NOMINAL)
    if has_own_noun and is_in("absolute", words[index].text):
        return False
    is_personal = is_in("personal", words[index].text) and not is_in(
        "describing", words[index].text
    )
    if (
        is_personal
        and preposition_before(words, noun.head)
        and not is_bare_complement(words, noun.head)
        and not names_people(words[noun.head].text)
    ):
        return False  # Salió del edificio cansado.
    if others[-1:] == [index - 1] and index > noun.end and _keeps_adjective(words, index - 1):
        return False
    if rivals:
        bare = all(is_bare_complement(words, rival) for rival in rivals)
        is_name = words[rivals[-1]].kind is Kind.NAME
        if not (bare and describes and (is_name or not noun.features.plural)):
            return False
    passed = [word for word in words[noun.end : index] if word.kind is Kind.PREPOSITION]
    if others and others[-1] >= noun.end and words[index].capital and words[others[-1]].capital:
        return False
    if others[-1:] == [index - 1] and _is_in_label(words, index):
        return False
    if not describes and any(word.text != "de" for word in passed):
        return False
    if has_outer_rival(noun):
        return not (passed or (describes and not noun.features.plural))
    if noun.features.plural and not noun.features.feminine:
        # One adjective for two nouns is masculine if either is: archivos y carpetas ocultos.
        joined = [i for i in conjuncts(noun) if i < index and words[i].kind is Kind.NOUN]
        shares = phrase_start(words, noun.head) == noun.head or (joined and joined[-1] > noun.head)
        return not (shares and any(not features_of(words, i).feminine for i in joined))
    return True
