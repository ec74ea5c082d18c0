"""Sound that comes piece by piece."""

from __future__ import annotations

import json
import threading
from collections.abc import Generator
from typing import TYPE_CHECKING

import numpy as np

from . import _core
from ._errors import warn
from ._options import ListeningOptions, Options, StrPath, core_options
from ._records import Change, Chord
from ._samples import frames_by_channels
from ._song import Song

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack


class Stream:
    """Analyses a recording in pieces: the same song as from `analyse`, however it is cut."""

    def __init__(self, sample_rate: float, channels: int = 1, **options: Unpack[Options]) -> None:
        self._core = _core.Stream(sample_rate, channels, core_options(options))
        self._channels = channels
        self._lock = threading.Lock()
        warn()

    def push(self, samples: ArrayLike) -> None:
        frames = frames_by_channels(samples, self._channels)
        with self._lock:
            self._core.push(frames)

    def take(self) -> list[Chord]:
        """The chords that have become final, which they do some 30 s of audio after their end.

        Once this has been called, memory does not grow, and `finish` gives only the remaining
        chords, without keys or bars.
        """
        with self._lock:
            return [Chord(*row) for row in self._core.take()]

    def finish(self) -> Song:
        with self._lock:
            song = Song(self._core.finish())
        warn(song.warnings)
        return song


class Listener:
    """Names the chord that is being played, about 0.2 s after it changes.

    `push` allocates, so call it from a loop or a worker, and not from an audio callback.
    """

    def __init__(
        self, sample_rate: float, channels: int = 1, **options: Unpack[ListeningOptions]
    ) -> None:
        self._core = _core.Listener(sample_rate, core_options(options, ListeningOptions))
        self._channels = channels
        self._lock = threading.Lock()
        warn()

    def push(self, samples: ArrayLike) -> list[Change]:
        """Takes the next samples, and returns the changes in them."""
        frames = frames_by_channels(samples, self._channels)
        with self._lock:
            return [Change(**json.loads(line)) for line in self._core.push(frames)]

    @property
    def now(self) -> Change:
        """What is being played at the end of the samples so far."""
        with self._lock:
            return Change(**json.loads(self._core.now()))

    def song(self) -> Song:
        """The chords so far, moved back by the delay so that they fit a recording of the input."""
        with self._lock:
            return Song(self._core.song())


def listen(
    input: str | int = "",
    *,
    channel: int | None = None,
    file: StrPath | None = None,
    **options: Unpack[ListeningOptions],
) -> Generator[Change, None, None]:
    """Yields each change of chord at the microphone, until the generator is closed.

    `input` is an index or part of a name from `chordcl devices`, and `channel` counts from 1. A
    `file` is played in the microphone's place, in real time.
    """
    feed = _core.open_feed(str(input), channel, file)
    try:
        listener = Listener(feed.rate(), **options)
        feed.start()
        overruns, is_last = 0, False
        while not is_last:
            samples, is_last = feed.take()
            if feed.overruns() > overruns:
                overruns = feed.overruns()
                warn(["sound was lost: the loop over listen() does not keep up"])
            if samples:
                yield from listener.push(np.frombuffer(samples, np.float32))
        warn(feed.warnings())
    finally:
        # A traceback that is kept would keep the microphone open.
        del feed
