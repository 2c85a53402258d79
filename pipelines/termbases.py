"""Termbases that jobs wrote, which may be in a bucket."""

from functools import lru_cache

from ..terms.termbase import Termbase
from . import storage
from .staging import load_termbases


def load_termbase(path: str) -> Termbase:
    """A native TSV, compiled once in each worker. A corpus too small to yield terms gives none."""
    return _compiled(path, storage.read_bytes(path))


@lru_cache(maxsize=1)
def _compiled(path: str, content: bytes) -> Termbase:
    has_rows = len(content.strip().splitlines()) > 1
    return load_termbases([path] if has_rows else [])
