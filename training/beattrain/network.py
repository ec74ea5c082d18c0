"""The beat network. music/beat_network.cpp computes the same."""

import numpy as np
import torch
from chordtrain.track import Array
from scipy import ndimage
from torch import Tensor, nn

from .charts import Metre
from .onsets import BAND_STARTS, PERIOD

INPUTS = len(BAND_STARTS) + 1
CHANNELS = 16
DILATIONS = (1, 2, 4, 8, 16, 32, 64, 3, 6, 12, 24, 48, 96)
# Logits: beat, downbeat, then a softmax over the metres.
OUTPUTS = 2 + len(Metre)
LEVEL_REACH = 64
CHANGE_REACH = 4


def distances(marks: Array, frames: int) -> Array:
    """From each frame to the nearest of `marks`."""
    fenced = np.concatenate([[-np.inf], np.sort(marks), [np.inf]])
    positions = np.arange(frames)
    after = np.searchsorted(fenced, positions)
    result: Array = np.minimum(fenced[after] - positions, positions - fenced[after - 1])
    return result


def features(strengths: Array, chord_changes: Array) -> Array:
    """(frame, INPUTS): each band against its level around the frame, then a peak at each change."""
    level = ndimage.uniform_filter1d(strengths, 2 * LEVEL_REACH + 1, axis=0, mode="nearest")
    bands = np.log1p(strengths / (level + 0.02 * level.sum(1, keepdims=True) + 1e-9)) - 0.5
    peaks = 1 - distances(np.round(chord_changes / PERIOD), len(strengths)) / CHANGE_REACH
    return np.column_stack([2 * bands, peaks.clip(min=0)])


def convolution(inputs: int, outputs: int, dilation: int = 1) -> nn.Conv2d:
    """Along time only: on a CPU it trains faster as an image with its channels last."""
    return nn.Conv2d(inputs, outputs, (1, 3), padding=(0, dilation), dilation=(1, dilation))


class Network(nn.Module):
    """(clip, frame, INPUTS) to (clip, OUTPUTS, frame)."""

    def __init__(self) -> None:
        super().__init__()
        self.first = convolution(INPUTS, CHANNELS)
        self.blocks = nn.ModuleList(convolution(CHANNELS, CHANNELS, step) for step in DILATIONS)
        self.last = convolution(CHANNELS, OUTPUTS)

    def forward(self, inputs: Tensor) -> Tensor:
        state = self.first(inputs[:, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            state = state + block(torch.relu(state))
        logits: Tensor = self.last(torch.relu(state))
        return logits[:, :, 0]

    def to_bytes(self) -> bytes:
        """Little-endian floats. For each layer: weights as (tap, input, output), then biases."""
        parts = (p.permute(2, 3, 1, 0) if p.dim() > 1 else p for p in self.parameters())
        return b"".join(part.detach().numpy().astype("<f4").tobytes() for part in parts)
