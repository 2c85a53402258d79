"""`concuerda inject`: put the approved terms into translations that already exist."""

import logging
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from ..corpus.errors import InputError
from . import records
from .streams import as_they_come, output

if TYPE_CHECKING:
    from ..translation.injection.injector import Injected

log = logging.getLogger(__name__)


def inject(
    file: records.RecordsFile = None,
    source: records.SourceFile = None,
    target: records.TargetFile = None,
    termbase: records.Termbases = None,
    jsonl: records.Jsonl = False,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Write to this file.")] = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show the changes in place of the translations.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if a term could not be put in.")
    ] = False,
    model: Annotated[
        Path | None, typer.Option(help="The model whose lexicon to use. Default: the starter.")
    ] = None,
    domain: records.Domain = None,
    locale: records.Locale = None,
    columns: records.Columns = None,
) -> None:
    """Put the approved terms into any engine's translations, and repair the grammar around them."""
    from ..terms.checker import FAILURES
    from ..translation.injection.injector import Injector

    if source and target and not termbase:
        raise InputError("there are no terms to put in. Name a termbase with --termbase.")
    base = records.load_termbase(termbase, domain, locale, columns)
    pairs = records.read_pairs(file, jsonl, source, target, base)
    injector = Injector(model)
    counts: Counter[str] = Counter()
    with output(out) as stream:
        for batch in as_they_come(pairs):
            sources, translations = [r.source for r in batch], [r.translation for r in batch]
            results = injector.inject(sources, translations, [r.termbase for r in batch])
            for record, result in zip(batch, results, strict=True):
                _write(record, result, stream, jsonl, diff)
                left = [finding for finding in result.matches if finding.status in FAILURES]
                counts.update(all=1, changed=result.text != record.translation, left=len(left))
                for finding in left if diff or not jsonl else ():
                    log.warning("line %d: %s", record.line, finding.describe())
            stream.flush()
    summary = "Segments: {all:,} ({changed:,} changed). Terms left absent or rejected: {left:,}."
    log.info(summary.format_map(counts))
    if strict and counts["left"]:
        raise typer.Exit(1)


def _write(
    record: records.Record, result: "Injected", stream: TextIO, jsonl: bool, diff: bool
) -> None:
    if not diff:
        print(record.to_json(result.matches, result.text) if jsonl else result.text, file=stream)
    elif result.text != record.translation:
        from rich.console import Console

        from ..translation.injection.diff import word_diff

        changes = word_diff(record.translation, result.text)
        Console(file=stream, highlight=False, soft_wrap=True).print(f"{record.line}:", changes)
