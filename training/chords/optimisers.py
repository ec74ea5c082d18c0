"""Which optimiser steps which of a learner's weights."""

import torch
from torch import Tensor
from torch.optim import Optimizer

from .learner import Learner
from .muon import Muon

WEIGHT_DECAY = 0.05
# With less, the blocks learn Billboard's songs by heart.
STRONG_DECAY = 0.4


def decaying(name: str) -> bool:
    """Only the matrices decay."""
    return not name.endswith(("bias", "gain", "temporal"))


def adamw_for(parameters: dict[str, Tensor]) -> Optimizer:
    groups = [
        {
            "params": [value for name, value in parameters.items() if decaying(name) == decays],
            "weight_decay": WEIGHT_DECAY * decays,
        }
        for decays in (True, False)
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def adamw(learner: Learner) -> list[Optimizer]:
    return [adamw_for(dict(learner.named_parameters()))]


def muon_in_blocks(learner: Learner) -> list[Optimizer]:
    rest: dict[str, Tensor] = dict(learner.named_parameters())
    inner = [rest.pop(name) for name in list(rest) if ".blocks." in name and decaying(name)]
    return [adamw_for(rest), Muon(inner, STRONG_DECAY, output_axis=-1)]


def step_at(optimiser: Optimizer, rate: float) -> None:
    for group in optimiser.param_groups:
        group["lr"] = rate
    optimiser.step()
    optimiser.zero_grad()
