"""How an English word or term is used in its sentence, told with no tagger.

Only the neighbouring words count, and only where they leave little doubt: `File names` may open
with a noun or with a verb, and is then neither `is_verb` nor `is_noun`.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...text.tokens import Span
from ...text.words import visible
from ..features import GERUND, INFINITIVE, PLURAL, SINGULAR
from .lexicon import CUES, WORDS
from .sentence import read
from .verb_odds import is_ambiguous, log_odds
from .word_classes import STOP_WORDS, can_be_noun, is_word, parts_of_speech, verb_cells
from .words import PARTICIPLE, THIRD_PERSON

_REACH = 6  # The words kept on each side.
_SURE_VERB, _SURE_NOUN = 2.2, -3.0  # In log odds: nine to one, and one to twenty.
_LIKELY_VERB = 0.4  # Three to two.
# Box 4, Form W-2, Column A and Part II, but not Channel 4 News, nor the part I like.
_PART_NUMBER = re.compile(
    r"\s(?:(?:[A-Z]{1,4}-?)?\d\w*+(?:[-./]\w++)*+|(?:[IVX]{2,4}|[A-HJ-Z]|I(?! [a-z]))(?![\w'’-]))"
    r"(?! [A-Z][a-z])"
)
_CLAUSE_STARTS = ("", ".", ",", ";", ":", "!", "?", "•", "¶")
_CLAUSE_ENDS = ("", ".", ";", "!", "?")


@dataclass(frozen=True)
class Usage:
    """The words from `start` to `end` of a `sentence`.

    `cells` are the features that the words have as a form of some term, where that is known.
    """

    sentence: str = ""
    start: int = 0
    end: int = 0
    cells: tuple[str, ...] = ()

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    @cached_property
    def word(self) -> str:
        return visible(self.text).lower()

    @cached_property
    def before(self) -> list[str]:
        """The words before, in lower case and the nearest first, padded with empty strings."""
        words = read(self.sentence)
        first = words.position(self.start)
        return [*reversed(words.keys[max(first - _REACH, 0) : first]), *[""] * _REACH]

    @cached_property
    def after(self) -> list[str]:
        """The words after, likewise. The apostrophe of a possessive counts as one."""
        words = read(self.sentence)
        stop = words.position(self.end)
        owns = self.sentence.startswith(("'s", "’s"), self.end)
        return [*["'"] * owns, *words.keys[stop : stop + _REACH], *[""] * _REACH]

    @property
    def parts_of_speech(self) -> list[str]:
        """What the words can be anywhere, the likeliest first."""
        return parts_of_speech(self.word) if any(map(str.isalpha, self.word)) else ["X"]

    @cached_property
    def verb_cells(self) -> frozenset[str]:
        given = frozenset(self.cells) - {"", SINGULAR, PLURAL}
        return given or (verb_cells(self.word) if self.word.isalpha() else frozenset())

    @property
    def is_plural(self) -> bool:
        return bool(self.cells) and all("Plur" in cell for cell in self.cells)

    @property
    def is_participle(self) -> bool:
        return PARTICIPLE in self.verb_cells and INFINITIVE not in self.verb_cells

    @property
    def is_passive(self) -> bool:
        first, second, *_ = self.before
        verb = second if first == "not" or first.endswith("ly") else first
        return PARTICIPLE in self.verb_cells and verb.removesuffix("n't") in WORDS["be"]

    @property
    def may_be_command(self) -> bool:
        cued = self.before[0] in WORDS["before-command"] or self.before[0].endswith("n't")
        return INFINITIVE in self.verb_cells and (cued or self.opens_sentence)

    @property
    def opens_sentence(self) -> bool:
        return read(self.sentence).opens_at(self.start)

    @property
    def is_in_title(self) -> bool:
        return read(self.sentence).is_title

    @property
    def modifies_noun(self) -> bool:
        """Whether a noun follows that the words may describe: `content type`."""
        return can_be_noun(self.after[0]) and self.after[0] not in WORDS["days"]

    @property
    def follows_modifier(self) -> bool:
        """Whether the word before can only describe a noun: `any edits`, `larger blocks`.

        So can a singular noun that would not agree as a subject: `the file upload`, `table scans`.
        """
        word = self.before[0]
        if word in STOP_WORDS or not is_word(word):
            return word in ("any", "no")
        if parts_of_speech(word) == ["ADJ"]:
            return True
        if not can_be_noun(word) or word.endswith("s") or self.has_object:
            return False
        if not self.determiner:
            return self.verb_cells == {THIRD_PERSON} and not self.modifies_noun
        governor = self.before[self.before.index(self.determiner) + 1]
        is_subject = (
            governor in CUES["modal"] | WORDS["before-a-bare-clause"]
        )  # Let the user share.
        return INFINITIVE in self.verb_cells and not is_subject

    @property
    def determiner(self) -> str:
        """The word that opens the noun phrase, past its adjectives and nouns; "" if it has none."""
        for word in self.before:
            if word in WORDS["determiners"] or word in WORDS["quantifiers"] or word.isdigit():
                return word
            if word in STOP_WORDS or not word[:1].isalpha():
                break
        return ""

    @property
    def ends_phrase(self) -> bool:
        return self.after[0] in _CLAUSE_ENDS or self.after[0] in CUES["finite"]

    @property
    def has_object(self) -> bool:
        first, second, *_ = self.after
        return first in CUES["object"] and (first != "a" or second[-1:].isalnum())

    @property
    def is_label(self) -> bool:
        """Whether the words open the name of a button or a menu, which keeps its capital."""
        return read(self.sentence).is_label(self.start, self.end)

    @cached_property
    def is_verb(self) -> bool:
        """Whether the words are plainly a verb here."""
        if not self.word.isalpha():
            return False
        if not self.verb_cells:  # Any word can be made a verb: you should backup your files.
            return self.has_object and _follows_auxiliary(self.before)
        return self._stands_as_verb() or (not self._stands_as_noun() and self._odds() > _SURE_VERB)

    @property
    def is_likely_verb(self) -> bool:
        """Whether the words are a verb more probably than not."""
        if GERUND in self.verb_cells and self.before[0] in WORDS["before-a-gerund"]:
            return self._may_have_object()  # by setting limits
        if GERUND in self.verb_cells and self.has_object and self.before[0] not in CUES["article"]:
            return True
        if INFINITIVE in self.verb_cells and self.before[0] == "and" and self.after[0] == "you":
            return True  # They scan it and email you a copy.
        if THIRD_PERSON in self.verb_cells and self._follows_singular_subject():
            return True
        return self.is_verb or (not self.is_noun and self._odds() > _LIKELY_VERB)

    @property
    def is_likely_noun(self) -> bool:
        """Likewise for a noun, which one before or after another noun may well be: Start date."""
        if self.is_participle or self.is_likely_verb or "NOUN" not in self.parts_of_speech:
            return False
        if GERUND in self.verb_cells and self.opens_sentence:  # A heading: Uploading files.
            return False
        return self.modifies_noun or can_be_noun(self.before[0]) or self._odds() < 0

    @property
    def names_key(self) -> bool:
        """Whether the word names a key of the keyboard: press Tab, the Enter key."""
        is_cued = self.before[0].startswith(("press", "hit", "hold")) or self.after[0] == "key"
        is_name = self.text[:1].isupper() or self.before[0] == "press"
        return is_cued and is_name and self.word in WORDS["keys"]

    @property
    def is_numbered(self) -> bool:
        """Whether the word names a part by its number, which makes no name: Box 4, Form W-2."""
        if WORDS["numbered"].isdisjoint((self.word, self.word.removesuffix("s"))):
            return False
        is_product = self.word in WORDS["products"] and not self.determiner
        is_product &= self.after[0][:1].isdigit()  # Pages 13, but Forms W-2
        is_in_name = is_product or read(self.sentence).follows_name(self.start)  # Surface Book 3
        return not is_in_name and bool(_PART_NUMBER.match(self.sentence, self.end))

    @cached_property
    def is_noun(self) -> bool:
        """Whether the words are plainly no verb here, but a noun or an adjective before one.

        A participle never is: `the deleted rows` are `las filas suprimidas`.
        """
        if self.is_participle or self.is_verb:
            return False
        if not self.word.isalpha():  # the log in the folder
            return self.before[0] in CUES["article"]
        # After a noun the odds mislead: `the current changes with time`.
        unlikely = not can_be_noun(self.before[0]) and self._odds() < _SURE_NOUN
        return unlikely or self._stands_as_noun()

    def _odds(self) -> float:
        """Only for running text: a label's capitals and its few words say too little."""
        return log_odds(self.before, self.word, self.after) if is_ambiguous(self.text) else 0

    def _may_have_object(self) -> bool:
        """Whether a noun phrase or a piece of code follows."""
        following = self.after[0]
        is_content = following not in STOP_WORDS and len(following) > 1
        return self.has_object or is_content or following in WORDS["determiners"]

    def _follows_singular_subject(self) -> bool:
        """`a low value results in` and `the table lists some`, where no plural noun can stand."""
        if not can_be_noun(self.before[0]) or not self.text.islower():
            return False
        is_one = self.determiner in ("a", "an", "this", "each", "every") and not self.modifies_noun
        # An earlier word may be the verb: this module adds generic features.
        subject = self.before[: self.before.index(self.determiner)]
        is_one = is_one and not any(THIRD_PERSON in verb_cells(word) for word in subject)
        return is_one or self.after[0] in ("some", "each", "every", "all", "several", "both")

    def _stands_as_verb(self) -> bool:
        before, word, after = self.before, self.word, self.after
        negated = before[0] == "not" and before[1] in CUES["negated"]
        if before[0] in CUES["adverb"]:
            before = before[1:]
        starts = before[0] in _CLAUSE_STARTS
        if word.endswith("ing") and len(word) > 5:
            return self.has_object and (starts or before[0] in CUES["before-a-gerund"])
        if _follows_subject(before):
            return True
        if word.endswith("ed") and not word.endswith("eed"):
            return self.has_object and (before[0] in CUES["perfect"] or can_be_noun(before[0]))
        if word.endswith("s") and not word.endswith(("ss", "us")):
            opens = before[0] in ("", ".") and after[0] != "it"
            has_subject = can_be_noun(before[0]) and bool(self.determiner)  # the table lists the
            is_led = opens or has_subject or before[0] in CUES["relative"]
            return (self.has_object and is_led) or self._opens_relative_clause()
        if negated or _follows_auxiliary(before):
            return True
        if before[0] == "to" and after[0] in CUES["after-an-infinitive"]:
            return True
        if before[0] in ("", ".") and after[0] == "that":
            return word in CUES["takes-a-clause"]
        return self.has_object and (starts or before[0] in CUES["joiner"])

    def _opens_relative_clause(self) -> bool:
        """`a dose that results in`, but not `it shows that results in Spain`."""
        pronoun, head, *_ = self.before
        is_head = can_be_noun(head) and not head.endswith(("s", "ed"))
        is_head = is_head and head not in CUES["takes-a-clause"]
        is_linked = self.after[0] in ("in", "from", "with", "to")
        return pronoun in ("that", "which") and is_head and is_linked

    def _stands_as_noun(self) -> bool:
        before, after = self.before, self.after
        if self.is_participle:
            return False
        if before[0] in CUES["article"]:
            return True
        takes_object = after[0] in CUES["object"]
        if GERUND in self.verb_cells:
            return before[0] in CUES["degree"] and not takes_object  # the most exciting news
        if before[0] in CUES["preposition"] and self.text.islower():
            return not takes_object
        if after[0] == "of" and self.word not in CUES["takes-of"]:
            return "NOUN" in self.parts_of_speech
        if before[0] in CUES["perfect"] and self.verb_cells == {INFINITIVE}:
            return not takes_object  # have access
        if self._ends_noun_phrase():
            return True
        if before[1] in CUES["article"] and before[0].isalpha():
            # `the last update`, but not `the current changes with time`.
            classes = parts_of_speech(before[0])
            is_bare = INFINITIVE in self.verb_cells and not takes_object
            return classes == ["ADJ"] or (classes[0] == "ADJ" and is_bare)
        if before[1] in ("", ".") and before[0] in WORDS["mostly-VERB"] - WORDS["takes-a-verb"]:
            is_command = not can_be_noun(before[0]) or INFINITIVE in self.verb_cells
            return not takes_object and (is_command or self.ends_phrase)  # Save changes
        return before[0] in ("", ".") and after[0] in CUES["finite"]

    def _ends_noun_phrase(self) -> bool:
        """`a network share`, `under heavy load` and `Last run`, but not `let a user share`."""
        before = self.before
        if INFINITIVE not in self.verb_cells or self.after[0] in CUES["object"]:
            return False
        if "NOUN" not in self.parts_of_speech or not before[0].isalpha():
            return False
        if before[0] in WORDS["ordering"] and not before[1]:
            return self.ends_phrase
        if before[0] in WORDS["mostly-ADJ"] and before[1] in CUES["preposition"]:
            return self.ends_phrase
        if self.determiner not in ("a", "an") or self.text[0].isupper():
            return False
        # After a singular subject a verb would end in -s, unless a word before it says otherwise.
        governor = before[before.index(self.determiner) + 1]
        is_object = governor not in CUES["modal"] | WORDS["before-a-bare-clause"]
        return is_object and governor not in CUES["preposition"] and not before[0].endswith("s")


usage_at = lru_cache(maxsize=4096)(Usage)
"""Each candidate translation of a source asks about the same words, which are judged only once."""


def expected_after(word: str) -> str:
    """The part of speech that a lower-case token suggests for the next word, or ""."""
    if word in WORDS["determiners"] or word == "s":
        return "NOUN"
    if word in WORDS["before-predicate"]:
        return "VERB"
    return "ADJ" if word in WORDS["before-adjective"] else ""


def _follows_subject(before: list[str]) -> bool:
    """`we file` and `if you file`, but not `gives you access` or `type I error`."""
    if before[0] in CUES["subject"]:
        return before[1] not in CUES["finite"]  # Are they files?
    starts = before[1] in _CLAUSE_STARTS or before[1] in CUES["conjunction"]
    return before[0] in CUES["subject-at-a-start"] and starts


def _follows_auxiliary(before: list[str]) -> bool:
    """`cannot file`, `users can file` and `unable to file`; not `Will quarantine help?`."""
    if before[0] in CUES["before-a-verb"] or before[0].endswith("'ll"):
        return True
    if before[0] in CUES["modal"]:
        asks = before[1] in (*_CLAUSE_STARTS, "how", "why", "when", "where", "what")
        return not asks and before[1] not in CUES["article"]
    return before[0] == "to" and before[1] in CUES["infinitive"]
