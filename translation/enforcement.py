"""Putting right what a translation has wrong, with the smallest change that passes."""

from collections.abc import Sequence

from ..morph.spanish import address
from ..terms.checker import Finding
from ..terms.matcher import Match
from .asking import Asker
from .grafting import graft
from .injection.changes import approved_entries
from .injection.entry_fit import is_mislabelled, suits_source
from .injection.inject import inject_terms
from .injection.locators import Locator
from .job import Job
from .verifier import Verdict

# In the log probability of the words around the terms. A term that is forced where it does not
# belong, as in *el controlador de mediado multimedia*, usually costs more than this.
_FAR_WORSE = 2.5
# One gap is a term that was only left implicit. More show that the words around it were garbled.
_GARBLED = 2


def enforce(jobs: Sequence[Job], locator: Locator, asker: Asker | None = None) -> None:
    """Injects the missing terms, and asks an engine that takes terms again for what is left.

    A translation that passes is never touched, and a change that does harm is never kept.
    """
    pending = [job for job in jobs if not job.verdict.passes and job.verdict.text.strip()]
    mended = _mended(pending, [job.verdict for job in pending], locator)
    for job, verdict in zip(pending, mended, strict=True):
        job.verdict = verdict
    if asker and asker.engine.takes_terms != "never":
        _ask_again([job for job in pending if _is_worth_asking(job, asker)], locator, asker)


def _choices(job: Job) -> dict[int, Match]:
    """The terms with several targets of equal status, of which injection takes the first."""
    found = {}
    for start, match in _markable(job, job.plain).items():
        ranks = [(reading.entry.pos, reading.entry.status) for reading in match.readings]
        if ranks.count(ranks[0]) > 1:
            found[start] = match
    return found


def _gains(
    asker: Asker, jobs: Sequence[Job], old: Sequence[Verdict], new: Sequence[Verdict]
) -> list[float]:
    """How much higher the engine scores each new translation. Zero if it cannot score."""
    changed = [n for n in range(len(jobs)) if old[n].text != new[n].text]
    verdicts = [side[n] for side in (old, new) for n in changed]
    texts, sources = [each.text for each in verdicts], [jobs[n].source.text for n in changed] * 2
    terms = [[f.span for f in each.findings if f.span] for each in verdicts]
    scores = (asker.engine.score(sources, texts, terms) if changed else None) or []
    gains = [0.0] * len(jobs)
    for n, before, after in zip(changed, scores, scores[len(changed) :], strict=False):
        gains[n] = after - before
    return gains


def _mended(jobs: Sequence[Job], verdicts: Sequence[Verdict], locator: Locator) -> list[Verdict]:
    """Each translation in the form of address that was named, and with its terms injected."""
    latest = list(map(_addressed, jobs, verdicts))

    def review(index: int, before: str, after: str) -> tuple[list[Finding], str]:
        job = jobs[index]
        earlier = latest[index] if latest[index].text == before else job.verify(before)
        verdict = job.verify(after)
        reason = job.harm(earlier, verdict)
        latest[index] = earlier if reason else verdict
        return verdict.findings, reason

    sources = [job.source.text for job in jobs]
    texts, findings = [each.text for each in latest], [each.findings for each in latest]
    results = inject_terms(locator, sources, texts, findings, review)
    for job, result in zip(jobs, results, strict=True):
        job.reasons = result.reasons | job.reasons
        job.misfits |= result.misfits
    return [
        verdict if verdict.text == result.text else job.verify(result.text)
        for job, verdict, result in zip(jobs, latest, results, strict=True)
    ]


def _addressed(job: Job, verdict: Verdict) -> Verdict:
    if not any(fault.kind == "formality" for fault in verdict.faults):
        return verdict
    converted = address.convert(verdict.text, job.source.formality, job.source.text)
    after = job.verify(converted) if converted else verdict
    return after if _flaws(after) < _flaws(verdict) else verdict


def _is_worth_asking(job: Job, asker: Asker) -> bool:
    """An engine that is always told the terms is told the verifier's other reasons too."""
    if asker.engine.takes_terms == "always":
        return not job.verdict.passes and not job.was_asked_again
    return bool(_markable(job, job.verdict) or _choices(job))


def _markable(job: Job, verdict: Verdict) -> dict[int, Match]:
    """The wrong terms that a new translation may put right, by their offsets."""

    def fits(finding: Finding) -> bool:
        approved = list(approved_entries(job.source.text, finding))
        # A term that the termbase only forbids has no entry to fit.
        return not approved or any(suits_source(*e) and not is_mislabelled(e[0]) for e in approved)

    return {f.start: f.match for f in verdict.wrong_terms if f.start not in job.misfits and fits(f)}


def _ask_again(jobs: list[Job], locator: Locator, asker: Asker) -> None:
    """Each round names the terms that any answer so far has got wrong."""
    wanted = {job: _markable(job, job.verdict) | _choices(job) for job in jobs}
    for _ in range(asker.engine.retries):
        every_term = asker.engine.takes_terms == "always"
        terms = [job.source.matches if every_term else sorted(wanted[job].values()) for job in jobs]
        answers = asker.ask(jobs, terms, [_objections(job.plain) for job in jobs])
        answered = {job: each for job, each in zip(jobs, answers, strict=True) if not each.error}
        verdicts = [job.verify(answer.text) for job, answer in answered.items()]
        mended = _mended(list(answered), verdicts, locator)
        if not every_term:
            mended = list(map(_grafted, answered, mended, map(wanted.__getitem__, answered)))
        gains = _gains(asker, list(answered), [job.verdict for job in answered], mended)
        jobs = []
        for job, candidate, gain in zip(answered, mended, gains, strict=True):
            if not every_term and (objection := _side_effect(job, candidate, gain)):
                job.leave_terms(objection)
                continue
            if _take(job, candidate, gain):
                job.explanation = answered[job].explanation
            wrong = _markable(job, candidate)
            if wrong.keys() - wanted[job].keys() and job.verdict.wrong_terms:
                jobs.append(job)
            wanted[job] |= wrong


def _grafted(job: Job, candidate: Verdict, marked: dict[int, Match]) -> Verdict:
    """The best translation so far, with those changes of `candidate` that the marked terms need."""
    terms = [f.span for f in candidate.findings if f.span and f.start in marked]
    text = graft(job.verdict.text, candidate.text, terms)
    grafted = candidate if text == candidate.text else job.verify(text)
    return min(grafted, candidate, key=_flaws)


def _side_effect(job: Job, graft: Verdict, gain: float) -> str:
    """What a graft does besides putting its terms in, if that is reason to drop it.

    A network that has garbled a term has often garbled the words around it too. So those may be
    reworded if it scores the new ones higher, or if they say more of the source. Nothing may be
    lost.
    """
    verifier, compared = job.verifier, (job.source, job.verdict, graft)
    may_reword = gain > 0 or verifier.gaps_closed(*compared) >= _GARBLED
    return verifier.damage(*compared) or ("" if may_reword else verifier.rewording(*compared))


def _take(job: Job, candidate: Verdict, gain: float) -> bool:
    """Keeps a candidate that does no harm, if it has fewer flaws or has chosen among targets."""
    # Of several targets, the engine has already taken the one that it scores highest.
    mended = _flaws(job.verdict) - _flaws(candidate)
    if _flaws(candidate) >= _flaws(job.plain) or mended + bool(_choices(job)) <= 0:
        return False
    has_banned = any(finding.status == "rejected" for finding in job.verdict.findings)
    # A network scores low the very words that it left out or does not know.
    is_far_worse = gain < -_FAR_WORSE * max(mended, 1) and not has_banned
    if is_far_worse and not job.verifier.gaps_closed(job.source, job.verdict, candidate):
        job.leave_terms("the engine scores the sentence far lower with it")
        return False
    if objection := job.harm(job.plain, candidate):
        job.leave_terms(objection)
        return False
    job.verdict = candidate
    return True


def _flaws(verdict: Verdict) -> int:
    return len(verdict.wrong_terms) + len(verdict.faults)


def _objections(verdict: Verdict) -> str:
    terms = [f"{finding.text!r}: {finding.reason}" for finding in verdict.wrong_terms]
    return "; ".join([*terms, *(fault.reason for fault in verdict.faults)])
