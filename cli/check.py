"""`concuerda check`: whether translations use a termbase's terms."""

import sys
from collections import Counter

import typer

from ..corpus.errors import InputError
from . import records


def check(
    file: records.RecordsFile = None,
    source: records.SourceFile = None,
    target: records.TargetFile = None,
    termbase: records.Termbases = None,
    jsonl: records.Jsonl = False,
    domain: records.Domain = None,
    locale: records.Locale = None,
    columns: records.Columns = None,
    show_all: bool = typer.Option(False, "--all", help="List the terms that pass, too."),
) -> None:
    """Check that translations use the approved terms. Exits with 1 if any is absent or rejected."""
    from ..terms import checker

    if source and target and not termbase:
        raise InputError("there is nothing to check against. Name a termbase with --termbase.")
    base = records.load_termbase(termbase, domain, locale, columns)
    counts: Counter[str] = Counter()
    segments = warnings = 0
    for record in records.read_pairs(file, jsonl, source, target, base):
        findings = checker.check(record.source, record.translation, record.termbase)
        findings = checker.with_warnings(record.translation, findings)
        counts.update(finding.status for finding in findings)
        warnings += sum(bool(finding.warning) for finding in findings)
        segments += 1
        if jsonl:
            print(record.to_json(findings), flush=file is None and source is None)
            continue
        for finding in findings:
            if show_all or finding.warning or finding.status in checker.FAILURES:
                print(f"{target}:{record.line}: {finding.describe()}")
    tally = ", ".join(f"{counts[status]:,} {status}" for status in checker.STATUSES)
    summary = f"Segments: {segments:,}. Terms: {counts.total():,} ({tally})."
    summary += f" Agreement warnings: {warnings:,}."
    print(summary, file=sys.stderr if jsonl else sys.stdout)
    if any(counts[status] for status in checker.FAILURES):
        raise typer.Exit(1)
