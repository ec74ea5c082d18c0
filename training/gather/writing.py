"""The files of a built data set."""

import csv
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import mido

from training.labels import QUALITIES
from training.tables import Row

# Start and end in seconds, and a chord or a key.
Labelled = tuple[float, float, str]
# Start and end in seconds, and a MIDI note.
Played = tuple[float, float, int]

NOTES = ("C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")
DEGREES = ("1", "b2", "2", "b3", "3", "4", "b5", "5", "b6", "6", "b7", "7")
TICKS_PER_SECOND = 960


def label_of(root: int, pitches: Iterable[int], bass: int) -> str:
    """In Harte's syntax. A chord without a name lists its degrees."""
    steps = tuple(sorted({0, *((pitch - root) % 12 for pitch in pitches)}))
    listed = f"({','.join(DEGREES[step] for step in steps)})"
    quality = next((name for name, notes in QUALITIES.items() if notes == steps), listed)
    inversion = f"/{DEGREES[(bass - root) % 12]}" if (bass - root) % 12 else ""
    return f"{NOTES[root % 12]}:{quality}{inversion}"


def until_next(starts: Sequence[tuple[float, str]], end: float) -> list[Labelled]:
    ends = [*(start for start, _ in starts[1:]), end]
    return [(start, stop, label) for (start, label), stop in zip(starts, ends, strict=False)]


def write_spans(path: Path, spans: Iterable[Labelled]) -> None:
    """Equal neighbours become one."""
    runs = (list(run) for _, run in groupby((s for s in spans if s[1] > s[0]), lambda s: s[2]))
    path.write_text("".join(f"{run[0][0]:.3f} {run[-1][1]:.3f} {run[0][2]}\n" for run in runs))


def write_beats(path: Path, beats: Iterable[tuple[float, int]]) -> None:
    path.write_text("".join(f"{time:.3f} {position}\n" for time, position in beats))


def write_table(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_midi(path: Path, parts: Sequence[Sequence[Played]]) -> None:
    """A channel for each part, at MIDI's default of two beats a second."""
    file = mido.MidiFile(ticks_per_beat=TICKS_PER_SECOND // 2)
    for channel, notes in enumerate(parts):
        events = [(end, 0, pitch) for _, end, pitch in notes]
        events += [(start, 80, pitch) for start, _, pitch in notes]
        track, now = file.add_track(), 0
        for tick, velocity, pitch in sorted((round(t * TICKS_PER_SECOND), *e) for t, *e in events):
            fields = {"channel": channel, "note": pitch, "velocity": velocity, "time": tick - now}
            track.append(mido.Message("note_on", **fields))
            now = tick
    file.save(path)
