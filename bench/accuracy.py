"""Accuracy on folders of recordings with .lab files: as they are, degraded, and by confidence."""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import mir_eval
import numpy as np

from bench.common import recordings, run
from bench.module import chordcl

RATE = 44100
RETUNED_CENTS = (-35, 35)
PHONE_IN_A_ROOM = (
    "aformat=sample_rates=8000:channel_layouts=mono",
    "aecho=1:0.5:23|47|89|151|233:0.6|0.5|0.4|0.3|0.2",
    "highpass=250",
    "dynaudnorm",
    "aeval=tanh(3*val(0)+0.3*(random(0)-0.5))",
)
# FFmpeg's options, and the extension of the result.
DEGRADATIONS = {
    "30 dB quieter": (("-af", "volume=-30dB", "-sample_fmt", "s16"), ".wav"),
    "MP3 at 32 kbit/s": (("-b:a", "32k"), ".mp3"),
    "phone in a room": (("-af", ",".join(PHONE_IN_A_ROOM)), ".wav"),
}
CONFIDENCE_EDGES = (0, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1)
MEASURES = ("majmin", "sevenths", "majmin_inv", "segmentation")


def convert(source: Path, target: Path, options: Sequence[str]) -> None:
    run("ffmpeg", "-nostdin", "-v", "error", "-i", source, "-ac", 1, *options, target)


def analyse(folder: Path, output: Path) -> dict[str, Any]:
    """Leaves the results in `output`, and returns the folder's scores."""
    output.mkdir(exist_ok=True)
    for path, song, error in chordcl.analyse_many(recordings(folder), progress=False):
        if song is None:
            raise SystemExit(f"{path}: {error}")
        for suffix in ".lab", ".json":
            song.save(output / f"{path.stem}{suffix}")
    return chordcl.score(folder, output)


def result_of(path: Path, results: Path) -> Any:
    return json.loads((results / f"{path.stem}.json").read_text())


def retune(path: Path, tuning_hz: float, cents: int, folder: Path) -> None:
    """Plays the recording faster or slower, until it is `cents` from A440."""
    rate = round(RATE * 440 * 2 ** (cents / 1200) / tuning_hz)
    filters = f"aresample={RATE},asetrate={rate},aresample={RATE}"
    convert(path, folder / f"{path.stem}.wav", ("-af", filters))
    times, labels = mir_eval.io.load_labeled_intervals(str(path.with_suffix(".lab")))
    rows = zip(times * RATE / rate, labels, strict=True)
    (folder / f"{path.stem}.lab").write_text("".join(f"{a} {b} {c}\n" for (a, b), c in rows))


def degraded_majmin(folder: Path, results: Path) -> dict[str, float]:
    scores = {}
    changes: list[int | str] = [*RETUNED_CENTS, *DEGRADATIONS]
    for change in changes:
        with tempfile.TemporaryDirectory() as temporary:
            copy, output = Path(temporary, "audio"), Path(temporary, "results")
            copy.mkdir()
            for path in recordings(folder):
                if isinstance(change, int):
                    retune(path, result_of(path, results)["tuning_hz"], change, copy)
                else:
                    options, suffix = DEGRADATIONS[change]
                    convert(path, copy / f"{path.stem}{suffix}", options)
                    (copy / f"{path.stem}.lab").write_bytes(path.with_suffix(".lab").read_bytes())
            name = f"{change:+} cents" if isinstance(change, int) else change
            scores[name] = analyse(copy, output)["majmin"]
    return scores


def verdicts(path: Path, results: Path) -> Any:
    """Every 50 ms: the confidence, then 1, 0 or -1 (not comparable) by majmin and sevenths."""
    chords = result_of(path, results)["chords"]
    spans, labels = mir_eval.io.load_labeled_intervals(str(path.with_suffix(".lab")))
    times = np.arange(spans[0, 0], min(spans[-1, 1], chords[-1]["end"]), 0.05)
    pairs = np.column_stack(
        [
            np.searchsorted(spans[:, 0], times, "right") - 1,
            np.searchsorted([chord["start"] for chord in chords], times, "right") - 1,
        ]
    )
    distinct, rows = np.unique(pairs, axis=0, return_inverse=True)
    truth, heard = [labels[i] for i in distinct[:, 0]], [chords[i] for i in distinct[:, 1]]
    names = [chord["label"] for chord in heard]
    right = [measure(truth, names) for measure in (mir_eval.chord.majmin, mir_eval.chord.sevenths)]
    return np.column_stack([[chord["confidence"] for chord in heard], *right])[rows.ravel()]


def print_calibration(table: Any) -> None:
    print("\nconfidence   share of time   right by majmin   by sevenths")
    bins = np.digitize(table[:, 0], CONFIDENCE_EDGES[1:-1])
    for index in np.unique(bins):
        rows, (low, high) = table[bins == index], CONFIDENCE_EDGES[index : index + 2]
        majmin, sevenths = (100 * column[column >= 0].mean() for column in rows.T[1:])
        share = 100 * len(rows) / len(table)
        print(f"{low:.2f}-{high:.2f} {share:15.1f} {majmin:17.1f} {sevenths:13.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--degrade", action="store_true", help="also retuned, and in poor sound")
    arguments = parser.parse_args()
    tables = []
    for folder in arguments.folders:
        with tempfile.TemporaryDirectory() as temporary:
            results = Path(temporary)
            scores = analyse(folder, results)
            figures = {measure: scores[measure] for measure in MEASURES}
            if arguments.degrade:
                figures |= degraded_majmin(folder, results)
            print(f"{folder.name}:", ", ".join(f"{k} {v:.1f}" for k, v in figures.items()))
            tables += [verdicts(path, results) for path in recordings(folder)]
    print_calibration(np.concatenate(tables))


if __name__ == "__main__":
    main()
