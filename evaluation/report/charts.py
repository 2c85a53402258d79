"""Axes for the report's charts, which the templates draw."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ..results import Results


@dataclass(frozen=True)
class Axis:
    """Round numbers that span some values."""

    ticks: tuple[float, ...]

    def at(self, value: float) -> float:
        """How far along the axis `value` lies, from 0 to 100."""
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


def axis(values: Iterable[float]) -> Axis:
    """At most seven ticks, in steps of 1, 2 or 5 times a power of ten."""
    low, *rest = sorted(values)
    high = rest[-1] if rest and not math.isclose(rest[-1], low, abs_tol=1e-6) else low + 1
    rough = (high - low) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    return Axis(tuple(round(count * step, 9) for count in steps))


def gain_axis(results: Results, metric: str) -> Axis:
    """One scale for every interval of a test set, so that conditions compare at a glance."""
    rows = [row for outcome in results.conditions.values() for row in outcome.rows.values()]
    gains = [row.scores[metric].gain for row in rows if row.scores]
    return axis([0, *(end for gain in gains for end in (gain.low, gain.points, gain.high))])
