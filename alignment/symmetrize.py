"""Makes one set of links from both directions' posteriors."""

import numpy as np

from .batch import Batch, Scores
from .kernel import kernel


@kernel
def grow_diag_final_and(batch: Batch, posteriors: Scores) -> np.ndarray:
    """Whether each cell is a link, by the heuristic of Koehn et al. (2005) on the best links."""
    links = np.zeros(len(posteriors.forward), np.bool_)
    start = 0
    for pair in range(len(batch.source_starts) - 1):
        sources = posteriors.source_null[batch.source_starts[pair] : batch.source_starts[pair + 1]]
        targets = posteriors.target_null[batch.target_starts[pair] : batch.target_starts[pair + 1]]
        shape = len(sources), len(targets)
        cells = slice(start, start + len(sources) * len(targets))
        forward = _best_links(posteriors.forward[cells].reshape(shape).T, targets)
        backward = _best_links(posteriors.backward[cells].reshape(shape), sources)
        grow(forward, backward, links[cells].reshape(shape))
        start = cells.stop
    return links


@kernel
def _best_links(cells: np.ndarray, nulls: np.ndarray) -> np.ndarray:
    """The best column of each row, or -1 where no link is likelier."""
    choices = np.full(len(nulls), -1)
    for row, highest in enumerate(nulls):
        for column in range(cells.shape[1]):
            if cells[row, column] > highest:
                highest, choices[row] = cells[row, column], column
    return choices


@kernel
def grow(forward: np.ndarray, backward: np.ndarray, links: np.ndarray) -> None:
    """Marks `links`, given each target token's source token and the reverse (-1 for none)."""
    source_linked = np.zeros(len(backward), np.bool_)
    target_linked = np.zeros(len(forward), np.bool_)
    union = [(i, j) for j, i in enumerate(forward) if i >= 0]
    union += [(i, j) for i, j in enumerate(backward) if j >= 0]
    for i, j in union:
        if forward[j] == i and backward[i] == j:
            links[i, j] = source_linked[i] = target_linked[j] = True
    grown = True
    while grown:
        grown = False
        for i, j in union:
            if not (source_linked[i] and target_linked[j]) and _has_neighbour(links, i, j):
                links[i, j] = source_linked[i] = target_linked[j] = grown = True
    for i, j in union:
        if not (source_linked[i] or target_linked[j]):
            links[i, j] = source_linked[i] = target_linked[j] = True


@kernel
def _has_neighbour(links: np.ndarray, i: int, j: int) -> bool:
    for row in range(max(i - 1, 0), min(i + 2, links.shape[0])):
        for column in range(max(j - 1, 0), min(j + 2, links.shape[1])):
            if links[row, column]:
                return True
    return False
