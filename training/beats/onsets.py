"""Onset strengths, as the kernel computes them."""

import numpy as np
from scipy import fft, signal

from training.track import RATE, Array

HOP = 256
FFT_SIZE = 512
PERIOD = HOP / RATE
BAND_STARTS = (0, 4, 8, 16, 32, 64, 128, 192)


def onset_strengths(sound: Array) -> Array:
    """(frame, band): the rise in the square root of each bin's magnitude, summed over a band."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, FFT_SIZE // 2), FFT_SIZE)[::HOP]
    spectrum = fft.rfft((frames * signal.get_window("hann", FFT_SIZE)).astype(np.float32))
    rise = np.diff(np.sqrt(np.abs(spectrum[:, :-1])), axis=0, prepend=0).clip(min=0)
    strengths: Array = np.add.reduceat(rise, BAND_STARTS, axis=1).astype(np.float32)
    return strengths
