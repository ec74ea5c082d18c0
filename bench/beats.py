"""Beats and downbeats of chordcl beside librosa's beats, on folders of recordings with .beats."""

import argparse
from pathlib import Path

import librosa
import mir_eval
import numpy as np

from bench.common import recordings
from bench.module import chordcl


def scores(sound: Path) -> list[float]:
    """F-measures within 70 ms: our beats, our downbeats and librosa's beats."""
    truth = np.loadtxt(sound.with_suffix(".beats"))
    song = chordcl.analyse(sound)
    _, theirs = librosa.beat.beat_track(y=librosa.load(sound)[0], units="time")
    pairs = (
        (truth[:, 0], song.beat_times),
        (truth[truth[:, 1] == 1, 0], song.downbeat_times),
        (truth[:, 0], theirs),
    )
    return [mir_eval.beat.f_measure(wanted, found) for wanted, found in pairs]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    for folder in options.folders:
        rows = [scores(sound) for sound in recordings(folder, ".beats")]
        beat, downbeat, peer = np.mean(rows, axis=0)
        print(
            f"{folder.name}, {len(rows)} files: beats {beat:.3f}, downbeats {downbeat:.3f}; "
            f"librosa's beats {peer:.3f}"
        )
