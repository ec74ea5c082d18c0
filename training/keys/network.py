"""The two models of song/key_finder.cpp, and their weights as it reads them."""

import torch
from torch import Tensor, nn

from training.form.networks import Perceptron

# As in song/key_cues.hpp.
KIND_ROWS, END_ROWS, ROWS = 5, slice(12, 18), 66
HIDDEN = 32
# Songs repeat themselves, so certainty grows more slowly than their length.
EVIDENCE_POWER = 0.7
# By degree, then pitch class and tonic: 1 where they agree.
TURNS = torch.eye(12)[:, (torch.arange(12)[:, None] - torch.arange(12)).flatten() % 12]


def weight_of(cues: Tensor) -> Tensor:
    return cues[:, :KIND_ROWS].sum((1, 2))[:, None, None]


def for_every_tonic(weight: Tensor) -> Tensor:
    """From (output, row and degree) to (row and pitch class, output and tonic)."""
    turned = weight.unflatten(1, (ROWS, 12)) @ TURNS
    return turned.view(-1, ROWS, 12, 12).permute(1, 2, 0, 3).reshape(ROWS * 12, -1)


class KeyNetwork(nn.Module):
    """Judges a whole passage, one tonic at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = Perceptron(ROWS * 12 + 1, HIDDEN, 2, 0.2)

    def forward(self, cues: Tensor) -> Tensor:
        weight = weight_of(cues)
        shares = cues / (1 + weight)
        shares[:, END_ROWS] = cues[:, END_ROWS] / 8
        first, bias = self.layers.first_layer()
        hidden = (shares.sqrt().flatten(1) @ for_every_tonic(first[:, :-1])).view(-1, HIDDEN, 12)
        hidden = hidden.transpose(1, 2) + weight.log1p() / 4 * first[:, -1] + bias
        return self.layers.second_layer(hidden).transpose(1, 2).flatten(1)


class Steps(nn.Module):
    """Linear, so that it scores a chord at a time, which shows where the key changes."""

    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(2, ROWS * 12))

    def forward(self, cues: Tensor) -> Tensor:
        scaled = cues / (1 + weight_of(cues)) ** EVIDENCE_POWER
        scaled[:, END_ROWS] = 0
        return scaled.flatten(1) @ for_every_tonic(self.weight)
