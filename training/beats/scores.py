"""Composed music: MIDI files, whose own bars are the labels."""

import shutil
from pathlib import Path
from typing import NamedTuple

import mido
import numpy as np

from training.gather.fetch import fetched
from training.render.material import read_midi
from training.render.synth import DRUM_KIT
from training.track import Array

from .charts import Metre

PACKAGES = (
    "freedoom=0.12.1-2",
    "openttd-openmsx=0.4.2-1",
    "planetblupi-music-midi=1.14.2-3",
    "simutrans-data=123.0.1-1",
)
DRUM_CHANNEL = 9
SNARES = (37, 38, 39, 40)
METRES = {
    (4, 4): Metre.FOUR_FOUR,
    (3, 4): Metre.THREE_FOUR,
    (6, 8): Metre.SIX_EIGHT,
    (2, 4): Metre.TWO_FOUR,
    (12, 8): Metre.TWELVE_EIGHT,
}


class Score(NamedTuple):
    # Each part's program, and its notes as rows of start, end, pitch and velocity.
    parts: list[tuple[int, Array]]
    beats: Array
    metre: Metre | None


def read_score(path: Path) -> Score:
    """It has no metre unless the whole file is in one that the network knows."""
    midi = mido.MidiFile(path)
    programs, signatures = {}, set()
    ticks, times, tempo = [0], [0.0], mido.bpm2tempo(120)
    for message in midi.merged_track:
        ticks.append(ticks[-1] + message.time)
        times.append(times[-1] + mido.tick2second(message.time, midi.ticks_per_beat, tempo))
        if message.type == "set_tempo":
            tempo = message.tempo
        elif message.type == "program_change":
            programs[message.channel] = message.program
        elif message.type == "time_signature":
            signatures.add((message.numerator, message.denominator))
    metre = METRES.get(max(signatures, default=(4, 4))) if len(signatures) < 2 else None
    step = midi.ticks_per_beat * (1.5 if metre and metre.compound else 1)
    programs[DRUM_CHANNEL] = DRUM_KIT
    channels = read_midi.__wrapped__(path)
    parts = [(programs.get(channel, 0), notes) for channel, notes in channels.items()]
    return Score(parts, np.interp(np.arange(0, ticks[-1], step), ticks, times), metre)


def keeps_to_its_bars(score: Score) -> bool:
    """Many files were played without the click, begin off the bar, or are written at half speed."""
    if score.metre is None or len(score.beats) < 32:
        return False

    def on_each_beat(notes: Array) -> Array:
        counts = np.interp(notes[:, 0], score.beats, range(len(score.beats)))
        near = abs(counts - np.round(counts)) < 0.08
        weights = near * (notes[:, 1] - notes[:, 0]).clip(0.1, 2)
        return np.bincount(np.round(counts).astype(int) % beats, weights, beats)

    beats, tempo = score.metre.beats, 60 / np.median(np.diff(score.beats))
    pitched = [notes for program, notes in score.parts if program != DRUM_KIT]
    if not pitched or not 55 < tempo < 190:
        return False
    notes = np.concatenate(pitched)
    weights = on_each_beat(notes)
    if weights.sum() < 0.35 * (notes[:, 1] - notes[:, 0]).clip(0.1, 2).sum():
        return False
    drums = [notes for program, notes in score.parts if program == DRUM_KIT]
    if beats == 4 and drums:
        snares = drums[0][np.isin(drums[0][:, 2], SNARES)]
        strokes = on_each_beat(snares)
        if len(snares) > len(score.beats) / 8 and strokes[1::2].sum() < 1.5 * strokes[::2].sum():
            return False
    return bool(weights[0] > 1.15 * weights[1:].max())


def unpacked(package: str, work: Path) -> Path:
    folder = work / "score-packages" / package.split("=")[0]
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with fetched(package, work) as files:
            shutil.copytree(files, folder, symlinks=True)
    return folder


def gather_scores(data: Path, work: Path) -> Path:
    """A folder of the open MIDI files that keep to their bars."""
    kept, packages = work / "scores", work / "score-packages"
    if kept.exists():
        return kept
    for package in PACKAGES:
        unpacked(package, work)
    # Freedoom's archives hold plain MIDI files, and a reader stops at the end of one.
    for archive in sorted(packages.rglob("*.wad")):
        for index, rest in enumerate(archive.read_bytes().split(b"MThd")[1:]):
            (packages / f"{archive.stem}-{index}.mid").write_bytes(b"MThd" + rest[:300_000])
    partial = kept.with_suffix(".partial")
    partial.mkdir(exist_ok=True)
    for path in sorted([*packages.rglob("*.mid"), *(data / "open-midi-unlabelled").rglob("*.mid")]):
        try:
            if keeps_to_its_bars(read_score(path)):
                (partial / path.name).write_bytes(path.read_bytes())
        except (OSError, EOFError, ValueError, mido.KeySignatureError) as error:
            print(f"{path.name} is left out: {error}")
    return partial.rename(kept)
