"""Here `chordcl` is the module, and the fixture `command` runs the program."""

import os
import subprocess
import sys

import pytest
import soundfile


@pytest.fixture(scope="session")
def command(chordcl):
    return chordcl


@pytest.fixture(scope="session")
def band(clips):
    """The sample clip as floats, with its rate."""
    return soundfile.read(clips / "band.ogg", dtype="float32")


@pytest.fixture(scope="session")
def band_file(band, tmp_path_factory):
    """The same samples in a file."""
    path = tmp_path_factory.mktemp("band") / "band.wav"
    soundfile.write(path, *band, subtype="FLOAT")
    return path


@pytest.fixture(scope="session")
def module_environment(program):
    """For another Python that is to import the built module."""
    return os.environ | {"PYTHONPATH": str(program.parent / "python")}


@pytest.fixture
def python(module_environment, tmp_path):
    """Runs a script in a new process, which must succeed in silence; returns its output."""

    def run(source, *arguments, **environment):
        script = tmp_path / "script.py"
        script.write_text(source)
        done = subprocess.run(
            [sys.executable, "-W", "ignore::DeprecationWarning", script, *arguments],
            capture_output=True,
            text=True,
            env=module_environment | environment,
            timeout=240,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
