"""A fault gives one line and a status, never a crash, a hang or half a result."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "the file is empty"), (b"Dear diary,\n", "not an audio file"), (None, "No such file")],
)
def test_a_bad_file_is_named_and_the_others_are_done(refusal, song, content, cause):
    if content is not None:
        Path("bad.wav").write_bytes(content)
    assert f"bad.wav: {cause}" in refusal("bad.wav", song, "-o", "out/")
    assert os.listdir("out") == ["song.lab"]


def test_a_name_cannot_command_the_terminal(refusal):
    assert "\x1b" not in refusal("a\x1b[2J\nb.wav")


def test_neither_a_name_nor_a_playlist_reaches_the_network(refusal):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.mp3"
        Path("list.m4a").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\n{address}\n#EXT-X-ENDLIST\n"
        )
        assert "not an audio file" in refusal("list.m4a")
        assert "No such file" in refusal(address)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_output_never_replaces_an_input(refusal, song):
    shutil.copy(song, "a.wav")
    shutil.copy(song, "b.lab")
    Path("link.lab").symlink_to("a.wav")
    assert "replace an input" in refusal("a.wav", "-f", "lab", "-o", "a.wav")
    assert "replace an input" in refusal("a.wav", "-o", "link.lab")
    assert "replace an input" in refusal("b.lab", "-o", "./")
    assert "replace a recording" in refusal(song, "-f", "lab", "-o", "a.wav")
    assert Path("a.wav").read_bytes() == Path("b.lab").read_bytes() == song.read_bytes()


def test_a_full_disk_is_reported(refusal, song):
    assert "/dev/full: cannot write: No space" in refusal(song, "-f", "lab", "-o", "/dev/full")
    with open("/dev/full", "w") as full:
        assert "standard output: cannot write: No space" in refusal(song, stdout=full)


def test_a_write_that_fails_halfway_keeps_the_old_file(program, clips):
    Path("old.json").write_text("old")
    command = ["prlimit", "--fsize=100", program, "--chords", clips / "band.lab", "-o", "old.json"]
    done = subprocess.run([*command, "--force"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "chordcl: old.json: cannot write: File too large\n"
    assert os.listdir() == ["old.json"] and Path("old.json").read_text() == "old"


def test_an_unusable_output_folder_stops_the_run_at_once(refusal, clips):
    Path("file").touch()
    assert "cannot write" in refusal(clips, "-o", "file/out/")


def test_a_closed_pipe_ends_the_run(refusal, clips):
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in refusal(clips, stdout=writer)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_result(program, song, number):
    with subprocess.Popen(
        [program, "-", "-o", "a.lab"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        run.stdin.write(song.read_bytes()[:2_000_000])
        run.stdin.flush()
        run.send_signal(number)
        assert run.wait(30) == -number
        assert run.stderr.read() == b"chordcl: interrupted\n"
    assert os.listdir() == []
