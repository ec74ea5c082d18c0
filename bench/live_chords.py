"""Delay, accuracy and flicker of `chordcl live`, on folders of recordings with .lab files."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import mir_eval
import numpy as np
import soundfile

from bench.common import recordings
from bench.module import chordcl

MOVED_BACK = 0.25


class Change(NamedTuple):
    time: float
    label: str


def parse_lab(text: str) -> list[Change]:
    """The last entry is the end."""
    rows = [line.split() for line in text.splitlines()]
    changes = [Change(float(row[0]), row[2]) for row in rows]
    kept = [now for i, now in enumerate(changes) if i == 0 or now.label != changes[i - 1].label]
    return [*kept, Change(float(rows[-1][1]), "N")]


def labels_at(changes: Sequence[Change], times: Sequence[float]) -> list[str]:
    labels = ["N", *(change.label for change in changes)]
    return [labels[i] for i in np.searchsorted([change.time for change in changes], times, "right")]


def agreement(truth: Sequence[Change], heard: Sequence[Change]) -> tuple[float, float]:
    """Seconds that are right by majmin, and seconds that it can compare."""
    edges = np.unique(np.clip([time for time, _ in (*truth, *heard)], 0, truth[-1].time))
    starts, lengths = edges[:-1].tolist(), np.diff(edges)
    scores = mir_eval.chord.majmin(labels_at(truth, starts), labels_at(heard, starts))
    return lengths[scores == 1].sum(), lengths[scores >= 0].sum()


def delays(truth: Sequence[Change], shown: Sequence[Change]) -> list[float]:
    """From each change to another major or minor triad until it is shown; infinite if never."""
    found = []
    for before, (start, label), (end, _) in zip(truth, truth[1:], truth[2:], strict=False):
        if label == "N" or mir_eval.chord.majmin([label], [before.label])[0] != 0:
            continue
        times = [start, *(time for time, _ in shown if start < time < end + MOVED_BACK)]
        right = mir_eval.chord.majmin([label] * len(times), labels_at(shown, times)) == 1
        found.append(times[right.argmax()] - start if right.any() else np.inf)
    return found


def describe(waits: Sequence[float]) -> str:
    """Chords that were never shown count as late in the median."""
    shown = [wait for wait in waits if wait < np.inf]
    return (
        f"median {1000 * np.median(waits):.0f} ms of {len(waits)} changes; "
        f"of the {len(shown)} shown, median {1000 * np.median(shown):.0f} ms "
        f"and 90th percentile {1000 * np.percentile(shown, 90):.0f} ms"
    )


def report(folder: Path) -> None:
    waits, live, offline, counts = [], [], [], []
    for path in recordings(folder):
        truth = parse_lab(path.with_suffix(".lab").read_text())
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        changes = chordcl.Listener(rate, samples.shape[1]).push(samples)
        shown = [Change(change.time, change.label) for change in changes]
        waits += delays(truth, shown)
        live.append(agreement(truth, [Change(time - MOVED_BACK, label) for time, label in shown]))
        offline.append(agreement(truth, parse_lab(chordcl.analyse(path).render("lab"))))
        # The first line only says that listening has begun.
        counts.append((len(shown) - 1, len(truth) - 1))
    scores = [100 * np.divide(*np.sum(seconds, axis=0)) for seconds in (live, offline)]
    print(f"{folder.name}: majmin {scores[0]:.1f} live and {scores[1]:.1f} from the file")
    print(f"  changes: {np.divide(*np.sum(counts, axis=0)):.2f} times the labels'")
    print(f"  delay: {describe(waits)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    for given in options.folders:
        report(given)
