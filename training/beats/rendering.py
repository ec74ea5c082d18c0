"""Renders pieces, and keeps what the network needs of each."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np
from scipy import ndimage, signal

from training.render.synth import Synth
from training.track import RATE, Array, rms

from .arrangements import MetredSession, Take, draw_arrangement
from .examples import Example, in_bytes, with_a_short_bar
from .hearing import hear


def in_room(sound: Array, rng: Random) -> Array:
    """With reverberation, a duller or brighter tone, compression, saturation and hiss."""
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(len(sound), np.float32)
    decay = np.exp(-np.arange(RATE, dtype=np.float32) / RATE / rng.uniform(0.03, 0.35))
    response = noise[:RATE] * decay
    response *= rng.uniform(0, 1) / np.linalg.norm(response)
    response[0] = 1
    sound = signal.oaconvolve(sound, response)[: len(sound)]
    sound = signal.lfilter([1], [1, -rng.uniform(-0.6, 0.7)], sound) / rms(sound)
    power = ndimage.uniform_filter1d(sound**2, rng.randint(300, 3000))
    sound = sound / (power + 0.1) ** (0.4 * rng.random() ** 2)
    sound = np.tanh(sound / rms(sound) * rng.uniform(0.05, 0.5))
    return np.asarray(0.5 * sound + noise * rms(sound) * 10 ** rng.uniform(-4.5, -1.7))


def example_of(take: Take, heard: Array, rng: Random) -> Example:
    chart = take.chart
    beats = np.column_stack([chart.beats, chart.positions + 1, np.ones((len(chart.beats), 2))])
    if take.metre is None:
        return Example(take.name, in_bytes(heard), beats[:0], ())
    inside = (chart.beats > -0.01) & (chart.beats < chart.seconds)
    example = Example(take.name, in_bytes(heard), beats[inside], (take.metre,))
    return with_a_short_bar(example, rng) if rng.random() < 0.08 else example


class Studio:
    """With `validation`, it plays only the songs and styles that are held out."""

    def __init__(self, work: Path, share: Path, validation: bool = False) -> None:
        self.data, self.scores, self.validation = work / "data", work / "scores", validation
        self.synth = Synth(share)

    def session(self, rng: Random) -> MetredSession:
        session = MetredSession(self.data, self.synth, self.validation, rng)
        session.scores = self.scores
        return session

    def render(self, seeds: Iterable[int], program: Path) -> list[Example]:
        takes = []
        for seed in seeds:
            rng = Random(f"{self.validation} {seed}")
            played = draw_arrangement(rng)(self.session(rng))
            takes += [
                t._replace(sound=in_room(t.sound, rng)) for t in played if rms(t.sound) > 1e-6
            ]
        heard = hear(program, [take.sound for take in takes])
        return [example_of(take, it, rng) for take, (it, _) in zip(takes, heard, strict=True)]
