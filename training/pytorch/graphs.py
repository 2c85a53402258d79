"""Replaying a whole pass as one CUDA graph, so that the GPU never waits for Python."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from ..batches import Batch


class GraphedPass:
    """Runs `work` on packed batches of the shape of `example`. Recording also runs it, on that."""

    def __init__(
        self, work: Callable[[Batch], Tensor], example: Batch, device: torch.device
    ) -> None:
        self._inputs = torch.from_numpy(np.stack(example)).to(device)
        batch = Batch(*self._inputs)
        # Compilation and the libraries' first calls cannot be recorded, so they happen first.
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            work(batch)
        self._graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self._graph, stream=stream):
            self._result = work(batch)

    def __call__(self, batch: Batch) -> Tensor:
        self._inputs.copy_(torch.from_numpy(np.stack(batch)).pin_memory(), non_blocking=True)
        self._graph.replay()
        return self._result.clone()
