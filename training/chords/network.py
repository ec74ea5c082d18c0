"""The chord network: learned chroma, residual blocks and scores, alike for all twelve roots."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import labels
from training.spectrum import BASS_NOTES, BINS, BINS_PER_SEMITONE, TREBLE_NOTES

QUALITIES = len(labels.QUALITIES)
CHROMA_NOTES = range(24, 96)
# Semitones to a note's neighbours, its overtones and the notes that it is an overtone of.
OFFSETS = (-24, -19, -12, -7, -2, -1, 0, 1, 2, 7, 12, 19, 24, 28, 31, 36)
GATHERED = len(OFFSETS) * 2 * BINS_PER_SEMITONE
TAPS = 5
NORM_EPSILON = 1e-5
# Training rounds what the blocks multiply as coarsely as 8 bits with a range of 16 would.
INPUT_STEP, HIDDEN_STEP = 1 / 8, 1 / 16


@dataclass(frozen=True)
class Shape:
    hidden: int
    channels: int
    dilations: tuple[int, ...]
    causal: bool = False


class Scores(NamedTuple):
    """Logits, each (clip, frame, ...)."""

    # root * QUALITIES + quality, then "no chord"; a softmax over all.
    chord: Tensor
    # A softmax over the pitch classes.
    bass: Tensor
    # A sigmoid for each pitch class.
    notes: Tensor
    # A sigmoid: the chord or its bass differs from that of the frame before.
    change: Tensor


def initial(*shape: int, fan_in: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(shape) / fan_in**0.5)


def gathered_bins() -> Tensor:
    """(note, input): the spectrum bin of each offset, band and third of a semitone, or BINS."""
    table = torch.full((len(CHROMA_NOTES), len(OFFSETS), 2, BINS_PER_SEMITONE), BINS)
    for row, note in enumerate(CHROMA_NOTES):
        for column, offset in enumerate(OFFSETS):
            for band, notes in enumerate((BASS_NOTES, TREBLE_NOTES)):
                if note + offset in notes:
                    first = BINS_PER_SEMITONE * (band * len(BASS_NOTES) + note + offset - notes[0])
                    table[row, column, band] = torch.arange(first, first + BINS_PER_SEMITONE)
    return table.flatten(1)


def normalise(state: Tensor) -> Tensor:
    """To an RMS of 1 over each frame's pitch classes and channels."""
    scale = torch.rsqrt(state.square().mean((2, 3), keepdim=True) + NORM_EPSILON)
    return (state * scale).to(state.dtype)


def rounded(values: Tensor, step: float) -> Tensor:
    """To multiples of `step`, which the gradient ignores."""
    return values + ((values / step).round() * step - values).detach()


def circular(state: Tensor, weight: Tensor) -> Tensor:
    """result[p] is the sum over k of state[(p + k) % 12] @ weight[k]."""
    steps = torch.arange(12, device=weight.device)
    matrix = weight[(steps[:, None] - steps) % 12].transpose(1, 2).flatten(2).flatten(0, 1)
    return torch.unflatten(state.flatten(2) @ matrix, 2, (12, -1))


class Chroma(nn.Module):
    """(clip, frame, BINS) to (clip, frame, pitch class, channel)."""

    selection: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.gather = initial(GATHERED, shape.hidden, fan_in=GATHERED)
        self.gather_bias = nn.Parameter(torch.zeros(len(CHROMA_NOTES), shape.hidden))
        self.expand = initial(shape.hidden, shape.channels, fan_in=shape.hidden)
        self.expand_bias = nn.Parameter(torch.zeros(shape.channels))
        self.gain = nn.Parameter(0.4 + 0.2 * torch.randn(len(CHROMA_NOTES), shape.channels))
        selection = functional.one_hot(gathered_bins(), BINS + 1)[..., :BINS].permute(2, 0, 1)
        self.register_buffer("selection", selection.float().contiguous(), persistent=False)

    def forward(self, spectrum: Tensor) -> Tensor:
        # One dense product trains faster than gathering each note's inputs.
        hidden = spectrum @ (self.selection @ self.gather).flatten(1)
        hidden = torch.relu(torch.unflatten(hidden, 2, (len(CHROMA_NOTES), -1)) + self.gather_bias)
        notes = torch.relu(hidden @ self.expand + self.expand_bias) * self.gain
        return torch.unflatten(notes, 2, (-1, 12)).sum(2).to(spectrum.dtype)


class Block(nn.Module):
    def __init__(self, shape: Shape, dilation: int, dropout: float) -> None:
        super().__init__()
        channels = shape.channels
        self.dilation = dilation
        self.dropout = dropout
        self.taps_before = TAPS - 1 if shape.causal else TAPS // 2
        self.temporal = initial(TAPS, channels, fan_in=TAPS)
        self.circular = initial(12, channels, channels, fan_in=24 * channels)
        self.direct = initial(channels, channels, fan_in=2 * channels)
        self.bias = nn.Parameter(torch.zeros(channels))
        self.output = initial(channels, channels, fan_in=4 * channels)

    def forward(self, state: Tensor, inside: Tensor) -> Tensor:
        """Frames outside the clip count as zero after normalisation."""
        normal = normalise(state) * inside[..., None, None]
        normal = rounded(normal, INPUT_STEP) if self.training else normal
        before = self.taps_before * self.dilation
        padded = functional.pad(normal, (0, 0, 0, 0, before, (TAPS - 1) * self.dilation - before))
        smooth = torch.zeros_like(normal)
        for tap, weight in enumerate(self.temporal):
            smooth = smooth + weight * padded.narrow(1, tap * self.dilation, state.shape[1])
        hidden = torch.relu(circular(smooth, self.circular) + normal @ self.direct + self.bias)
        hidden = rounded(hidden, HIDDEN_STEP) if self.training else hidden
        return state + functional.dropout(hidden, self.dropout, self.training) @ self.output


class Head(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        # For each root: the qualities, then bass, then note.
        self.circular = initial(12, shape.channels, QUALITIES + 2, fan_in=48 * shape.channels)
        self.bias = nn.Parameter(torch.zeros(QUALITIES + 2))
        # From the mean over the roots: no chord, then change.
        self.pooled = initial(shape.channels, 2, fan_in=shape.channels)
        self.pooled_bias = nn.Parameter(torch.tensor([1.0, -3.0]))

    def forward(self, state: Tensor) -> Scores:
        normal = normalise(state)
        roots = circular(normal, self.circular).float() + self.bias
        pooled = (normal.mean(2) @ self.pooled).float() + self.pooled_bias
        chord = torch.cat([roots[..., :QUALITIES].flatten(2), pooled[..., :1]], dim=2)
        return Scores(chord, roots[..., QUALITIES], roots[..., QUALITIES + 1], pooled[..., 1])


class Network(nn.Module):
    def __init__(self, shape: Shape, dropout: float = 0.1) -> None:
        super().__init__()
        self.shape = shape
        self.chroma = Chroma(shape)
        self.blocks = nn.ModuleList(Block(shape, step, dropout) for step in shape.dilations)
        self.head = Head(shape)

    def score(self, state: Tensor, inside: Tensor) -> Scores:
        for block in self.blocks:
            state = block(state, inside)
        scores: Scores = self.head(state)
        return scores

    def forward(self, spectrum: Tensor, inside: Tensor) -> Scores:
        """`inside` is (clip, frame): 1 for the frames that belong to the clip, else 0."""
        return self.score(self.chroma(spectrum), inside)
