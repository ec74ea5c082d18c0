"""McGill Billboard: people's chords, beats, tonics and sections over the chroma of chart songs."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.tables import read_table

Array = NDArray[np.float32]

CHROMA_PERIOD = 2048 / 44100
FRAMES_EARLY = 2
DOUBTFUL = ("0634", "0857")
# No artist is in two folds. Settings are chosen on one fold, and another only measures.
FOLDS, HELD_OUT, VALIDATION = 5, 0, 1
# In the order of the networks' outputs.
NAMES = ("", "Intro", "Verse", "Pre-chorus", "Chorus", "Bridge", "Solo", "Interlude", "Outro")
SYNONYMS = {
    "prechorus": "pre-chorus",
    "refrain": "chorus",
    "coda": "outro",
    "fadeout": "outro",
    "instrumental": "solo",
    "transition": "interlude",
    "trans": "interlude",
}


class Section(NamedTuple):
    start: float
    end: float
    letter: str
    name: str


@dataclass
class Song:
    path: Path  # of its labels, without an extension
    fold: int
    chroma: Array  # frame, bass and treble, pitch class from C
    beats: Array  # time, position
    sections: list[Section]


def section_name(words: str) -> str:
    words = SYNONYMS.get(words, words)
    return next((name for name in NAMES[1:] if words.startswith(name.lower())), "")


def read_sections(path: Path) -> list[Section]:
    """From the first bar to the last. A variant, such as A', has the letter A."""
    lines = [line.split("\t") for line in path.read_text().splitlines() if line[:1].isdigit()]
    with_bars = [i for i, (_, text) in enumerate(lines) if "|" in text]
    starts: list[tuple[float, str, str]] = []
    for time, text in lines[with_bars[0] : with_bars[-1] + 1]:
        found = re.match(r"([A-Z])'*(?:, *([a-z][^,|]*)?|$)", text)
        if found or not starts:
            letter, words = found.groups("") if found else ("Z", "")
            starts.append((float(time), letter, section_name(words.strip())))
    ends = [start for start, _, _ in starts[1:]] + [float(lines[with_bars[-1] + 1][0])]
    return [
        Section(start, end, letter, name)
        for (start, letter, name), end in zip(starts, ends, strict=True)
        if end > start
    ]


def read_songs(data: Path) -> list[Song]:
    songs = []
    for row in read_table(data / "billboard-chroma" / "index.tsv"):
        if row["id"] in DOUBTFUL:
            continue
        stored = np.load(data / "billboard-chroma" / f"{row['id']}.npy").astype(np.float32)
        chroma = np.pad((stored.T / 10) ** 2, ((FRAMES_EARLY, 0), (0, 0))).reshape(-1, 2, 12)
        path = data / "billboard-labels" / row["id"]
        songs.append(
            Song(
                path,
                zlib.crc32(row["artist"].lower().encode()) % FOLDS,
                # The stored rows begin at A.
                np.roll(chroma, int(row["best_semitone_shift"]) - 3, axis=2),
                np.loadtxt(path.with_suffix(".beats"), np.float32),
                read_sections(path.with_suffix(".salami.txt")),
            )
        )
    return songs


def means_between(frames: Array, times: Array) -> Array:
    """The mean of the chroma's frames from each time to the next."""
    edges = np.minimum(np.round(times / CHROMA_PERIOD).astype(int), len(frames) - 1)
    sums = np.add.reduceat(frames, edges)[:-1]
    return np.asarray((sums.T / np.maximum(np.diff(edges), 1)).T, np.float32)
