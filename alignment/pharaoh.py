"""Writes a batch's links as lines such as `0-0 2-1`."""

import numpy as np

from .batch import Text
from .kernel import kernel

_SPACE, _DASH, _ZERO, _NEWLINE = b" -0\n"


def format_cells(text: Text, cells: np.ndarray) -> bytes:
    """A line for each line of `text`. `cells` are the linked ones, in rising order."""
    batch = text.batch
    cell_starts = batch.cell_starts()
    pieces = np.searchsorted(cell_starts, cells, side="right") - 1
    lines = np.searchsorted(text.line_starts, pieces, side="right") - 1
    firsts = text.line_starts[lines]
    sources, targets = np.divmod(cells - cell_starts[pieces], np.diff(batch.target_starts)[pieces])
    sources += batch.source_starts[pieces] - batch.source_starts[firsts]
    targets += batch.target_starts[pieces] - batch.target_starts[firsts]
    return _write(lines, sources, targets, len(text.line_starts) - 1).tobytes()


@kernel
def _write(lines: np.ndarray, sources: np.ndarray, targets: np.ndarray, count: int) -> np.ndarray:
    output = np.empty(24 * len(lines) + count, np.uint8)
    size = link = 0
    for line in range(count):
        start = size
        while link < len(lines) and lines[link] == line:
            size = _write_number(output, size, sources[link], _DASH)
            size = _write_number(output, size, targets[link], _SPACE)
            link += 1
        size -= size > start
        output[size] = _NEWLINE
        size += 1
    return output[:size]


@kernel
def _write_number(output: np.ndarray, size: int, number: int, ending: int) -> int:
    power = 1
    while power * 10 <= number:
        power *= 10
    while power:
        output[size] = _ZERO + number // power % 10
        power //= 10
        size += 1
    output[size] = ending
    return size + 1
