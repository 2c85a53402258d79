"""The HMM alignment model (Vogel et al. 1996), with jumps that depend on the word (He 2007).

A jump is either near, with a weight for each distance, or goes anywhere. That makes a step linear
in the sentence's length. A token may also come from no word, which keeps the position.
"""

from typing import NamedTuple

import numpy as np

from .batch import MAX_TOKENS, Batch, Scores
from .kernel import kernel

_REACH = 5
_NEAR = 2 * _REACH + 1
_ANYWHERE = _NEAR

# The commonest words have jumps of their own; all the others share the last row.
_OWN_JUMPS = 4096
JUMPS_SHAPE = (2, _OWN_JUMPS + 1, _NEAR + 1)

# How many observed jumps the average of all words is worth to one word.
_SMOOTHING = 30.0
_NULL = np.float32(0.2)

# A row holds a number for each state: the start of the sentence, then its words. Zeros pad it on
# both sides and up to whole vectors, so the loops over it need no bounds and no scalar ends.
_LANES = 8
_START = _LANES
_ROW = MAX_TOKENS + 3 * _LANES


class _Lattice(NamedTuple):
    """Room for one pair in one direction. The first three have a row for each token.

    They are flat, because a view of each row would cost more than the arithmetic on it.
    """

    emissions: np.ndarray
    linked: np.ndarray
    """Each token's links."""
    states: np.ndarray
    """The position before each token."""
    scales: np.ndarray
    """The factors that make each row of `states` sum to 1."""
    rest: np.ndarray
    """Going backward: the probability of the later tokens from each state."""
    ahead: np.ndarray
    """The same, with the present token linked to the state."""


def first_jumps() -> np.ndarray:
    """A start that favours the next word."""
    near = 0.5 ** np.abs(np.arange(-_REACH, _REACH + 1) - 1)
    return fit_jumps(np.broadcast_to(np.append(near, 0.3), JUMPS_SHAPE))


def fit_jumps(counts: np.ndarray) -> np.ndarray:
    overall = counts.sum(axis=1, keepdims=True) + 1
    smoothed = counts + _SMOOTHING * overall / overall.sum(axis=2, keepdims=True)
    return (smoothed / smoothed.sum(axis=2, keepdims=True)).astype(np.float32)


@kernel
def infer(batch: Batch, scores: Scores, jumps: np.ndarray, jump_counts: np.ndarray) -> None:
    """Turns scores into posteriors, in both directions, and adds the expected jumps."""
    lattice = _Lattice(
        np.zeros((MAX_TOKENS + 1) * _ROW, np.float32),
        np.zeros((MAX_TOKENS + 1) * _ROW, np.float32),
        np.zeros((MAX_TOKENS + 1) * _ROW, np.float32),
        np.zeros(MAX_TOKENS, np.float32),
        np.zeros(_ROW, np.float32),
        np.zeros(_ROW, np.float32),
    )
    moves, uses = np.zeros((2, (_NEAR + 1) * _ROW), np.float32)
    cell = 0
    for pair in range(len(batch.source_starts) - 1):
        sources = slice(batch.source_starts[pair], batch.source_starts[pair + 1])
        targets = slice(batch.target_starts[pair], batch.target_starts[pair + 1])
        rows, width = sources.stop - sources.start, targets.stop - targets.start
        if rows == 0 or width == 0:
            scores.source_null[sources] = 0
            scores.target_null[targets] = 0
            continue
        forward = scores.forward[cell : cell + rows * width].reshape(rows, width)
        backward = scores.backward[cell : cell + rows * width].reshape(rows, width)
        for direction in range(2):
            words = batch.target[targets] if direction else batch.source[sources]
            nulls = scores.source_null[sources] if direction else scores.target_null[targets]
            _set_moves(words, jumps[direction], moves)
            _infer_pair(backward if direction else forward.T, nulls, moves, uses, lattice)
            for i, word in enumerate(words):
                for jump in range(_NEAR + 1):
                    at = _at(i + 1, jump)
                    jump_counts[direction, min(word, _OWN_JUMPS), jump] += moves[at] * uses[at]
        cell += rows * width


@kernel
def _at(state: int, row: int = 0) -> np.uint64:
    """A state's index. Were it signed, the check for negative indices would stop vectorisation."""
    return np.uint64(row * _ROW + _START + state)


@kernel
def _padded(words: int) -> int:
    return (words + _LANES) // _LANES * _LANES


@kernel
def _set_moves(words: np.ndarray, jumps: np.ndarray, moves: np.ndarray) -> None:
    """Fills a row for each jump with its probability from each state."""
    for state in range(len(words) + 1):
        word = np.uint64(min(words[state - 1], _OWN_JUMPS) if state else _OWN_JUMPS)
        total = jumps[word, _ANYWHERE]
        for jump in range(_NEAR):
            lands = state + jump - _REACH
            total += jumps[word, jump] * np.float32(1 <= lands <= len(words) + 1)
        scale = (np.float32(1) - _NULL) / total
        for jump in range(_NEAR):
            moves[_at(state, jump)] = jumps[word, jump] * scale
        moves[_at(state, _ANYWHERE)] = jumps[word, _ANYWHERE] * scale / np.float32(len(words))


@kernel
def _infer_pair(
    cells: np.ndarray, nulls: np.ndarray, moves: np.ndarray, uses: np.ndarray, lattice: _Lattice
) -> None:
    """Forward-backward over `cells`, which has a row of words for each token."""
    tokens, words = cells.shape
    size = _padded(words)
    emissions, linked, states = lattice.emissions, lattice.linked, lattice.states
    for j in range(tokens):
        for lane in range(_LANES):
            emissions[_at(size - _LANES + lane, j)] = states[_at(size + lane, j)] = 0
        for i in range(words):
            emissions[_at(i + 1, j)] = cells[j, i]
    states[_START : _START + size] = 0
    states[_START] = 1
    _forward(nulls, moves, lattice, size)
    _backward(nulls, moves, lattice, uses, words)
    for j in range(tokens):
        for i in range(words):
            cells[j, i] = linked[_at(i + 1, j)]


@kernel
def _forward(nulls: np.ndarray, moves: np.ndarray, lattice: _Lattice, size: int) -> None:
    """Fills `states`, `linked` and `scales`."""
    emissions, linked, states, scales = lattice[:4]
    for j in range(len(nulls)):
        anywhere = np.float32(0)
        for state in range(size):
            anywhere += states[_at(state, j)] * moves[_at(state, _ANYWHERE)]
        total = null = _NULL * nulls[j]
        for state in range(size):
            arriving = anywhere
            for jump in range(_NEAR):
                origin = state + _REACH - jump
                arriving += states[_at(origin, j)] * moves[_at(origin, jump)]
            arriving *= emissions[_at(state, j)]
            linked[_at(state, j)] = arriving
            total += arriving
        scale = scales[j] = np.float32(1) / total
        for state in range(size):
            here = linked[_at(state, j)] + null * states[_at(state, j)]
            states[_at(state, j + 1)] = here * scale


@kernel
def _backward(
    nulls: np.ndarray, moves: np.ndarray, lattice: _Lattice, uses: np.ndarray, words: int
) -> None:
    """Makes `linked` and `nulls` posteriors, and `uses` times `moves` the expected jumps."""
    size = _padded(words)
    emissions, linked, states, scales, rest, ahead = lattice
    rest[: size + 2 * _LANES] = 0
    ahead[: size + 2 * _LANES] = 0
    total = np.float32(0)
    for state in range(words + 1):  # The last jump leads just past the last word.
        last = words + 1 - state + _REACH
        rest[state] = moves[_at(state, _ANYWHERE)]
        rest[state] += moves[_at(state, last)] if last < _NEAR else 0
        total += rest[state] * states[_at(state, len(nulls))]
    rest[:size] /= total
    for jump in range(_NEAR + 1):
        uses[jump * _ROW + _START : jump * _ROW + _START + size] = 0
    # Under a falling `range`, LLVM's checks for overlapping rows fail and it runs scalar loops.
    for j in np.arange(len(nulls))[::-1]:
        scale = scales[j]
        anywhere = unlinked = np.float32(0)
        for state in range(size):
            weight = rest[state] * scale
            linked[_at(state, j)] *= weight
            ahead[_at(state)] = emissions[_at(state, j)] * weight
            anywhere += emissions[_at(state, j)] * weight
            unlinked += states[_at(state, j)] * weight
        null = _NULL * nulls[j]
        nulls[j] = null * unlinked
        for state in range(size):
            leaving = null * scale * rest[state] + anywhere * moves[_at(state, _ANYWHERE)]
            for jump in range(_NEAR):
                leaving += ahead[_at(state + jump - _REACH)] * moves[_at(state, jump)]
            rest[state] = leaving
        for state in range(size):
            here = states[_at(state, j)]
            uses[_at(state, _ANYWHERE)] += here * anywhere
            for jump in range(_NEAR):
                uses[_at(state, jump)] += here * ahead[_at(state + jump - _REACH)]
