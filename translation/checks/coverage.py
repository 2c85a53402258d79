"""What the lexicon says of a translation's words: which are lost, doubled or another word's."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from ...alignment.lexicon import Lexicon
from ...alignment.vocabulary import fold
from ...morph.english.word_classes import STOP_WORDS
from ...morph.spanish.agreement.classes import CLOSED_WORDS
from ...morph.spanish.agreement.reading import read
from ...morph.spanish.agreement.words import Kind
from ...morph.spanish.lexemes import lexeme
from ...terms.checker import IMPLICIT, Finding
from ...terms.rivals import is_rivalled
from ...terms.tables import word_list
from ...text.tokens import Span, blanked
from ...text.words import split

MOST_WORDS = 400
"""Past this the tables would be large, and nearly every word would find some partner."""

# A word has a translation if the lexicon gives some word of the other side this probability, in
# either direction. It has none if every word is under the second figure.
_TRANSLATED, _UNTRANSLATED = 0.2, 0.01
_LIKELY = 0.05  # The same for the stricter test of a sentence that was translated anew.
_STEM = 4
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}\b")
_ECHO_REACH = 4
_JOINERS = frozenset("de del el la los las un una y e o u".split())
_SYNONYM = 0.02  # A word's rarer translations still reach this.
# Words that start with this many letters alike get at least this score.
_COGNATES = ((4, 2 * _UNTRANSLATED), (8, _TRANSLATED))
_IDIOMATIC = word_list("spanish", "idiomatic nouns")
# English words of degree and their Spanish. They are too common for the lexicon to follow.
_DEGREES = (
    ({"less", "least", "fewer"}, {"menos", "menor", "menores", "inferior", "inferiores"}),
    ({"more", "most"}, {"más", "mayor", "mayores", "mayoría", "superior", "superiores"}),
    ({"very"}, {"muy", "mucho", "mucha", "muchos", "muchas"}),
    ({"too"}, {"demasiado", "demasiada", "demasiados", "demasiadas", "muy"}),
    ({"almost", "nearly"}, {"casi", "prácticamente"}),
    ({"only"}, {"solo", "sólo", "solamente", "únicamente", "único", "única", "únicos", "únicas"}),
)


class _Content(NamedTuple):
    """The words of a text that carry its meaning."""

    words: list[str]
    spans: list[Span]

    def within(self, spans: Sequence[Span]) -> np.ndarray:
        return np.array(
            [any(a < end and start < b for a, b in spans) for start, end in self.spans], bool
        )


def lost_word(
    lexicon: Lexicon, source: str, before: str, after: str, findings: Sequence[Finding]
) -> str:
    """An English word outside the terms that `before` translates and `after` does not, if any."""
    english, old, new = _english(source), _spanish(before), _spanish(after)
    if max(len(english.words), len(new.words)) > MOST_WORDS or set(old.words) <= set(new.words):
        return ""
    had, has = (_scores(lexicon, english, side).max(axis=1, initial=0) for side in (old, new))
    # Spanish may say once a term that English says twice, and then one word stood for both.
    present = {f.term for f in findings if f.span}
    is_term = english.within([(f.start, f.end) for f in findings if f.term in present])
    lost = np.flatnonzero((had >= _TRANSLATED) & (has < _UNTRANSLATED) & ~is_term)
    return english.words[lost[0]] if len(lost) else ""


def lost_degree(source: str, before: str, after: str, findings: Sequence[Finding]) -> str:
    """An English word of degree outside the terms that `before` translates and `after` does not:
    *un estado de excitación*, for "a less excited state"."""
    outside = split(blanked(source, [(f.start, f.end) for f in findings if f.span])).keys
    for english, spanish in _DEGREES:
        if used := [key for key in outside if key in english]:
            had, has = (sum(key in spanish for key in split(text).keys) for text in (before, after))
            if has < min(had, len(used)):
                return used[0]
    return ""


def weakened(
    lexicon: Lexicon, source: str, before: str, after: str, findings: Sequence[Finding]
) -> str:
    """What a sentence that was translated anew has lost. Unlike `lost_word`, it also objects if a
    likely translation gives way to a far less likely one, or an abbreviation goes."""
    english, old, new = _english(source), _spanish(before), _spanish(after)
    if max(len(english.words), len(new.words)) > MOST_WORDS or not (english.words and new.words):
        return ""
    is_term = english.within([(f.start, f.end) for f in findings if f.span])
    had, has = (_scores(lexicon, english, side).max(axis=1, initial=0) for side in (old, new))
    is_lost = (had >= _LIKELY) & (has < had / 4) & ~is_term
    if is_lost.any():
        return f"the translation of {english.words[is_lost.argmax()]!r} would be lost"
    lost = set(_ABBREVIATION.findall(before)) - set(_ABBREVIATION.findall(after))
    in_terms = " ".join(f.text for f in findings if f.span)
    if _ABBREVIATION.search(in_terms):  # One that the source lacks may have stood for the term.
        lost &= set(_ABBREVIATION.findall(source))
    kept = sorted(each for each in lost if each not in in_terms)
    return f"{kept[0]!r} would be lost" if kept and not source.isupper() else ""


def reworded(
    lexicon: Lexicon, source: str, before: str, after: str, findings: Sequence[Finding]
) -> str:
    """What `after` does to the words outside its terms, beyond inflecting them and translating
    what `before` left out. Empty if it does nothing more."""
    english, old, new = _english(source), _spanish(before), _spanish(after)
    if max(len(english.words), len(new.words)) > MOST_WORDS or not (english.words and new.words):
        return ""
    is_term = english.within([(f.start, f.end) for f in findings if f.span])
    is_outside = ~new.within([f.span for f in findings if f.span])
    scores = _scores(lexicon, english, new)
    had = _scores(lexicon, english, old).max(axis=1, initial=0)
    fills_gap = scores[(had < _LIKELY) & ~is_term].max(axis=0, initial=0) >= _LIKELY
    stems = [fold(word, _STEM) for word in old.words]
    kept = []
    for word, may_be_new in compress(zip(new.words, fills_gap, strict=True), is_outside):
        is_old = fold(word, _STEM) in stems
        if not (is_old or may_be_new) or not (word in old.words or lexeme(word).known):
            return f"it would bring in {word!r}"
        kept += [fold(word, _STEM)] * (is_old and not may_be_new)
    following = iter(stems)
    return "" if all(stem in following for stem in kept) else "other words would change places"


def gaps(
    lexicon: Lexicon, source: str, translation: str, findings: Sequence[Finding]
) -> np.ndarray:
    """How many English words have no translation, and how many Spanish words translate none.
    A term that is there is a translation, whatever the lexicon says."""
    english, spanish = _english(source), _spanish(translation)
    if not (english.words and spanish.words) or len(english.words + spanish.words) > MOST_WORDS:
        return np.array([len(english.words), 0])
    other_english = ~english.within([(f.start, f.end) for f in findings if f.span])
    other_spanish = ~spanish.within([f.span for f in findings if f.span])
    is_linked = _scores(lexicon, english, spanish)[other_english][:, other_spanish] >= _UNTRANSLATED
    return np.array([(~is_linked.any(axis=axis)).sum() for axis in (1, 0)])


def doubled_word(source: str, before: str, after: str, findings: Sequence[Finding]) -> str:
    """A word that `after` says twice in a row, or more often than anything calls for, if any."""
    old, new = split(before).keys, split(after).keys
    english = split(source).keys
    # Dash Dot Dot rightly has a word twice.
    if not any(a == b and a.isalpha() for a, b in pairwise(english)):
        for word, following in sorted(set(pairwise(new)) - set(pairwise(old))):
            if word == following and word.isalpha():
                return word
    if (echoes := _echoes(new) - _echoes(old)) and not _repeats_nearby(english):
        return min(echoes)
    in_source, had, has = (Counter(_ABBREVIATION.findall(t)) for t in (source, before, after))
    terms = (_ABBREVIATION.findall(f.found) for f in findings if not after.isupper())
    for acronym in sorted({each for term in terms for each in term if each in in_source}):
        if has[acronym] > max(had[acronym], in_source[acronym]):  # la unidad del SI de SI
            return acronym
    spanish = _spanish(after)
    in_term = spanish.within([f.span for f in findings if f.span])
    inside = {word for word, is_term in zip(spanish.words, in_term, strict=True) if is_term}
    outside = Counter(w for w, is_term in zip(spanish.words, in_term, strict=True) if not is_term)
    earlier = Counter(_spanish(before).words)
    return next((word for word in sorted(inside) if outside[word] > earlier[word]), "")


def _echoes(keys: Sequence[str]) -> set[str]:
    """The content words that are joined to themselves: *sesión de sesión*, *ruta o la ruta*."""
    pairs = pairwise(key for key in keys if key not in _JOINERS)
    return {a for a, b in pairs if a == b and a.isalpha() and a not in CLOSED_WORDS}


def _repeats_nearby(english: Sequence[str]) -> bool:
    stems = [key[:_STEM] for key in english if key.isalpha() and key not in STOP_WORDS]
    return any(stem in stems[index + 1 : index + _ECHO_REACH] for index, stem in enumerate(stems))


def with_misplaced(
    lexicon: Lexicon, source: str, translation: str, findings: list[Finding]
) -> list[Finding]:
    """Marks a term absent if its word is there only as another English word's translation.

    With *bill* for *cuenta*, *Pague la factura desde su cuenta* has *cuenta* for *account*.
    """
    approved = (f for f in findings if f.status == "ok")
    present = [f for f in approved if is_rivalled(f, translation, lexicon, _TRANSLATED)]
    english, spanish = (_english(source), _spanish(translation)) if present else (None, None)
    if (
        not english
        or not spanish
        or not 1 < len(english.words) <= MOST_WORDS >= len(spanish.words) > 1
    ):
        return findings
    scores = _scores(lexicon, english, spanish)
    other_english = ~english.within([(f.start, f.end) for f in findings if f.span])
    other_spanish = ~spanish.within([f.span for f in findings if f.span])
    if not other_english.any() or not other_spanish.any():
        return findings
    claims = scores[other_english].max(axis=0)
    needs_word = other_english & (scores[:, other_spanish].max(axis=1) < _UNTRANSLATED)
    is_spare = other_spanish & (claims < _UNTRANSLATED)

    def judged(finding: Finding) -> Finding:
        if finding not in present or not finding.span:
            return finding
        term, found = english.within([(finding.start, finding.end)]), spanish.within([finding.span])
        if term.sum() != 1 or found.sum() != 1:
            return finding
        owners, rivals = scores[:, found][:, 0] * needs_word, scores[term][0] * is_spare
        if min(owners.max(), rivals.max()) < max(_TRANSLATED, 2 * scores[term][0, found][0]):
            return finding
        reason = (
            f"{finding.found!r} stands for {english.words[owners.argmax()]!r}, and "
            f"{finding.text!r} is translated as {spanish.words[rivals.argmax()]!r}"
        )
        return replace(finding, status="absent", reason=reason, found="", span=None)

    return list(map(judged, findings)) if needs_word.any() and is_spare.any() else findings


def with_repeats_judged(
    lexicon: Lexicon, source: str, translation: str, findings: list[Finding]
) -> list[Finding]:
    """Decides whether a term's second mention is left implicit or has another word.

    The checker can only count words. *La contraseña debe ser diferente de la actual* has no word
    to spare for the second "password", and *arrastre la imagen* has one that means "photo".
    """
    present = {f.entry for f in findings if f.span and f.status == "ok"}
    repeats = [
        f for f in findings if f.entry in present and not f.span and f.status in ("ok", "absent")
    ]
    if not repeats:
        return findings
    english, spanish = _english(source), _spanish(translation)
    if not english.words or not spanish.words or len(english.words + spanish.words) > MOST_WORDS:
        return findings
    scores = _scores(lexicon, english, spanish)
    other_english = ~english.within([(f.start, f.end) for f in findings if f.entry in present])
    other_spanish = ~spanish.within([f.span for f in findings if f.span and f.entry in present])
    claims = scores[other_english].max(axis=0, initial=0)
    is_spare = other_spanish & (claims < _UNTRANSLATED)
    # A word that has lost its own translation may have taken the term with it.
    is_whole = (scores[other_english].max(axis=1) >= _UNTRANSLATED).all()
    nouns = {word.text for word in read(translation) if word.kind is Kind.NOUN} - _IDIOMATIC
    is_noun = np.array([word in nouns for word in spanish.words], bool)

    def judged(finding: Finding) -> Finding:
        if finding not in repeats or not finding.entry or finding.entry.pos != "NOUN":
            return finding
        term = english.within([(finding.start, finding.end)])
        rivals = scores[term].max(axis=0, initial=0) * other_spanish
        synonyms = (rivals + _SYNONYM * is_whole) * is_spare * is_noun
        if finding.status == "ok" and synonyms.max() >= _SYNONYM:
            word = spanish.words[synonyms.argmax()]
            reason = f"it is translated as {word!r}, and not as {finding.expected!r}"
            return replace(finding, status="absent", reason=reason, indirect=False)
        has_rival = (is_spare & is_noun).any() or (rivals > np.maximum(claims, _UNTRANSLATED)).any()
        if finding.status == "absent" and is_whole and not has_rival:
            return replace(finding, status="ok", reason=IMPLICIT, indirect=True)
        return finding

    return list(map(judged, findings))


def _english(text: str) -> _Content:
    return _content(text, STOP_WORDS)


def _spanish(text: str) -> _Content:
    return _content(text, CLOSED_WORDS)


@lru_cache(maxsize=64)  # Each check of one translation asks for the same few texts.
def _content(text: str, function_words: frozenset[str]) -> _Content:
    words = split(text, parts=True)
    kept = [
        (key, span)
        for key, span in zip(words.keys, words.spans, strict=True)
        if key.isalpha()
        and ((len(key) > 2 and key not in function_words) or _is_acronym(text, span))
    ]
    return _Content([key for key, _ in kept], [span for _, span in kept])


def _is_acronym(text: str, span: Span) -> bool:
    return span[1] - span[0] == 2 and text[slice(*span)].isupper() and not text.isupper()


def _scores(lexicon: Lexicon, english: _Content, spanish: _Content) -> np.ndarray:
    """For each English and each Spanish word, the higher of the two probabilities."""
    scores = np.maximum(*lexicon.scores(english.words, spanish.words))
    for letters, score in _COGNATES:
        rows, columns = (
            np.array([fold(w, letters) for w in side.words], str) for side in (english, spanish)
        )
        scores = np.maximum(scores, score * (rows[:, None] == columns))
    return scores
