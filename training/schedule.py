"""How far a run has come, and what follows from that: its learning rate and when it stops."""

import math
from dataclasses import dataclass, field

from .settings import Recipe

_LONGEST_WARMUP = 0.25  # As a share of the budget, so that a short run still reaches its rate.


@dataclass(frozen=True)
class Point:
    """One validation. Losses are in nats a target token; only the training loss is smoothed."""

    update: int
    seconds: float
    train_loss: float | None
    valid_loss: float
    alignment_loss: float


@dataclass
class Progress:
    """Everything about a run, beside the trainer's state, that a resumption needs."""

    updates: int = 0
    tokens: int = 0
    pairs: int = 0
    seconds: float = 0.0
    window: int = 0
    skip: int = 0
    curve: list[Point] = field(default_factory=list)

    def best(self, count: int) -> list[Point]:
        """The checkpoints with the lowest validation loss, best first."""
        trained = [point for point in self.curve if point.update]
        return sorted(trained, key=lambda point: point.valid_loss)[:count]


@dataclass(frozen=True)
class Schedule:
    recipe: Recipe
    minutes: float | None

    def spent(self, progress: Progress) -> float:
        """The share of the updates or of the time that is gone, whichever is more."""
        by_time = progress.seconds / 60 / self.minutes if self.minutes else 0.0
        return min(1.0, max(progress.updates / self.recipe.max_updates, by_time))

    def rate(self, progress: Progress) -> float:
        """The learning rate of the next update."""
        warmed = (progress.updates + 1) / max(1, self.recipe.warmup)
        if self.recipe.decay == "inverse_sqrt":
            return self.recipe.learning_rate * min(warmed, 1 / math.sqrt(warmed))
        spent = self.spent(progress)
        warmed = max(warmed, spent / _LONGEST_WARMUP)
        return self.recipe.learning_rate * min(1.0, warmed) * (1 - spent)

    def reason_to_stop(self, progress: Progress) -> str | None:
        """The setting that ends the run here, if one does."""
        if progress.updates >= self.recipe.max_updates:
            return "max_updates"
        if self.spent(progress) >= 1:
            return "minutes"
        for best in progress.best(1):
            stale = sum(point.update > best.update for point in progress.curve)
            if 0 < self.recipe.patience <= stale:
                return "patience"
        return None
