"""Replacing some words of a translation by an entry, inflected as they were."""

from ...corpus.tokens import Span
from ...morph.spanish.agreement.edits import Edit, apply, rewrite
from ...morph.spanish.agreement.words import NOMINAL, VERBAL, Kind, read
from ...terms.entry import Entry
from . import adjectives, nouns, verbs
from .english import English
from .refusal import Refusal
from .site import Site

_NO_SOURCE = English()


def substitute(text: str, span: Span, entry: Entry, english: English = _NO_SOURCE) -> str:
    """`text` with the entry's target at the character span, and the grammar around it repaired.

    `english` settles what the Spanish leaves open. Raises Refusal, with the reason, where the
    entry does not fit the words there.
    """
    words = read(text)
    found = words.within(span)
    if not found or any(words[index].kind is Kind.CODE for index in found):
        raise Refusal("there is no word to replace there")
    if "<" in text[words[found[0]].start : words[found[-1]].end]:
        raise Refusal("markup divides the words that stand for it")
    site = Site(text, words, found[0], found[-1], english)
    if site.is_in_copied_name() and not entry.verbatim:
        raise Refusal(f"{site.written!r} is part of a name that was left in English")
    kinds = {"NOUN": nouns.edits, "ADJ": adjectives.edits, "VERB": verbs.edits}
    return apply(text, kinds.get(entry.pos, _invariable)(site, entry))


def _invariable(site: Site, entry: Entry) -> list[Edit]:
    """A name takes a noun's place; any other invariable term needs one of its own kind."""
    kind = site.head.kind
    if entry.pos == "ADV" and kind is not Kind.ADVERB:
        raise Refusal(f"the entry is an adverb, and {site.written!r} is not")
    if kind in NOMINAL and entry.gender:
        return nouns.edits(site, entry)
    if kind in VERBAL and not site.head.capital:
        raise Refusal(f"{site.written!r} is a verb, and the entry is not")
    return [rewrite(site.text, site.head, site.words[site.last], entry.target)]
