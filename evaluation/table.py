"""Results as tables for a terminal."""

from collections.abc import Iterator, Sequence
from io import StringIO

from rich.console import Console
from rich.table import Column, Table

from . import figures
from .averages import with_averages
from .results import CLASSES, SIGNIFICANCE, Results, Score, TermCounts

_GAIN = "  Gain"
_Rows = dict[str, list[list[str]]]
"""The cells of each row, under its condition."""


def as_table(results: Sequence[Results]) -> str:
    """Plain text: the scores and the terms of each test set, and the averages over them."""
    blocks = [block for one in with_averages(results) for block in _blocks(one)]
    return "\n\n".join([*blocks, f"* p < {SIGNIFICANCE} by paired bootstrap"])


def _blocks(results: Results) -> Iterator[str]:
    yield f"{results.name}: {figures.describe(results)}"
    yield from _scores(results)
    yield from _terms(results)
    notes = results.signatures
    if results.statistics:
        notes = figures.term_statistics(results.statistics, results.sentences) | notes
    if notes:
        yield "\n".join(f"{name}: {text}" for name, text in notes.items())


def _scores(results: Results) -> Iterator[str]:
    if not (baseline := results.baseline_row().scores):
        return
    rows: _Rows = {"": [[results.baseline, *_score_cells(list(baseline.values()), True)]]}
    for condition, outcome in results.conditions.items():
        rows[condition] = [
            [system, *_score_cells(list(row.scores.values()), False)]
            for system, row in outcome.rows.items()
            if row.scores and system != results.baseline
        ]
    first, *others = baseline
    headings = [heading for name in others for heading in (name, _GAIN)]
    yield _draw([first, _GAIN, "Per cent", "p", *headings], rows)


def _score_cells(scores: list[Score], is_baseline: bool) -> list[str]:
    """Each score and its gain, with the per cent and the p of the first."""
    cells: list[str] = []
    for score in scores:
        changes = [f"{score.gain.points:+6.2f}{'*' if score.gain.significant else ''}"]
        if not cells:
            changes += [figures.relative(score.gain), f"{score.gain.p:.3f}"]
        cells += [f"{score.value:.2f}", *("" if is_baseline else change for change in changes)]
    return cells


def _terms(results: Results) -> Iterator[str]:
    rows: _Rows = {}
    for condition, outcome in results.conditions.items():
        for system, counts in outcome.term_rows():
            rows.setdefault(condition, []).append([system, *_term_cells(counts)])
    if rows:
        yield _draw(["Terms", "Used", *map(str.title, CLASSES), "Disagree"], rows)


def _term_cells(counts: TermCounts) -> list[str]:
    shares = [counts.used_percent, *counts.class_percents.values(), counts.disagreeing_percent]
    return [f"{counts.used:,}/{counts.total:,}", *map(figures.share, shares)]


def _draw(headings: list[str], rows: _Rows) -> str:
    # Gains are padded and set to the left, so that a star hangs beyond the digits.
    numbers = (Column(text, justify="left" if text == _GAIN else "right") for text in headings)
    table = Table("", "System", *numbers, box=None, pad_edge=False)
    for condition, lines in rows.items():
        for index, cells in enumerate(lines):
            table.add_row("" if index else condition, *cells)
    text = StringIO()
    Console(file=text, width=1000, markup=False, emoji=False, color_system=None).print(table)
    head, *body = text.getvalue().splitlines()
    return "\n".join(line.rstrip() for line in (head, "-" * len(head), *body))
