"""Chord progressions of real songs, one chord a beat."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from .piece import Floats, Metre, is_held_out

ROOTS = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
# By the suffix that MMA writes.
INTERVALS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "M7": (0, 4, 7, 11),
}
SUFFIXES = {"min": "m", "7": "7", "9": "7", "min7": "m7", "min9": "m7", "maj7": "M7"}


class Chord(NamedTuple):
    root: int
    suffix: str

    def pitches(self, lowest: int, count: int) -> list[int]:
        """The first `count` notes of the chord from `lowest` up."""
        tones = INTERVALS[self.suffix]
        return [p for p in range(lowest, lowest + 48) if (p - self.root) % 12 in tones][:count]

    def bass(self) -> int:
        return 40 + (self.root - 4) % 12


class Song(NamedTuple):
    tempo: float
    bars: list[list[Chord]]


def parse_chord(label: str) -> Chord:
    root, _, quality = label.split("/")[0].split("(")[0].partition(":")
    return Chord(
        (ROOTS.index(root[0]) + root.count("#") - root.count("b")) % 12, SUFFIXES.get(quality, "")
    )


def read_bars(labels: Path) -> tuple[float, list[list[Chord]]]:
    beats = np.loadtxt(labels.with_suffix(".beats"))
    rows = [line.split() for line in labels.read_text().splitlines()]
    starts, chords = zip(
        *((float(row[0]), parse_chord(row[2])) for row in rows if row[2] not in "NX"), strict=True
    )
    bars: list[list[Chord]] = [[]]
    for time, position in beats:
        if position == 1:
            bars.append([])
        bars[-1].append(chords[max(0, int(np.searchsorted(starts, time + 0.1)) - 1)])
    return 60 / float(np.median(np.diff(beats[:, 0]))), bars


class Progressions:
    def __init__(self, data: Path, held_out: bool) -> None:
        self.songs: dict[Metre, list[Song]] = {metre: [] for metre in Metre}
        for labels in sorted((data / "billboard-labels").glob("*.lab")):
            if is_held_out(labels.stem) != held_out:
                continue
            tempo, bars = read_bars(labels)
            for metre in Metre:
                whole = [bar for bar in bars if len(bar) == metre.beats]
                if len(whole) > 0.8 * len(bars):
                    self.songs[metre].append(Song(tempo, whole))

    def draw(self, metre: Metre, tempo: float, bars: int, random: np.random.Generator) -> list[Chord]:
        """From a song of about that tempo, since slow songs change chords in fewer beats."""
        songs = self.songs[metre]
        distance = np.abs(np.log([song.tempo / tempo for song in songs]))
        song = songs[np.argmin(distance + random.uniform(0, 0.4, len(songs)))]
        first = random.integers(len(song.bars))
        return [chord for bar in range(bars) for chord in song.bars[(first + bar) % len(song.bars)]]


def changes(chords: list[Chord]) -> Floats:
    """The beats on which a new chord starts."""
    return np.array([i for i, chord in enumerate(chords) if i == 0 or chord != chords[i - 1]], float)
