"""The last stage: translating the held-out sentences and scoring the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from ..evaluation.compare import compare
from ..evaluation.report import write_report
from ..evaluation.results import Results, save
from ..evaluation.table import as_table
from ..evaluation.testset import TestSet
from ..pipelines import storage
from ..pipelines.prepare import shards
from ..pipelines.staging import load_termbases
from ..pipelines.termbases import load_termbase
from ..terms.termbase import Termbase
from ..translation.translator import Translator
from .side_by_side import as_system, describe_gain, tuning_gain
from .stages import Run

SUMMARY = "summary.txt"


def score(run: Run) -> None:
    """Writes `results.json`, `report.html`, the translations, and the summary to print."""
    settings, out = run.config.evaluate, Path(run.folder("evaluate"))
    models = {p.method: Translator(p.folder("export"), remember=True) for p in run.parts("export")}
    baseline = next(iter(models.values()))
    own = load_termbases(run.config.termbases) if run.config.termbases else None
    names = ("tok", *(settings.methods or run.config.compare or [run.config.rewrite.method]))
    systems = {name: as_system(models.get(name, baseline), name) for name in names}
    test_sets = list(_test_sets(run, own))
    results = [
        compare(
            test_set,
            systems,
            settings.conditions if test_set.termbase else ["NONE"],
            keep_in=out / "translations" / quote(test_set.name, safe=" "),
        )
        for test_set in test_sets
    ]
    gains = _gains(run, test_sets, baseline)
    results += gains
    out.mkdir(parents=True, exist_ok=True)
    parts = []
    if results:
        save(results, out / "results.json")
        write_report(results, out / "report.html", _curves(run), notes=[*map(describe_gain, gains)])
        parts.append(as_table(results))
    parts += _examples(models.get("auto", baseline), settings.examples, own)
    parts += map(describe_gain, gains)
    (out / SUMMARY).write_text("".join(f"{part}\n\n" for part in parts), encoding="utf-8")


def _curves(run: Run) -> dict[str, Path]:
    paths = {p.method or "model": Path(p.path("train", "summary.json")) for p in run.parts("train")}
    return {name: path for name, path in paths.items() if path.exists()}


def _gains(run: Run, test_sets: Sequence[TestSet], tuned: Translator) -> list[Results]:
    """Over the starting model. A comparison has none, as its baseline is its own `tok` model."""
    if not run.initial or run.config.compare:
        return []
    start = Translator(run.initial.path, remember=True)
    return [tuning_gain(test_set, start, tuned) for test_set in test_sets]


def _test_sets(run: Run, own: Termbase | None) -> Iterator[TestSet]:
    most = run.config.evaluate.sentences
    wants_words = "RANDOM" in run.config.evaluate.conditions
    vocabulary = load_termbase(run.path("extract", "vocabulary.tsv")) if wants_words else None
    for domain, corpora in run.config.by_domain.items():
        extracted = load_termbase(run.termbase_path(domain))
        termbase = own.over(extracted) if own else extracted
        for corpus in corpora:
            files = shards(run.folder("prepare"), corpus.name, run.config.evaluate.split)
            lines = (line for shard in files for line in storage.read_lines(shard.pairs))
            if pairs := [line.split("\t") for line in islice(lines, most)]:
                sources, references = zip(*pairs, strict=True)
                yield TestSet(corpus.name, sources, references, termbase, corpus.role, vocabulary)
    for given in run.config.evaluate.test_sets:
        english, spanish = (list(storage.read_lines(p)) for p in (given.source, given.target))
        whole = TestSet(given.name, english, spanish, own)
        yield replace(whole, sources=whole.sources[:most], references=whole.references[:most])


def _examples(translator: Translator, sources: Sequence[str], own: Termbase | None) -> list[str]:
    plain, bound = translator.translate(sources), translator.translate(sources, own)
    return [
        f"{a.source}\n  without the termbase: {a.text}\n  with the termbase:    {b.text}"
        for a, b in zip(plain, bound, strict=True)
    ]
