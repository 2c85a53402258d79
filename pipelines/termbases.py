"""Termbases that jobs wrote, which may be in a bucket."""

from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ..terms.termbase import Termbase
from . import storage


def load_termbase(path: str) -> Termbase:
    """A native TSV, compiled once in each worker. A corpus too small to yield terms gives none."""
    return _compiled(storage.read_bytes(path))


@lru_cache(maxsize=1)
def _compiled(content: bytes) -> Termbase:
    if len(content.strip().splitlines()) < 2:
        return Termbase([])
    with TemporaryDirectory() as folder:
        path = Path(folder, "terms.tsv")
        path.write_bytes(content)
        return Termbase.load(path)
