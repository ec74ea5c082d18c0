"""The networks of song/form, and their weights as it reads them."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from .billboard import NAMES

CHANNELS = 32
REACHES = (1, 4, 2, 8, 1, 4)
LONGEST_SECTION = 48
DROPOUT = 0.15


def save(tensors: dict[str, Tensor], path: Path) -> None:
    save_file({name: value.detach().contiguous() for name, value in tensors.items()}, path)


def exported(name: str, weight: Tensor, bias: Tensor) -> dict[str, Tensor]:
    return {f"{name}.weight": weight.T, f"{name}.bias": bias}


class Perceptron(nn.Module):
    """Two layers. It standardises its inputs if it is given a sample of them."""

    def __init__(self, inputs: int | Tensor, hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        if isinstance(inputs, int):
            self.mean, self.spread = torch.zeros(inputs), torch.ones(inputs)
        else:
            self.mean, self.spread = inputs.mean(0), inputs.std(0) + 0.02
        self.hidden = nn.Linear(len(self.mean), hidden)
        self.out = nn.Linear(hidden, outputs)
        self.dropout = dropout

    def first_layer(self) -> tuple[Tensor, Tensor]:
        weight = self.hidden.weight / self.spread
        return weight, self.hidden.bias - weight @ self.mean

    def second_layer(self, hidden: Tensor) -> Tensor:
        return self.out(functional.dropout(hidden.relu(), self.dropout, self.training))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.second_layer(functional.linear(inputs, *self.first_layer()))

    def export(self, name: str) -> dict[str, Tensor]:
        return exported(f"{name}.hidden", *self.first_layer()) | exported(
            f"{name}.out", self.out.weight, self.out.bias
        )


class LengthScores(nn.Module):
    """A score for each length of a section. Rare lengths borrow from those that resemble them."""

    def __init__(self) -> None:
        super().__init__()
        bars = torch.arange(1, LONGEST_SECTION + 1)
        size = (bars / 8).log()
        traits = [bars > 0, size, size**2 / 2, *(bars % n == 0 for n in (2, 4, 8))]
        traits += [bars == n for n in (2, 4, 6, 8, 9, 10, 12, 16)]
        self.traits = torch.stack([trait.float() for trait in traits], 1)
        self.layer = nn.Linear(CHANNELS, len(traits))

    def forward(self, state: Tensor) -> Tensor:
        return self.layer(state) @ self.traits.T

    def export(self, name: str) -> dict[str, Tensor]:
        return exported(name, self.traits @ self.layer.weight, self.traits @ self.layer.bias)


class BarNetwork(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.cues = Perceptron(sample, 2 * CHANNELS, CHANNELS, DROPOUT)
        self.blocks = nn.ModuleList(
            Perceptron(5 * CHANNELS, CHANNELS, CHANNELS, DROPOUT) for _ in REACHES
        )
        self.starts, self.ends = LengthScores(), LengthScores()
        self.names = nn.Linear(CHANNELS, len(NAMES))

    def forward(self, cues: Tensor, links: Tensor, weights: Tensor, real: Tensor) -> list[Tensor]:
        """Each is by song and bar; `real` is false for padding."""
        songs, bars = real.shape
        mixing = torch.zeros(songs, bars, 2, bars)
        mixing.scatter_add_(3, links.long().unflatten(2, (2, -1)), weights.unflatten(2, (2, -1)))
        state = self.cues(cues)
        for reach, block in zip(REACHES, self.blocks, strict=True):
            state = state * real[..., None]
            padded = functional.pad(state, (0, 0, reach, reach))
            linked = (mixing.flatten(1, 2) @ state).view(songs, bars, -1)
            inputs = [padded[:, :bars], state, padded[:, 2 * reach :], linked]
            state = state + block(torch.cat(inputs, 2))
        return [self.starts(state), self.ends(state), self.names(state)]

    def export(self) -> dict[str, Tensor]:
        tensors = self.cues.export("cues") | {"reaches": torch.tensor(REACHES).float()}
        for index, block in enumerate(self.blocks):
            tensors |= block.export(f"blocks.{index}")
        tensors |= self.starts.export("starts") | self.ends.export("ends")
        return tensors | exported("bar_names", self.names.weight, self.names.bias)
