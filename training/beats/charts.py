"""Chord charts of real songs, in a given metre and at a tempo that drifts."""

from enum import IntEnum
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.labels import Chord, Span, read_spans
from training.render.chart import Chart, transpose
from training.render.ensembles import SECONDS
from training.render.material import BILLBOARD, JAZZ, STANDARDS, pieces


class Metre(IntEnum):
    """In the order of the network's outputs."""

    FOUR_FOUR = 0
    THREE_FOUR = 1
    SIX_EIGHT = 2

    @property
    def beats(self) -> int:
        return (4, 3, 2)[self]


class Song(NamedTuple):
    tempo: float
    # A chord a beat.
    bars: list[list[Chord]]


def read_song(lab: Path) -> Song:
    times, positions = np.loadtxt(lab.with_suffix(".beats"), unpack=True, ndmin=2)
    spans = [span for span in read_spans(lab) if span.chord.quality not in "NX"]
    playing = np.searchsorted([span.start for span in spans[1:]], times + 0.1)
    bars = np.split(playing, np.flatnonzero(positions == 1)) if spans else []
    return Song(60 / np.median(np.diff(times)), [[spans[i].chord for i in bar] for bar in bars])


@cache
def read_songs(data: Path, validation: bool) -> dict[Metre, list[Song]]:
    songs: dict[Metre, list[Song]] = {metre: [] for metre in Metre}
    for source in (BILLBOARD, STANDARDS, JAZZ):
        for tempo, bars in map(read_song, pieces(data / source, validation)):
            for metre in Metre:
                whole = [bar for bar in bars if len(bar) == metre.beats]
                if len(whole) > 0.8 * len(bars):
                    songs[metre].append(Song(tempo, whole))
    return songs


def draw_chart(data: Path, validation: bool, metre: Metre, tempo: float, rng: Random) -> Chart:
    """It starts on a downbeat within a second, and the tempo drifts by up to 8% either way."""
    # Slow songs change chords in fewer beats.
    song = min(
        read_songs(data, validation)[metre],
        key=lambda song: abs(np.log(song.tempo / tempo)) + rng.uniform(0, 0.5),
    )
    count = int(1.1 * SECONDS * tempo / 60) + 2 * metre.beats
    steady = np.arange(count) * 60 / tempo
    drift = sum(np.sin(steady * rng.uniform(0.05, 0.5) + rng.uniform(0, 7)) for _ in range(2))
    lengths = 60 / tempo * (1 + rng.uniform(0.005, 0.04) * np.asarray(drift))
    beats = np.cumsum([rng.choice((0.02, rng.random())), *lengths])

    first, shift = rng.randrange(len(song.bars)), rng.randrange(12)
    bars = (song.bars[(first + bar) % len(song.bars)] for bar in range(count // metre.beats))
    spans, beat = [], 0
    for chord, run in groupby(chord for bar in bars for chord in bar):
        start, beat = beat, beat + len(list(run))
        spans.append(Span(beats[start], beats[beat], transpose(chord, shift)))
    return Chart(spans, beats, np.arange(len(beats)) % metre.beats, SECONDS)
