"""Fetches the recordings of sources.tsv and the samples of sounds.tsv, and stores them as Opus."""

import subprocess
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import numpy as np
import soundfile
import soxr

from training.tables import Row, read_table
from training.track import Array

from .fetch import fetched
from .sounds import SOUNDS, STORED_RATE, cut, joined

SOURCES = Path(__file__).parent / "sources.tsv"
LONGEST_SECONDS = 480
GAP_SECONDS = 0.2
SHORT_BYTES = 100_000
RAW = ("-f", "f32le", "-ac", "1", "-ar", str(STORED_RATE))
OPUS = ("-c:a", "libopus", "-application", "audio", "-compression_level", "2")


def decode(path: Path) -> Array:
    """A folder stands for the mix of the Ogg files in it."""
    if path.is_dir():
        parts = [decode(part) for part in sorted(path.glob("*.ogg"))]
        return np.asarray(np.mean([part[: min(map(len, parts))] for part in parts], axis=0))
    # Samples and words are many and short, and FFmpeg is slow to start.
    if path.suffix in (".wav", ".flac") or path.stat().st_size < SHORT_BYTES:
        sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
        return np.asarray(soxr.resample(sound.mean(1), rate, STORED_RATE))
    command = ["ffmpeg", "-nostdin", "-v", "error", "-i", str(path), "-t", str(LONGEST_SECONDS)]
    decoded = subprocess.run([*command, *RAW, "-"], check=True, stdout=subprocess.PIPE).stdout
    return np.frombuffer(decoded, np.float32)


def matches(folder: Path, row: Row) -> list[Path]:
    """The files that match any of the row's patterns, which are separated by "|"."""
    paths = sorted(path for pattern in row["path"].split("|") for path in folder.glob(pattern))
    if not paths:
        raise FileNotFoundError(f"nothing matches {row['path']}, the source of {row['name']}")
    return paths


def encode(sound: Array, bit_rate: str, output: Path) -> None:
    partial = output.with_suffix(".partial")
    command = ["ffmpeg", "-y", "-v", "error", *RAW, "-i", "-", *OPUS, "-b:a", bit_rate]
    subprocess.run([*command, "-f", "opus", partial], input=sound.tobytes(), check=True)
    partial.rename(output)


def store_recording(folder: Path, row: Row, output: Path) -> None:
    sound, gap = np.zeros(0, np.float32), np.zeros(int(GAP_SECONDS * STORED_RATE), np.float32)
    for path in matches(folder, row):
        if len(sound) < LONGEST_SECONDS * STORED_RATE:
            sound = np.concatenate([sound, decode(path), gap])
    encode(sound[: LONGEST_SECONDS * STORED_RATE], "22k", output)


def store_samples(folder: Path, row: Row, output: Path) -> None:
    samples = [part for path in matches(folder, row) for part in cut(row, path.stem, decode(path))]
    encode(joined(samples, output.with_suffix(".txt")), "40k", output)


def gather(rows: list[Row], stored: Path, store: Callable[[Path, Row, Path], None]) -> Path:
    stored.mkdir(parents=True, exist_ok=True)
    missing = [row for row in rows if not (stored / f"{row['name']}.opus").exists()]
    for source, its_rows in groupby(missing, lambda row: row["source"]):
        with fetched(source, stored.parent) as folder:
            for row in its_rows:
                store(folder, row, stored / f"{row['name']}.opus")
    return stored


def gather_music(work: Path) -> Path:
    """Returns the folder that has NAME.opus for each row of sources.tsv."""
    return gather(read_table(SOURCES), work / "music", store_recording)


def gather_sounds(work: Path, only_held_out: bool = False) -> Path:
    """Returns the folder that `read_samples` reads."""
    rows = [row for row in read_table(SOUNDS) if row["held out"] or not only_held_out]
    return gather(rows, work / "sounds", store_samples)
