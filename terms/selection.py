"""Choosing among a termbase's variants by domain and by locale."""

import re
from collections.abc import Callable, Sequence

from .entry import Entry
from .languages import locale_of
from .words import key

_EVERY_DOMAIN = {"general", "generic", "all"}
_OUTSIDE_LATIN_AMERICA = {"es-ES", "es-GQ"}

Distance = Callable[[Entry], int | None]
"""How far an entry is from what was asked for; None if it does not apply at all."""


def select(entries: Sequence[Entry], domain: str | None, locale: str | None) -> list[Entry]:
    """For each source term the nearest variants; those of other domains and locales are dropped."""
    chosen = list(entries)
    if domain:
        chosen = _nearest(chosen, lambda entry: _domain_distance(entry.domain, domain))
    if wanted := locale_of(locale or ""):
        chosen = _nearest(chosen, lambda entry: _locale_distance(entry.locale, wanted))
    return chosen


def domains_of(cell: str) -> list[str]:
    """The domains of a cell that may list several, in lower case."""
    return [name.strip() for name in re.split(r"[;|,]", cell.lower()) if name.strip()]


def _nearest(entries: list[Entry], distance: Distance) -> list[Entry]:
    ranked = [(entry, far) for entry in entries if (far := distance(entry)) is not None]
    best: dict[tuple[str, bool], int] = {}
    for entry, far in ranked:
        if entry.status != "rejected":
            best[_sense(entry)] = min(far, best.get(_sense(entry), far))
    kept = [(entry, far) for entry, far in ranked if far <= best.get(_sense(entry), far)]
    # A wider ban holds, unless the nearer variant is that very term.
    named = {(_sense(entry), entry.target) for entry, _ in kept}
    bans = (entry for entry, _ in ranked if entry.status == "rejected")
    banned = [entry for entry in bans if (_sense(entry), entry.target) not in named]
    banned_here = {(_sense(e), e.target): far for e, far in kept if e.status == "rejected"}
    return [e for e, far in kept if far <= banned_here.get((_sense(e), e.target), far)] + banned


def _sense(entry: Entry) -> tuple[str, bool]:
    return key(entry.source), entry.pos == "VERB"


def _domain_distance(cell: str, wanted: str) -> int | None:
    domains = domains_of(cell)
    if wanted.strip().lower() in (*domains, cell.lower()):
        return 0
    return 1 if not domains or not _EVERY_DOMAIN.isdisjoint(domains) else None


def _locale_distance(locale: str, wanted: str) -> int | None:
    if locale == wanted:
        return 0
    if not locale:
        return 2
    if not _OUTSIDE_LATIN_AMERICA.isdisjoint((locale, wanted)):
        return None
    return 1 if locale == "es-419" else 3 if wanted == "es-419" else None
