import json
import subprocess

import pytest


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
        listening.process.kill()
        listening.process.communicate()
