"""The beat network. music/beat_network.cpp computes the same."""

from pathlib import Path

import numpy as np
from safetensors.torch import load_file, save_file
from scipy import ndimage
from torch import Tensor, nn

from training.track import Array

from .charts import Metre
from .onsets import BAND_STARTS, PERIOD

INPUTS = len(BAND_STARTS) + 1
CHANNELS = 16
EARLY_DILATIONS = (1, 2, 4)
LATE_DILATIONS = (1, 2)
# The middle blocks take so many frames as one, which buys twice the channels at the same cost.
FOLD = 4
SLOW_CHANNELS = 32
SLOW_DILATIONS = (2, 4, 8, 16, 3, 6, 12, 24, 48)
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


class Layer(nn.Conv2d):
    """Along the frames of (clip, frame, channel). On a CPU it trains faster as an image."""

    def __init__(self, inputs: int, outputs: int, taps: int, dilation: int = 1) -> None:
        reach = taps // 2 * dilation
        super().__init__(inputs, outputs, (1, taps), padding=(0, reach), dilation=(1, dilation))

    def forward(self, state: Tensor) -> Tensor:
        image: Tensor = super().forward(state[:, None].permute(0, 3, 1, 2))
        return image.permute(0, 2, 3, 1)[:, 0]


class Blocks(nn.ModuleList):
    def __init__(self, channels: int, dilations: tuple[int, ...]) -> None:
        super().__init__(Layer(channels, channels, 3, dilation) for dilation in dilations)

    def forward(self, state: Tensor) -> Tensor:
        for block in self:
            state = state + block(state.relu())
        return state


class Network(nn.Module):
    """(clip, frame, INPUTS) to (clip, OUTPUTS, frame), for a multiple of FOLD frames."""

    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(INPUTS, CHANNELS, 3)
        self.early = Blocks(CHANNELS, EARLY_DILATIONS)
        self.fold = Layer(FOLD * CHANNELS, SLOW_CHANNELS, 1)
        self.slow = Blocks(SLOW_CHANNELS, SLOW_DILATIONS)
        self.unfold = Layer(SLOW_CHANNELS, FOLD * CHANNELS, 1)
        self.late = Blocks(CHANNELS, LATE_DILATIONS)
        self.last = Layer(CHANNELS, OUTPUTS, 1)

    def forward(self, inputs: Tensor) -> Tensor:
        state = self.early(self.first(inputs))
        slow = self.slow(self.fold(state.relu().reshape(len(state), -1, FOLD * CHANNELS)))
        state = self.late(state + self.unfold(slow.relu()).reshape(state.shape))
        logits: Tensor = self.last(state.relu())
        return logits.transpose(1, 2)

    def save(self, path: Path) -> None:
        """Each weight is (tap, input, output)."""
        tensors = {
            name: value[:, :, 0].permute(2, 1, 0) if value.dim() > 1 else value
            for name, value in self.state_dict().items()
        }
        save_file({name: value.contiguous() for name, value in tensors.items()}, path)

    def load(self, path: Path) -> "Network":
        tensors = {
            name: value.permute(2, 1, 0)[:, :, None] if value.dim() > 1 else value
            for name, value in load_file(path).items()
        }
        self.load_state_dict(tensors)
        return self
