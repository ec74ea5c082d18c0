"""Songs whose chords are given, so that most tests do not depend on what the model hears."""

import re
import subprocess

import pytest

NEWER_DIRECTIVES = rb"Invalid Directive : \[(key|capo|tempo|time|(start|end)_of_\w+)\]"


@pytest.fixture
def lab_file(tmp_path):
    """Writes labels, two seconds each from `start`, to a .lab file."""

    def write(labels, start=0.0, name="song"):
        path = tmp_path / f"{name}.lab"
        times = [start + 2 * index for index in range(len(labels) + 1)]
        rows = zip(times, times[1:], labels, strict=False)
        path.write_text("".join(f"{begin}\t{end}\t{label}\n" for begin, end, label in rows))
        return path

    return write


@pytest.fixture(scope="session")
def band(clips):
    """The arguments for twelve bars at 120 bpm: G D/F# Em C, G Bm Am7 D7, C G D G."""
    return [clips / "band.ogg", "--chords", clips / "band.lab", "--bpm", "120", "--metre", "4/4"]


@pytest.fixture(scope="session")
def every_quality():
    """One label of each quality that can be written, on roots and basses that vary."""
    qualities = (
        "maj min 7 maj7 min7 maj6 min6 dim aug dim7 hdim7 minmaj7 sus2 sus4 5 sus4(b7) (3,b5,b7) "
        "aug(b7) maj(9) min(9) maj6(9) 9 maj9 min9 sus4(b7,9) 7(b9) 7(#9) 11 min11 13 "
        "maj/3 min/b3 7/b7 maj/2"
    )
    roots = ["C", "F#", "Bb", "D", "Eb", "A", "G"]
    return [f"{roots[i % 7]}:{quality}" for i, quality in enumerate(qualities.split())]


@pytest.fixture(scope="session")
def through_chordii():
    """Sets a ChordPro file as PostScript, with no warning but for newer directives."""

    def run(path):
        if subprocess.run(["chordii", "-V"], capture_output=True).returncode:
            pytest.skip("chordii is only a notice on this system, as on Debian 13")
        done = subprocess.run(["chordii", path], capture_output=True, check=True)
        warnings = [line for line in done.stderr.splitlines() if line.startswith(b"WARNING")]
        assert all(re.search(NEWER_DIRECTIVES, line) for line in warnings), warnings
        return done.stdout.decode("latin-1")

    return run
