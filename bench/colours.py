"""How often each richer chord name is right, and how many wrong triads the doubt marks hold.

A folder has .lab files beside recordings, or beside the logits of training.chords.held_out.
"""

import argparse
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mir_eval
import numpy as np

from bench.common import BUILD, recordings
from bench.module import chordcl

# As in music/timed_chord.cpp.
DOUBTFUL_BELOW = 0.7
PLAIN = (
    *("maj", "min", "7", "maj7", "min7", "maj6", "min6"),
    *("dim", "aug", "dim7", "hdim7", "minmaj7", "sus2", "sus4"),
)
FOURTH, FIFTH = 5, 7


class Heard(NamedTuple):
    start: float
    end: float
    label: str
    confidence: float
    triad_confidence: float


class Piece(NamedTuple):
    spans: Any
    labels: list[str]
    heard: list[Heard]
    beats: Any


def matched(matcher: Path, scores: Path) -> list[Heard]:
    lines = subprocess.check_output([matcher], input=scores.read_bytes()).decode().splitlines()
    rows = (line.split() for line in lines)
    return [Heard(float(a), float(b), name, float(c), float(d)) for a, b, name, c, d in rows]


def pieces(folder: Path) -> Iterator[Piece]:
    for path in [*recordings(folder), *sorted(folder.glob("*.scores"))]:
        if path.suffix == ".scores":
            heard = matched(BUILD / "bench/match_scores", path)
            beats = np.loadtxt(path.with_suffix(".beats"))[:, 0]
        else:
            song = chordcl.analyse(path)
            heard = [
                Heard(*(getattr(chord, key) for key in Heard._fields)) for chord in song.chords
            ]
            beats = song.beat_times
        rows = [line.split() for line in path.with_suffix(".lab").read_text().splitlines()]
        spans = np.array([row[:2] for row in rows if row], float)
        yield Piece(spans, [row[2] for row in rows if row], heard, beats)


def kind_of(label: str) -> str | None:
    """The label's quality, if it is a richer one."""
    quality = label.partition(":")[2].partition("/")[0]
    return quality if quality and quality not in PLAIN else None


@cache
def same_notes(truth: str, label: str) -> bool:
    """The same root and notes, but for the fifth, and for the eleventh under a thirteenth."""
    (root, notes, bass), (own_root, own_notes, own_bass) = (
        mir_eval.chord.encode(each, reduce_extended_chords=True) for each in (truth, label)
    )
    differing = set(np.flatnonzero((notes > 0) != (own_notes > 0))) - {FIFTH}
    if kind_of(label) == "13":
        differing -= {FOURTH}
    return bool(root == own_root and not differing and own_bass in (0, bass))


def overlaps(piece: Piece, chord: Heard) -> Iterator[tuple[str, float]]:
    """The known labels under a chord, with their seconds."""
    seconds = np.minimum(piece.spans[:, 1], chord.end) - np.maximum(piece.spans[:, 0], chord.start)
    for index in np.flatnonzero(seconds > 0):
        if piece.labels[index] != "X":
            yield piece.labels[index], seconds[index]


@cache
def verdict(measure: str, truth: str, label: str) -> float:
    """1, 0, or -1 if the measure cannot compare them."""
    return float(getattr(mir_eval.chord, measure)([truth], [label])[0])


def accuracy(folder: Sequence[Piece], measure: str) -> float:
    parts = np.array(
        [
            (verdict(measure, truth, chord.label), seconds)
            for piece in folder
            for chord in piece.heard
            for truth, seconds in overlaps(piece, chord)
        ]
    )
    return float(100 * parts[parts[:, 0] == 1, 1].sum() / parts[parts[:, 0] >= 0, 1].sum())


def print_colours(folder: Sequence[Piece]) -> None:
    """A naming is right if the labels agree for most of its time."""
    named = defaultdict(list)
    for piece in folder:
        for chord in piece.heard:
            if (kind := kind_of(chord.label)) and (under := list(overlaps(piece, chord))):
                right = sum(seconds for truth, seconds in under if same_notes(truth, chord.label))
                named[kind].append(2 * right > sum(seconds for _, seconds in under))
    for kind, verdicts in sorted(named.items()):
        print(f"  {kind}: right {sum(verdicts)} of {len(verdicts)} times")


def beat_table(folder: Sequence[Piece]) -> Any:
    """At each beat that majmin can judge: how sure the triad is, and whether it is wrong."""
    rows = []
    for piece in folder:
        starts = [chord.start for chord in piece.heard]
        for time in (piece.beats[1:] + piece.beats[:-1]) / 2:
            index = np.searchsorted(piece.spans[:, 0], time, "right") - 1
            if index < 0 or time >= piece.spans[index, 1]:
                continue
            chord = piece.heard[np.searchsorted(starts, time, "right") - 1]
            right = verdict("majmin", piece.labels[index], chord.label)
            # "No chord" is never marked.
            if right >= 0:
                rows.append((1 if chord.label == "N" else chord.triad_confidence, right == 0))
    return np.array(rows)


def print_doubt(folder: Sequence[Piece]) -> None:
    sureness, wrong = beat_table(folder).T
    marked, tenth = sureness < DOUBTFUL_BELOW, sureness <= np.quantile(sureness, 0.1)
    held, tenth_holds = (wrong[beats].sum() / wrong.sum() for beats in (marked, tenth))
    print(f"  marks on {marked.mean():.1%} of the beats hold {held:.1%} of the wrong triads")
    print(f"  the least sure tenth, up to {sureness[tenth].max():.2f}, holds {tenth_holds:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    for path in arguments.folders:
        folder = list(pieces(path))
        scores = (f"{name} {accuracy(folder, name):.1f}" for name in ("majmin", "tetrads_inv"))
        print(f"{path.name}: {len(folder)} pieces,", ", ".join(scores))
        print_colours(folder)
        print_doubt(folder)


if __name__ == "__main__":
    main()
