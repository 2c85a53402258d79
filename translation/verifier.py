"""The one judge of a translation, whether it comes from an engine, the memory or a person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..alignment.lexicon import Lexicon
from ..morph.negation import ENGLISH
from ..morph.spanish import address, seams
from ..terms.checker import FAILURES, Finding, check_matches
from ..terms.matcher import Match
from ..text.errors import InputError
from ..text.files import StrPath
from ..text.numbers import Number, find_numbers, lost_currencies
from ..text.passage import Passage
from ..text.placement import Fault, lost_or_broken, without_count
from ..text.tokens import blanked
from .checks.coverage import (
    doubled_word,
    gaps,
    lost_degree,
    lost_word,
    reworded,
    weakened,
    with_misplaced,
    with_repeats_judged,
)
from .checks.joins import broken_grammar, changed_clauses, misused_term
from .checks.numbers import lost_numbers
from .checks.omissions import omissions
from .checks.polarity import changed_polarity, reversals
from .checks.roles import swapped_roles


@dataclass(frozen=True)
class Source:
    """What a translation is judged against."""

    passage: Passage
    matches: Sequence[Match]
    formats: Sequence[str] = ()
    formality: str = ""
    """The form of address that the user named, if any."""
    is_singular: bool = False

    def __post_init__(self) -> None:
        if self.formality not in ("", *address.FORMS):
            raise InputError(f"{self.formality!r} is no form of address. Use usted or tu.")

    @property
    def text(self) -> str:
        return self.passage.text

    @cached_property
    def numbers(self) -> list[Number]:
        return find_numbers(self.passage)


@dataclass(frozen=True)
class Verdict:
    text: str
    findings: list[Finding]
    faults: list[Fault]

    @property
    def wrong_terms(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status in FAILURES]

    @property
    def passes(self) -> bool:
        return not self.faults and not self.wrong_terms

    @property
    def gravest_fault(self) -> Fault | None:
        """A fault of meaning or grammar, or one that breaks a program, if there is one."""
        return next((fault for fault in self.faults if fault.kind != "formality"), None)

    @property
    def broken_spans(self) -> list[Fault]:
        """The faults that would break a program or a file."""
        return [fault for fault in self.faults if fault.kind in ("variable", "tag")]


class Verifier:
    """The lexicon is read when a translation first has a term."""

    def __init__(self, lexicon_path: StrPath) -> None:
        self._lexicon_path = lexicon_path

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self._lexicon_path)

    def verify(self, source: Source, translation: str) -> Verdict:
        """What is wrong with a translation's terms, variables, tags, numbers and meaning."""
        findings = check_matches(source.text, translation, source.matches)
        if findings:
            findings = with_repeats_judged(self.lexicon, source.text, translation, findings)
            findings = with_misplaced(self.lexicon, source.text, translation, findings)
        spanish = Passage.of(translation, source.formats)
        english = without_count(source.passage, spanish) if source.is_singular else source.passage
        roles = swapped_roles(self.lexicon, source.text, translation, findings) if findings else []
        faults = [
            *lost_or_broken(english, spanish, source.formats),
            *lost_numbers(source.passage, source.numbers, spanish),
            *omissions(english, translation),
            *reversals(source.text, translation, findings),
            *roles,
            *_broken_seams(source.text, translation, findings),
            *_wrong_address(source, translation),
        ]
        return Verdict(translation, findings, faults)

    def harm(self, source: Source, before: Verdict, after: Verdict) -> str:
        """Why `after`, which has terms put in, is worse than `before`. Empty if it is not."""
        if added := [fault for fault in after.faults if fault not in before.faults]:
            return f"then {added[0].reason}"
        texts = source.text, before.text, after.text, after.findings
        if reason := changed_polarity(*texts):
            return reason
        if set(lost_currencies(source.text, after.text)) - set(
            lost_currencies(source.text, before.text)
        ):
            return "the currency would be lost"
        if word := doubled_word(*texts):
            return f"it would repeat {word!r}"
        if word := lost_word(self.lexicon, *texts) or lost_degree(*texts):
            return f"the translation of {word!r} would be lost"
        return broken_grammar(before.text, after.text)

    def damage(self, source: Source, before: Verdict, after: Verdict) -> str:
        """What `after`, which was translated anew for its terms, misuses or loses."""
        if _drops_forbidden(before, after):
            return ""
        for old, new in zip(before.findings, after.findings, strict=True):
            if old.status not in FAILURES or not (new.span and new.entry):
                continue
            if new.indirect:
                return f"{new.found!r} would only be a word of its family"
            if reason := misused_term(after.text, new.span, new.entry.pos):
                return reason
        return weakened(self.lexicon, source.text, before.text, after.text, after.findings)

    def rewording(self, source: Source, before: Verdict, after: Verdict) -> str:
        """What else such a translation says in another way than `before` does."""
        if _drops_forbidden(before, after):
            return ""
        terms = [finding.span for finding in after.findings if finding.span]
        return changed_clauses(before.text, after.text, terms) or reworded(
            self.lexicon, source.text, before.text, after.text, after.findings
        )

    def gaps_closed(self, source: Source, before: Verdict, after: Verdict) -> int:
        """How many fewer words, in the two languages, have no partner in `after` than in `before`.
        Zero if either language has more of them."""
        old, new = (gaps(self.lexicon, source.text, v.text, v.findings) for v in (before, after))
        return int((old - new).sum()) if (new <= old).all() else 0


def _drops_forbidden(before: Verdict, after: Verdict) -> bool:
    """With no approved term, any words may take a forbidden one's place."""
    pairs = zip(before.findings, after.findings, strict=True)
    return any(old.status == "rejected" and not new.span for old, new in pairs)


def _broken_seams(source: str, translation: str, findings: Sequence[Finding]) -> Iterator[Fault]:
    """Wrong grammar where a term meets its neighbours: *de de nuevo*, *fue accedida*."""
    found = [f for f in findings if f.status != "rejected" and not f.indirect]
    terms = [
        seams.Inserted(*f.span, f.entry.pos, f.entry.target) for f in found if f.span and f.entry
    ]
    if any(term.may_need_grammar(translation) for term in terms):
        negated = ENGLISH.may_deny(blanked(source, [(f.start, f.end) for f in found if f.span]))
        yield from (Fault("grammar", each) for each in seams.faults(translation, terms, negated))


def _wrong_address(source: Source, translation: str) -> Iterator[Fault]:
    cues = address.cues(translation, source.text) if source.formality else ()
    if wrong := [translation[cue.start : cue.end] for cue in cues if cue.form != source.formality]:
        form = "tú" if source.formality == address.TU else "usted"
        yield Fault("formality", f"{wrong[0]!r} is not in the form {form}")
