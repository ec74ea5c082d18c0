"""Hands songs to bench/form_probe.cpp, so that training and benchmarks use the product's code.

An array travels as two 32-bit integers, its rows and columns, and then its 32-bit floats.
"""

import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .billboard import CHROMA_PERIOD, Array
from .ear import Heard, resampled

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/bench/form_probe"
NOTHING = np.zeros((0, 0), np.float32)
ARRAYS_OF_STAGE = {"bars": 4, "pairs": 2, "names": 2}


class Input(NamedTuple):
    chords: Array  # start, end, root, quality
    beats: Array = NOTHING  # time, position
    pitches: Array = NOTHING  # 12 notes and 12 basses every 93 ms; none for chords alone
    sound: Array = NOTHING  # onset strengths every 46 ms


def chords_of(heard: Heard) -> Array:
    changes = np.append(0, 1 + np.flatnonzero(np.diff(heard.chords, axis=0).any(1)))
    edges = heard.times[np.append(changes, -1)]
    return np.column_stack([edges[:-1], edges[1:], heard.chords[changes]])


def pitches_of(heard: Heard) -> Array:
    edges = np.arange(-1, heard.times[-1] / CHROMA_PERIOD + 2, 2, dtype=np.float32) * CHROMA_PERIOD
    frames = resampled(heard, edges.astype(np.float32))
    return np.hstack([frames.notes, frames.bass])


def probe(songs: Iterable[Input], stage: str, *weights: Path) -> Iterator[list[Array]]:
    command = [str(PROGRAM), stage, *map(str, weights)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        assert program.stdin and program.stdout
        for song in songs:
            for array in song:
                program.stdin.write(np.array(array.shape, np.int32).tobytes())
                program.stdin.write(array.astype(np.float32, copy=False).tobytes())
            program.stdin.flush()
            results = []
            for _ in range(ARRAYS_OF_STAGE.get(stage, 1)):
                rows, columns = np.frombuffer(program.stdout.read(8), np.int32)
                values = np.frombuffer(program.stdout.read(4 * rows * columns), np.float32)
                results.append(values.reshape(rows, columns))
            yield results
