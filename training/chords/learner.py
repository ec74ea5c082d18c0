"""A network in training: its second input layer for Billboard's chroma, and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.labels import NO_CHORD, QUALITIES, TRIADS
from training.track import BASS, CHANGE, CHANGE_WEIGHT, CHORD, NOTES, NOTES_WEIGHT

from .batches import Batch
from .network import Network, Scores, Shape, circular, initial


def pool_triads(chords: Tensor) -> Tensor:
    """Chord probabilities with each chord's moved to the triad that it extends."""
    columns = [root * len(QUALITIES) + triad for root in range(12) for triad in TRIADS]
    index = torch.tensor([*columns, NO_CHORD], device=chords.device)
    return torch.zeros_like(chords).index_add(-1, index, chords)


def loss(scores: Scores, targets: Tensor, inside: Tensor) -> Tensor:
    binary = functional.binary_cross_entropy_with_logits
    chord = -(targets[..., CHORD] * scores.chord.log_softmax(2)).sum(2)
    bass = -(targets[..., BASS] * scores.bass.log_softmax(2)).sum(2)
    notes = binary(scores.notes, targets[..., NOTES], reduction="none").mean(2)
    change = binary(scores.change, targets[..., CHANGE], reduction="none")
    notes, change = notes * targets[..., NOTES_WEIGHT], change * targets[..., CHANGE_WEIGHT]
    # Short clips are few, and would otherwise count for almost nothing.
    share = inside / inside.float().mean(1, keepdim=True).sqrt()
    return ((chord + 0.5 * bass + 3 * notes + 3 * change) * share).mean()


class Learner(nn.Module):
    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.network = Network(shape, dropout)
        self.chroma_in = initial(12, 2, shape.channels, fan_in=12)
        self.chroma_bias = nn.Parameter(torch.zeros(shape.channels))
        self.chroma_out = initial(shape.channels, shape.channels, fan_in=shape.channels)

    def read(self, chroma: Tensor) -> Tensor:
        return torch.relu(circular(chroma, self.chroma_in) + self.chroma_bias) @ self.chroma_out

    def scores(self, batch: Batch) -> Scores:
        # Half precision halves the memory traffic, which is what limits a GPU here.
        dtype = torch.bfloat16 if batch.spectrum.is_cuda else torch.float32
        with torch.autocast("cuda", dtype, enabled=batch.spectrum.is_cuda):
            heard = self.network.chroma(batch.spectrum.to(dtype))
            return self.network.score(torch.cat([heard, self.read(batch.chroma)]), batch.inside)

    def forward(self, batch: Batch) -> Tensor:
        return loss(self.scores(batch), batch.targets, batch.inside)
