"""Prints the constants of song/beat_level.cpp: what tempo real songs have, given their chords."""

import argparse
from itertools import groupby
from pathlib import Path

import numpy as np

from training.gather.fetch import fetched
from training.labels import read_spans
from training.render.material import BILLBOARD, pieces
from training.tables import read_table

HARMONIX = "urinieto/harmonixset@e35da7accdf6155c87640160ddf9199da6d10493"


def tempo_and_chord_seconds(lab: Path) -> tuple[float, float]:
    """Chords on one root count as one."""
    beats = np.loadtxt(lab.with_suffix(".beats"))[:, 0]
    runs = groupby(read_spans(lab), lambda span: span.chord.root if span.chord.intervals else None)
    lengths = [sum(span.end - span.start for span in run) for root, run in runs if root is not None]
    return 60 / float(np.median(np.diff(beats))), float(np.median(lengths))


def print_prior(data: Path, harmonix: Path) -> None:
    labs = [*pieces(data / BILLBOARD, False), *pieces(data / BILLBOARD, True)]
    tempos, seconds = np.log2([tempo_and_chord_seconds(lab) for lab in labs]).T
    slope, usual_seconds = np.polyfit(seconds, tempos, 1)[0], np.median(seconds)
    # Harmonix has no chords.
    others = np.log2([float(row["BPM"]) for row in read_table(harmonix, ",")])
    pooled = np.concatenate([tempos - slope * (seconds - usual_seconds), others])
    print(f"kUsualTempo = {2 ** pooled.mean():.0f}\nkUsualChordSeconds = {2**usual_seconds:.1f}")
    print(f"kTempoByChordLength = {slope:.2f}\nkTempoSpread = {pooled.std():.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m training.beats.tempo_prior", description=__doc__
    )
    parser.add_argument("work", type=Path, help="as training.beats leaves it")
    work = parser.parse_args().work
    with fetched(HARMONIX, work) as folder:
        print_prior(work / "data", folder / "dataset" / "metadata.csv")
