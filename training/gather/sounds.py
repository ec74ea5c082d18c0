"""The real instruments, voices, rooms and loudspeakers of sounds.tsv, cut into samples."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr

from training.tables import Row, read_table
from training.track import Array, rms

SOUNDS = Path(__file__).parent / "sounds.tsv"
STORED_RATE = 12000
LONGEST_SECONDS = {"instrument": 6, "room": 2, "loudspeaker": 0.2}
NOTE_NAME = re.compile(r"(?<![a-z])([a-g])([b#]?)(\d)")
# Pitch is tracked from 70 to 1000 Hz.
WINDOW, STEP, SHORTEST_PERIOD, LONGEST_PERIOD = 512, 120, 12, 171
SHORTEST_SYLLABLE, CONSONANT = 20, 5


class Sample(NamedTuple):
    # A MIDI note, or 0 for a response.
    pitch: float
    sound: Array


def named_pitch(name: str) -> int:
    letter, accidental, octave = NOTE_NAME.findall(name.lower())[-1]
    step = "c d ef g a b".index(letter) + {"": 0, "#": 1, "b": -1}[accidental]
    return step + 12 * (int(octave) + 1)


def tracked_pitch(sound: Array) -> Array:
    """MIDI notes every STEP samples by YIN (de Cheveigne and Kawahara, 2002); NaN where unsung."""
    size = WINDOW + LONGEST_PERIOD + 1
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, size // 2), size)[::STEP]
    spectra = np.fft.rfft(frames, 1024) * np.fft.rfft(frames[:, :WINDOW], 1024).conj()
    lags = np.arange(1, LONGEST_PERIOD + 1)
    energy = np.cumsum(frames**2, axis=1, dtype=np.float64)
    own = energy[:, WINDOW - 1 : WINDOW]
    gaps = own + energy[:, WINDOW - 1 + lags] - energy[:, lags - 1]
    gaps -= 2 * np.fft.irfft(spectra)[:, lags]
    gaps *= lags / (gaps.cumsum(1) + 1e-12)
    before, at, after = (gaps[:, SHORTEST_PERIOD - 1 + n : n - 3] for n in range(3))
    dips = (at < 0.15) & (at <= after) & (own > 1e-3 * own.max())
    first = (np.arange(len(dips)), dips.argmax(1))
    bend = (before - after)[first] / (2 * (before - 2 * at + after)[first] + 1e-9)
    period = SHORTEST_PERIOD + 1 + first[1] + bend.clip(-0.5, 0.5)
    return np.where(dips.any(1), 69 + 12 * np.log2(STORED_RATE / period / 440), np.nan)


def syllables(sound: Array) -> list[Sample]:
    """The stretches that stay near one pitch, each with the moment that leads into it."""
    pitches, found, start = np.append(tracked_pitch(sound), np.nan), [], 0
    for end, pitch in enumerate(pitches):
        if not abs(pitch - pitches[start : end + 1].mean()) < 1:
            if end - start >= SHORTEST_SYLLABLE:
                part = sound[max(start - CONSONANT, 0) * STEP : end * STEP]
                found.append(Sample(float(np.median(pitches[start:end])), part))
            start = end + bool(np.isnan(pitch))
    return found


def cut(row: Row, name: str, sound: Array) -> list[Sample]:
    if row["kind"] == "voice":
        return syllables(sound)
    onset = max(int(np.argmax(np.abs(sound) > 0.05 * np.abs(sound).max())) - 24, 0)
    pitch = named_pitch(name) + 12 * int(row["octave"]) if row["kind"] == "instrument" else 0
    return [Sample(pitch, sound[onset:][: int(LONGEST_SECONDS[row["kind"]] * STORED_RATE)])]


def joined(samples: list[Sample], index: Path) -> Array:
    """All samples at one level, end to end. Writes each one's pitch and length to `index`."""
    np.savetxt(index, [(pitch, len(sound)) for pitch, sound in samples], "%g")
    level = [sound / rms(sound[: STORED_RATE // 2]) for _, sound in samples]
    return np.concatenate([s * min(0.1, 0.9 / np.abs(s).max()) for s in level], dtype=np.float32)


def read_samples(folder: Path, name: str, rate: int) -> list[Sample]:
    sound, _ = soundfile.read(folder / f"{name}.opus", dtype="float32")
    pitches, lengths = np.loadtxt(folder / f"{name}.txt", ndmin=2).T
    parts = np.split(sound, lengths.cumsum().astype(int))
    return [
        Sample(pitch, soxr.resample(part, STORED_RATE, rate))
        for pitch, part in zip(pitches.tolist(), parts, strict=False)
    ]


def sets_of(kind: str) -> list[Row]:
    return [row for row in read_table(SOUNDS) if row["kind"] == kind]
