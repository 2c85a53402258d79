"""`concuerda translate`."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import records
from .records import Record
from .streams import as_they_come, output

if TYPE_CHECKING:
    from ..terms.termbase import Termbase
    from ..translation.translator import Translation

log = logging.getLogger(__name__)

_MOST_WARNINGS = 20


def translate(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="English text. Default: standard input.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="A model folder. Default: the starter.")
    ] = None,
    termbases: records.Termbases = None,
    method: Annotated[
        str, typer.Option(help="auto, tok, term, app, mrk, mrk+, vocab or attention.")
    ] = "auto",
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Write to this file.")] = None,
    jsonl: records.Jsonl = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the tagged source and the raw prediction.")
    ] = False,
    beam: Annotated[int, typer.Option(min=1, max=32, help="The width of the search.")] = 4,
    domain: records.Domain = None,
    locale: records.Locale = None,
    columns: records.Columns = None,
) -> None:
    """Translate English into Spanish with the termbase's terms, a line for each line."""
    from ..terms.checker import FAILURES
    from ..translation.translator import Translator

    translator = Translator(model, method, beam=beam)
    termbase = records.load_termbase(termbases, domain, locale, columns)
    failures = 0
    with output(out, [file, *(termbases or ())]) as stream:
        for batch in as_they_come(_read(file, jsonl, termbase)):
            results = translator.translate([r.source for r in batch], [r.termbase for r in batch])
            for record, result in zip(batch, results, strict=True):
                print(_as_json(record, result, explain) if jsonl else result.text, file=stream)
                if explain and not jsonl:
                    _explain(record, result)
                for finding in () if jsonl else result.matches:
                    failures += finding.status in FAILURES
                    if finding.status in FAILURES and failures <= _MOST_WARNINGS:
                        log.warning("line %d: %s", record.line, finding.describe())
            stream.flush()
    if failures > _MOST_WARNINGS:
        log.warning("%d terms in all are absent or rejected; --jsonl reports each.", failures)


def _read(file: Path | None, jsonl: bool, termbase: "Termbase") -> Iterator[Record]:
    from ..translation.translator import check_length

    if jsonl:
        found = records.read_jsonl(file, termbase, translated=False)
    else:
        lines = enumerate(records.input_lines(file), 1)
        found = (Record(number, line, "", termbase, {}) for number, line in lines)
    for record in found:
        check_length(record.source, file or "standard input", record.line)
        yield record


def _as_json(record: Record, result: "Translation", explain: bool) -> str:
    if explain:
        record = replace(record, fields={**record.fields, "explain": result.explain()})
    return record.to_json(result.matches, result.text)


def _explain(record: Record, result: "Translation") -> None:
    for sentence in result.explain():
        for name, text in sentence.items():
            log.info("line %d: %-11s %s", record.line, f"{name}:", text)
    for finding in result.matches:
        log.info("line %d: %s", record.line, finding.describe())
