"""What every corpus reader takes and gives."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import IO, NamedTuple

Opener = Callable[[str], AbstractContextManager[IO[bytes]]]
"""Opens a path as a seekable stream, unpacked if the name ends in `.gz`."""


class Record(NamedTuple):
    """A sentence pair and the line of its file, from 1."""

    line: int
    source: str
    target: str
    links: str | None = None
    """Ready Pharaoh links, if the corpus has them."""
    dropped: str = ""
    """The reason why the pair is of no use, if there is one."""
