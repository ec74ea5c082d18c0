"""Networks of one shape that hear the same spectrum. Their logits are averaged."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from .network import Network, Scores


class Ensemble(nn.Module):
    def __init__(self, networks: Iterable[Network]) -> None:
        super().__init__()
        members = list(networks)
        (self.shape,) = {network.shape for network in members}
        self.networks = nn.ModuleList(members)

    def forward(self, spectrum: Tensor, inside: Tensor) -> Scores:
        heads = zip(*(network(spectrum, inside) for network in self.networks), strict=True)
        return Scores(*(torch.stack(head).mean(0) for head in heads))
