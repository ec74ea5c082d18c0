"""A sung voice with a singer's loose intonation: real syllables, or overtones under formants."""

from collections.abc import Sequence
from random import Random

import numpy as np
from scipy import ndimage, signal

from training.gather.sounds import Sample
from training.track import RATE, Array, rms

from .chart import Note
from .synth import SYNTH_RATE

CONTROL_STEP = 49
CONTROL_RATE = RATE / CONTROL_STEP
# The first three formants of common vowels and of a nasal, in hertz.
VOWELS = np.array(
    [
        (750, 1200, 2550),
        (650, 1650, 2450),
        (480, 1900, 2550),
        (300, 2200, 2950),
        (550, 880, 2500),
        (420, 750, 2450),
        (320, 850, 2300),
        (520, 1400, 2450),
        (270, 1100, 2400),
    ]
)


def wander(noise: np.random.Generator, size: int, seconds: float) -> Array:
    """A smooth random curve with an RMS of 1."""
    curve = ndimage.gaussian_filter1d(noise.standard_normal(size), seconds * CONTROL_RATE)
    return np.asarray(curve / rms(curve))


def gestures(
    notes: Sequence[Note], size: int, operatic: bool, rng: Random
) -> tuple[Array, Array, Array, Array]:
    """Pitch, loudness, formants and hiss at the control rate."""
    noise = np.random.default_rng(rng.getrandbits(32))
    pitch = np.full(size, float(notes[0].pitch))
    loudness, depth, hiss = np.zeros((3, size))
    formants = np.tile(VOWELS[0], (size, 1)).astype(float)
    vibrato = rng.uniform(0.4, 1.2) if operatic else rng.choice((0.05, 0.2, 0.4, 0.6))
    error, scoops = rng.uniform(0.05, 0.3), rng.uniform(0.1, 0.7)
    for note in sorted(notes):
        first, last = (int(np.clip(time * CONTROL_RATE, 0, size)) for time in note[:2])
        if last - first < 3:
            continue
        age = np.arange(last - first) / CONTROL_RATE
        pitch[first:] = note.pitch + rng.gauss(0, error)
        if rng.random() < scoops:
            pitch[first:last] -= rng.uniform(0.3, 2.5) * np.exp(-age / rng.uniform(0.03, 0.13))
        if rng.random() < 0.4 * scoops:
            pitch[first:last] -= rng.uniform(0.5, 3) * np.exp((age - age[-1]) / 0.06)
        depth[first:last] = vibrato * np.minimum(1, age / (0.08 if operatic else 0.45))
        swell = np.exp(rng.gauss(-0.3, 0.5) * age / max(age[-1], 0.5))
        loudness[first:last] = (note.velocity / 90) ** 2 * swell
        formants[first:] = VOWELS[rng.randrange(len(VOWELS))]
        formants[rng.randint((first + last) // 2, last) :] = VOWELS[rng.randrange(len(VOWELS))]
        if rng.random() < 0.6:
            consonant = slice(max(first - rng.randint(4, 18), 0), first + 3)
            loudness[consonant] *= rng.uniform(0, 0.4)
            hiss[consonant] = rng.uniform(0, 0.3)
    cycles = np.cumsum(rng.uniform(4.8, 6.8) + 0.3 * wander(noise, size, 0.4)) / CONTROL_RATE
    pitch = ndimage.gaussian_filter1d(pitch, rng.uniform(0.012, 0.04) * CONTROL_RATE)
    pitch += ndimage.gaussian_filter1d(depth, 6) * np.sin(2 * np.pi * cycles)
    pitch += 0.5 * error * wander(noise, size, 0.12) + 0.05 * wander(noise, size, 0.006)
    loudness = ndimage.gaussian_filter1d(loudness, 3) * np.exp(0.15 * wander(noise, size, 0.05))
    return pitch, loudness, ndimage.gaussian_filter1d(formants, 7, axis=0), hiss


def upsample(control: Array) -> Array:
    values = control.astype(np.float32)
    ramp = np.arange(CONTROL_STEP, dtype=np.float32) / CONTROL_STEP
    return np.asarray(values[:-1, None] + np.diff(values)[:, None] * ramp).ravel()


def from_syllables(
    voice: Sequence[Sample], notes: Sequence[Note], pitch: Array, rng: Random
) -> Array:
    """Reads a syllable for each note at the speed that gives the pitch, to and fro if need be."""
    sound = np.zeros_like(pitch)
    for note in notes:
        first, last = (int(np.clip(time * RATE, 0, len(sound))) for time in note[:2])
        if last - first < 3 * CONTROL_STEP:
            continue
        wanted = (last - first) * SYNTH_RATE / RATE
        own_pitch, syllable = min(
            rng.choices(voice, k=8),
            key=lambda s: abs(s.pitch - note.pitch) + 3 * max(np.log(wanted / len(s.sound)), 0),
        )
        places = np.cumsum(2 ** ((pitch[first:last] - own_pitch) / 12) * SYNTH_RATE / RATE)
        places += rng.random() * max(len(syllable) - places[-1] - SYNTH_RATE / 2, 0)
        turn, loop = 0.9 * len(syllable), 0.55 * len(syllable)
        beyond = (places - turn).clip(0) % (2 * loop)
        places = np.minimum(places, turn) - np.minimum(beyond, 2 * loop - beyond)
        sound[first:last] = np.interp(places, np.arange(len(syllable)), syllable)
    return sound


def sing(
    notes: Sequence[Note],
    samples: int,
    operatic: bool,
    rng: Random,
    cents: float = 0,
    syllables: Sequence[Sample] = (),
) -> Array:
    if not notes:
        return np.zeros(samples, np.float32)
    pitch, loudness, formants, hiss = gestures(notes, samples // CONTROL_STEP + 2, operatic, rng)
    if syllables:
        sound = from_syllables(syllables, notes, upsample(pitch + cents / 100), rng)
        return np.asarray(sound * upsample(loudness))[:samples]
    fundamental = 440 * 2 ** ((pitch - 69 + cents / 100) / 12)
    formants *= rng.uniform(0.92, 1.1) * (1.13 if np.median(pitch) > 63 else 1)
    formants[:, 0] = np.maximum(formants[:, 0], 1.05 * fundamental)
    overtones = np.arange(1, min(int(4500 / np.percentile(fundamental, 10)), 30) + 1)
    hertz = overtones[:, None] * fundamental
    gains = (hertz < 5000) / overtones[:, None] ** rng.uniform(0.7, 1.8)
    for centre, width in zip(formants.T, (110, 140, 220), strict=True):
        gains *= centre**2 / np.hypot(centre**2 - hertz**2, width * hertz)
    gains *= loudness / (np.linalg.norm(gains, axis=0) + 1e-9) ** 0.8
    cycles = np.cumsum(upsample(fundamental), dtype=np.float64) / RATE
    phase = (2 * np.pi * (cycles % 1)).astype(np.float32)
    voice = np.zeros_like(phase)
    for overtone, gain in enumerate(gains, 1):
        voice += upsample(gain) * np.sin(overtone * phase)
    breath = np.random.default_rng(rng.getrandbits(32)).standard_normal(len(voice))
    breath = signal.lfilter((1, rng.uniform(-0.9, 0.9)), 1, breath)
    voice += rms(voice) * breath * upsample(hiss + loudness * rng.uniform(0.005, 0.1))
    return voice[:samples]
