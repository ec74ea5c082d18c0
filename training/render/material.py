"""The charts, scores and drum performances of the data folder."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import mido
import numpy as np

from training.tables import read_table
from training.track import Array

from .chart import Chart, Note

BILLBOARD = "billboard-labels"
POP909 = "pop909-cl"
JAZZ = "weimar-jazz"
STANDARDS = "openewld"
LIEDER = "SHAREALIKE-when-in-rome-lieder"
DOUBTFUL = {"0634", "0857", "518", "620", "860"}
# The drum performances use a few Roland note numbers that General MIDI lacks or reads otherwise.
ROLAND_TO_GENERAL = {22: 42, 26: 46, 58: 43}
SUSTAIN_PEDAL = 64


def held_out(name: str) -> bool:
    """One piece in twelve is kept for validation."""
    return zlib.crc32(name.encode()) % 12 == 0


@cache
def pieces(folder: Path, validation: bool) -> list[Path]:
    labs = (path for path in sorted(folder.glob("*.lab")) if path.with_suffix(".beats").exists())
    return [lab for lab in labs if lab.stem not in DOUBTFUL and held_out(lab.stem) == validation]


@cache
def read_midi(path: Path) -> dict[int, Array]:
    """The notes of each channel, as rows of start, end, pitch and velocity."""
    channels: dict[int, list[list[float]]] = {}
    down: dict[tuple[int, int], list[float]] = {}
    pedalled: dict[int, list[list[float]]] = {}
    time = 0.0
    for message in mido.MidiFile(path):
        time += message.time
        if message.type == "note_on" and message.velocity:
            note = down[message.channel, message.note] = [time, time + 0.1, *message.bytes()[1:]]
            channels.setdefault(message.channel, []).append(note)
        elif message.type in ("note_on", "note_off") and (message.channel, message.note) in down:
            note = down.pop((message.channel, message.note))
            note[1] = time
            pedalled.get(message.channel, []).append(note)
        elif message.is_cc(SUSTAIN_PEDAL) and message.value >= 64:
            pedalled.setdefault(message.channel, [])
        elif message.is_cc(SUSTAIN_PEDAL):
            for note in pedalled.pop(message.channel, []):
                note[1] = time
    return {channel: np.array(notes) for channel, notes in channels.items()}


@cache
def grooves(folder: Path) -> list[dict[str, str]]:
    rows = read_table(folder / "info.csv", ",")
    return [row for row in rows if row["beat_type"] == "beat" and 15 < float(row["duration"]) < 90]


def drum_part(
    data: Path, chart: Chart, rng: Random, choices: Sequence[dict[str, str]] = ()
) -> list[Note]:
    """A drummer's performance, looped and stretched to the chart's beats."""
    folder = data / "groove-drums"
    groove = rng.choice(choices or grooves(folder))
    hits = np.concatenate(list(read_midi(folder / groove["midi_filename"]).values()))
    places = hits[:, 0] * float(groove["bpm"]) / 60
    loop, notes = max(int(places.max()) // 4 * 4, 4), []
    for offset in range(-int(chart.positions[0]), len(chart.beats), loop):
        for place, (_, _, key, velocity) in zip(places + offset, hits, strict=True):
            if 0 <= place < min(offset + loop - 0.1, len(chart.beats) - 1):
                time = float(np.interp(place, np.arange(len(chart.beats)), chart.beats))
                pitch = ROLAND_TO_GENERAL.get(int(key), int(key))
                notes.append(Note(time, time + 0.2, pitch, 25 + velocity))
    return notes
