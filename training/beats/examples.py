"""What the network hears of one piece, with its beats, and the file that holds many."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.track import Array

from .charts import Metre
from .hearing import BANDS, PERIOD

# The columns of a beat. Its position counts from 1, and each trust is a weight from 0 to 1.
TIME, POSITION, BEAT_TRUST, BAR_TRUST = range(4)
# Strengths are stored in steps of an eighth of an octave, as the program keeps them.
STEPS_AN_OCTAVE, FAINTEST = 8, 2**-16
HARMONY_STEPS = 32


class Example(NamedTuple):
    name: str
    # (frame, BANDS + HARMONY), in bytes.
    heard: Array
    # None, in a piece without a pulse.
    beats: Array
    # Any of them is right.
    metres: tuple[Metre, ...]


def in_bytes(heard: Array) -> Array:
    strengths = STEPS_AN_OCTAVE * np.log2(heard[:, :BANDS].clip(min=FAINTEST) / FAINTEST)
    return np.hstack([strengths, HARMONY_STEPS * heard[:, BANDS:]]).round().clip(0, 255).astype("B")


def without_beats(example: Example, dropped: Array) -> Example:
    """Cuts out the beats that are marked, with their sound."""
    # The rise of the next note begins a frame or two before its beat.
    edges = (np.round(example.beats[:, TIME] / PERIOD).astype(int) - 2).clip(0, len(example.heard))
    kept, beats = np.ones(len(example.heard), bool), example.beats.copy()
    for beat in np.flatnonzero(dropped[:-1]):
        kept[edges[beat] : edges[beat + 1]] = False
        beats[beat + 1 :, TIME] -= (edges[beat + 1] - edges[beat]) * PERIOD
    return example._replace(heard=example.heard[kept], beats=beats[~dropped])


def as_waltz(example: Example) -> Example:
    """Real music in 3/4 is scarce, so it is made from 4/4."""
    cut = without_beats(example, example.beats[:, POSITION] == 4)
    return cut._replace(name=f"cut {example.name}", metres=(Metre.THREE_FOUR,))


def with_a_short_bar(example: Example, rng: Random) -> Example:
    positions = example.beats[:, POSITION]
    bars = np.cumsum(positions == 1)
    return without_beats(
        example, (bars == rng.randint(2, 10)) & (positions > rng.choice((2, 2, 3)))
    )


def save_examples(path: Path, examples: Sequence[Example]) -> None:
    arrays = {
        f"{index} {field}": np.asarray(value).T.copy()
        for index, example in enumerate(examples)
        for field, value in example._asdict().items()
    }
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    partial.rename(path)


def load_examples(path: Path) -> list[Example]:
    with np.load(path) as file:
        fields = [
            [file[f"{index} {field}"].T for field in Example._fields]
            for index in range(len(file) // len(Example._fields))
        ]
    return [Example(str(n), heard, beats, tuple(map(Metre, m))) for n, heard, beats, m in fields]
