"""The input and output of commands that work line by line."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import TextIO, TypeVar

from ..corpus.files import replacing

Item = TypeVar("Item")

# The first answer comes quickly; later batches are large enough to sort by length.
_SIZES = (8, 64, 512)
_LARGEST = 2000
_PATIENCE_SECONDS = 0.05


def as_they_come(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Batches of `items`. A batch ends early when the next item is slow to arrive."""
    queue: Queue[list[Item] | Exception] = Queue(_LARGEST)

    def read() -> None:
        try:
            for item in items:
                queue.put([item])
            queue.put([])
        except Exception as error:
            queue.put(error)

    Thread(target=read, daemon=True).start()
    sizes = iter(_SIZES)
    while True:
        batch: list[Item] = []
        size = next(sizes, _LARGEST)
        while len(batch) < size:
            try:
                arrived = queue.get(timeout=_PATIENCE_SECONDS if batch else None)
            except Empty:
                break
            if isinstance(arrived, Exception) or not arrived:
                yield from filter(None, [batch])
                if isinstance(arrived, Exception):
                    raise arrived
                return
            batch += arrived
        yield batch


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that is written whole or not at all."""
    if path is None:
        yield sys.stdout
        return
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
        yield stream
