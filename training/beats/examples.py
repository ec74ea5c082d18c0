"""Renders the training pieces and keeps what the network needs of each."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import signal

from training.render.synth import Synth
from training.track import RATE, Array, rms

from .arrangements import MetredSession, Take, draw_arrangement
from .charts import Metre
from .onsets import onset_strengths


class Example(NamedTuple):
    name: str
    strengths: Array
    beats: Array
    downbeats: Array
    metre: Metre
    chord_changes: Array


def in_room(sound: Array, rng: Random) -> Array:
    """With reverberation, a duller or brighter tone, saturation and hiss."""
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(len(sound), np.float32)
    response = noise[:RATE] * np.exp(
        -np.arange(RATE, dtype=np.float32) / RATE / rng.uniform(0.03, 0.3)
    )
    response *= rng.uniform(0, 0.9) / np.linalg.norm(response)
    response[0] = 1
    sound = signal.oaconvolve(sound, response)[: len(sound)]
    sound = signal.lfilter([1], [1, -rng.uniform(-0.6, 0.7)], sound)
    sound = np.tanh(sound / rms(sound) * rng.uniform(0.05, 0.5))
    return np.asarray(sound + noise * rms(sound) * 10 ** rng.uniform(-3.5, -1.4))


def example_of(take: Take, rng: Random) -> Example:
    chart = take.chart
    beats = np.flatnonzero((chart.beats < chart.seconds) & (take.metre is not None))
    return Example(
        take.name,
        onset_strengths(in_room(take.sound, rng)),
        chart.beats[beats],
        chart.beats[beats][chart.positions[beats] == 0],
        take.metre or Metre.FOUR_FOUR,
        np.array(chart.starts),
    )


def render_examples(data: Path, synth: Synth, seeds: range, validation: bool) -> Iterator[Example]:
    for seed in seeds:
        rng = Random(f"{validation} {seed}")
        for take in draw_arrangement(rng)(MetredSession(data, synth, validation, rng)):
            yield example_of(take, rng)
