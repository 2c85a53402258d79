"""The words outside a noun's phrase that agree with it: predicates, relatives and pronouns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .classes import CLASSES, is_in
from .forms import Features, agrees
from .nouns import (
    Dependent,
    Noun,
    could_be,
    features_of,
    is_bare_complement,
    phrase_start,
    preposition_before,
)
from .phrases import conjuncts, partitive
from .words import NOMINAL, OBJECT_PRONOUNS, VERBAL, Kind, Words

_LIGHT = (Kind.ADVERB, Kind.CLITIC, Kind.OPENING)
_CHAINING = ("a", "de", "que", "por")  # va a ser, deja de ser, tiene que ser, acaba por ser
_RESUMING = ("y", "o", "ni", "pero", "porque", "si", "cuando", "aunque", "mientras")
_PRONOUN_REACH = 12


@dataclass(frozen=True)
class _Verbs:
    """A finite verb with the infinitives and participles that hang on it."""

    finite: int
    last: int
    pronominal: bool


def _verbs_at(words: Words, index: int) -> _Verbs | None:
    finite = words.skip(index, *_LIGHT)
    if words.at(finite).kind is not Kind.VERB:
        return None
    last = finite
    while True:
        following = words.skip(last + 1, Kind.ADVERB)
        following += words.at(following).text in _CHAINING
        if words.at(following).kind is not Kind.NONFINITE:
            break
        last = following
    reflexive = (w.text == "se" or "se" in w.lexeme.pronouns for w in words[index : last + 1])
    return _Verbs(finite, last, any(reflexive) or words[finite - 1].text == "se")


def _is_copula(words: Words, verbs: _Verbs) -> bool:
    lemmas = words[verbs.last].lexeme.verbs
    if verbs.pronominal and not CLASSES["pronominal-copula"].isdisjoint(lemmas):
        return True
    return not CLASSES["copula"].isdisjoint(lemmas)


def _has_number(words: Words, verbs: _Verbs, features: Features) -> bool:
    text = words[verbs.finite].text
    is_third_person = not text.endswith(("mos", "oy", "ás", "eres", "is")) and text != "he"
    return is_third_person and text.endswith("n") == features.plural


def _predicate(words: Words, verbs: _Verbs, features: Features, sure: bool) -> list[Dependent]:
    """The adjectives after a copula: está vacía y bloqueada; es la misma."""
    if not (_is_copula(words, verbs) and _has_number(words, verbs, features)):
        return []
    index = _past_asides(words, verbs.last + 1)
    if words.at(index).text in ("demasiado", "poco", "algo", "nada", "mucho", "como"):
        index, sure = words.skip(index + 1, Kind.ADVERB), False
    if words.at(index).kind is Kind.DETERMINER:
        return _elliptic(words, index, features)
    found = []
    while words.at(index).lexeme.adjective and words[index].kind is not Kind.PRENOMINAL:
        word, following = words[index], words.at(index + 1)
        if not agrees(word, features) or word.kind in VERBAL or _is_impersonal(words, index):
            break
        is_plain = word.kind is Kind.ADJECTIVE and following.kind is not Kind.DETERMINER
        is_adjective = word.lexeme.participle or not word.lexeme.noun or is_in("describing", word.text)
        found.append(Dependent(index, sure and is_plain and is_adjective and not found))
        if following.kind not in (Kind.COORDINATOR, Kind.COMMA) and following.text != "pero":
            break
        index = words.skip(index + 2, Kind.ADVERB, Kind.COORDINATOR)
    return found


def _past_asides(words: Words, index: int) -> int:
    """Skips adverbs, also between commas: es, sin embargo, muy lenta."""
    after = words.skip(index + 1, Kind.ADVERB)
    if words.at(index).kind is words.at(after).kind is Kind.COMMA:
        index = after + 1
    return words.skip(index, Kind.ADVERB, Kind.OPENING)


def _is_impersonal(words: Words, index: int) -> bool:
    """es necesario que…, es preciso guardar."""
    following = words.at(index + 1)
    is_infinitive = following.kind is Kind.NONFINITE and "ndo" not in following.text
    return words[index].text.endswith("o") and (following.text == "que" or is_infinitive)


def _elliptic(words: Words, article: int, features: Features) -> list[Dependent]:
    index = words.skip(article + 1, Kind.ADVERB)
    word = words.at(index)
    if words[article].text in ("pocos", "pocas", "muchos", "muchas", "varios", "varias"):
        stands_alone = word.kind in (Kind.STOP, Kind.COMMA) and agrees(words[article], features)
        return [Dependent(article)] * stands_alone
    if words[article].text not in ("el", "la", "los", "las") or word.kind is Kind.PRENOMINAL:
        return []
    if not agrees(words[article], features):
        return []
    if word.text == "que":
        return [Dependent(article)]
    is_superlative = words[article + 1 :] and words[article + 1].text in ("más", "menos")
    if (is_superlative or is_in("elliptic", word.text)) and agrees(word, features):
        return [Dependent(article), Dependent(index)]
    return []


def relative_clause(noun: Noun, index: int) -> Iterator[Dependent]:
    """What agrees in a relative clause at `index`: en la cual; que está vacía."""
    words = noun.words
    outer = words.skip(noun.head - 2, Kind.ADJECTIVE, step=-1)
    if is_bare_complement(words, noun.head) and could_be(words, outer, noun.features):
        return
    after_comma = words.at(index).kind is Kind.COMMA
    index += after_comma
    has_preposition = words.at(index).kind is Kind.PREPOSITION
    index += has_preposition
    article, following = words.at(index), words.at(index + 1)
    if article.kind is Kind.DETERMINER and following.text in ("que", "cual", "cuales"):
        is_comparison = following.text == "que" and words[index - 1].text == "de"
        if not agrees(article, noun.features) or is_comparison and words[index - 2].text == "más":
            return
        is_cleft = "ser" in words.at(phrase_start(words, noun.head) - 1).lexeme.verbs
        if following.text != "que" or has_preposition or is_cleft:
            yield from (Dependent(index), Dependent(index + 1))
            index += 1
    is_subject = words.at(index).text in ("que", "cual", "cuales") and not has_preposition
    if is_subject and (verbs := _verbs_at(words, index + 1)):
        if _is_copula(words, verbs) and _has_number(words, verbs, noun.features):
            yield Dependent(verbs.finite)
        yield from _predicate(words, verbs, noun.features, sure=False)


def main_clause(noun: Noun, index: int) -> Iterator[Dependent]:
    """The verb and the predicate of a subject whose phrase ends at `index`."""
    words, features = noun.words, noun.features
    head = _subject_head(noun)
    if head is None:
        return
    before = words.at(words.skip(phrase_start(words, head) - 1, Kind.ADVERB, Kind.OPENING, step=-1))
    if before.kind in (Kind.PREPOSITION, *VERBAL, *NOMINAL):
        return
    joined = conjuncts(noun)
    verbs, direct = _own_verbs(words, index, bool(joined))
    if verbs is None:
        return
    if head == partitive(noun):
        features = features._replace(plural=words[head].text.endswith("s"))
    elif joined and _has_number(words, verbs, features._replace(plural=True)):
        # Joined nouns are feminine only if all of them are.
        if any(words[i].kind is not Kind.NOUN or not features_of(words, i).feminine for i in joined):
            return
        features = features._replace(plural=True)
    own_number = head != noun.head or bool(joined)
    opens = before.kind is Kind.STOP or before.text in ("si", "porque", "cuando", "pero")
    sure = direct and opens and not own_number and phrase_start(words, head) < head
    sure = sure and words[head].text not in CLASSES["collective"]
    if not own_number and _has_number(words, verbs, features):
        yield Dependent(verbs.finite)
    for dependent in (*_predicate(words, verbs, features, sure), *_resumed(words, verbs, features)):
        yield replace(dependent, own_number=own_number)


def _subject_head(noun: Noun) -> int | None:
    """The noun, or the word that it lends its gender to; None if it is another's complement."""
    words = noun.words
    if (part := partitive(noun)) is not None:
        return part
    start = phrase_start(words, noun.head)
    if words.at(start - 1).text == "de" and words.at(start - 2).text in CLASSES["collective"]:
        return start - 2 if noun.features.plural else None
    return noun.head


def _own_verbs(words: Words, index: int, joined: bool) -> tuple[_Verbs | None, bool]:
    """The subject's verbs, past asides and relative clauses, and whether they follow at once."""
    start, embedded, commas = index, 0, 0
    while index < len(words):
        word = words[index]
        if word.kind in (Kind.STOP, Kind.CLOSING) and word.text not in ("-", "/", "–", "—"):
            if word.kind is Kind.STOP or not any(w.kind is Kind.OPENING for w in words[start:index]):
                break
        elif word.kind is Kind.COMMA:
            commas += 1
        elif word.kind is Kind.SUBORDINATOR:
            if word.text not in ("que", "donde", "cual", "cuales", "como"):
                break
            embedded += word.text != "como"
        elif word.text.startswith("cuy"):
            embedded += 1
        elif word.kind is Kind.COORDINATOR and not joined and _verbs_at(words, index + 1):
            embedded += 1
        elif word.kind is Kind.DETERMINER and not (embedded or commas % 2):
            if words[index - 1].kind in (*NOMINAL, Kind.ADJECTIVE, Kind.COMMA):
                break  # Another subject: esta semana el precio es alto.
        elif verbs := _verbs_at(words, index) if word.kind is Kind.VERB else None:
            if not embedded:
                first = words.skip(index - 1, *_LIGHT, step=-1)
                has_subject = commas % 2 and words[first].kind is not Kind.COMMA
                return (None if has_subject else verbs), first < start
            embedded, index = embedded - 1, verbs.last
        index += 1
    return None, False


def _resumed(words: Words, verbs: _Verbs, features: Features) -> Iterator[Dependent]:
    """Later predicates of the same subject: la fila existe y está vacía."""
    for index in range(verbs.last + 1, len(words)):
        word = words[index]
        if word.kind is Kind.STOP or (word.kind is Kind.VERB and index > verbs.last):
            return
        if word.text in _RESUMING and (later := _verbs_at(words, index + 1)):
            if _has_number(words, later, features):
                yield Dependent(later.finite)
                yield from _predicate(words, later, features, sure=False)
                yield from _resumed(words, later, features)
            return


def leading_predicate(noun: Noun) -> Iterator[Dependent]:
    """An adjective before its subject or object: está vacía la fila; mantenga abierta la tapa."""
    words = noun.words
    start = phrase_start(words, noun.head)
    index = words.skip(start - 1, Kind.ADVERB, step=-1)
    word = words.at(index)
    if word.kind is not Kind.ADJECTIVE or not agrees(word, noun.features):
        return
    position = words.skip(index - 1, Kind.ADVERB, step=-1)
    before = words.at(position)
    if before.kind in VERBAL:
        clause = words.skip(position, *VERBAL, *_LIGHT, step=-1)
        has_subject = words.at(clause).kind in (*NOMINAL, Kind.ADJECTIVE)
        takes_object = not CLASSES["object-copula"].isdisjoint(before.lexeme.verbs)
        is_passive = word.lexeme.participle and "ser" in before.lexeme.verbs and start < noun.head
        is_copula = not CLASSES["copula"].isdisjoint(before.lexeme.verbs) and not has_subject
        if takes_object or (not is_in("naming", word.text) and (is_passive or is_copula)):
            yield Dependent(index)
    elif before.kind in (Kind.STOP, Kind.COMMA) or before.text == "vez" or is_in("absolute", word.text):
        if word.lexeme.participle and start < noun.head and not is_in("naming", word.text):
            yield Dependent(index)


def leading_subject(noun: Noun) -> Iterator[Dependent]:
    """A demonstrative that the noun is the predicate of: esta es la fila; esa es una de ellas."""
    words = noun.words
    part = partitive(noun)
    verb = words.skip(phrase_start(words, noun.head if part is None else part) - 1, Kind.ADVERB, step=-1)
    index = words.skip(verb - 1, Kind.ADVERB, step=-1)
    word = words.at(index)
    if "ser" in words.at(verb).lexeme.verbs and word.text.startswith(("es", "és")):
        features = noun.features._replace(plural=word.text.endswith("s"))
        if word.kind in (Kind.DETERMINER, Kind.PRONOUN) and agrees(word, features):
            yield Dependent(index, own_number=True)


def later_mentions(noun: Noun, index: int) -> Iterator[Dependent]:
    """Pronouns and unspoken subjects that can stand for no other noun: ábrala si está cerrada."""
    words, features = noun.words, noun.features
    is_complement = bool(preposition_before(words, noun.head))
    if is_bare_complement(words, noun.head) or conjuncts(noun):
        return

    def is_rival(position: int) -> bool:
        return could_be(words, position, features) and (
            is_complement or not preposition_before(words, position)
        )

    if any(is_rival(i) for i in range(max(0, noun.head - 8), noun.head)):
        return
    start = phrase_start(words, noun.head)
    is_subject = not is_complement and words.at(start - 1).kind not in VERBAL
    verbs_seen = 0
    reach = _PRONOUN_REACH // 3 if is_complement else _PRONOUN_REACH
    for position in range(index, min(len(words), index + reach)):
        word = words[position]
        if word.kind in NOMINAL and is_rival(position):
            return
        if word.kind in (Kind.NOUN, Kind.NAME) and words.at(position + 1).kind is Kind.CLITIC:
            return  # After a new subject a pronoun may stand for anything.
        # A pronoun of the noun's own clause is something else: el virus lo mata.
        is_own_clause = not verbs_seen and (is_subject or words[index].text == "que")
        is_free = word.kind is Kind.DETERMINER or not is_own_clause
        if is_free and _is_pronoun_for(words, position, features):
            yield Dependent(position, alone=True)
            if word.text in ("uno", "una", "otro", "otra") and agrees(words.at(position + 1), features):
                yield Dependent(position + 1)
        resumes = word.text in ("porque", "si", "cuando", "aunque") and not is_complement
        if resumes and (verbs := _verbs_at(words, position + 1)):
            yield from _predicate(words, verbs, features, sure=False)
        verbs_seen += word.kind in (Kind.COORDINATOR, Kind.STOP) or word.text in (*_RESUMING, "para")


def _is_pronoun_for(words: Words, index: int, features: Features) -> bool:
    word, following = words[index], words.at(index + 1)
    if word.kind is Kind.DETERMINER:  # mayor que la de ayer; cree una nueva; elija otra
        if word.text in OBJECT_PRONOUNS[1:] or word.text == "el":
            compares = words[index - 1].text in ("que", "como") or following.text == "de"
            return compares and following.text in ("de", "que") and agrees(word, features)
        if word.text not in ("uno", "una", "otro", "otra") or features.plural:
            return False
        ends = following.kind in (Kind.STOP, Kind.COMMA) or (
            is_in("prenominal", following.text) and following.kind is not Kind.PRENOMINAL
        )
        is_object = words[index - 1].kind in VERBAL
        return ends and is_object and word.text.endswith("a") == features.feminine
    if word.kind is Kind.PRONOUN:
        return word.text.startswith("ést") and agrees(word, features)
    if word.kind is not Kind.CLITIC and not word.lexeme.pronouns or not agrees(word, features):
        return False
    verbs = _verbs_at(words, index) if word.kind is Kind.CLITIC else None
    lemmas = words[verbs.last if verbs else index].lexeme.verbs
    return features.plural or CLASSES["neuter-object"].isdisjoint(lemmas)
