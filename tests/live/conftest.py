import json
import subprocess
import threading

import pytest

# After so many seconds a program is ended, so that a chord that never comes fails its test.
PATIENCE = 60


class Listening:
    """A running `chordcl live` whose lines are read as they come."""

    def __init__(self, command, environment):
        self.process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.deadline = threading.Timer(PATIENCE, self.process.kill)
        self.deadline.start()

    def next_line(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        return json.loads(line)

    def wait_for(self, label):
        while (line := self.next_line())["label"] != label:
            pass
        return line

    def finish(self):
        """The exit status and standard error."""
        return self.process.wait(30), self.process.stderr.read()


@pytest.fixture
def listen(program):
    started = []

    def start(*arguments, environment=None):
        started.append(Listening([program, "live", *map(str, arguments)], environment))
        return started[-1]

    yield start
    for listening in started:
        listening.deadline.cancel()
        listening.process.kill()
        listening.process.communicate()
