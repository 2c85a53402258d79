"""Extracts a termbase from a corpus as the user has it: cleans it, aligns it, then extracts."""

from pathlib import PurePosixPath

from ..alignment.settings import AlignSettings
from ..corpus.cleaning import PrepareSettings
from ..corpus.sources import CorpusSource
from ..terms.extraction.settings import ExtractSettings
from ..terms.termbase import Termbase
from . import storage
from .align import align
from .extract import extract, save_termbase
from .prepare import prepare, shards
from .runner import Runner

# Nothing is held out, and a translation memory's units may be whole paragraphs.
_PREPARE = PrepareSettings(valid=0, test=0, max_words=300, max_characters=3000)


def extract_files(
    corpus: CorpusSource,
    out: str,
    settings: ExtractSettings,
    runner: Runner,
    *,
    generic: CorpusSource | None = None,
    report: str | None = None,
) -> None:
    """Writes the termbase `out`. Repeated pairs count once. See `extract` for the rest."""
    with runner.scratch() as folder:
        # An empty trial refuses an unknown format before the long work.
        save_termbase(Termbase(), storage.join(folder, PurePosixPath(out).name))
        prepared = storage.join(folder, "prepared")
        corpora = [one.resolved(".") for one in (corpus, generic) if one]
        prepare(corpora, prepared, _PREPARE, runner)
        own = shards(prepared, corpus.name)
        if not corpus.links:
            own = align(own, storage.join(folder, "aligned"), AlignSettings(), runner)
        others = shards(prepared, generic.name) if generic else []
        extract(own, out, settings, runner, domain=corpus.domain, generic=others, report=report)
