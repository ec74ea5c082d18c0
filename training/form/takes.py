"""A Billboard song as chordcl might hear it: with better or worse chords, bars and sound."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .billboard import CHROMA_PERIOD, Array, Song
from .ear import Heard, labelled, resampled, sharpened
from .probe import Input, chords_of, pitches_of

BANDS = 8
USUAL_LEVELS = {"Intro": -0.1, "Verse": -0.08, "Chorus": 0.08, "Solo": 0.05}


def chroma_sound(song: Song) -> Array:
    """The nearest that chroma has to onset bands: its level and floor, and rises of its notes."""
    roots = np.sqrt(song.chroma)
    rises = np.maximum(np.diff(roots, axis=0, prepend=roots[:1]), 0)
    floor = np.sort(roots[:, 1])[:, :6].sum(1)
    treble = rises[:, 1].reshape(-1, 4, 3).sum(2)
    return np.column_stack([rises[:, 0].sum(1), roots.sum(2), floor, treble])


def plain_take(song: Song, heard: Heard) -> Input:
    """From nothing but the chroma and the beats."""
    return Input(chords_of(heard), song.beats, pitches_of(heard), chroma_sound(song))


def better_heard(song: Song, heard: Heard, rng: np.random.Generator) -> Heard:
    """With some runs of beats as people labelled them: the chord model errs less than the ear."""
    truth = resampled(labelled(song.path.with_suffix(".lab")), heard.times)
    runs = rng.random(len(heard.chords)) < rng.choice([0, 0.4, 0.7, 1])
    right = np.repeat(runs, 6)[: len(runs), None]
    share = np.float32(0.8) * right
    return Heard(
        heard.times,
        np.where(right, truth.chords, heard.chords),
        heard.notes + share * (truth.notes - heard.notes),
        heard.bass + share * (truth.bass - heard.bass),
    )


def mistracked(beats: Array, rng: np.random.Generator) -> Array:
    """The beats, or what a tracker makes of them: another tempo, or bar lines that slip."""
    times: NDArray[Any] = beats[:, 0]
    positions: NDArray[Any] = beats[:, 1] - 1
    tempo, metre, draw = (
        60 / np.median(np.diff(times)),
        np.bincount(positions.astype(int)),
        rng.random(),
    )
    count = int((metre > metre[0] / 2).sum())
    if tempo < 100 and draw < 0.3:
        times = np.interp(np.arange(2 * len(times) - 1) / 2, np.arange(len(times)), times)
        positions = (2 * positions[:, None] + (0, 1)).ravel()[:-1] % count
    elif tempo > 135 and draw < 0.25:
        times = times[::2]
        positions = np.arange(len(times)) % count
    elif draw > 0.85:
        first, end = np.sort(rng.integers(-len(times) // 2, 3 * len(times) // 2, 2)).clip(0)
        positions[first:end] = (positions[first:end] + count // 2) % count
    elif draw > 0.7:
        # Short bars go unnoticed.
        positions = (positions[0] + np.arange(len(times))) % count
    return np.column_stack([times, positions + 1]).astype(np.float32)


def arrangement(song: Song, frames: int, rng: np.random.Generator) -> Array:
    """Made-up gains for each band, since chroma hides most changes of instruments and groove.

    Many a section sounds like the one before, and much that changes is only a phrase or a fill.
    """

    def colour(size: float) -> Array:
        """Eighth of a bar, band."""
        bands = rng.normal(size=BANDS) + 0.7 * rng.normal()
        return np.asarray(size * (bands + rng.normal(size=(8, BANDS))), np.float32)

    lines = song.beats[song.beats[:, 1] == 1, 0]
    starts = np.array([section.start for section in song.sections])
    within = (np.searchsorted(starts, lines + 0.3) - 1).clip(0)
    usual = {s.letter: colour(rng.choice([0.02, 0.08, 0.16])) for s in song.sections}
    gains = np.zeros((len(lines), 8, BANDS), np.float32)
    for index, section in enumerate(song.sections):
        bars = np.flatnonzero(within == index)
        level = USUAL_LEVELS.get(section.name, 0) * rng.uniform(0, 2)
        gains[bars] = usual[section.letter] + level + colour(rng.choice([0, 0.03, 0.1]))
        for first in range(0, len(bars), 4):
            if rng.random() < 0.3:
                gains[bars[first : first + rng.choice([2, 4, 8])]] += colour(0.1)
            if rng.random() < (0.4 if first + 4 >= len(bars) else 0.15):
                gains[bars[first : first + 4][-1]] += colour(0.2)
    gains += 0.05 * rng.normal(size=(len(lines), 1, 1))
    place = np.interp(np.arange(frames) * CHROMA_PERIOD, lines, np.arange(len(lines)))
    return np.asarray(
        np.exp(rng.uniform(0.5, 2) * gains).reshape(-1, BANDS)[(8 * place + 0.5).astype(int)]
    )


def varied_take(song: Song, heard: Heard, sound: Array, rng: np.random.Generator) -> Input:
    heard = sharpened(better_heard(song, heard, rng), rng.uniform(0, 0.9))
    take = Input(chords_of(heard), mistracked(song.beats, rng))
    draw = rng.random()
    if draw < 0.2:
        return take
    if draw < 0.7:
        sound = sound * arrangement(song, len(sound), rng)
    return take._replace(pitches=pitches_of(heard), sound=sound)
