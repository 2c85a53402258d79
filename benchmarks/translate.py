"""Translation beside bare CTranslate2, with the same model, beam and sentences, on `physics`.

Run with `make bench-translate`. `--lines 200000` also follows memory over that many lines.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from common import DATA

from concuerda import Termbase, Translator
from concuerda.corpus.files import read_lines
from concuerda.translation.engine import BATCH_PIECES, BEAM, cores
from concuerda.translation.runtime import load_ctranslate2
from concuerda.translation.subwords import Subwords, Words

TERMBASES = [
    DATA / "termbases" / name
    for name in ("hpo.en-es.babelon.tsv.gz", "openstax-glossaries.en-es.tsv")
]
COMMAND = [sys.executable, "-P", "-m", "concuerda", "translate"]


def timed(function):
    start = time.perf_counter()
    return function(), time.perf_counter() - start


def bare_seconds(folder, sentences):
    """The network alone: the sentences are already cut into pieces, and nothing is joined."""
    subwords, suffix = Subwords(folder.subwords_path), "￨0" if folder.factors else ""
    batch = [[piece + suffix for piece in subwords.pieces(Words.of(s).words)] for s in sentences]
    network = load_ctranslate2().Translator(
        str(folder.network_path), inter_threads=cores(), intra_threads=1
    )
    options = {"beam_size": BEAM, "max_batch_size": BATCH_PIECES, "batch_type": "tokens"}
    return timed(lambda: network.translate_batch(batch, **options))[1]


def first_line_seconds(options):
    start = time.perf_counter()
    line = b"The kinetic energy of the particle is conserved.\n"
    subprocess.run([*COMMAND, *options], input=line, capture_output=True, check=True)
    return time.perf_counter() - start


def peak_megabytes(options, sentences, lines):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.txt")
        path.write_text("\n".join(islice(cycle(sentences), lines)), encoding="utf-8")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([*COMMAND, path, *options], **quiet)
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--sentences", type=int, default=1000)
    parser.add_argument("--lines", type=int, default=0)
    arguments = parser.parse_args()
    everything = list(read_lines(DATA / "corpora" / "physics.en.gz"))
    sentences = everything[:: len(everything) // arguments.sentences][: arguments.sentences]
    translator, termbase = Translator(arguments.model), Termbase.load(*TERMBASES)
    translator.translate(everything[1:20], termbase)

    bare = bare_seconds(translator.folder, sentences)
    _, plain = timed(lambda: translator.translate(sentences))
    results, bound = timed(lambda: translator.translate(sentences, termbase))
    terms = statistics.mean(len(result.matches) for result in results)
    twice = statistics.mean(any(d.passes > 1 for d in r.sentences.values()) for r in results)
    print(f"bare CTranslate2: {len(sentences) / bare:.0f} sentences a second on {cores()} cores")
    print(f"no termbase: {plain / bare:.2f} times as long")
    print(f"{len(termbase):,} entries: {bound / bare:.2f} times as long")
    print(f"  {terms:.2f} terms a sentence; {twice:.0%} of sentences decoded twice or more")

    model = ["--model", arguments.model] if arguments.model else []
    with_terms = [*model, *(word for path in TERMBASES for word in ("--termbase", path))]
    for name, options in (("no termbase", model), ("with the termbases", with_terms)):
        seconds = statistics.median(first_line_seconds(options) for _ in range(3))
        print(f"first line, {name}: {seconds:.2f} s")
    for lines in (arguments.lines // 10, arguments.lines) if arguments.lines else ():
        print(
            f"peak memory, {lines:,} lines: {peak_megabytes(with_terms, everything, lines):.0f} MB"
        )


if __name__ == "__main__":
    main()
