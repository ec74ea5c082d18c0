"""Whole-process time and peak memory of chordcl, beside the peers that are installed.

python3 -m bench.speed [--song FILE] [--only REGEX] [--peer NAME=COMMAND]
"""

import importlib.util
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from bench.common import ROOT, program_parser

CHORDINO = "nnls-chroma:chordino"
ESSENTIA = """
import sys, essentia.standard as es
window, spectrum, peaks, hpcp = es.Windowing(), es.Spectrum(), es.SpectralPeaks(), es.HPCP()
frames = es.FrameGenerator(es.MonoLoader(filename=sys.argv[1])(), frameSize=4096, hopSize=2048)
print(es.ChordsDetection()([hpcp(*peaks(spectrum(window(frame)))) for frame in frames])[0])
"""
SONG = 240
HOUR = 3600


class Case(NamedTuple):
    name: str
    seconds: int
    suffix: str = "wav"
    rate: int = 44100
    copies: int = 1
    format: str = "lab"
    # Peers take minutes and gigabytes on the long cases.
    peers: bool = True


CASES = (
    Case("clip", 10),
    Case("song", SONG),
    Case("song", SONG, rate=48000),
    Case("song", SONG, "flac"),
    Case("song", SONG, "mp3"),
    Case("song", SONG, format="text"),
    Case("song", SONG, "mp3", format="text", peers=False),
    Case("song", SONG, "mp3", format="html", peers=False),
    Case("song", SONG, format="html", peers=False),
    Case("40 minutes", 10 * SONG, format="text", peers=False),
    Case("10 songs", SONG, copies=10),
    Case("10 songs", SONG, "mp3", copies=10, peers=False),
    Case("2,000 clips of 2 s", 2, copies=2000, peers=False),
    Case("3 hours", 3 * HOUR, peers=False),
    Case("1 hour", HOUR, "mp3", peers=False),
    Case("10 hours", 10 * HOUR, "mp3", peers=False),
)


def title(case: Case) -> str:
    return f"{case.name}, {case.suffix.upper()}, {case.rate / 1000:g} kHz, {case.format}"


def installed_peers() -> dict[str, list[str]]:
    """Commands that take a file as their last argument."""
    peers = {}
    host = shutil.which("vamp-simple-host")
    if host and CHORDINO in subprocess.check_output([host, "--list-ids"], text=True):
        peers["Chordino"] = [host, f"{CHORDINO}:simplechord"]
    if importlib.util.find_spec("essentia"):
        peers["Essentia"] = [sys.executable, "-c", ESSENTIA]
    return peers


def make_files(case: Case, song: Path, folder: Path) -> list[Path]:
    """Stereo copies of the song, repeated or cut to length."""

    def repeat(source: Path, seconds: int, target: Path, *options: str) -> None:
        command = ["ffmpeg", "-v", "error", "-stream_loop", "-1", "-i", str(source), *options]
        subprocess.run([*command, "-t", str(seconds), str(target)], check=True)

    files = [folder / f"{index}.{case.suffix}" for index in range(case.copies)]
    options = ["-vn", "-ac", "2", "-ar", str(case.rate), "-sample_fmt", "s16"]
    if case.suffix == "mp3":
        options[-2:] = ["-b:a", "192k"]
    repeat(song, min(case.seconds, SONG), files[0], *options)
    if case.seconds > SONG:
        part = files[0].rename(folder / f"part.{case.suffix}")
        repeat(part, case.seconds, files[0], "-c", "copy")
        part.unlink()
    for file in files[1:]:
        shutil.copy(files[0], file)
    return files


def measure(command: list[str], cache: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    shutil.rmtree(cache / "out", ignore_errors=True)
    start = time.perf_counter()
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    process = os.posix_spawnp(command[0], command, environment, file_actions=silence)
    _, status, usage = os.wait4(process, 0)
    if status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def median_times(rivals: list[list[list[str]]], cache: Path) -> list[tuple[float, float]]:
    """Of each rival's commands together. They take turns, since a shared machine's pace drifts."""
    rounds: list[list[tuple[float, float]]] = []
    start = time.perf_counter()
    while len(rounds) < 3 or (len(rounds) < 15 and time.perf_counter() - start < 20):
        results = ([measure(command, cache) for command in rival] for rival in rivals)
        rounds.append([(sum(s for s, _ in each), max(mb for _, mb in each)) for each in results])
    return [
        (statistics.median(seconds for seconds, _ in runs), max(mb for _, mb in runs))
        for runs in zip(*rounds, strict=True)
    ]


def row(case: Case, ours: list[str], peers: dict[str, list[str]], song: Path, cache: Path) -> str:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "in")
        folder.mkdir()
        files = make_files(case, song, folder)
        inputs = [str(files[0])] if case.copies == 1 else [str(folder), "-o", f"{cache}/out/"]
        rivals = [[[*ours, "-f", case.format, *inputs]]]
        rivals += [[[*peer, str(file)] for file in files] for peer in peers.values() if case.peers]
        (seconds, megabytes), *others = median_times(rivals, cache)
        speed = case.seconds * case.copies / seconds
        cells = [title(case), f"{seconds:.3f} s", f"{speed:,.0f}", f"{megabytes:.0f} MB"]
        cells += [f"{theirs:.3f} s ({theirs / seconds:.1f} x)" for theirs, _ in others]
    return table_line(cells + [""] * (4 + len(peers) - len(cells)))


def table_line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = program_parser(__doc__)
    parser.add_argument("--song", type=Path, default=ROOT / "assets/clips/band.ogg")
    parser.add_argument("--device", help="as for chordcl")
    parser.add_argument("--only", default="", help="the cases whose title matches")
    parser.add_argument("--peer", action="append", default=[], help="the file is its last argument")
    arguments = parser.parse_args()
    peers = installed_peers()
    for name, _, command in (peer.partition("=") for peer in arguments.peer):
        peers[name] = shlex.split(command)
    ours = [str(arguments.program)]
    ours += ["--device", arguments.device] if arguments.device else []

    subprocess.run([arguments.program, "devices"], check=True)
    heads = ["Input", "chordcl", "x real time", "Peak memory", *peers]
    print("", table_line(heads), table_line(["---"] * len(heads)), sep="\n")
    with tempfile.TemporaryDirectory() as cache:
        measure([*ours, str(arguments.song)], Path(cache))
        for case in CASES:
            if re.search(arguments.only, title(case)):
                print(row(case, ours, peers, arguments.song, Path(cache)), flush=True)


if __name__ == "__main__":
    main()
