"""Whether a match is plainly another part of speech than its entry, told with no tagger.

A wrong skip hides a wrong translation, so only the words next to the match count, and only
where they leave little doubt. `File names` may be a noun or a verb, and keeps both readings.
"""

import re
from typing import NamedTuple

from ..morph import lemmatize, parts_of_speech
from .matcher import Match, Reading
from .tables import word_list
from .verb_odds import function_words, is_ambiguous, log_odds
from .words import visible

_WINDOW = 60  # Characters on each side: room for the three words that any rule looks at.
_SURE_VERB, _SURE_NOUN = 2.2, -3.0  # In log odds: nine to one, and one to twenty.
_NEIGHBOUR = re.compile(r"%?\w+(?:[-']\w+)*|\S")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_CLAUSE_STARTS = ("", ".", ",", ";", ":", "!", "?", "•", "¶")
_CLAUSE_ENDS = ("", ".", ";", "!", "?")


class Context(NamedTuple):
    """`before[0]` and `after[0]` are the nearest words. Both are padded with empty strings."""

    before: list[str]
    word: str
    after: list[str]


def applicable(source: str, match: Match) -> tuple[Reading, ...]:
    """The readings of `match` that are not plainly another part of speech in `source`."""
    unfit = _unfit(source, match)
    return tuple(reading for reading in match.readings if not _is_unfit(reading, unfit))


def why_not(source: str, match: Match) -> str:
    """The reason why no reading applies."""
    names = {"NOUN": "a noun", "VERB": "a verb", "ADJ": "an adjective"}
    used = "a verb" if "NOUN" in _unfit(source, match) else "no verb"
    return f"{match.text!r} is {used} here, and the entry is {names[match.readings[0].entry.pos]}"


def modifies_noun(source: str, match: Match) -> bool:
    """Whether a noun follows that the match may describe: `content type`."""
    return _can_be_noun(around(source, match.start, match.end).after[0])


def _is_unfit(reading: Reading, unfit: tuple[str, ...]) -> bool:
    return reading.entry.inflects and reading.entry.pos in unfit


def around(source: str, start: int, end: int) -> Context:
    before = _neighbours(source[max(start - _WINDOW, 0) : start].rstrip("&~_"))
    after = _neighbours(source[end : end + _WINDOW])
    word = visible(source[start:end]).lower()
    return Context([*reversed(before), "", "", "", ""], word, [*after, "", ""])


def _unfit(source: str, match: Match) -> tuple[str, ...]:
    context = around(source, match.start, match.end)
    word = context.word
    if not word.isalpha():  # the log in the folder
        return ("VERB",) if _is("article", context.before[0]) and not _is_participle(match) else ()
    if _is_verb(context) and _can_be_verb(word, match):
        return "NOUN", "ADJ"
    if not _is_noun(context, match):
        return _unfit_by_odds(context, match)
    # An adjective gives way only to a noun's entry, and only at the end of its phrase: the final.
    last = context.after[0] in _CLAUSE_ENDS or _is("finite", context.after[0])
    nouns = any(reading.entry.pos == "NOUN" for reading in match.readings)
    return ("VERB", "ADJ") if last and nouns and _is("article", context.before[0]) else ("VERB",)


def _unfit_by_odds(context: Context, match: Match) -> tuple[str, ...]:
    """Only for running text: a label's capitals and its few words say too little."""
    if not is_ambiguous(match.text):
        return ()
    odds = log_odds(*context)
    # After a noun the odds mislead: `the current changes with time`.
    if odds < _SURE_NOUN and not _is_participle(match) and not _can_be_noun(context.before[0]):
        return ("VERB",)
    return ("NOUN", "ADJ") if odds > _SURE_VERB else ()


def _can_be_noun(word: str) -> bool:
    return word.isalpha() and word not in function_words() and "NOUN" in parts_of_speech(word, "en")


def _neighbours(text: str) -> list[str]:
    """The words in lower case, but for a letter that is a label: plan A, type I."""
    words = _NEIGHBOUR.findall(visible(_TAG.sub(" ", text)).replace("’", "'"))
    return [
        word if word == "A" and position and words[position - 1].isalnum() else word.lower()
        for position, word in enumerate(words)
    ]


def _is(label: str, word: str) -> bool:
    return word in word_list("cues", label)


def _can_be_verb(word: str, match: Match) -> bool:
    if any(reading.entry.pos == "VERB" for reading in match.readings):
        return True
    lemmas = (word, *lemmatize(word, "VERB", "en")[:1])
    return any("VERB" in parts_of_speech(lemma, "en") for lemma in lemmas)


def _is_verb(context: Context) -> bool:
    before, word, after = context
    negated = before[0] == "not" and _is("negated", before[1])
    if _is("adverb", before[0]):
        before = before[1:]
    has_object = _is("object", after[0]) and (after[0] != "a" or after[1][-1:].isalnum())
    starts = before[0] in _CLAUSE_STARTS
    if word.endswith("ing") and len(word) > 5:
        return has_object and (starts or _is("before a gerund", before[0]))
    if _follows_subject(before):
        return True
    if word.endswith("ed") and not word.endswith("eed"):
        return has_object and _is("perfect", before[0])
    if word.endswith("s") and not word.endswith(("ss", "us")):
        opens = before[0] in ("", ".") and after[0] != "it"
        return (has_object and (opens or _is("relative", before[0]))) or _opens_relative(context)
    if negated or _follows_auxiliary(before):
        return True
    if before[0] == "to" and _is("after an infinitive", after[0]):
        return True
    if before[0] in ("", ".") and after[0] == "that":
        return _is("takes a clause", word)
    return has_object and (starts or _is("joiner", before[0]))


def _opens_relative(context: Context) -> bool:
    """`a dose that results in`, but not `it shows that results in Spain`."""
    (pronoun, head, *_), _, (following, *_) = context
    is_head = _can_be_noun(head) and not head.endswith(("s", "ed"))
    return pronoun in ("that", "which") and is_head and following in ("in", "from", "with", "to")


def _follows_subject(before: list[str]) -> bool:
    """`we file` and `if you file`, but not `gives you access` or `type I error`."""
    if _is("subject", before[0]):
        return not _is("finite", before[1])  # Are they files?
    starts = before[1] in _CLAUSE_STARTS or _is("conjunction", before[1])
    return _is("subject at a start", before[0]) and starts


def _follows_auxiliary(before: list[str]) -> bool:
    """`cannot file`, `users can file` and `unable to file`; not `Will quarantine help?`."""
    if _is("before a verb", before[0]) or before[0].endswith("'ll"):
        return True
    if _is("modal", before[0]):
        asks = before[1] in (*_CLAUSE_STARTS, "how", "why", "when", "where", "what")
        return not asks and not _is("article", before[1])
    return before[0] == "to" and _is("infinitive", before[1])


def _is_noun(context: Context, match: Match) -> bool:
    before, word, after = context
    if _is_participle(match):
        return False
    if _is("article", before[0]):
        return True
    if "VerbForm=Ger" in _verb_cells(match):
        return _is("degree", before[0]) and not _is("object", after[0])  # the most exciting news
    if _is("preposition", before[0]) and match.text.islower():
        return not _is("object", after[0])
    if after[0] == "of" and not _is("takes of", word):
        return "NOUN" in parts_of_speech(word, "en")
    if _is("perfect", before[0]) and _verb_cells(match) == {"VerbForm=Inf"}:
        return not _is("object", after[0])  # have access
    if _is("article", before[1]) and before[0].isalpha():
        return parts_of_speech(before[0], "en") == ["ADJ"]
    return before[0] in ("", ".") and _is("finite", after[0])


def _is_participle(match: Match) -> bool:
    """A participle is never plainly a noun: `the deleted rows` are `las filas suprimidas`."""
    cells = _verb_cells(match)
    return "Tense=Past|VerbForm=Part" in cells and "VerbForm=Inf" not in cells


def _verb_cells(match: Match) -> set[str]:
    verbs = (reading for reading in match.readings if reading.entry.pos == "VERB")
    return {cell for reading in verbs for cell in reading.features}
