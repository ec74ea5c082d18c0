"""Helpers for the tests of the command line. Each test runs in an empty folder."""

import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def attempt(program):
    """Runs the program, whatever comes of it."""

    def run(*arguments, **options):
        options.setdefault("stdout", subprocess.PIPE)
        options.setdefault("stdin", subprocess.DEVNULL)
        command = [program, *map(str, arguments)]
        return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=240, **options)

    return run


@pytest.fixture(scope="session")
def refusal(attempt):
    """Runs the program, which must fail with one line and no result; returns that line."""

    def run(*arguments, status=1, **options):
        done = attempt(*arguments, **options)
        assert done.returncode == status, done.stderr
        assert not done.stdout
        assert done.stderr.startswith("chordcl: ") and done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    return run


@pytest.fixture(scope="session")
def encode():
    """Runs FFmpeg."""

    def run(*arguments):
        command = ["ffmpeg", "-v", "error", "-nostdin", *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout

    return run


@pytest.fixture(scope="session")
def song(encode, clips, tmp_path_factory):
    """The band clip as a stereo WAV file."""
    path = tmp_path_factory.mktemp("song") / "song.wav"
    encode("-i", clips / "band.ogg", "-ar", 44100, "-ac", 2, path)
    return path


@pytest.fixture(scope="session")
def agreement():
    """The share of the first .lab text's time in which the second has the same label."""

    def rows(text):
        return [(float(a), float(b), label) for a, b, label in map(str.split, text.splitlines())]

    def share(first, second):
        first, second = rows(first), rows(second)
        same = sum(
            max(0, min(end, other_end) - max(start, other_start))
            for start, end, label in first
            for other_start, other_end, other_label in second
            if label == other_label
        )
        return same / (first[-1][1] - first[0][0])

    return share
