"""Sums over a whole corpus that come out the same, bit for bit, whoever computes the parts."""

import pickle
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeVar

from . import storage
from .runner import Runner

Total = TypeVar("Total")

# The most parts that one worker, or the driver, adds up.
_FAN_IN = 32


def total(
    runner: Runner,
    function: Callable[..., Total],
    items: Sequence[Any],
    *arguments: Any,
    add: Callable[[Total, Total], Total],
    title: str,
    threads: bool = False,
) -> Total:
    """Adds up `function(item, *arguments)` over one or more items.

    Floating-point sums depend on their order, which a Beam combiner leaves to the runner. Here
    the parts wait in files and are added two at a time, along a tree that their order fixes.
    """
    with runner.scratch() as folder:
        level = 0
        while True:
            paths = [storage.join(folder, f"{level}-{number}") for number in range(len(items))]
            tasks = list(zip(items, paths, strict=True))
            runner.map(_store_part, tasks, function, *arguments, title=title, threads=threads)
            if len(paths) <= _FAN_IN:
                return _add_files(paths, add)
            items = [paths[start : start + _FAN_IN] for start in range(0, len(paths), _FAN_IN)]
            function, arguments, level = _add_files, (add,), level + 1


def store(path: str, value: Any) -> None:
    """Writes a value to a scratch file of this run."""
    with storage.writing(path) as stream:
        pickle.dump(value, stream, protocol=5)


def fetch(path: str) -> Any:
    with storage.reading(path) as stream:
        return pickle.load(stream)


def _store_part(task: tuple[Any, str], function: Callable[..., Any], *arguments: Any) -> None:
    item, path = task
    store(path, function(item, *arguments))


def _add_files(paths: Sequence[str], add: Callable[[Total, Total], Total]) -> Total:
    return reduce(add, map(fetch, paths))
