"""The parts of a song. Times are in seconds, and confidences from 0 to 1."""

from typing import NamedTuple


class Reading(NamedTuple):
    """Another chord that a stretch may be."""

    label: str
    name: str
    confidence: float


class Chord(NamedTuple):
    """`label` is in Harte's syntax ("A:min7", "N"), `name` as musicians write it ("Am7")."""

    start: float
    end: float
    label: str
    name: str
    confidence: float
    triad_confidence: float
    alternatives: tuple[Reading, ...] = ()


class Key(NamedTuple):
    """A stretch in one key, such as "F#:min"."""

    start: float
    end: float
    label: str


class Beat(NamedTuple):
    """`position` is 1 on a downbeat."""

    time: float
    position: int


class BarChord(NamedTuple):
    """It begins on `beat`, counted from 1, and lasts `beats`."""

    beat: int
    beats: int
    label: str
    name: str


class Bar(NamedTuple):
    """A pickup has the number 0."""

    start: float
    end: float
    number: int
    metre: str
    chords: tuple[BarChord, ...]


class Section(NamedTuple):
    """Sections that are alike share a `label`, such as "A". `name` is "Verse", say, or empty."""

    start: float
    end: float
    label: str
    name: str


class Change(NamedTuple):
    """What is being played from `time` on. For a note that sounds alone, `label` is "N"."""

    time: float
    label: str
    name: str
    confidence: float
    note: str | None = None


class Device(NamedTuple):
    """`type` is "cpu", "gpu" or "other". The option `device` takes the number or the name."""

    number: int
    type: str
    name: str
