"""Training batches: stretches of every pool, mixed, retuned, degraded and analysed."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from training.labels import NO_CHORD, QUALITIES
from training.spectrum import CENTRED, TRAILING, compress, magnitudes, pitch_spectrum
from training.track import BASS, CHANGE, FRAME_SECONDS, HOP, NOTES, STORED_RMS, TARGET_SIZE

from .augment import Degrader
from .pool import Pool
from .recordings import WITHOUT_CHORDS

FRAMES = 256
# Reverberation wraps around the FFT, so the first frames are dropped.
RUN_IN = 24
RECORDED_FRAMES = 288
# Each is resampled to RECORDED_FRAMES, from 4.4 semitones down to 3.9 up. All are quick FFT sizes.
SOURCE_FRAMES = (224, 240, 243, 250, 256, 270, 280, 288, 294, 300, 315, 320, 324, 336, 343, 360)
# The live model names the chord of this long ago, so it has heard some of it.
LIVE_LAG_SECONDS = 0.125


class Batch(NamedTuple):
    spectrum: Tensor
    chroma: Tensor
    # These two have the clips of `spectrum`, then those of `chroma`.
    inside: Tensor
    targets: Tensor


def transpositions() -> Tensor:
    """(semitones up, column): the target column that moves there."""
    table = torch.arange(TARGET_SIZE).repeat(12, 1)
    for semitones, row in enumerate(table):
        row[:NO_CHORD] = row[:NO_CHORD].roll(semitones * len(QUALITIES))
        for part in (BASS, NOTES):
            row[part] = row[part].roll(semitones)
    return table


def stretched(rows: Tensor, speed: float, lag_frames: float = 0) -> Tensor:
    """The rows of the source that the batch's frames fall on, interpolated."""
    position = (RUN_IN - lag_frames + torch.arange(FRAMES, device=rows.device)) * speed
    rows = rows.flatten(2)
    before, after = rows[:, position.long()].float(), rows[:, position.long() + 1].float()
    return torch.lerp(before, after, position.frac()[:, None])


class Batches:
    def __init__(self, pools: Mapping[str, Pool], sounds: Path, device: torch.device) -> None:
        self.pools = pools
        self.degrader = Degrader(RECORDED_FRAMES * HOP, sounds, device)
        self.transpositions = transpositions().to(device)

    def mix(self, pool: Pool, rows: Tensor) -> Tensor:
        stems, degrader = pool.signal[rows], self.degrader
        sound: Tensor = stems[:, :, 0].flatten(1).float()
        for stem in range(1, stems.shape[2]):
            # A rendered singer is a stranger to a recording, so it joins in less often.
            heard = 0.85 if stems.shape[2] > 2 else 0.55
            sound += stems[:, :, stem].flatten(1) * degrader.gain(len(rows), -6, 4, heard)
        return sound / STORED_RMS

    def distract(self, sound: Tensor, frames: int) -> None:
        """Talk, noise or drums over a few clips."""
        for pool in (self.pools[kind] for kind in WITHOUT_CHORDS if kind in self.pools):
            clips = torch.randperm(len(sound), device=sound.device)[: len(sound) // 14]
            if len(clips):
                gain = self.degrader.gain(len(clips), -18, 0)
                sound[clips] += gain * self.mix(pool, pool.draw(len(clips), frames)[0])

    def draw(
        self, clips: Mapping[str, int], causal: set[bool], rough_chroma: bool = False
    ) -> dict[bool, Batch]:
        """The same clips, so many of each kind, for file models (False) and live ones (True)."""
        frames = SOURCE_FRAMES[int(torch.randint(len(SOURCE_FRAMES), ()))]
        speed, degrader = frames / RECORDED_FRAMES, self.degrader
        sounds, labels, tunings = [], [], []
        for kind, count in clips.items():
            if kind != "billboard":
                rows, cents = self.pools[kind].draw(count, frames)
                sounds.append(self.mix(self.pools[kind], rows))
                labels.append(self.pools[kind].targets[rows])
                tunings.append(cents + 1200 * math.log2(speed))
        sound, cents = torch.cat(sounds), torch.cat(tunings)
        self.distract(sound, frames)
        sound, count = degrader.record(sound), len(sound)

        semitones = (cents / 100).round()
        columns = self.transpositions[semitones.long() % 12][:, None].expand(-1, frames, -1)
        targets = torch.cat(labels).gather(2, columns)
        # The running estimate of the tuning is a little off, and now and then far off.
        far = degrader.uniform(count, -35, 35) * degrader.sometimes(count, 0.12)
        cents = cents - 100 * semitones + 6 * torch.randn_like(cents) + far[:, 0]

        songs = self.pools["billboard"]
        rows, _ = songs.draw(clips["billboard"], frames)
        chroma = torch.unflatten(stretched(songs.signal[rows], speed), 2, (12, 2))
        chroma = chroma * degrader.gain(len(rows), -2, 2)[..., None, None]
        if rough_chroma:
            chroma = degrader.roughen(chroma)
        song_targets = stretched(songs.targets[rows], speed)

        total = count + len(rows)
        lengths = torch.where(
            degrader.sometimes(total, 0.07), degrader.uniform(total, 8, 60), FRAMES
        )
        inside = torch.arange(FRAMES, device=sound.device) < lengths
        batches = {}
        for live in sorted(causal):
            spectrum = pitch_spectrum(*magnitudes(sound, TRAILING if live else CENTRED), cents)
            spectrum = compress(degrader.equalise(spectrum[:, RUN_IN : RUN_IN + FRAMES]))
            lagged = stretched(targets, speed, live * LIVE_LAG_SECONDS / FRAME_SECONDS)
            wanted = torch.cat([lagged, song_targets])
            wanted[..., CHANGE] = (wanted[..., CHANGE] * speed).clamp(max=1)
            batches[live] = Batch(spectrum, chroma, inside, wanted)
        return batches
