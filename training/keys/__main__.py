"""Fits the weights of music/key.cpp to people's labels of chords and keys.

    python training/keys DATA > music/key_weights.inc

DATA is the training folder. Every fifth song is held out, and its scores go to standard error.
"""

import csv
import itertools
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
# The rows of a mode's table, as in music/key.cpp.
MAJOR, MINOR, DOMINANT, DIMINISHED, OTHER = range(5)
FIRST, LAST, CHANGE, ROWS = 5, 7, 9, 57
EVIDENCE_POWER = 0.7


class Chord(NamedTuple):
    start: float
    end: float
    root: int
    kind: int


class Section(NamedTuple):
    chords: list[Chord]
    key: int  # 0 to 11 major, 12 to 23 minor


def pitch(name: str) -> int:
    return (LETTERS[name[0]] + name.count("#") - name[1:].count("b")) % 12


def kind(quality: str) -> int:
    if "dim" in quality:
        return DIMINISHED
    if quality.startswith("min"):
        return MINOR
    if quality.startswith(("7", "9", "11", "13")):
        return DOMINANT
    return MAJOR if quality.startswith("maj") or not quality else OTHER


def rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines()]


def read_chords(path: Path) -> list[Chord]:
    chords = []
    for start, end, label in rows(path):
        if label not in ("N", "X"):
            root, _, quality = label.split("/")[0].partition(":")
            chords.append(Chord(float(start), float(end), pitch(root), kind(quality)))
    return chords


def section(chords: list[Chord], tonic: str, mode: str) -> Section:
    """Billboard gives only tonics. Their mode is that of the tonic's own chords."""
    if not mode:
        on_tonic = [c for c in chords if c.root == pitch(tonic)]
        minor = sum(c.end - c.start for c in on_tonic if c.kind == MINOR)
        major = sum(c.end - c.start for c in on_tonic if c.kind in (MAJOR, DOMINANT))
        mode = "min" if minor > major else "maj"
    return Section(chords, pitch(tonic) + 12 * (mode == "min"))


def keyed_songs(folder: Path) -> Iterator[list[Section]]:
    for path in sorted(folder.glob("*.keys")):
        chords = read_chords(path.with_suffix(".lab"))
        yield [
            section(
                [c for c in chords if float(start) <= c.start < float(end)],
                *key.partition(":")[::2],
            )
            for start, end, key in rows(path)
            if key[0] in LETTERS
        ]


def jazz_songs(folder: Path) -> Iterator[list[Section]]:
    seen = set()
    with (folder / "index.tsv").open() as index:
        for solo in csv.DictReader(index, delimiter="\t"):
            tonic, _, mode = solo["key"].partition("-")
            if mode in ("maj", "min") and solo["title"] not in seen:
                seen.add(solo["title"])
                yield [section(read_chords(folder / f"{solo['id']}.lab"), tonic, mode)]


def diatonic(song: list[Section]) -> bool:
    """False for a song that strays from its keys, as when a change of key is not labelled."""
    degrees = [(c.root - key - 3 * (key >= 12)) % 12 for chords, key in song for c in chords]
    return sum(degree in (1, 3, 6, 8) for degree in degrees) < 0.06 * len(degrees)


def misheard(chord: Chord, rng: random.Random) -> Chord:
    """The chord, or now and then one that shares notes with it."""
    if rng.random() > 0.12:
        return chord
    steps = (
        [(3, MAJOR), (8, MAJOR), (0, MAJOR)]
        if chord.kind == MINOR
        else [(9, MINOR), (4, MINOR), (0, MINOR), (0, MAJOR), (0, DOMINANT), (7, MAJOR)]
    )
    step, new_kind = rng.choice(steps)
    return chord._replace(root=(chord.root + step) % 12, kind=new_kind)


def features(chords: list[Chord]) -> np.ndarray:
    """One value for each row and root."""
    runs = [list(run) for _, run in itertools.groupby(chords, lambda c: (c.root, c.kind))]
    values = np.zeros((ROWS, 12), np.float32)
    minor = [int(run[0].kind in (MINOR, DIMINISHED)) for run in runs]
    for i, run in enumerate(runs):
        root = run[0].root
        values[run[0].kind, root] += min(sum(c.end - c.start for c in run), 8) / 2
        if i > 0:
            step = (root - runs[i - 1][0].root) % 12
            values[CHANGE + (2 * minor[i - 1] + minor[i]) * 12 + step, root] += 1
    values /= (1 + values[:FIRST].sum()) ** EVIDENCE_POWER
    values[FIRST + minor[0], chords[0].root] = values[LAST + minor[-1], chords[-1].root] = 1
    return values


def examples(songs: list[list[Section]], rng: random.Random) -> tuple[torch.Tensor, torch.Tensor]:
    """Whole sections, their openings and random excerpts."""
    inputs, keys = [], []
    for chords, key in itertools.chain.from_iterable(songs):
        if len(chords) < 8:
            continue
        for draw in range(12):
            size = len(chords) if draw < 3 else rng.randint(4, 24)
            first = 0 if draw < 7 else rng.randrange(len(chords) - 4)
            inputs.append(features([misheard(c, rng) for c in chords[first : first + size]]))
            keys.append(key)
    return torch.from_numpy(np.stack(inputs)), torch.tensor(keys)


def scores(weights: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
    by_key = torch.stack([weights.roll(tonic, -1) for tonic in range(12)], 1)
    return inputs.flatten(1) @ by_key.reshape(24, -1).T


def fit(inputs: torch.Tensor, keys: torch.Tensor) -> torch.Tensor:
    weights = torch.zeros(2, ROWS, 12, requires_grad=True)
    optimiser = torch.optim.Adam([weights], lr=0.1)
    for _ in range(200):
        optimiser.zero_grad()
        loss = torch.nn.functional.cross_entropy(scores(weights, inputs), keys)
        decay = 1e-4 * weights[:, :FIRST].square().sum() + 1e-3 * weights[:, FIRST:].square().sum()
        torch.autograd.backward(loss + decay)
        optimiser.step()
    return weights.detach()


def main() -> None:
    data = Path(sys.argv[1])
    rng = random.Random(0)
    sets = {
        "billboard": list(keyed_songs(data / "billboard-labels")),
        "pop909": list(filter(diatonic, keyed_songs(data / "pop909-cl"))),
        "jazz": list(jazz_songs(data / "weimar-jazz")),
    }
    weights = fit(
        *examples([s for songs in sets.values() for i, s in enumerate(songs) if i % 5], rng)
    )
    for name, songs in sets.items():
        inputs, keys = examples(songs[::5], rng)
        right = (scores(weights, inputs).argmax(1) == keys).float().mean()
        print(f"{name}, {len(songs)} songs: {right:.1%} of held-out excerpts", file=sys.stderr)

    print("// Written by training/keys. Major keys, then minor; see key.cpp for the rows.")
    for row in (100 * weights).round().int().flatten(0, 1).tolist():
        print("{" + ",".join(f"{value:4}" for value in row) + "},")


if __name__ == "__main__":
    main()
