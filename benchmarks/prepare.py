"""Times the Prepare job on the public corpora: `python benchmarks/prepare.py [--quick]`."""

import os
import resource
import sys
import tempfile
import time

from common import DATA

from concuerda.corpus.cleaning import PrepareSettings
from concuerda.corpus.sources import CorpusSource
from concuerda.pipelines.prepare import counts, prepare
from concuerda.pipelines.runner import Runner

CORPORA = ["europarl", "news-commentary", "jrc-acquis", "tatoeba"]


def cpu_seconds():
    return sum(os.times()[:4])


def measure(names, workers):
    stems = {name: DATA / "corpora" / name for name in names}
    corpora = [CorpusSource(name, f"{stem}.en.gz", f"{stem}.es.gz") for name, stem in stems.items()]
    with tempfile.TemporaryDirectory() as out:
        wall, cpu = time.perf_counter(), cpu_seconds()
        with Runner([f"--direct_num_workers={workers}"]) as runner:
            prepare(corpora, out, PrepareSettings(), runner)
        wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
        pairs = sum(tally["read"] for tally in counts(out).values())
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| {pairs:,} | {workers} | {cpu:.1f} | {wall:.1f} | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    print("| Pairs | Workers | CPU seconds | Seconds | Largest process |\n|---|---|---|---|---|")
    measure(CORPORA[:1], 1)
    if "--quick" not in sys.argv:
        measure(CORPORA, 1)
        measure(CORPORA, os.cpu_count())
