"""Digests of files and of settings. Beam is imported only for a file that is not local."""

import hashlib
import json
import os
from dataclasses import asdict
from typing import Any, BinaryIO


def file_digest(path: str) -> str:
    digest = hashlib.sha256()
    with _opened(path) as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def fingerprint(value: Any) -> str:
    text = json.dumps(value, sort_keys=True, default=asdict)
    return hashlib.sha256(text.encode()).hexdigest()


def _opened(path: str) -> BinaryIO:
    if os.path.isfile(path) and os.access(path, os.R_OK):
        return open(path, "rb")
    from ..pipelines import storage

    return storage.reading(path)
