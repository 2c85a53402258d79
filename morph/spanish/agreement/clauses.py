"""The words outside a noun's phrase that agree with it: its verbs, predicates and relatives."""

from collections.abc import Iterator
from dataclasses import replace

from .classes import CLASSES, is_in
from .forms import Features, agrees
from .nouns import (
    Dependent,
    Noun,
    features_of,
    has_outer_rival,
    phrase_start,
)
from .phrases import conjuncts, partitive
from .predicates import LIGHT, RESUMING, Verbs, has_number, predicate, verbs_at
from .words import NOMINAL, VERBAL, Kind, Words

_RELATIVES = ("que", "donde", "cual", "cuales")


def relative_clause(noun: Noun, index: int) -> Iterator[Dependent]:
    """What agrees in a relative clause at `index`: en la cual; que está vacía."""
    words = noun.words
    if has_outer_rival(noun):
        return
    after_comma = words.at(index).kind is Kind.COMMA
    index += after_comma
    has_preposition = words.at(index).kind is Kind.PREPOSITION
    index += has_preposition
    article, following = words.at(index), words.at(index + 1)
    if article.kind is Kind.DETERMINER and following.text in ("que", "cual", "cuales"):
        is_comparison = following.text == "que" and words[index - 1].text == "de"
        if not agrees(article, noun.features) or (is_comparison and words[index - 2].text == "más"):
            return
        is_cleft = "ser" in words.at(phrase_start(words, noun.head) - 1).lexeme.verbs
        if following.text != "que" or has_preposition or is_cleft:
            yield from (Dependent(index), Dependent(index + 1))
            index += 1
    is_subject = words.at(index).text in ("que", "cual", "cuales") and not has_preposition
    if is_subject and (verbs := verbs_at(words, index + 1)):
        if has_number(words, verbs, noun.features):
            yield Dependent(verbs.finite)
        yield from predicate(words, verbs, noun.features, sure=False)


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
    verbs, direct = _own_verbs(words, index, bool(joined), _is_in_aside(noun, index))
    if verbs is None:
        return
    if head == partitive(noun):
        features = features._replace(plural=words[head].text.endswith("s"))
    elif joined and has_number(words, verbs, features._replace(plural=True)):
        # Joined nouns are feminine only if all of them are.
        if not all(words[i].kind is Kind.NOUN and features_of(words, i).feminine for i in joined):
            return
        features = features._replace(plural=True)
    own_number = head != noun.head or bool(joined)
    opens = before.kind is Kind.STOP or before.text in ("si", "porque", "cuando", "pero")
    sure = direct and opens and not own_number and phrase_start(words, head) < head
    sure = sure and words[head].text not in CLASSES["collective"]
    if not own_number and has_number(words, verbs, features):
        yield Dependent(verbs.finite)
    for dependent in (*predicate(words, verbs, features, sure), *_resumed(words, verbs, features)):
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


def _is_in_aside(noun: Noun, index: int) -> bool:
    """Whether the phrase ended inside a participle's clause: la ley, votada el lunes, es."""
    words = noun.words
    commas = [i for i in range(noun.end, index) if words.at(i).kind is Kind.COMMA]
    return len(commas) == 1 and words.at(words.skip(commas[0] + 1, Kind.ADVERB)).lexeme.participle


def _own_verbs(words: Words, index: int, joined: bool, in_aside: bool) -> tuple[Verbs | None, bool]:
    """The subject's verbs, past asides and relative clauses, and whether they follow at once."""
    start, embedded = index, 0
    while not _ends_clause(words, start, index):
        word, before = words[index], words.at(index - 1)
        if word.kind is Kind.COMMA:
            in_aside = not in_aside
        elif _opens_clause(words, index, joined):
            embedded += 1
        elif word.kind is Kind.DETERMINER and not (embedded or in_aside):
            if before.kind in (*NOMINAL, Kind.ADJECTIVE, Kind.COMMA):
                break  # Another subject: esta semana el precio es alto.
        elif word.kind is Kind.VERB and (verbs := verbs_at(words, index)):
            if not embedded:
                last = words.skip(index - 1, *LIGHT, step=-1)
                has_subject = in_aside and words.at(last).kind is not Kind.COMMA
                return (None if has_subject else verbs), last < start
            embedded, index = embedded - 1, verbs.last
        index += 1
    return None, False


def _ends_clause(words: Words, start: int, index: int) -> bool:
    word = words.at(index)
    if word.kind is Kind.CLOSING:
        return not any(each.kind is Kind.OPENING for each in words[start:index])
    if word.kind is Kind.SUBORDINATOR:
        return word.text not in (*_RELATIVES, "como")
    return word.kind is Kind.STOP and word.text not in ("-", "/", "–", "—")


def _opens_clause(words: Words, index: int, joined: bool) -> bool:
    """Whether the next verb belongs to a relative clause, or is joined to one that does."""
    word = words[index]
    if word.kind is Kind.COORDINATOR:
        return not joined and verbs_at(words, index + 1) is not None
    return word.text in _RELATIVES or word.text.startswith("cuy")


def _resumed(words: Words, verbs: Verbs, features: Features) -> Iterator[Dependent]:
    """Later predicates of the same subject: la fila existe y está vacía."""
    for index in range(verbs.last + 1, len(words)):
        word = words[index]
        if word.kind in (Kind.STOP, Kind.VERB):
            return
        if word.text in ("juntos", "juntas") and agrees(word, features):
            yield Dependent(index)
        if word.text in RESUMING and (later := verbs_at(words, index + 1)):
            if has_number(words, later, features):
                yield Dependent(later.finite)
                yield from predicate(words, later, features, sure=False)
                yield from _resumed(words, later, features)
            return


def leading_predicate(noun: Noun) -> Iterator[Dependent]:
    """An adjective before its subject or object: está vacía la fila; mantenga abierta la tapa."""
    words = noun.words
    start = phrase_start(words, partitive(noun) or noun.head)
    index = words.skip(start - 1, Kind.ADVERB, step=-1)
    word = words.at(index)
    if word.kind is not Kind.ADJECTIVE or not agrees(word, noun.features):
        return
    position = words.skip(index - 1, Kind.ADVERB, step=-1)
    before = words.at(position)
    if before.kind in VERBAL:
        clause = words.skip(position, *VERBAL, *LIGHT, step=-1)
        has_subject = words.at(clause).kind in (*NOMINAL, Kind.ADJECTIVE)
        takes_object = not CLASSES["object-copula"].isdisjoint(before.lexeme.verbs)
        is_passive = word.lexeme.participle and "ser" in before.lexeme.verbs and start < noun.head
        is_copula = not CLASSES["copula"].isdisjoint(before.lexeme.verbs) and not has_subject
        if (takes_object and word.text != "falta") or (
            not is_in("naming", word.text) and (is_passive or is_copula)
        ):
            yield Dependent(index)
    elif word.lexeme.participle and not is_in("naming", word.text):  # una vez cerrada la fila
        opens = before.kind is Kind.COMMA or before.text == "vez" or is_in("absolute", word.text)
        if before.kind is Kind.STOP or (opens and start < noun.head):
            yield Dependent(index)


def opening_participle(noun: Noun) -> Iterator[Dependent]:
    """One that opens the sentence of a subject: Fundada en 1990, la empresa crece."""
    words = noun.words
    comma = start = phrase_start(words, noun.head) - 1
    if words.at(comma).kind is not Kind.COMMA:
        return
    while words.at(start - 1).kind not in (Kind.STOP, Kind.COMMA, Kind.VERB):
        start -= 1
    index = words.skip(start + 2 * (words.at(start + 1).text == "vez"), Kind.ADVERB)
    word, has_own_noun = words.at(index), words.at(index + 1).kind in (Kind.DETERMINER, Kind.NOUN)
    opens = words.at(start - 1).kind is Kind.STOP and index < comma and not has_own_noun
    is_preposition = word.text in ("debido", "dicho", "hecho")
    if opens and word.lexeme.participle and not is_preposition and agrees(word, noun.features):
        yield Dependent(index)


def leading_subject(noun: Noun) -> Iterator[Dependent]:
    """A demonstrative that the noun is the predicate of: esta es la fila; esa es una de ellas."""
    words = noun.words
    start = phrase_start(words, partitive(noun) or noun.head)
    verb = words.skip(start - 1, Kind.ADVERB, step=-1)
    index = words.skip(verb - 1, Kind.ADVERB, step=-1)
    word = words.at(index)
    if "ser" in words.at(verb).lexeme.verbs and word.text.startswith(("es", "és")):
        features = noun.features._replace(plural=word.text.endswith("s"))
        if word.kind in (Kind.DETERMINER, Kind.PRONOUN) and agrees(word, features):
            yield Dependent(index, own_number=True)
