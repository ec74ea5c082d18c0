"""Which optimiser steps which of a learner's weights."""

import torch
from torch import Tensor
from torch.optim import Optimizer

from training.muon import Muon

from .learner import Learner

WEIGHT_DECAY = 0.05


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


def optimisers(learner: Learner, block_decay: float) -> list[Optimizer]:
    """Muon for the blocks' matrices, and AdamW for the rest."""
    rest: dict[str, Tensor] = dict(learner.named_parameters())
    inner = [rest.pop(name) for name in list(rest) if ".blocks." in name and decaying(name)]
    return [adamw_for(rest), Muon(inner, block_decay, output_axis=-1)]
