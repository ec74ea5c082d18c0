"""A piece of music as timed MIDI events, with the truth about its beats and chords."""

import zlib
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import mido
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
SECONDS = 30
DRUMS = 9


class Metre(IntEnum):
    """In the order of the network's outputs."""

    FOUR_FOUR = 0
    THREE_FOUR = 1
    SIX_EIGHT = 2

    @property
    def beats(self) -> int:
        return (4, 3, 2)[self]


class Note(NamedTuple):
    start: float
    end: float
    channel: int
    program: int
    pitch: int
    velocity: float


@dataclass(frozen=True)
class Piece:
    """Times are seconds. The first beat is a downbeat; a piece without a pulse has no beats."""

    name: str
    notes: list[Note]
    beats: Floats
    metre: Metre
    chord_changes: Floats


def is_held_out(name: str) -> bool:
    """A fifth of the styles and progressions are kept for the benchmark."""
    return zlib.crc32(name.encode()) % 5 == 2


def read_notes(path: Path) -> list[Note]:
    programs, volumes = [0] * 16, [100] * 16
    sounding: dict[tuple[int, int], tuple[float, int, float]] = {}
    notes = []
    now = 0.0
    for message in mido.MidiFile(path, clip=True):
        now += message.time
        if message.type == "program_change":
            programs[message.channel] = message.program
        elif message.is_cc(7):
            volumes[message.channel] = message.value
        elif message.type in ("note_on", "note_off"):
            channel, pitch = message.channel, message.note
            if struck := sounding.pop((channel, pitch), None):
                notes.append(Note(struck[0], now, channel, struck[1], pitch, struck[2]))
            if message.type == "note_on" and message.velocity > 0:
                velocity = message.velocity * volumes[channel] / 100
                sounding[channel, pitch] = (now, programs[channel], velocity)
    return notes


def stretched(notes: list[Note], factor: float, shift: float = 0) -> list[Note]:
    return [n._replace(start=n.start * factor + shift, end=n.end * factor + shift) for n in notes]


def performed(piece: Piece, random: np.random.Generator) -> Piece:
    """As people would play it: the tempo drifts by 2 to 8% either way, and notes are a little off.

    The first beat comes within a second of the start.
    """
    grid = np.arange(-2, 2 * SECONDS, 0.1)
    drift = sum(np.sin(grid * random.uniform(0.05, 0.5) + random.uniform(0, 7)) for _ in range(2))
    clock = np.cumsum(0.1 * (1 + random.uniform(0.01, 0.04) * np.asarray(drift)))
    clock += random.uniform(0.03, 1) - np.interp(0, grid, clock)

    def warp(times: Floats) -> Floats:
        return np.interp(times, grid, clock)

    spans = np.array([note[:2] for note in piece.notes]).reshape(-1, 2)
    # Notes that are struck together are early or late together.
    slips = random.normal(0, random.uniform(0.003, 0.016), 10 * len(grid))
    slip = slips[np.round(spans[:, :1] * 10).astype(int) % len(slips)]
    notes = [
        note._replace(start=start, end=end)
        for note, (start, end) in zip(piece.notes, warp(spans) + slip, strict=True)
        if 0 <= start < SECONDS
    ]
    beats, changes = warp(piece.beats), warp(piece.chord_changes)
    return replace(
        piece, notes=notes, beats=beats[beats < SECONDS], chord_changes=changes[changes < SECONDS]
    )
