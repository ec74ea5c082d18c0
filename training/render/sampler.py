"""Plays notes on sampled instruments, and chooses the real instrument or voice for a part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
import soxr

from training.gather.sounds import Sample, read_samples, sets_of
from training.track import Array

from .chart import Note
from .synth import SYNTH_RATE, key_events

# Semitones by which a singer's usual pitch may be from the tune's.
FARTHEST_VOICE = 8


@dataclass
class Library:
    # For General MIDI programs, the instruments that may stand in, and how often they do.
    instruments: dict[int, list[list[Sample]]] = field(default_factory=dict)
    share: float = 0
    voices: list[list[Sample]] = field(default_factory=list)

    def instrument(self, program: int, rng: Random) -> Sequence[Sample]:
        choices = self.instruments.get(program)
        return rng.choice(choices) if choices and rng.random() < self.share else ()

    def voice(self, tune: Sequence[Note], rng: Random) -> Sequence[Sample]:
        """No samples stand for the formant singer."""
        if not (tune and self.voices and rng.random() < 0.6):
            return ()
        pitch = np.median([note.pitch for note in tune])
        near = [
            voice
            for voice in self.voices
            if abs(np.median([sample.pitch for sample in voice]) - pitch) <= FARTHEST_VOICE
        ]
        return rng.choice(near) if near else ()


def read_instruments(folder: Path, held_out: bool) -> Library:
    """The held-out instruments play every part that they can."""
    library = Library(share=1 if held_out else 0.5)
    for row in sets_of("instrument"):
        if bool(row["held out"]) == held_out:
            samples = read_samples(folder, row["name"], SYNTH_RATE)
            for program in row["programs"].split():
                library.instruments.setdefault(int(program), []).append(samples)
    return library


def read_library(folder: Path, held_out: bool) -> Library:
    library = read_instruments(folder, held_out)
    library.voices = [read_samples(folder, row["name"], SYNTH_RATE) for row in sets_of("voice")]
    return library


def play_samples(
    instrument: Sequence[Sample], notes: Sequence[Note], samples: int, rng: Random
) -> Array:
    """`samples` at SYNTH_RATE. Each key has two takes, and is a little out of tune."""
    detune = rng.choice((0.01, 0.03, 0.06, 0.1))
    release = np.linspace(1, 0, int(rng.uniform(0.03, 0.2) * SYNTH_RATE), dtype=np.float32) ** 2

    def takes(key: int) -> list[Array]:
        pitch = key + rng.gauss(0, detune)
        nearest = sorted(instrument, key=lambda take: abs(take.pitch - key) + rng.random())[:2]
        return [
            soxr.resample(take.sound, SYNTH_RATE * 2 ** ((pitch - take.pitch) / 12), SYNTH_RATE)
            for take in nearest
        ]

    keys = {key: takes(key) for key in sorted({note.pitch for note in notes})}
    sound, struck = np.zeros(samples, np.float32), dict[int, tuple[int, int]]()
    for time, key, velocity in key_events(notes):
        now = min(int(time * SYNTH_RATE), samples)
        if velocity:
            struck[key] = (now, velocity)
            continue
        first, force = struck.pop(key)
        part = rng.choice(keys[key])[: min(now + len(release), samples) - first]
        part = part * (force / 127) ** 1.5
        part[-len(release) :] *= release[len(release) - len(part[-len(release) :]) :]
        sound[first : first + len(part)] += part
    return sound
