"""The Muon optimiser (Jordan et al., 2024): momentum with its singular values set to 1."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
# Steps are scaled to the RMS that AdamW's have, so that one learning rate serves both.
STEP_RMS = 0.2
# An odd polynomial that, repeated, takes every number between 0 and 1 near to 1.
LINEAR, CUBIC, QUINTIC = 3.4445, -4.775, 2.0315


def orthogonal(matrices: Tensor) -> Tensor:
    """The same singular vectors, with singular values near 1. Quickest for wide matrices."""
    result: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = result @ result.mT
        powers = gram.baddbmm(gram, gram, beta=CUBIC, alpha=QUINTIC)
        result = result.baddbmm(powers, result, beta=LINEAR)
    return result


class Muon(torch.optim.Optimizer):
    """Unlike PyTorch's, it takes convolutions, and steps all weights of one shape at once."""

    def __init__(self, parameters: Iterable[Tensor], weight_decay: float, output_axis: int) -> None:
        alike = defaultdict(list)
        for value in parameters:
            alike[value.shape].append(value)
        super().__init__([{"params": values} for values in alike.values()], {"lr": 0.0})
        self.weight_decay, self.output_axis = weight_decay, output_axis

    @torch.no_grad()
    def step(self, _: Any = None) -> Any:
        for group in self.param_groups:
            values = [value.movedim(self.output_axis, 0) for value in group["params"]]
            gradients = torch.stack([v.grad.movedim(self.output_axis, 0) for v in group["params"]])
            state, rate = self.state[group["params"][0]], group["lr"]
            momentum = state.setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 1 - MOMENTUM)
            steps = orthogonal(gradients.lerp(momentum, MOMENTUM).flatten(2))
            scale = rate * STEP_RMS * max(steps.shape[1:]) ** 0.5
            torch._foreach_mul_(group["params"], 1 - rate * self.weight_decay)
            torch._foreach_add_(values, steps.reshape_as(gradients).unbind(), alpha=-scale)


def step_at(optimiser: torch.optim.Optimizer, rate: float) -> None:
    for group in optimiser.param_groups:
        group["lr"] = rate
    optimiser.step()
    optimiser.zero_grad()
