"""Real recordings as examples: those with a known grid, and those that models label alike."""

import json
from pathlib import Path

import numpy as np
import soxr
from scipy import ndimage

from training.gather.audio import decode, matches
from training.gather.sounds import STORED_RATE
from training.track import RATE, Array

from .charts import Metre
from .examples import Example, in_bytes
from .hearing import PERIOD, RISE_STARTS, hear
from .scores import read_score
from .teacher import FRAME_RATE, Teacher

LONGEST_SECONDS = 150
WITHOUT_PULSE = ("speech", "noise")
# Their notes.mid has the tempo, but not always the bar lines.
WITH_GRID = "fretsonfire-songs"
# Beats over which the two models are compared.
NEIGHBOURS = 24
FEWEST_TRUSTED = 24
# Above this, both models often double a slow song, so they must be surer.
DOUBTFUL_TEMPO = 138
# The program's 4/4 may be another's 12/8.
METRES = {
    "4/4": (Metre.FOUR_FOUR, Metre.TWELVE_EIGHT),
    "12/8": (Metre.FOUR_FOUR, Metre.TWELVE_EIGHT),
    "3/4": (Metre.THREE_FOUR,),
    "6/8": (Metre.SIX_EIGHT,),
    "2/4": (Metre.TWO_FOUR, Metre.FOUR_FOUR),
}


def trusted(times: Array, positions: Array, opinion: Array) -> Array:
    """(beat, 2): whether the teacher hears these beats and no others, and these bar lines."""
    peaks = ndimage.maximum_filter1d(opinion, 5, axis=0)

    def at(moments: Array) -> Array:
        return np.asarray(peaks[np.round(moments * FRAME_RATE).astype(int).clip(0, len(peaks) - 1)])

    def around(values: Array, chosen: Array | bool = True) -> Array:
        weights = np.ones(len(times)) * chosen
        sums = ndimage.uniform_filter1d([values * weights, weights], NEIGHBOURS, mode="constant")
        return np.asarray(sums[0] / (sums[1] + 1e-6))

    gaps = np.append(np.diff(times), times[-1] - times[-2])
    on, off = at(times), at(times + gaps / 2)[:, 0]
    places = [positions == position for position in np.unique(positions)]
    beat, down = (np.array([around(on[:, kind], place) for place in places]) for kind in (0, 1))
    usual, weak = np.median(gaps), beat[1:].mean(0) / (beat[0] + 1e-6)
    fast = 60 / usual > DOUBTFUL_TEMPO
    steady = ndimage.maximum_filter1d(abs(np.log(gaps / usual)), 5) < 0.12
    clear = (beat.mean(0) > 0.55) & (
        around(off) < (0.85 if 60 / usual > 90 else 0.6) * beat.mean(0)
    )
    level = (weak > 0.88) & (around(off) > 0.15) if fast else weak > 0.6
    beats = steady & clear & level
    return np.column_stack([beats, beats & (down[0] > 1.1 * down[1:].max(0))])


def known_grid(row: dict[str, str], heard: Array, folder: Path) -> Array:
    """The chart's beats, moved by the recording's delay."""
    times = read_score(folder / row["path"] / "notes.mid").beats
    times = times[times < PERIOD * len(heard)]
    rises, delays = heard[:, : len(RISE_STARTS)].sum(1), np.arange(-0.08, 0.08, 0.005)
    met = [np.interp((times + delay) / PERIOD, range(len(rises)), rises).sum() for delay in delays]
    ones = np.ones(len(times))
    return np.column_stack([times + delays[np.argmax(met)], ones, ones, 0 * ones])


def label_recording(
    row: dict[str, str], folder: Path, program: Path, teacher: Teacher
) -> list[Example]:
    """A row of sources.tsv, whose source is in `folder`. Nothing, if the models seldom agree."""
    rate, sound = STORED_RATE, np.zeros(0, np.float32)
    for path in matches(folder, row):
        if len(sound) < LONGEST_SECONDS * rate:
            sound = np.concatenate([sound, decode(path)])[: LONGEST_SECONDS * rate]
    heard, (text,) = hear(program, [soxr.resample(sound, rate, RATE)], "json")[0]
    song = json.loads(text)
    if row["kind"] in WITHOUT_PULSE:
        return [Example(row["name"], in_bytes(heard), np.zeros((0, 4)), ())]
    if row["source"].startswith(WITH_GRID):
        return [
            Example(row["name"], in_bytes(heard), known_grid(row, heard, folder), METRES["4/4"])
        ]
    if len(song["beats"] or ()) < FEWEST_TRUSTED:
        return []
    beats = np.array([(beat["time"], beat["position"]) for beat in song["beats"]])
    trust = trusted(beats[:, 0], beats[:, 1], teacher(sound, rate))
    example = Example(
        row["name"], in_bytes(heard), np.hstack([beats, trust]), METRES[song["metre"]]
    )
    return [example] if trust[:, 0].sum() >= FEWEST_TRUSTED else []
