"""The words of a translation that a term is to replace."""

import re
from dataclasses import dataclass, replace
from typing import Self

from ...morph.spanish.agreement.edits import Edit, rewrite
from ...morph.spanish.agreement.reading import read
from ...morph.spanish.agreement.words import VERBAL, Kind, Word, Words
from .english import English


@dataclass(frozen=True)
class Site:
    """Words `first` to `last`, both included, of `text`."""

    text: str
    words: Words
    first: int
    last: int
    english: English
    strangers: int = 0

    @property
    def head(self) -> Word:
        return self.words[self.first]

    @property
    def before(self) -> Word:
        return self.words.at(self.first - 1)

    @property
    def after(self) -> Word:
        return self.words.at(self.last + 1)

    @property
    def written(self) -> str:
        return self.text[self.head.start : self.words[self.last].end]

    @property
    def is_untranslated(self) -> bool:
        return self.written.lower() == self.english.text.lower()

    @property
    def leans_on_no(self) -> bool:
        """Whether the `no` before these words is part of the term's meaning: no válido."""
        before = self.words.skip(self.first - 1, Kind.CLITIC, *VERBAL, step=-1)
        return self.words.at(before).text == "no" and not self.english.is_negated

    def put(self, form: str) -> Edit:
        return rewrite(self.text, self.head, self.words[self.last], form)

    def read_as(self, kind: Kind, index: int) -> Self:
        """The site in a sentence read anew, now that one word's class is known."""
        word = self.words[index]
        if word.kind is kind:
            return self
        return replace(self, words=read(self.text, {(word.start, word.end): kind}))

    def is_in_copied_name(self) -> bool:
        """Whether these words and a neighbour stand in the source too: New York Times."""
        if not self.is_untranslated:
            return False
        pairs = ((self.before, self.words[self.last]), (self.head, self.after))
        for (left, right), other in zip(pairs, (self.before, self.after), strict=True):
            both = self.text[left.start : right.end]
            is_foreign = other.text.isalpha() and (not other.lexeme.known or other.capital)
            is_name = other.kind in (Kind.NAME, Kind.NOUN) and (
                self.head.capital or not other.capital
            )
            if is_foreign and is_name and re.search(re.escape(both), self.english.sentence, re.I):
                return True
        return False
