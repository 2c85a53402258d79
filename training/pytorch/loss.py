"""The output layer and its loss in one step, which never holds all the logits."""

from typing import Any

import torch
from torch import Tensor

_ROWS = {"cpu": 512, "cuda": 16_384}  # On a CPU, few enough for the logits to stay in its cache.


class OutputLoss(torch.autograd.Function):
    """The summed, label-smoothed cross-entropy of the `counted` labels.

    The logits' gradient is softmax minus the smoothed label, so it is known at once and is passed
    back chunk by chunk. Smoothing is OpenNMT-tf's: spread over the wrong words only.
    """

    @staticmethod
    def forward(
        context: Any,
        states: Tensor,
        words: Tensor,
        bias: Tensor,
        labels: Tensor,
        counted: Tensor,
        smoothing: float,
    ) -> Tensor:
        spread = smoothing / (len(words) - 1)
        weights = counted[:, None].to(states.dtype)
        states = states * weights
        to_states = torch.empty_like(states)
        to_words, to_bias = torch.zeros_like(words), torch.zeros_like(bias, dtype=torch.float32)
        right = states.new_empty(len(states))
        rows = _ROWS[states.device.type]
        places = torch.arange(rows, device=states.device)
        for first in range(0, len(states), rows):
            chunk = slice(first, first + rows)
            errors = torch.addmm(bias, states[chunk], words.T).softmax(-1)
            labelled = places[: len(errors)], labels[chunk]
            right[chunk] = errors[labelled]
            errors[labelled] = right[chunk] - (1 - smoothing - spread)
            torch.mm(errors, words, out=to_states[chunk])
            to_words.addmm_(errors.T, states[chunk])
            to_bias += (weights[chunk].T @ errors)[0]
        # The even part of the smoothing, taken off the products to spare a pass over the logits.
        all_words = words.sum(0)
        to_states.sub_(all_words, alpha=spread).mul_(weights)
        to_words.sub_(states.sum(0), alpha=spread)
        to_bias.sub_(counted.sum() * spread)
        context.save_for_backward(to_states, to_words, to_bias.to(bias.dtype))

        right_logits = (states * words[labels]).sum(1).float() + bias[labels]
        wrong_logits = (states @ all_words).float() + bias.sum() - right_logits
        unsmoothed = -right.float().clamp(min=torch.finfo().tiny).log()
        return ((unsmoothed + smoothing * right_logits - spread * wrong_logits) * counted).sum()

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor | None, ...]:
        return *(gradient * scale for gradient in context.saved_tensors), None, None, None
