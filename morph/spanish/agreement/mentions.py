"""Later words that stand for a noun: pronouns, and predicates with an unspoken subject."""

from collections.abc import Iterator

from .classes import CLASSES, is_in
from .forms import Features, agrees
from .nouns import Dependent, Noun, could_be, is_bare_complement, phrase_start, preposition_before
from .phrases import conjuncts
from .predicates import RESUMING, predicate, verbs_at
from .words import NOMINAL, VERBAL, Kind, Words

# In words. A preposition's object is seldom what the sentence goes on about.
_REACH, _COMPLEMENT_REACH, _RIVAL_REACH = 12, 4, 8
_CLAUSE_OPENERS = (*RESUMING, "para")
_INDEFINITES = ("uno", "una", "otro", "otra")


def later_mentions(noun: Noun, end: int) -> Iterator[Dependent]:
    """Those after the phrase's `end` that fit no other noun: ábrala si está cerrada."""
    words = noun.words
    is_complement = bool(preposition_before(words, noun.head))
    is_object = words.at(phrase_start(words, noun.head) - 1).kind in VERBAL
    # An object pronoun of the noun's own clause is something else: el virus lo mata.
    own_clause = not (is_complement or is_object) or words.at(end).text == "que"
    for index in _unrivalled(noun, end, is_complement):
        word = words[index]
        if word.kind in (Kind.DETERMINER, Kind.PRONOUN):
            yield from _standing_alone(words, index, noun.features)
        elif index < end or (is_complement and index >= end + _COMPLEMENT_REACH):
            continue
        elif not own_clause and _is_object_pronoun(words, index, noun.features):
            yield Dependent(index)
            after = words.at(index + 1)  # tráguelas enteras
            if (
                word.lexeme.pronouns
                and "haber" not in word.lexeme.verbs
                and after.lexeme.adjective
                and after.kind is not Kind.PRENOMINAL
            ):
                yield from [Dependent(index + 1)] * agrees(after, noun.features)
        if not is_complement:
            yield from _unspoken_subject(words, index, noun.features)
        own_clause = own_clause and not _ends_clause(words, end, index)


def _ends_clause(words: Words, start: int, index: int) -> bool:
    word = words[index]
    if word.kind is Kind.COMMA or word.text == "de":  # antes de enviarla
        return any(each.kind is Kind.VERB for each in words[start:index])
    return word.kind in (Kind.COORDINATOR, Kind.STOP) or word.text in _CLAUSE_OPENERS


def _unrivalled(noun: Noun, end: int, is_complement: bool) -> Iterator[int]:
    """The indexes after the noun, for as long as no other noun could be meant."""
    words = noun.words

    def is_rival(index: int) -> bool:
        fits = could_be(words, index, noun.features)
        return fits and (is_complement or not preposition_before(words, index))

    earlier = range(max(0, noun.head - _RIVAL_REACH), noun.head)
    if is_bare_complement(words, noun.head) or conjuncts(noun) or any(map(is_rival, earlier)):
        return
    reach = 2 * _COMPLEMENT_REACH if is_complement else _REACH
    for index in range(noun.end, min(len(words), end + reach)):
        kind = words[index].kind
        is_subject = kind in (Kind.NOUN, Kind.NAME) and words.at(index + 1).kind is Kind.CLITIC
        is_past = is_complement and kind is Kind.STOP and words.at(index + 1).lexeme.pronouns
        if is_subject or is_past or (kind in NOMINAL and is_rival(index)):
            return
        yield index


def _standing_alone(words: Words, index: int, features: Features) -> Iterator[Dependent]:
    """mayor que la de ayer; cree una nueva; muchas de ellas; ésta."""
    before, word, after = words.at(index - 1), words[index], words.at(index + 1)
    if word.text in _INDEFINITES:
        has_adjective = is_in("prenominal", after.text) and after.kind is not Kind.PRENOMINAL
        ends = has_adjective or after.kind in (Kind.STOP, Kind.COMMA)
        fits = not features.plural and word.text.endswith("a") == features.feminine
        if ends and fits and before.kind in VERBAL:
            yield Dependent(index, alone=True)
            yield from [Dependent(index + 1)] * agrees(after, features)
    elif not agrees(word, features):
        return
    elif word.text in ("el", "la", "los", "las"):
        is_compared = before.text in ("que", "como") or (
            before.text == "a" and words.at(index - 2).kind is Kind.ADJECTIVE
        )
        is_count = after.kind is Kind.NUMBER and words.at(index + 2).text in ("de", ".", ",")
        if (
            after.text in ("de", "cual", "cuales")
            or is_count
            or (after.text == "que" and is_compared)
        ):
            yield Dependent(index)
    elif word.text in ("él", "ella", "ellos", "ellas") and _is_place(words, index):
        yield Dependent(index)
    elif word.text in ("ellos", "ellas"):
        quantifier = index - 1 - (before.text == "de")
        if words.at(quantifier).kind is Kind.DETERMINER:
            yield from (Dependent(quantifier, alone=True, own_number=True), Dependent(index))
    elif word.text.startswith("est") and after.kind in (Kind.VERB, Kind.CLITIC):
        yield from [Dependent(index)] * ("ser" not in after.lexeme.verbs)
    elif word.text.startswith("ést") or (word.text.startswith("aquel") and after.text == "que"):
        yield Dependent(index)


def _is_place(words: Words, index: int) -> bool:
    """en ella and dentro de él are seldom said of a person."""
    return words.at(index - 1).text in ("en", "sobre") or words.at(index - 2).text == "dentro"


def _is_object_pronoun(words: Words, index: int, features: Features) -> bool:
    word = words[index]
    if not (word.kind is Kind.CLITIC or word.lexeme.pronouns) or not agrees(word, features):
        return False
    verbs = verbs_at(words, index) if word.kind is Kind.CLITIC else None
    lemmas = words[verbs.last if verbs else index].lexeme.verbs
    return features.plural or CLASSES["neuter-object"].isdisjoint(lemmas)


def _unspoken_subject(words: Words, index: int, features: Features) -> list[Dependent]:
    """porque está vacía; para ser leída."""
    word, participle = words[index], words.at(index + 2)
    if word.text in ("porque", "si", "cuando", "aunque") and (verbs := verbs_at(words, index + 1)):
        return predicate(words, verbs, features, sure=False)
    is_passive = word.kind is Kind.PREPOSITION and words.at(index + 1).text == "ser"
    fits = is_passive and participle.lexeme.participle and agrees(participle, features)
    return [Dependent(index + 2)] * fits
