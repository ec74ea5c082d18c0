"""Wall-clock delay, CPU share, memory and overruns of `chordcl live` on a virtual microphone."""

import itertools
import json
import os
import subprocess
import threading
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile
import soxr

from bench.common import program_parser, recordings
from bench.live_chords import Change, delays, describe, parse_lab
from tests.live.virtual_microphone import VirtualMicrophone

RATE = 44100
BLOCK = RATE // 200
# Memory is compared from here on: by then every buffer has been used.
SETTLING_SECONDS = 20


def playlist(folder: Path, seconds: float) -> tuple[bytes, list[Change]]:
    """The recordings one after another, as 16-bit samples, with their labels."""
    parts: list[bytes] = []
    truth: list[Change] = []
    length = 0.0
    for path in itertools.cycle(recordings(folder)):
        if length > seconds:
            break
        sound, rate = soundfile.read(path, dtype="int16", always_2d=True)
        parts.append(soxr.resample(np.ascontiguousarray(sound[:, 0]), rate, RATE).tobytes())
        labels = parse_lab(path.with_suffix(".lab").read_text())
        end = length + len(parts[-1]) / 2 / RATE
        truth += [Change(min(length + start, end), label) for start, label in labels]
        length = end
    return b"".join(parts)[: 2 * int(seconds * RATE)], [c for c in truth if c.time < seconds]


def usage(pid: int) -> tuple[float, float, float]:
    """The time, the process's CPU seconds and its resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return (
        time.monotonic(),
        ticks / os.sysconf("SC_CLK_TCK"),
        pages * os.sysconf("SC_PAGESIZE") / 1e6,
    )


def stamp(lines: Iterable[bytes], shown: list[Change]) -> None:
    shown.extend(Change(time.monotonic(), json.loads(line)["label"]) for line in lines)


def measure(program: Path, folder: Path, seconds: float) -> None:
    sound, truth = playlist(folder, seconds)
    shown: list[Change] = []
    with VirtualMicrophone() as microphone, microphone.wire(RATE) as wire:
        listener = subprocess.Popen(
            [program, "live", "--input", "wire"],
            env=microphone.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        assert listener.stdout and listener.stderr
        threading.Thread(target=stamp, args=(listener.stdout, shown), daemon=True).start()
        while not shown and listener.poll() is None:
            wire.write(bytes(2 * BLOCK))
            time.sleep(BLOCK / RATE)
        start, settled = time.monotonic(), None
        for first in range(0, len(sound) // 2, BLOCK):
            # Like a converter, it hands over a block when its last sample has sounded.
            time.sleep(max(start + (first + BLOCK) / RATE - time.monotonic(), 0))
            wire.write(sound[2 * first : 2 * (first + BLOCK)])
            if settled is None and first > SETTLING_SECONDS * RATE:
                settled = usage(listener.pid)
        assert settled, f"give it more than {SETTLING_SECONDS} s"
        elapsed, busy, grown = np.subtract(usage(listener.pid), settled)
        listener.terminate()
        warnings = listener.stderr.read().decode().strip()
    waits = delays(truth, [Change(moment - start, label) for moment, label in shown])
    print(f"wall-clock delay: {describe(waits)}")
    print(f"CPU: {100 * busy / elapsed:.1f}% of one core")
    print(f"memory: {settled[2]:.1f} MB, and {grown:+.2f} MB over the next {elapsed:.0f} s")
    print(f"overruns and other warnings: {warnings or 'none'}")


if __name__ == "__main__":
    parser = program_parser(__doc__)
    parser.add_argument("folder", type=Path, help="recordings with .lab files")
    parser.add_argument("--seconds", type=float, default=600)
    options = parser.parse_args()
    measure(options.program, options.folder, options.seconds)
