"""Showing a run as it goes: log lines, a progress bar and TensorBoard's event files.

The last two are left out on a machine without rich or tensorboard.
"""

import logging
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .schedule import Point

log = logging.getLogger(__name__)


class Monitor(ExitStack):
    """A context manager. With no `logs` folder it shows and writes nothing."""

    def __init__(self, logs: Path | None) -> None:
        super().__init__()
        self._silent = logs is None
        self._events = self._open_events(logs) if logs else None
        self._bar = self._open_bar() if logs and sys.stderr.isatty() else None

    def trained(self, update: int, spent: float, loss: float, rate: float, speed: float) -> None:
        self._record(update, "train", loss=loss, learning_rate=rate, tokens_a_second=speed)
        if self._bar:
            text = f"train: update {update:,}, loss {loss:.2f}, {speed:,.0f} tokens/s"
            self._bar.update(self._bar.task_ids[0], completed=spent, description=text)

    def validated(self, point: Point, speed: float) -> None:
        if self._silent:
            return
        self._record(point.update, "valid", loss=point.valid_loss, alignment=point.alignment_loss)
        line = f"Update {point.update:,}: validation loss {point.valid_loss:.3f}"
        if point.train_loss is not None:
            line += f", training loss {point.train_loss:.3f}, {speed:,.0f} target tokens a second"
        if self._bar:
            self._bar.console.print(line, highlight=False)
        else:
            log.info(line)

    def _open_bar(self) -> Any:
        try:
            from rich.console import Console
            from rich.progress import Progress
        except ImportError:
            return None
        bar = self.enter_context(Progress(console=Console(stderr=True), refresh_per_second=1))
        bar.add_task("train", total=1.0)
        return bar

    def _open_events(self, logs: Path) -> Any:
        # TensorBoard's higher-level writers import TensorFlow wherever it is installed.
        try:
            from tensorboard.summary.writer.record_writer import RecordWriter
        except ImportError:
            log.info("tensorboard is not installed: the learning curve is in summary.json only.")
            return None
        logs.mkdir(parents=True, exist_ok=True)
        path = logs / f"events.out.tfevents.{time.time():.6f}"
        return RecordWriter(self.enter_context(path.open("wb", buffering=0)))

    def _record(self, update: int, group: str, **scalars: float) -> None:
        if self._events:
            from tensorboard.compat.proto.event_pb2 import Event

            values = [{"tag": f"{group}/{k}", "simple_value": v} for k, v in scalars.items()]
            event = Event(wall_time=time.time(), step=update, summary={"value": values})
            self._events.write(event.SerializeToString())
