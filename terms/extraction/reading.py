"""Gives sampled occurrences a part of speech and lemmas.

Most pairs need no tagger, because the two languages settle each other: `use` may be a noun or
a verb, but beside `utilizar` it is a verb. The rest are tagged in a few words' context.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...corpus.tokens import TOKEN, words
from ...morph import analyze, lemmatize
from ...morph.tagging import tag
from .dictionary import known_letters, letters
from .patterns import fitting, narrow

_CONTEXT_TOKENS = 2
_CONTEXT_CHARACTERS = 60
_OPENING = re.compile(r"(?:^|[.:!?]\s)(?:\W*|\(\w\) )$")
_NEGATIVE = ("non", "un")
_APPEAL_WEIGHT = 2


class Reading(NamedTuple):
    """What `weight` occurrences of a pair are taken to be."""

    source: str
    targets: tuple[str, ...]
    """The Spanish lemmas that the form may have, best first: `crea` is crear or creer."""
    pos: str
    weight: int
    coverage: float
    opens_sentence: bool
    """If so, the capitals are a guess."""
    example: str


@dataclass(slots=True)
class _Phrase:
    sentence: str
    start: int
    end: int
    language: str
    text: str = ""
    opens_sentence: bool = False
    options: tuple[str, ...] = ()
    tagged: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.text = self.sentence[self.start : self.end]
        self.opens_sentence = self.text[0].isupper() and bool(
            _OPENING.search(self.sentence, max(0, self.start - 8), self.start)
        )
        self.options = tuple([letters(word, self.language) for word in self.text.split()])

    def context(self, whole: bool) -> tuple[list[str], list[str]]:
        if whole:
            return words(self.sentence[: self.start]), words(self.sentence[self.end :])
        before = words(self.sentence[max(0, self.start - _CONTEXT_CHARACTERS) : self.start])
        after = words(self.sentence[self.end : self.end + _CONTEXT_CHARACTERS])
        return before[-_CONTEXT_TOKENS:], after[:_CONTEXT_TOKENS]


@dataclass(slots=True)
class _Occurrence:
    source: _Phrase
    target: _Phrase
    weight: int
    coverage: float
    possible: frozenset[str] = frozenset()
    pos: str = ""


def read(
    pairs: Sequence[str], samples: np.ndarray, *, tag_all: bool = False, examples: bool = False
) -> list[Reading]:
    """The readings of one shard's SAMPLE rows, less those that fit no pattern."""
    occurrences = list(_occurrences(pairs, samples))
    for occurrence in occurrences:
        _look_up(occurrence, trusting=not tag_all)
    doubtful = [o for o in occurrences if not o.pos and (o.possible or _may_appeal(o))]
    _ask_tagger(doubtful, whole=tag_all)
    readings = (_reading(occurrence, examples) for occurrence in occurrences if occurrence.pos)
    return [reading for reading in readings if reading.source and reading.targets]


def _occurrences(pairs: Sequence[str], samples: np.ndarray) -> Iterator[_Occurrence]:
    current = -1
    for weight, coverage, _, line, *places in samples[
        np.argsort(samples["line"], kind="stable")
    ].tolist():
        if line != current:
            current = line
            english, spanish = pairs[line].split("\t")
            left, right = list(TOKEN.finditer(english)), list(TOKEN.finditer(spanish))
        source = _Phrase(english, left[places[0]].start(), left[places[1] - 1].end(), "en")
        start, end = right[places[2]].start(), right[places[3] - 1].end()
        # No link reaches the `no` of `no polarizado`, without which it is the term's opposite.
        if source.text.lower().startswith(_NEGATIVE) and spanish.endswith(" no ", 0, start):
            start -= len("no ") if "A" in source.options[0] else 0
        # Likewise `más alto` is `higher`, and `alto` is not.
        compares = source.text.endswith(("er", "est")) and spanish.endswith("más ", 0, start)
        # In a heading in capitals, every word would pass for a name.
        is_heading = " " in english and english.isupper()
        if len(source.text) > 1 and end - start > 1 and not (compares or is_heading):
            yield _Occurrence(source, _Phrase(spanish, start, end, "es"), weight, coverage)


def _may_appeal(occurrence: _Occurrence) -> bool:
    """Whether the tagger may overrule the dictionary, which confuses nouns and adjectives most."""
    is_nominal = any(letter in occurrence.target.options[0] for letter in "NAK")
    return is_nominal and occurrence.weight >= _APPEAL_WEIGHT


def _look_up(occurrence: _Occurrence, trusting: bool) -> None:
    """Sets the parts of speech that both sides allow, and `pos` if that leaves no doubt."""
    source, target = occurrence.source, occurrence.target
    if _is_name(source, target):
        occurrence.pos = "PROPN"
        return
    occurrence.possible = fitting(source.options, "en") & fitting(target.options, "es")
    # `force causes` and `fuerza causa` pass for noun phrases word by word.
    may_be_clause = _may_hold_verb(source) and _may_hold_verb(target)
    if trusting and len(occurrence.possible) == 1 and not may_be_clause:
        [occurrence.pos] = occurrence.possible


def _may_hold_verb(phrase: _Phrase) -> bool:
    after = zip(phrase.options, phrase.options[1:], strict=False)
    return any("V" in letters and not before.islower() for before, letters in after)


def _is_name(source: _Phrase, target: _Phrase) -> bool:
    """Whether the pair never inflects: Alemania, ADN, Estados Unidos, stdout."""
    copied = source.text == target.text
    if not (source.text[0].isupper() and target.text[0].isupper()):
        return copied and not all(
            known_letters(w, "en") for w in re.split("[ -]", source.text.lower())
        )
    parts = target.text.split()
    if any(word.islower() and not letters(word, "es").islower() for word in parts):
        return copied
    if "NOUN" not in fitting(source.options, "en") or "S" in source.options:
        return False
    if (len(parts) > 1 and parts[0].endswith("s")) or (copied and not target.opens_sentence):
        return True
    unknown = not known_letters(parts[0].lower(), "es")
    return (unknown and (copied or not target.opens_sentence)) or parts[0].isupper()


def _ask_tagger(occurrences: list[_Occurrence], whole: bool) -> None:
    """One side's tags can choose among what the dictionary allows. To overrule it takes both."""
    first = [o.source if len(o.possible) != 1 else o.target for o in occurrences]
    _tag(first, whole)
    for occurrence, phrase in zip(occurrences, first, strict=True):
        occurrence.pos = _choose(occurrence.possible & phrase.tagged)
    left = [o for o in occurrences if not o.pos and len(o.possible) != 1]
    left = [o for o in left if o.possible or o.source.tagged]
    _tag([o.target for o in left], whole)
    for o in left:
        o.pos = _choose((o.possible or o.source.tagged) & o.target.tagged)


def _choose(parts: frozenset[str]) -> str:
    """A word tagged as a participle or a gerund fits two patterns, and is first of all a verb."""
    return max(parts, default="")


def _tag(phrases: list[_Phrase], whole: bool) -> None:
    for language in ("en", "es"):
        own = [phrase for phrase in phrases if phrase.language == language]
        contexts = [phrase.context(whole) for phrase in own]
        windows = [
            (*before, *phrase.text.split(), *after)
            for phrase, (before, after) in zip(own, contexts, strict=True)
        ]
        distinct = list(dict.fromkeys(windows))
        tags = dict(zip(distinct, tag(distinct, language) if own else [], strict=True))
        for phrase, (before, _), window in zip(own, contexts, windows, strict=True):
            inside = tags[window][len(before) : len(before) + len(phrase.options)]
            phrase.tagged = fitting(narrow(phrase.options, inside), language)


def _reading(occurrence: _Occurrence, examples: bool) -> Reading:
    source, target, pos = occurrence.source, occurrence.target, occurrence.pos
    lemma = source.text
    spanish: tuple[str, ...] = (target.text,)
    if pos != "PROPN":
        lemma, spanish = _lemmatized(
            _mid_sentence(source, target), _mid_sentence(target, source), pos
        )
    example = f"{source.sentence}\t{target.sentence}" if examples else ""
    opens = source.opens_sentence or target.opens_sentence
    return Reading(lemma, spanish, pos, occurrence.weight, occurrence.coverage, opens, example)


def _mid_sentence(phrase: _Phrase, other: _Phrase) -> str:
    """The text without a capital that only its place gives it. `Ohm's law` keeps its own."""
    text = phrase.text
    if not phrase.opens_sentence:
        return text
    first = words(text)[0]
    is_name = first in words(other.text)[other.opens_sentence :] or not first[1:].islower()
    return text if is_name else text[0].lower() + text[1:]


def _lemmatized(source: str, target: str, pos: str) -> tuple[str, tuple[str, ...]]:
    """The English lemma, "" if there is none, and the possible Spanish ones."""
    english, spanish = _lemmas(source, pos, "en"), _lemmas(target, pos, "es")
    if pos == "VERB" and english[:1] == (source,) and english[1:] and spanish:
        # `found` is of `find` beside `encontró`, and of `found` beside `fundar`.
        cells = [analysis.features for analysis in analyze(target, spanish[0], pos)]
        is_past = any("Tense=Past" in cell or "Tense=Imp" in cell for cell in cells)
        if is_past and "K" in letters(source.split()[0], "en"):
            return english[1], spanish
    return next(iter(english), ""), spanish


@lru_cache(maxsize=1 << 18)
def _lemmas(form: str, pos: str, language: str) -> tuple[str, ...]:
    head = form.partition(" ")[0]
    if (pos, language) == ("NOUN", "es") and letters(head, "es") == "N" and head[-1] != "s":
        return (form,)  # Already singular, which spares parsing the phrase.
    return tuple(lemmatize(form, pos, language)[:3])
