"""A file that is there is kept, unless its owner says otherwise."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

MINE = "0 24 C\n"


@pytest.fixture
def mine():
    path = Path("song.lab")
    path.write_text(MINE)
    return path


def test_a_changed_file_is_kept_until_forced(chordcl, refusal, song, mine):
    message = refusal(song, "-o", mine, "-o", "song.csv")
    assert "song.lab" in message and "--force" in message
    assert mine.read_text() == MINE
    assert Path("song.csv").exists()
    chordcl(song, "-o", mine, "--force")
    assert mine.read_text() == chordcl(song, "-f", "lab")


def test_an_identical_or_empty_file_is_no_conflict(chordcl, refusal, song):
    path = Path("song.lab")
    path.touch()
    for _ in range(2):
        chordcl(song, "-o", path)
        assert path.read_text() == chordcl(song, "-f", "lab")
    path.write_text(path.read_text() + "24 25 N\n")
    assert "--force" in refusal(song, "-o", path)


def test_a_library_goes_on_past_files_that_are_kept(attempt, song):
    Path("music").mkdir()
    for name in "ab":
        shutil.copy(song, f"music/{name}.wav")
    own = [Path("music/a.txt"), Path("music/a.chordpro")]
    for path in own:
        path.write_text("my words")
    done = attempt("music", "-o", "music/", "-f", "text,chordpro")
    assert done.returncode == 1
    assert all(str(path) in done.stderr and path.read_text() == "my words" for path in own)
    assert "Key: G major" in Path("music/b.txt").read_text()


def test_skip_existing_writes_only_what_is_missing(chordcl, song, mine):
    chordcl(song, "-o", "./", "-f", "lab,json", "--skip-existing")
    assert mine.read_text() == MINE
    assert Path("song.json").exists()


def test_only_a_page_that_chordcl_made_is_replaced(chordcl, refusal, song):
    page = Path("song.html")
    chordcl(song, "-o", page, "--title", "First")
    chordcl(song, "-o", page, "--title", "Second")
    assert "<title>Second" in page.read_text()
    page.chmod(0o444)
    assert "--force" in refusal(song, "-o", page)
    page.unlink()
    page.write_text("<!doctype html><p>About chordcl")
    assert "--force" in refusal(song, "-o", page)


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("n\n", 1), ("\n", 1), ("\x04", 1)])
def test_a_terminal_is_asked(program, song, mine, answer, status):
    keyboard, terminal = pty.openpty()
    command = ["setsid", "--ctty", "--wait", program, song, "-o", mine]
    with subprocess.Popen(command, stdin=terminal, stderr=terminal) as process:
        shown = b""
        while b"Replace it?" not in shown:
            shown += os.read(keyboard, 1024)
        os.write(keyboard, answer.encode())
        assert process.wait(60) == status
    os.close(keyboard)
    os.close(terminal)
    assert (mine.read_text() == MINE) == bool(status)


def test_live_keeps_a_take_and_its_chords(chordcl, refusal, attempt, song, mine):
    live = ["live", "--file", song, "--unpaced"]
    chordcl(*live, "--record", "take.wav", "--duration", 2)
    take = Path("take.wav").read_bytes()
    assert "--force" in refusal(*live, "--record", "take.wav")
    assert Path("take.wav").read_bytes() == take
    assert "--force" in refusal("live", "-o", mine)
    assert attempt(*live, "-o", mine).returncode == 1
    assert mine.read_text() == MINE
    chordcl(*live, "--record", "take.wav", "-o", mine, "--force")
    assert Path("take.wav").stat().st_size > len(take)
