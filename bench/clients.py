"""The command line, C++, Python and the Vamp plugin on one stereo WAV file, beside its decoding.

.venv/bin/python -m bench.clients [--song FILE]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import soundfile

from bench.common import BUILD, ROOT, run
from bench.module import chordcl

RATE = 44100
# The seconds of each recording, and the calls of it in one round.
LENGTHS = {2: 20, 240: 1}
CPP, PYTHON = "C++, warm call on an array", "Python, warm call on an array"
IMPORT = """import numpy, time
start = time.perf_counter()
import chordcl
print(time.perf_counter() - start)"""

Timer = Callable[[], list[float]]


def process(*command: object) -> Timer:
    def timer() -> list[float]:
        start = time.perf_counter()
        subprocess.run([str(word) for word in command], capture_output=True, check=True)
        return [time.perf_counter() - start]

    return timer


def printed(*command: object) -> Timer:
    return lambda: [float(seconds) for seconds in run(*command).split()]


def warm(call: Callable[[], object], calls: int) -> Timer:
    return lambda: timeit.repeat(call, number=1, repeat=calls + 1)[1:]


def medians(timers: dict[str, Timer], rounds: int) -> dict[str, float]:
    """They take turns, so that a change in the machine's speed meets them all."""
    times: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            times[name] += timer()
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def clients(song: Path, seconds: int, folder: Path) -> dict[str, Timer]:
    wav, floats, calls = folder / "alone/song.wav", folder / "floats", LENGTHS[seconds]
    wav.parent.mkdir(parents=True)
    shape = ("-vn", "-ac", 2, "-ar", RATE, "-t", seconds)
    run("ffmpeg", "-nostdin", "-v", "error", "-stream_loop", -1, "-i", song, *shape, wav)
    samples = soundfile.read(wav, dtype="float32")[0]
    samples.tofile(floats)
    return {
        "Decoding alone, whole process": process(
            BUILD / "bench/decode_speed", wav.parent, 1, "raw"
        ),
        "Command line, whole process": process(BUILD / "chordcl", wav, "-f", "json"),
        "`vamp-simple-host`, whole process": process("vamp-simple-host", "chordcl:chordcl", wav),
        CPP: printed(BUILD / "bench/array_speed", floats, RATE, 2, calls),
        PYTHON: warm(lambda: chordcl.analyse(samples, RATE), calls),
        "The same, and reading `chords`": warm(
            lambda: chordcl.analyse(samples, RATE).chords, calls
        ),
        "Python, warm call on the file": warm(lambda: chordcl.analyse(wav), calls),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--song", type=Path, default=ROOT / "assets/clips/band.ogg")
    parser.add_argument("--rounds", type=int, default=21)
    arguments = parser.parse_args()
    os.environ.update(VAMP_PATH=str(BUILD / "vamp"), PYTHONPATH=str(BUILD / "python"))
    # An installed package has its byte code.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    with tempfile.TemporaryDirectory() as folder:
        short, long = (
            medians(clients(arguments.song, seconds, Path(folder, str(seconds))), arguments.rounds)
            for seconds in LENGTHS
        )
    print("| | 2 s | 4 minutes |\n| --- | --- | --- |")
    for name in short:
        print(f"| {name} | {1000 * short[name]:.2f} ms | {1000 * long[name]:.1f} ms |")
    more = (f"{times[PYTHON] / times[CPP] - 1:+.1%}" for times in (short, long))
    print("| Python's warm call against C++'s | {} | {} |".format(*more))
    start = medians({"import": printed(sys.executable, "-c", IMPORT)}, arguments.rounds)["import"]
    print(f"\n`import chordcl` takes {1000 * start:.1f} ms beyond NumPy.")


if __name__ == "__main__":
    main()
