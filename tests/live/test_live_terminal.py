"""The display on a pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import termios

import pytest

ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"
COLOUR = re.compile(rb"\x1b\[[0-9;]*3[0-7]m")


class Terminal:
    def __init__(self, command, environment):
        self.master, self.slave = pty.openpty()
        self.resize(24, 80)
        self.settings, self.seen = termios.tcgetattr(self.slave), b""
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            env=os.environ | {"NO_COLOR": ""} | environment,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
        )

    def resize(self, rows, columns):
        subprocess.run(["stty", "rows", str(rows), "cols", str(columns)], stdin=self.slave)

    def wait_for(self, text):
        while text not in self.seen:
            assert select.select([self.master], [], [], 60)[0], f"{text} never came"
            self.seen += os.read(self.master, 65536)

    def assert_restored(self):
        self.wait_for(LEAVE_SCREEN)
        self.process.wait(30)
        assert self.seen.count(ENTER_SCREEN) == 1
        assert SHOW_CURSOR in self.seen
        assert termios.tcgetattr(self.slave) == self.settings


@pytest.fixture
def start(program, clips):
    started = []

    def run(*options, wrapper=(), **environment):
        command = [*wrapper, program, "live", "--file", clips / "guitar.ogg", *options]
        started.append(Terminal(command, environment))
        return started[-1]

    yield run
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)
        os.close(terminal.slave)


@pytest.mark.parametrize("stop", [b"q", b"\x03", signal.SIGTERM])
def test_the_terminal_is_restored(start, stop):
    terminal = start()
    terminal.wait_for(b"A  C  E")
    if isinstance(stop, bytes):
        os.write(terminal.master, stop)
    else:
        terminal.process.send_signal(stop)
    terminal.assert_restored()
    assert terminal.process.returncode == 0
    assert b"0:15" not in terminal.seen
    assert COLOUR.search(terminal.seen)


def test_an_error_is_printed_after_the_terminal_is_restored(start, tmp_path):
    # The recording soon passes the limit on a file's size, as it would fill a disk.
    limited = ("sh", "-c", 'trap "" XFSZ; ulimit -f 400; exec "$@"', "sh")
    start("--unpaced", "--duration", "1").assert_restored()
    terminal = start("--unpaced", "--record", tmp_path / "take.wav", wrapper=limited)
    terminal.wait_for(b"cannot record")
    terminal.assert_restored()
    assert terminal.process.returncode == 1
    assert terminal.seen.index(LEAVE_SCREEN) < terminal.seen.index(b"cannot record")


def test_it_follows_the_size_and_can_do_without_colour(start):
    terminal = start(NO_COLOR="1")
    terminal.wait_for(b"A  C  E")
    assert b"\x1b[25;1H" not in terminal.seen
    terminal.resize(40, 120)
    terminal.wait_for(b"\x1b[40;1H")
    terminal.wait_for("─".encode() * 120)
    assert not COLOUR.search(terminal.seen)


def test_json_can_be_asked_for(start):
    terminal = start("-f", "json", "--unpaced", "--duration", "1")
    terminal.wait_for(b'"label":"A:min"')
    assert b"\x1b" not in terminal.seen
