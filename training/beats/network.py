"""The beat network. dsp/beats.cpp and kernels/beats.cl compute the same."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from .charts import Metre
from .hearing import BANDS, FRAMES_PER_CHORD_FRAME, HARMONY

CHANNELS = 32
# The middle blocks take so many frames as one, which buys more channels and a longer reach.
FOLD = FRAMES_PER_CHORD_FRAME
SLOW_CHANNELS = 48
DILATIONS = {"early": (1, 3), "slow": (1, 2, 4, 8, 16, 3, 6, 12, 24, 48), "late": (1,)}
# Logits: beat, downbeat, then a softmax over the metres.
OUTPUTS = 2 + len(Metre)
LEVEL_REACH = 64
# Of the sum of all bands' levels. It keeps a nearly empty band quiet.
LEVEL_FLOOR = 0.002


def smoothed(values: Tensor, reach: int) -> Tensor:
    """The mean over the frames of (clip, frame, channel) that are within `reach`."""
    sums = values.transpose(1, 2).contiguous().cumsum(2)
    sums, frames = functional.pad(sums, (1, 0)), torch.arange(values.shape[1], device=values.device)
    first, last = (frames - reach).clamp(min=0), (frames + reach + 1).clamp(max=len(frames))
    return ((sums[..., last] - sums[..., first]) / (last - first)).transpose(1, 2)


def features(heard: Tensor) -> Tensor:
    """Each band against its level around the frame, so that neither loudness nor tone matters."""
    strengths, harmony = heard.split([BANDS, HARMONY], 2)
    level = smoothed(strengths, LEVEL_REACH).clamp(min=0)
    level = level + LEVEL_FLOOR * level.sum(2, keepdim=True) + 1e-4
    return torch.cat([2 * torch.log1p(strengths / level), harmony], 2)


class Layer(nn.Conv2d):
    """ReLU, then a convolution along the frames of (clip, frame, channel), as an image."""

    def __init__(self, inputs: int, outputs: int, taps: int, dilation: int = 1) -> None:
        reach = taps // 2 * dilation
        super().__init__(inputs, outputs, (1, taps), padding=(0, reach), dilation=(1, dilation))

    def forward(self, state: Tensor) -> Tensor:
        image: Tensor = super().forward(state.relu()[:, None].permute(0, 3, 1, 2))
        return image.permute(0, 2, 3, 1)[:, 0]


class Blocks(nn.ModuleList):
    def __init__(self, channels: int, dilations: tuple[int, ...]) -> None:
        super().__init__(Layer(channels, channels, 3, dilation) for dilation in dilations)

    def forward(self, state: Tensor) -> Tensor:
        for block in self:
            state = state + block(state)
        return state


class Network(nn.Module):
    """`features` to (clip, frame, OUTPUTS), for a multiple of FOLD frames."""

    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(BANDS + HARMONY, CHANNELS, 3)
        self.early = Blocks(CHANNELS, DILATIONS["early"])
        self.fold = Layer(FOLD * CHANNELS, SLOW_CHANNELS, 1)
        self.slow = Blocks(SLOW_CHANNELS, DILATIONS["slow"])
        self.unfold = Layer(SLOW_CHANNELS, FOLD * CHANNELS, 1)
        self.late = Blocks(CHANNELS, DILATIONS["late"])
        self.last = Layer(CHANNELS, OUTPUTS, 1)

    def forward(self, inputs: Tensor) -> Tensor:
        state = self.early(self.first(inputs))
        slow = self.slow(self.fold(state.reshape(len(state), -1, FOLD * CHANNELS)))
        logits: Tensor = self.last(self.late(state + self.unfold(slow).reshape(state.shape)))
        return logits

    def save(self, path: Path) -> None:
        """In 16 bits. Each weight is (tap, input, output)."""
        tensors = {
            name: value[:, :, 0].permute(2, 1, 0) if value.dim() > 1 else value
            for name, value in self.state_dict().items()
        }
        tensors |= {f"{name}.dilations": torch.tensor(steps) for name, steps in DILATIONS.items()}
        save_file({name: value.half().cpu().contiguous() for name, value in tensors.items()}, path)

    def load(self, path: Path) -> "Network":
        tensors = {
            name: value.permute(2, 1, 0)[:, :, None] if value.dim() > 1 else value
            for name, value in load_file(path).items()
        }
        self.load_state_dict({name: tensors[name] for name in self.state_dict()})
        return self
