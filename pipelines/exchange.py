"""Regroups batches between two jobs through files, so that no runner holds them in memory.

Each task of the first job writes one file, with a block for each task of the second.
"""

import pickle
import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from . import storage


class Exchange(NamedTuple):
    folder: str
    name: str
    senders: int
    receivers: int

    def send(self, sender: int, blocks: Sequence[Any]) -> None:
        """Stores a block for each receiver. Sending again replaces them, so retries are safe."""
        packed = [pickle.dumps(block) for block in blocks]
        offsets = accumulate(map(len, packed), initial=8 * (self.receivers + 1))
        with storage.writing(self._path(sender)) as stream:
            stream.write(struct.pack(f"<{self.receivers + 1}Q", *offsets))
            for block in packed:
                stream.write(block)

    def receive(self, receiver: int) -> Iterator[Any]:
        """The receiver's blocks, in the order of their senders."""
        for sender in range(self.senders):
            with storage.reading(self._path(sender)) as stream:
                stream.seek(8 * receiver)
                start, end = struct.unpack("<2Q", stream.read(16))
                stream.seek(start)
                yield pickle.loads(stream.read(end - start))

    def _path(self, sender: int) -> str:
        return storage.join(self.folder, f"{self.name}-{sender}")
