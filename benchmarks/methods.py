"""What the methods make of specialised text, with the starter model.

`auto` translates 2,000 sentences each of medical, kde and physics with a whole termbase, extracted
from the rest of the corpus. Then every method translates some of the medical ones, for one report.
The split is the one that the starter was trained with, so it has not seen these sentences.
"""

import argparse
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from common import DATA

from concuerda import Termbase, Translator
from concuerda.corpus.files import read_lines
from concuerda.corpus.sources import CorpusSource
from concuerda.evaluation.classes import reference_terms
from concuerda.evaluation.compare import compare
from concuerda.evaluation.report import write_report
from concuerda.evaluation.table import as_table
from concuerda.evaluation.testset import TestSet
from concuerda.translation import methods
from concuerda.workflow.config import Config
from concuerda.workflow.run import run


def test_set(name, folder, beam_options):
    files = (str(DATA / "corpora" / f"{name}.{side}.gz") for side in ("en", "es"))
    corpus = CorpusSource(name, *files, test=2000)
    done = run(Config((corpus,)), folder / name, "extract", beam_options)
    pairs = (line.split("\t") for line in read_lines(done.path("prepare", name, "test.tsv")))
    return TestSet(name, *zip(*pairs, strict=True), Termbase.load(done.termbase_path(name)))


def report_statuses(translator, tests):
    statuses, wanted = Counter(), Counter()
    results = translator.translate(tests.sources, tests.termbase)
    for result, reference in zip(results, tests.references, strict=True):
        matches = [finding.match for finding in result.matches]
        used = {term.match.start for term in reference_terms(result.source, reference, matches)}
        statuses.update(finding.status for finding in result.matches)
        wanted.update(finding.status for finding in result.matches if finding.start in used)
    skipped = wanted["skipped"] / wanted.total()
    print(f"{tests.name}: {dict(statuses)}; {skipped:.1%} of the reference's terms are skipped")


def translate(translator, method, sources, termbases):
    return [result.text for result in translator.translate(sources, termbases, method)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=300, help="for the comparison")
    parser.add_argument("--report", type=Path, default=Path("runs/methods.html"))
    options, beam_options = parser.parse_known_args()
    translator, sets = Translator(), {}
    with tempfile.TemporaryDirectory() as folder:
        for name in ("medical", "kde", "physics"):
            sets[name] = test_set(name, Path(folder), beam_options)
            report_statuses(translator, sets[name])
    medical, most = sets["medical"], options.sentences
    some = TestSet("medical", medical.sources[:most], medical.references[:most], medical.termbase)
    systems = {name: partial(translate, translator, name) for name in methods.names()}
    results = [compare(some, systems, ["IMPROVE", "WHOLE"], baseline="tok")]
    write_report(results, options.report)
    print(as_table(results))


if __name__ == "__main__":
    main()
