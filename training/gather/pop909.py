"""POP909's piano arrangements, with the corrected chords and keys of POP909-CL."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import mido
import numpy as np

from training.labels import QUALITIES

from .writing import Labelled, label_of, until_next, write_beats, write_spans

SOURCES = (
    "music-x-lab/POP909-Dataset@d83e6edba6872a704f5d3b8b32f5cb540088dae6",
    "AndyWeasley2004/POP909-CL-Dataset@be9094392903c471a930519e1c0bacf8b6be5d62",
)
CHORD_CHANNEL = 1
# The corrected files have the notes on a grid, without the tempo, and moved by up to so many beats.
FARTHEST_BEATS = 8
GRID = 24
LEAST_MATCHED = 0.8


def events(file: Any) -> Iterator[tuple[float, Any]]:
    """Each message with its time in MIDI's beats."""
    for track in file.tracks:
        ticks = accumulate(message.time for message in track)
        yield from ((at / file.ticks_per_beat, m) for at, m in zip(ticks, track, strict=True))


def struck(message: Any) -> bool:
    return bool(message.type == "note_on" and message.velocity)


def clock(original: Any, corrected: Any) -> Callable[[float], float] | None:
    """From the corrected file's beats to the original's seconds, if their notes match."""
    played, placed = (
        np.array([(at, m.note) for at, m in events(file) if struck(m) and m.channel in channels])
        for file, channels in ((original, range(16)), (corrected, (0,)))
    )
    gaps = (played[:, :1] - placed[:, 0])[played[:, 1:] == placed[:, 1]]
    steps = np.round(gaps[np.abs(gaps) < FARTHEST_BEATS] * GRID).astype(int)
    gap = (np.bincount(steps - steps.min()).argmax() + steps.min()) / GRID
    near = gaps[np.abs(gaps - gap) < 1.5 / GRID]
    if len(near) < LEAST_MATCHED * min(len(played), len(placed)):
        return None
    tempos = [(at, m.tempo / 1e6) for at, m in events(original) if m.type == "set_tempo"]
    beats = np.array([0, *(at for at, _ in tempos), 1e5])
    seconds = np.cumsum([0, *(np.diff(beats) * [0.5, *(tempo for _, tempo in tempos)])])
    offset = np.median(near)
    return lambda beat: float(np.interp(beat + offset, beats, seconds))


def name_of(pitches: list[int]) -> str:
    """The lowest note is the bass, and the root if it can be."""
    for root in sorted(pitches):
        if tuple(sorted({(pitch - root) % 12 for pitch in pitches})) in QUALITIES.values():
            return label_of(root, pitches, min(pitches))
    return "X"


def chords_of(corrected: Any, seconds: Callable[[float], float]) -> list[Labelled]:
    held: dict[int, float] = {}
    pitches, ends = defaultdict(list), {}
    for at, message in events(corrected):
        if message.type in ("note_on", "note_off") and message.channel == CHORD_CHANNEL:
            if struck(message):
                held[message.note] = at
                pitches[at].append(message.note)
            elif message.note in held:
                ends[held.pop(message.note)] = at
    starts = {0.0: "N"} | {seconds(end): "N" for end in ends.values()}
    starts |= {seconds(at): name_of(notes) for at, notes in pitches.items()}
    return until_next(sorted(starts.items()), max(starts))


def key_name(signature: str) -> str:
    return f"{signature[:-1]}:min" if signature.endswith("m") else f"{signature}:maj"


def build(originals: Path, corrections: Path, output: Path) -> None:
    for path in sorted((corrections / "POP909_processed").glob("*.mid")):
        name = path.stem.strip()
        folder, corrected = originals / "POP909" / name, mido.MidiFile(path)
        seconds = clock(mido.MidiFile(folder / f"{name}.mid"), corrected)
        if not seconds or len(chords := chords_of(corrected, seconds)) < 2:
            continue
        shutil.copy(folder / f"{name}.mid", output)
        write_spans(output / f"{name}.lab", chords)
        keys = [
            (seconds(at) if at else 0, key_name(message.key))
            for at, message in events(corrected)
            if message.type == "key_signature"
        ]
        write_spans(output / f"{name}.keys", until_next(keys, chords[-1][1]))
        times, _, downbeats = np.loadtxt(folder / "beat_midi.txt").T
        places = accumulate(downbeats, lambda place, down: 1 if down else place + 1, initial=1)
        write_beats(output / f"{name}.beats", zip(times, map(int, list(places)[1:]), strict=True))
