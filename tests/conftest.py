"""Fixtures for the tests that drive the built program."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CHORDCL_BUILD_DIR", ROOT / "build")).resolve()
# Where the build leaves the Python module.
sys.path.insert(0, str(BUILD / "python"))


@pytest.fixture(scope="session")
def program():
    """The path of the built program."""
    return BUILD / "chordcl"


@pytest.fixture(scope="session")
def clips():
    """The folder of sample clips and their labels."""
    return ROOT / "assets/clips"


@pytest.fixture(scope="session")
def shared_data():
    """Real recordings and sample files that are kept outside the repository."""
    folder = ROOT.parent / "shared/data"
    if not folder.exists():
        pytest.skip(f"no folder {folder}")
    return folder


@pytest.fixture(scope="session")
def chordcl(program):
    """Runs the program, which must succeed without a word on standard error; returns its output."""

    def run(*arguments, **options):
        options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
        done = subprocess.run(
            [program, *map(str, arguments)], capture_output=True, timeout=240, **options
        )
        assert (done.returncode, done.stderr.decode(errors="replace")) == (0, "")
        return done.stdout.decode()

    return run
