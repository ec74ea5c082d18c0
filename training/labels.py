"""Chord labels as the model knows them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import mir_eval

# In the order of the model's outputs.
QUALITIES = {
    "maj": (0, 4, 7),
    "min": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "maj7": (0, 4, 7, 11),
    "min7": (0, 3, 7, 10),
    "maj6": (0, 4, 7, 9),
    "min6": (0, 3, 7, 9),
    "dim": (0, 3, 6),
    "aug": (0, 4, 8),
    "dim7": (0, 3, 6, 9),
    "hdim7": (0, 3, 6, 10),
    "minmaj7": (0, 3, 7, 11),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}
NO_CHORD = 12 * len(QUALITIES)
CLASSES = NO_CHORD + 1
# The index of the triad that each quality extends.
TRIADS = tuple(list(QUALITIES.values()).index(notes[:3]) for notes in QUALITIES.values())


@dataclass(frozen=True)
class Chord:
    """`quality` is "N" for no chord and "X" for one that the vocabulary cannot name."""

    root: int
    quality: str
    # Semitones above the root: all that the label names, and the bass note.
    intervals: tuple[int, ...]
    bass: int = 0

    @property
    def index(self) -> int:
        if self.quality == "N":
            return NO_CHORD
        return self.root * len(QUALITIES) + list(QUALITIES).index(self.quality)

    @property
    def core(self) -> tuple[int, ...]:
        """The intervals of its quality."""
        return QUALITIES.get(self.quality, self.intervals)

    @property
    def pitch_classes(self) -> list[int]:
        return [(self.root + interval) % 12 for interval in self.intervals]


SILENCE = Chord(0, "N", ())
UNKNOWN = Chord(0, "X", ())


class Span(NamedTuple):
    start: float
    end: float
    chord: Chord
    confidence: float = 1.0


def plain_chord(root: int, quality: str, bass: int = 0) -> Chord:
    return Chord(root % 12, quality, QUALITIES[quality], bass)


def nearest_quality(intervals: set[int]) -> str:
    """The largest quality within the notes. Thirds beat suspensions and sevenths beat sixths."""
    if not intervals & {6, 7, 8} and len(intervals) > 1:
        intervals = intervals | {7}
    sevenths, sixths = ("7", "maj7", "min7", "minmaj7"), ("maj6", "min6")
    preference = (*sevenths, *sixths, "maj", "min", "hdim7", "dim7", "dim", "aug", "sus4", "sus2")
    return next((name for name in preference if intervals >= set(QUALITIES[name])), "X")


@cache
def parse_chord(label: str) -> Chord:
    if label in ("N", "X"):
        return SILENCE if label == "N" else UNKNOWN
    upper = label.split("/")[0]
    root, _, bass = mir_eval.chord.encode(label)
    # Ninths and above are played, but do not decide the quality.
    core, played = (
        {int(note) for note in mir_eval.chord.encode(upper, extended)[1].nonzero()[0]}
        for extended in (False, True)
    )
    return Chord(int(root), nearest_quality(core), tuple(sorted(played)), int(bass))


def read_spans(path: Path) -> list[Span]:
    """A .lab file; a fourth column is a confidence."""
    rows = (line.split() for line in path.read_text().splitlines() if line.strip())
    return [
        Span(float(row[0]), float(row[1]), parse_chord(row[2]), *map(float, row[3:4]))
        for row in rows
    ]
