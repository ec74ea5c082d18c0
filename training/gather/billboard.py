"""McGill Billboard: people's labels for chart songs, and the chroma of their recordings."""

import re
import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import mir_eval
import numpy as np

from training.tables import Row, read_table
from training.track import Array

from .writing import Labelled, until_next, write_beats, write_spans, write_table

SOURCE = "boomerr1/The-McGill-Billboard-Project@2234489f96e3cc69d4c000572011c7a717ed1ac5"
CHROMA_PERIOD = 2048 / 44100


def songs(source: Path) -> list[Row]:
    """The set samples the charts, so it has some songs twice. Each is taken once."""
    first: dict[tuple[str, ...], Row] = {}
    for row in read_table(source / "billboard-2.0-index.csv", ","):
        if row["title"]:
            names = {key: row[key] for key in ("title", "artist")}
            same = tuple(re.sub(r"\W", "", name.lower()) for name in names.values())
            first.setdefault(same, {"id": row["id"].zfill(4), **names})
    return list(first.values())


def read_chords(source: Path, name: str) -> list[Labelled]:
    lines = (source / "billboard-2.0.1-lab" / name / "full.lab").read_text().splitlines()
    return [(float(row[0]), float(row[1]), row[2]) for row in map(str.split, lines) if row]


def beats_in(metre: str) -> int:
    """6/8 is counted in two."""
    count, unit = map(int, metre.split("/"))
    return count // 3 if unit == 8 and count % 3 == 0 else count


def bar_lengths(line: str, metre: str) -> list[int]:
    bars = line[line.index("|") + 1 : line.rindex("|")].split("|")
    metres = (re.search(r"\((\d+/\d+)\)", bar) for bar in bars)
    repeats = re.search(r"\|\s*x(\d+)", line)
    lengths = [beats_in(own[1] if own else metre) for own in metres]
    return lengths * (int(repeats[1]) if repeats else 1)


def phrases(chart: str) -> Iterator[tuple[float, list[int], str]]:
    """Each timed line of a chart: its start, the beats of its bars, and its tonic."""
    settings: dict[str, str] = {}
    for line in chart.splitlines():
        if found := re.match(r"#\s*(\w+):\s*(\S+)", line):
            settings[found[1]] = found[2]
        elif line[:1].isdigit():
            lengths = bar_lengths(line, settings["metre"]) if "|" in line else []
            yield float(line.split()[0]), lengths, settings["tonic"]


def beats_of(chart: str) -> list[tuple[float, int]]:
    """Only a line's start is timed, so its beats share its time equally."""
    lines, beats = list(phrases(chart)), []
    for (start, lengths, _), (end, _, _) in pairwise(lines):
        places = [place + 1 for length in lengths for place in range(length)]
        beats += [(start + (end - start) * n / len(places), p) for n, p in enumerate(places)]
    return beats


def build_labels(source: Path, output: Path) -> None:
    for name in (song["id"] for song in songs(source)):
        path = source / "billboard-2.0-salami_chords" / name / "salami_chords.txt"
        chart, chords = path.read_text(), read_chords(source, name)
        tonics = [(start, tonic) for start, _, tonic in phrases(chart)]
        shutil.copy(path, output / f"{name}.salami.txt")
        write_spans(output / f"{name}.lab", chords)
        write_beats(output / f"{name}.beats", beats_of(chart))
        write_spans(output / f"{name}.keys", until_next(tonics, chords[-1][1]))


def semitones_off(chroma: Array, chords: list[Labelled]) -> int:
    """By how much to raise the treble chroma, whose rows begin at A, to fit the labels best."""
    fits = np.zeros(12)
    for start, end, label in chords:
        if label not in ("N", "X"):
            root, notes, _ = mir_eval.chord.encode(label)
            heard = chroma[12:, int(start / CHROMA_PERIOD) : int(end / CHROMA_PERIOD)].sum(1)
            fits += [np.roll(heard, shift - 3 - root) @ notes for shift in range(12)]
    return (int(fits.argmax()) + 5) % 12 - 5


def build_chroma(source: Path, output: Path) -> None:
    """NAME.npy has 12 bass and 12 treble rows of bytes: 10 times the square root of the value."""
    index = songs(source)
    for song in index:
        path = source / "billboard-2.0-chordino" / song["id"] / "bothchroma.csv"
        chroma = np.loadtxt(path, delimiter=",", usecols=range(2, 26)).T
        stored = (10 * np.sqrt(chroma)).round().clip(0, 255).astype(np.uint8)
        np.save(output / f"{song['id']}.npy", stored)
        song["best_semitone_shift"] = str(semitones_off(chroma, read_chords(source, song["id"])))
    write_table(output / "index.tsv", index)
