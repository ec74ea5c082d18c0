"""One piece of training audio with what the model should answer, frame by frame."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.labels import CLASSES, UNKNOWN, Span

Array = NDArray[Any]

RATE = 11025
HOP = 1024
FRAME_SECONDS = HOP / RATE
# The longest stretch that a batch reads.
MIN_FRAMES = 360
# The body of the music, the lead line and the drums are mixed anew in each batch.
STEMS = 3
# Samples are stored as 16-bit numbers with this RMS.
STORED_RMS = 2000

# A target row. The chord and the bass columns sum to the frame's weight, not to 1.
CHORD = slice(0, CLASSES)
BASS = slice(CLASSES, CLASSES + 12)
NOTES = slice(CLASSES + 12, CLASSES + 24)
CHANGE = CLASSES + 24
CHANGE_WEIGHT = CLASSES + 25
NOTES_WEIGHT = CLASSES + 26
TARGET_SIZE = CLASSES + 27


def rms(samples: Array) -> float:
    return float(np.sqrt(np.mean(np.square(samples)))) + 1e-9


def frame_targets(spans: Sequence[Span], frames: int) -> Array:
    """Frame t is centred on t * FRAME_SECONDS; spans share a frame by the time they cover."""
    targets = np.zeros((frames + 2, TARGET_SIZE), np.float32)
    previous = None
    for start, end, chord, confidence in spans:
        first, last = max(start / FRAME_SECONDS, -0.5), min(end / FRAME_SECONDS, frames)
        if last <= first:
            continue
        rows = np.arange(int(first + 0.5), int(last + 0.5) + 1)
        share = np.minimum(rows + 0.5, last) - np.maximum(rows - 0.5, first)
        if chord.quality != "X":
            targets[rows, chord.index] += share * confidence
        # A power chord has no quality, but it has notes and a bass.
        if chord != UNKNOWN:
            targets[rows, CHANGE_WEIGHT] += share * confidence
            targets[rows, NOTES_WEIGHT] += share * confidence
        if chord.intervals:
            targets[rows, BASS.start + (chord.root + chord.bass) % 12] += share * confidence
        for pitch_class in chord.pitch_classes:
            targets[rows, NOTES.start + pitch_class] += share
        identity = "N" if chord.quality == "N" else (chord.root, chord.quality, chord.bass)
        if previous not in (None, identity):
            row, fraction = divmod(first + 0.5, 1)
            targets[int(row) : int(row) + 2, CHANGE] += (1 - fraction, fraction)
        previous = identity
    return targets[:frames].clip(0, 1)


def save_track(path: Path, stems: Sequence[Array], targets: Array, cents: float = 0) -> None:
    """`stems` may stop short of STEMS, and keep their levels relative to the first."""
    frames = max(len(targets), MIN_FRAMES)
    audio = np.zeros((len(stems), frames * HOP), np.int16)
    gain = STORED_RMS / max(rms(stems[0]), rms(np.sum(stems, axis=0)) / 3, 1e-7)
    for row, stem in zip(audio, stems, strict=True):
        row[: len(stem)] = (stem[: len(row)] * gain).clip(-32767, 32767).round()
    targets = np.pad(targets, ((0, frames - len(targets)), (0, 0)))
    save_arrays(path, audio.reshape(len(stems), frames, HOP).transpose(1, 0, 2), targets, cents)


def save_arrays(path: Path, signal: Array, targets: Array, cents: float = 0) -> None:
    """Both have a row a frame. The file appears whole or not at all, so a run can resume."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(
            file,
            signal=np.ascontiguousarray(signal),
            targets=targets.astype(np.float16),
            cents=cents,
        )
    partial.rename(path)
