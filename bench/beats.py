"""Beats and downbeats of chordcl beside librosa's beats, on folders of recordings with .beats."""

import json
from pathlib import Path

import librosa
import mir_eval
import numpy as np

from bench.common import program_parser, recordings, run


def scores(program: Path, sound: Path) -> list[float]:
    """F-measures within 70 ms: our beats, our downbeats and librosa's beats."""
    truth = np.loadtxt(sound.with_suffix(".beats"))
    beats = json.loads(run(program, sound, "-f", "json"))["beats"] or []
    ours = np.array([(beat["time"], beat["position"]) for beat in beats]).reshape(-1, 2)
    _, theirs = librosa.beat.beat_track(y=librosa.load(sound)[0], units="time")
    pairs = (
        (truth[:, 0], ours[:, 0]),
        (truth[truth[:, 1] == 1, 0], ours[ours[:, 1] == 1, 0]),
        (truth[:, 0], theirs),
    )
    return [mir_eval.beat.f_measure(wanted, found) for wanted, found in pairs]


if __name__ == "__main__":
    parser = program_parser(__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    for folder in options.folders:
        rows = [scores(options.program, sound) for sound in recordings(folder, ".beats")]
        beat, downbeat, peer = np.mean(rows, axis=0)
        print(
            f"{folder.name}, {len(rows)} files: beats {beat:.3f}, downbeats {downbeat:.3f}; "
            f"librosa's beats {peer:.3f}"
        )
