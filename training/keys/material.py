"""Songs with people's keys, and the ways in which chordcl might hear them."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import mir_eval
import numpy as np

from training.form.billboard import CHROMA_PERIOD, FOLDS, Song
from training.form.ear import (
    DOM7,
    MAJ,
    MIN,
    MIN7,
    POWER,
    Heard,
    as_written,
    labelled,
    sharpened,
)
from training.form.probe import Input, chords_of, pitches_of
from training.tables import read_table

MINOR = 12  # keys count from C major, and the minor ones follow


class Span(NamedTuple):
    start: float
    end: float
    key: int


class Keyed(NamedTuple):
    fold: int
    spans: list[Span]
    written: Heard
    song: Song | None = None  # if there is chroma to hear


def pitch(name: str) -> int:
    return int(mir_eval.chord.pitch_class_to_semitone(name))


def excerpt(heard: Heard, start: float, end: float) -> Heard:
    """Its times count from `start`."""
    first, last = np.searchsorted(heard.times[1:-1], (start + 0.01, end - 0.01))
    times = heard.times[first : last + 2].clip(start, end) - np.float32(start)
    return Heard(times, *(part[first : last + 1] for part in heard[1:]))


def is_minor(song: Song, written: Heard, start: float, end: float, tonic: int) -> bool:
    """Billboard gives only tonics. The third of the tonic's own chords decides; where those seldom
    have one, that of the other chords and of the chroma does."""
    part = excerpt(written, start, end)
    thirds = [(tonic + 3) % 12, (tonic + 4) % 12]
    seconds = np.diff(part.times) * np.where(part.chords[:, 0] == tonic, 1, 0.2)
    in_chroma = song.chroma[int(start / CHROMA_PERIOD) : int(end / CHROMA_PERIOD) + 1, :, thirds]
    minor, major = seconds @ part.notes[:, thirds] + 0.02 * CHROMA_PERIOD * in_chroma.sum((0, 1))
    return bool(minor > major)


def key_rows(path: Path) -> Iterator[tuple[float, float, int, str]]:
    for start, end, key in map(str.split, path.read_text().splitlines()):
        tonic, _, mode = key.partition(":")
        if tonic[0] in "ABCDEFG":
            yield float(start), float(end), pitch(tonic), mode


def billboard_song(song: Song) -> Keyed:
    written = labelled(song.path.with_suffix(".lab"))
    spans = [
        Span(start, end, tonic + MINOR * is_minor(song, written, start, end, tonic))
        for start, end, tonic, _ in key_rows(song.path.with_suffix(".keys"))
    ]
    return Keyed(song.fold, spans, written, song)


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def stays_in_key(song: Keyed) -> bool:
    """False where a change of key is not labelled."""
    degrees = np.concatenate(
        [
            (roots[roots >= 0] - key - 3 * (key >= MINOR)) % 12
            for start, end, key in song.spans
            for roots in [excerpt(song.written, start, end).chords[:, 0]]
        ]
    )
    return bool(np.isin(degrees, (1, 3, 6, 8)).mean() < 0.06)


def pop_songs(data: Path) -> Iterator[Keyed]:
    for path in sorted((data / "pop909-cl").glob("*.keys")):
        spans = [
            Span(start, end, tonic + MINOR * (mode == "min"))
            for start, end, tonic, mode in key_rows(path)
        ]
        song = Keyed(fold_of(path.stem), spans, labelled(path.with_suffix(".lab")))
        if spans and stays_in_key(song):
            yield song


def jazz_songs(data: Path) -> Iterator[Keyed]:
    solos = {solo["title"]: solo for solo in read_table(data / "weimar-jazz" / "index.tsv")}
    for title, solo in solos.items():
        tonic, _, mode = solo["key"].partition("-")
        if mode in ("maj", "min"):
            written = labelled(data / "weimar-jazz" / f"{solo['id']}.lab")
            span = Span(0, written.times[-1], pitch(tonic) + MINOR * (mode == "min"))
            yield Keyed(fold_of(title), [span], written)


def misheard(heard: Heard, rng: np.random.Generator) -> Heard:
    """Now and then a chord becomes one that shares notes with it."""
    # Steps of the root, and new qualities.
    for_major = np.array([(9, MIN), (4, MIN), (0, MIN), (0, MAJ), (0, DOM7), (7, MAJ)])
    for_minor = np.array([(3, MAJ), (8, MAJ), (0, MAJ), (0, MIN), (0, MIN7), (5, DOM7)])
    roots, qualities = heard.chords.T
    draws = rng.integers(6, size=len(roots))
    minor = np.isin(qualities, (MIN, MIN7))[:, None]
    steps, others = np.where(minor, for_minor[draws], for_major[draws]).T
    wrong = (rng.random(len(roots)) < rng.uniform(0, 0.25)) & (roots >= 0)
    chords = np.where(wrong[:, None], np.column_stack([(roots + steps) % 12, others]), heard.chords)
    return sharpened(heard._replace(chords=chords.astype(np.float32)), rng.uniform(0.5, 0.9))


def with_thirds(heard: Heard, rng: np.random.Generator) -> Heard:
    """The chord model gives power chords a third, and distortion suggests a major one."""
    roots, qualities = heard.chords.T
    minor = (rng.random(12) < 0.25)[roots.astype(int)] ^ (
        rng.random(len(roots)) < rng.choice([0, 0.15])
    )
    chords = np.column_stack([roots, np.where(qualities == POWER, minor, qualities)])
    named = as_written(heard.times, chords.astype(np.float32))
    share = np.float32(min(rng.uniform(0.5, 1.2), 1)) * (qualities == POWER)[:, None]
    return named._replace(notes=heard.notes + share * (named.notes - heard.notes), bass=heard.bass)


def as_riff(heard: Heard, rng: np.random.Generator) -> Heard:
    """Some or all of the chords go unnamed, and little more than their bass is heard."""
    lost = (rng.random((len(heard.chords), 1)) < rng.choice([0.5, 1])) & (heard.chords[:, :1] >= 0)
    faint = 0.5 * heard.bass + np.float32(rng.uniform(0, 0.4)) * heard.notes
    return heard._replace(
        chords=np.where(lost, np.array([-1, 0], np.float32), heard.chords),
        notes=np.where(lost, faint, heard.notes),
    )


def take_of(heard: Heard, rng: np.random.Generator) -> Input:
    """With its evidence, or as chords alone."""
    if rng.random() < 0.7:
        heard = with_thirds(heard, rng)
    draw = rng.random()
    if draw < 0.25:
        return Input(chords_of(heard))
    if draw < 0.3:
        heard = as_riff(heard, rng)
    return Input(chords_of(heard), pitches=pitches_of(heard))
