"""The pitch spectrum that the models read. The kernels compute the same."""

from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from training.track import HOP, RATE

FFT_SIZE = 1024
DECIMATION = 4
BINS_PER_SEMITONE = 3
BASS_NOTES = range(24, 86)
TREBLE_NOTES = range(60, 108)
BINS = BINS_PER_SEMITONE * (len(BASS_NOTES) + len(TREBLE_NOTES))
LEVEL_FRAMES = 16
# Above the dither of 16-bit silence, far below the quietest music.
LEVEL_FLOOR = 2e-5


@dataclass(frozen=True)
class Framing:
    """Where the two windows of a frame lie. Frame t stands at sample t * HOP."""

    # Samples from the frame's position to just past the end of each window.
    bass_end: int
    treble_end: int
    # The share of the window that rises; 0.5 is a Hann window.
    rise: float

    def window(self) -> Tensor:
        """Scaled so that a sinusoid's peak is its amplitude."""
        position = torch.arange(FFT_SIZE) / FFT_SIZE
        slope = torch.minimum(position / self.rise, (1 - position) / (1 - self.rise))
        window = torch.sin(slope * torch.pi / 2) ** 2
        return 2 * window / window.sum()


# The bass window is 32 samples late to make up for the decimation filter's delay.
CENTRED = Framing(bass_end=DECIMATION * FFT_SIZE // 2 + 32, treble_end=FFT_SIZE // 2, rise=0.5)
TRAILING = Framing(bass_end=0, treble_end=0, rise=0.8)


def decimation_filter() -> Tensor:
    """A symmetric low-pass h; decimated[m] is the sum of h[k] * samples[4 * m - k]."""
    taps = torch.sinc((torch.arange(64) - 31.5) / DECIMATION)
    taps = taps * torch.kaiser_window(64, periodic=False, beta=4.5)
    return taps / taps.sum()


@cache
def constants(framing: Framing, device: torch.device) -> tuple[Tensor, Tensor]:
    """Kept on the device, because each upload would make the host wait for it."""
    return framing.window().to(device), decimation_filter().to(device)


def decimate(samples: Tensor, taps: Tensor) -> Tensor:
    padded = functional.pad(samples, (len(taps) - 1, 0))
    return functional.conv1d(padded[:, None], taps[None, None], stride=DECIMATION)[:, 0]


def magnitudes(samples: Tensor, framing: Framing) -> tuple[Tensor, Tensor]:
    """(clip, sample) to the bass and treble FFT magnitudes, each (clip, frame, FFT bin).

    A clip of n samples has n // HOP + 1 frames and is silent outside.
    """
    frames = samples.shape[1] // HOP + 1
    samples = functional.pad(samples, (0, DECIMATION * FFT_SIZE))
    window, taps = constants(framing, samples.device)

    def transform(signal: Tensor, end: int, hop: int) -> Tensor:
        windows = functional.pad(signal, (FFT_SIZE - end, 0)).unfold(1, FFT_SIZE, hop)
        result: Tensor = torch.fft.rfft(windows[:, :frames] * window).abs()
        return result

    bass = transform(decimate(samples, taps), framing.bass_end // DECIMATION, HOP // DECIMATION)
    return bass, transform(samples, framing.treble_end, HOP)


def pitch_filters(notes: range, rate: float, cents: Tensor) -> Tensor:
    """Triangles of height 1 for each clip's tuning, as (clip, FFT bin, pitch bin)."""
    steps = torch.arange(BINS_PER_SEMITONE * len(notes), device=cents.device)
    pitch = notes.start + (steps - 1) / BINS_PER_SEMITONE + cents[:, None, None] / 100
    centre = 440 * 2 ** ((pitch - 69) / 12) * FFT_SIZE / rate
    half_width = (centre * (2 ** (1 / (12 * BINS_PER_SEMITONE)) - 1)).clamp(min=1)
    fft_bins = torch.arange(FFT_SIZE // 2 + 1, device=cents.device)[:, None]
    weights: Tensor = (1 - (fft_bins - centre).abs() / half_width).clamp(min=0)
    return weights


def pitch_spectrum(bass: Tensor, treble: Tensor, cents: Tensor) -> Tensor:
    """(clip, frame, BINS): the bass band's bins, then the treble band's."""
    low = bass @ pitch_filters(BASS_NOTES, RATE / DECIMATION, cents)
    return torch.cat([low, treble @ pitch_filters(TREBLE_NOTES, RATE, cents)], dim=2)


def compress(spectrum: Tensor) -> Tensor:
    """Relative to the RMS of this frame and those just before it, so level does not matter."""
    power = functional.pad(spectrum.square().mean(2), (LEVEL_FRAMES - 1, 0))
    count = torch.arange(1, spectrum.shape[1] + 1, device=spectrum.device).clamp(max=LEVEL_FRAMES)
    level = (power.unfold(1, LEVEL_FRAMES, 1).sum(2) / count).sqrt()
    return 0.5 * torch.log1p(8 * spectrum / (level[..., None] + LEVEL_FLOOR))


def features(samples: Tensor, cents: Tensor, framing: Framing) -> Tensor:
    return compress(pitch_spectrum(*magnitudes(samples, framing), cents))
