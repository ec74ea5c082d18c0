"""Draws clips from the examples, at other tempos and roughened. All of it runs on the device."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.track import Array

from .charts import Metre
from .examples import (
    BAR_TRUST,
    BEAT_TRUST,
    FAINTEST,
    HARMONY_STEPS,
    POSITION,
    STEPS_AN_OCTAVE,
    TIME,
    Example,
)
from .hearing import BANDS, HARMONY, PERIOD, RISE_STARTS
from .network import features

CLIP_FRAMES = 1024
SOURCE_FRAMES = 1472
RISES = len(RISE_STARTS)
# Rendered music has the tempo of its style already. Real music is taken to any tempo, because
# only in the middle range are its labels sure.
RENDERED_SPEEDS, REAL_SPEEDS = (0.88, 1.12), (0.58, 1.36)
SLOWEST, FASTEST = 56, 185


class Batch(NamedTuple):
    inputs: Tensor
    # Both are (clip, frame, 2), for beats and downbeats.
    targets: Tensor
    weights: Tensor
    # (clip, metre): which are right.
    metres: Tensor


def decoded(heard: Tensor) -> Tensor:
    strengths, harmony = heard.float().split([BANDS, HARMONY], -1)
    sounding = FAINTEST * torch.exp2(strengths / STEPS_AN_OCTAVE) * (strengths > 0)
    return torch.cat([sounding, harmony / HARMONY_STEPS], -1)


def frame_labels(example: Example) -> Array:
    """(frame, 4): the beats counted so far, then the nearest one's position and trusts."""
    frames, beats = np.arange(len(example.heard)), example.beats
    if len(beats) < 2:
        return np.tile(np.array([0.5, 0, 1, 1], np.float32), (len(frames), 1))
    times = beats[:, TIME] / PERIOD
    counts = np.interp(
        frames,
        [times[0] - 8, *times, times[-1] + 8],
        [-0.49, *range(len(times)), len(times) - 0.51],
    )
    nearest = beats[np.round(counts).astype(int)][:, [POSITION, BEAT_TRUST, BAR_TRUST]]
    return np.column_stack([counts, nearest]).astype(np.float32)


def speed_range(example: Example, real: bool) -> tuple[float, float]:
    if not real or len(example.beats) < 2:
        return RENDERED_SPEEDS
    tempo = 60 / float(np.median(np.diff(example.beats[:, TIME])))
    return max(REAL_SPEEDS[0], min(SLOWEST / tempo, 1)), min(
        REAL_SPEEDS[1], max(FASTEST / tempo, 1)
    )


def local_mean(values: Tensor, reach: int) -> Tensor:
    return functional.avg_pool1d(values[:, None], 2 * reach + 1, 1, reach, False, False)[:, 0]


@cache
def interpolation(knots: int, frames: int, device: str) -> Tensor:
    """(knot, frame). On a GPU, a product with this is far quicker than interpolating."""
    return functional.interpolate(torch.eye(knots)[None], frames, mode="linear")[0].to(device)


class Tape:
    """All examples end to end. Real ones are drawn for `real_share` of the clips."""

    def __init__(
        self, rendered: Sequence[Example], real: Sequence[Example], real_share: float, device: str
    ) -> None:
        def joined(parts: Sequence[Array]) -> Tensor:
            return torch.from_numpy(np.concatenate(parts)).to(device)

        examples, self.device = [*rendered, *real], device
        labels = [frame_labels(example) for example in examples]
        self.heard, self.labels = joined([e.heard for e in examples]), joined(labels)
        self.lengths = torch.tensor([len(e.heard) for e in examples], device=device)
        self.starts = self.lengths.cumsum(0) - self.lengths
        metres = [[metre in e.metres or not e.metres for metre in Metre] for e in examples]
        self.metres = torch.tensor(metres, device=device)
        speeds = [speed_range(e, index >= len(rendered)) for index, e in enumerate(examples)]
        self.log_speeds = torch.tensor(speeds, device=device).log()
        self.roughness = torch.tensor([1.0] * len(rendered) + [0.6] * len(real), device=device)
        trusted = [
            rows[:, BEAT_TRUST].sum() * (1 if e.metres else 0.1) * (0.3 if "cut " in e.name else 1)
            for e, rows in zip(real, labels[len(rendered) :], strict=True)
        ]
        chances = [np.full(len(rendered), (1 - real_share) / len(rendered))]
        self.chances = joined([*chances, real_share * np.array(trusted) / sum(trusted)]).cumsum(0)

    def uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return torch.empty(shape, device=self.device).uniform_(low, high)

    def wander(
        self, clips: int, length: int, columns: int = 1, frames: int = CLIP_FRAMES
    ) -> Tensor:
        """(clip, frame, column): noise that takes about `length` frames to change."""
        spread = interpolation(frames // length + 2, frames, self.device)
        knots = torch.randn(clips, columns, len(spread), device=self.device)
        return (knots @ spread).transpose(1, 2)

    def warp(self, rises: Tensor, speeds: Tensor) -> Tensor:
        """For each frame of a clip, its place in the source. Attacks stay as sharp as they were."""
        clips = len(rises)
        drift = (
            0.03
            * self.uniform(0, 1, clips, 1) ** 2
            * self.wander(clips, 150, 1, SOURCE_FRAMES)[..., 0]
        )
        give = 1 / (0.3 + (rises / (local_mean(rises, 8) + 1e-6)) ** 3)
        dwell = (1 + (drift.exp() / speeds - 1) * give / local_mean(give, 3)).clamp(min=0.3)
        arrivals = dwell.cumsum(1) - dwell / 2
        wanted = torch.arange(CLIP_FRAMES, device=self.device) + self.uniform(2, 3, clips, 1)
        after = torch.searchsorted(arrivals, wanted).clamp(1, SOURCE_FRAMES - 1)
        earlier, later = arrivals.gather(1, after - 1), arrivals.gather(1, after)
        return after - ((later - wanted) / (later - earlier)).clamp(1e-3, 1)

    def roughened(self, strengths: Tensor, amount: Tensor) -> Tensor:
        """Real playing is less even than a synthesiser's, and has noises that are no notes."""
        clips = len(strengths)

        def up_to(most: float, power: float = 1) -> Tensor:
            return most * amount * self.uniform(0, 1, clips, 1, 1) ** power

        is_rise = (torch.arange(BANDS, device=self.device) < RISES).float()
        touch = up_to(0.4) * self.wander(clips, 6) + up_to(0.3) * self.wander(clips, 6, BANDS)
        swell = up_to(0.5, 2) * self.wander(clips, 120) + up_to(0.4, 2) * self.wander(
            clips, 200, BANDS
        )
        tone = 0.35 * torch.randn(clips, 1, BANDS, device=self.device)
        gains = (touch * (0.4 + 0.6 * is_rise) + swell + tone).exp()
        strengths = strengths ** self.uniform(0.85, 1.15, clips, 1, 1) * gains
        struck = self.uniform(0, 1, clips, CLIP_FRAMES, 1) < up_to(0.03, 2)
        forces = struck * self.uniform(0, 2, clips, CLIP_FRAMES, 1) ** 2
        knocks = forces + 0.5 * forces.roll(-1, 1) + 0.4 * forces.roll(1, 1)
        knocks = knocks * (0.6 * self.wander(clips, 4, BANDS)).exp() * (0.15 + 0.85 * is_rise)
        # Noise in a wide band is steadier, and its level is steadier than its rises.
        spread = (0.25 + 0.75 * is_rise) / torch.linspace(2, 6, BANDS, device=self.device)
        grain = torch.randn_like(strengths) * spread + 0.3 * self.wander(clips, 40)
        return strengths + strengths.mean(1, keepdim=True) * (up_to(0.9, 3) * grain.exp() + knocks)

    def misheard(self, harmony: Tensor, amount: Tensor) -> Tensor:
        """Some changes are lost, and some are another clip's."""
        clips = len(harmony)
        doubt = 3 - 2.6 * amount * self.uniform(0, 1, clips, 1, 1)
        luck = self.wander(clips, 30)
        harmony = torch.where(luck > doubt, harmony.roll(1, 0), harmony * (luck > -doubt))
        kept = self.uniform(0, 1, clips, 1, 1) > 0.04
        return harmony * kept * self.uniform(0.75, 1.25, clips, 1, HARMONY)

    def draw(self, clips: int) -> Batch:
        chosen = torch.searchsorted(self.chances, self.uniform(0, 0.9999, clips).double())
        slowest, fastest = self.log_speeds[chosen, :, None].unbind(1)
        speeds = slowest.lerp(fastest, self.uniform(0, 1, clips, 1)).exp()
        lengths = self.lengths[chosen, None]
        spare = (lengths - CLIP_FRAMES * speeds).clamp(min=0)
        # Some clips begin in the silence before a piece, or end in that after it.
        first = (self.uniform(-0.15, 1.05, clips, 1).clamp(0, 1) * spare).long()
        first += (first == 0) * -(self.uniform(0, 1, clips, 1) ** 3 * 90 + 3).long()
        frames = first + torch.arange(SOURCE_FRAMES, device=self.device)
        inside = (frames >= 0) & (frames < lengths)
        rows = self.starts[chosen, None] + frames.clamp(min=0).minimum(lengths - 1)
        heard, labels = decoded(self.heard[rows]) * inside[..., None], self.labels[rows]

        places = self.warp(heard[..., :RISES].sum(2), speeds)
        clip, below = torch.arange(clips, device=self.device)[:, None], places.long()
        share, nearest = (places - below)[..., None], places.round().long()
        above = (below + 1).clamp(max=SOURCE_FRAMES - 1)
        heard = heard[clip, below].lerp(heard[clip, above], share)
        counts = labels[clip, below, 0].lerp(labels[clip, above, 0], share[..., 0])
        labels, inside = labels[clip, nearest], inside[clip, nearest]
        pace = torch.gradient(counts, dim=1)[0].clamp(min=1e-4)
        # 1 within half a frame of a beat, falling to 0 at two frames.
        peaks = ((2 - (counts - counts.round()).abs() / pace) / 1.5).clamp(0, 1) * inside
        targets = torch.stack([peaks, peaks * (labels[..., POSITION] == 1)], 2)

        amount = self.roughness[chosen, None, None]
        strengths, harmony = heard.split([BANDS, HARMONY], 2)
        heard = torch.cat([self.roughened(strengths, amount), self.misheard(harmony, amount)], 2)
        inputs = features(heard * inside[..., None])
        return Batch(inputs, targets, labels[..., BEAT_TRUST:], self.metres[chosen])
