"""What the benchmarks share: the program, and folders of recordings with their labels."""

import argparse
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CHORDCL_BUILD_DIR", ROOT / "build")).resolve()
SOUNDS = (".flac", ".mp3", ".ogg", ".opus", ".wav")


def program_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--program", type=Path, default=BUILD / "chordcl")
    return parser


def run(*arguments: object) -> str:
    return subprocess.check_output([str(argument) for argument in arguments], text=True)


def recordings(folder: Path, labels: str = ".lab") -> list[Path]:
    """Those that have a file with that extension beside them."""
    sounds = (path for path in sorted(folder.iterdir()) if path.suffix in SOUNDS)
    return [path for path in sounds if path.with_suffix(labels).exists()]
