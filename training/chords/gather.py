"""Unpacks the data sets, and fetches the recordings that sources.tsv lists."""

import shutil
import subprocess
import tempfile
from itertools import groupby
from pathlib import Path

import numpy as np

from .render.material import read_table
from .track import Array

SOURCES = Path(__file__).parent.parent / "sources.tsv"
IN_DATA_FOLDER = "-"
STORED_RATE = 12000
# The given labels end here.
LONGEST_SECONDS = 480
GAP_SECONDS = 0.2
RAW = ("-f", "f32le", "-ac", "1", "-ar", str(STORED_RATE))
OPUS = ("-c:a", "libopus", "-application", "audio", "-b:a", "22k", "-compression_level", "2")


def fetch(source: str, folder: Path) -> None:
    """A GitHub repository as owner/name@commit, or else a Debian package."""
    if "@" in source:
        repository, commit = source.split("@")
        download = ("fetch", "--depth=1", f"https://github.com/{repository}", commit)
        for command in (("init",), download, ("checkout", commit)):
            subprocess.run(["git", *command, "--quiet"], cwd=folder, check=True)
        return
    subprocess.run(["apt-get", "download", "-qq", source], cwd=folder, check=True)
    subprocess.run(["dpkg", "--extract", next(folder.glob("*.deb")), folder], check=True)
    for archive in sorted(folder.rglob("*.pk3")):
        shutil.unpack_archive(archive, folder / "z", "zip")


def decode(path: Path) -> Array:
    """A folder stands for the mix of the Ogg files in it."""
    if path.is_dir():
        parts = [decode(part) for part in sorted(path.glob("*.ogg"))]
        return np.asarray(np.mean([part[: min(map(len, parts))] for part in parts], axis=0))
    command = ["ffmpeg", "-nostdin", "-v", "error", "-i", str(path), "-t", str(LONGEST_SECONDS)]
    decoded = subprocess.run([*command, *RAW, "-"], check=True, stdout=subprocess.PIPE).stdout
    return np.frombuffer(decoded, np.float32)


def store(folder: Path, patterns: str, output: Path) -> None:
    """Joins the files that match any of the patterns, which are separated by "|"."""
    paths = sorted(path for pattern in patterns.split("|") for path in folder.glob(pattern))
    if not paths:
        raise FileNotFoundError(f"nothing matches {patterns}, the source of {output.stem}")
    sound, gap = np.zeros(0, np.float32), np.zeros(int(GAP_SECONDS * STORED_RATE), np.float32)
    for path in paths:
        if len(sound) < LONGEST_SECONDS * STORED_RATE:
            sound = np.concatenate([sound, decode(path), gap])
    partial = output.with_suffix(".partial")
    command = ["ffmpeg", "-y", "-v", "error", *RAW, "-i", "-", *OPUS, "-f", "opus", str(partial)]
    subprocess.run(command, input=sound[: LONGEST_SECONDS * STORED_RATE].tobytes(), check=True)
    partial.rename(output)


def gather(archives: Path, work: Path) -> Path:
    """Leaves each recording as `work`/music/NAME.opus, and returns the unpacked data folder."""
    data, music = work / "data", work / "music"
    music.mkdir(parents=True, exist_ok=True)
    if not data.exists():
        for archive in sorted(archives.glob("*.tar.xz")):
            shutil.unpack_archive(archive, work / "unpacking")
        (work / "unpacking").rename(data)
    missing = [row for row in read_table(SOURCES) if not (music / f"{row['name']}.opus").exists()]
    for source, rows in groupby(missing, lambda row: row["source"]):
        with tempfile.TemporaryDirectory(dir=work) as fetched:
            folder = data / "recordings" if source == IN_DATA_FOLDER else Path(fetched)
            if source != IN_DATA_FOLDER:
                fetch(source, folder)
            for row in rows:
                store(folder, row["path"], music / f"{row['name']}.opus")
    return data
