"""From files and arrays to songs."""

from __future__ import annotations

import atexit
import json
import os
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._errors import UsageError, warn
from ._options import Options, SavedOptions, StrPath, core_options
from ._records import Device
from ._samples import frames_by_channels
from ._song import Song

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

_PATH_TYPES = (str, bytes, os.PathLike)


class Result(NamedTuple):
    """A file with its song, or else with the reason why it has none."""

    path: Path
    song: Song | None
    error: str | None


def _recording(path: StrPath) -> Path | None:
    """A pipe cannot be read again for a page's sound."""
    return Path(os.fsdecode(path)).absolute() if os.path.isfile(path) else None


def analyse(
    source: StrPath | ArrayLike, sample_rate: float | None = None, **options: Unpack[Options]
) -> Song:
    """Analyses an audio or video file, or an array of samples with its rate.

    An array is float or integer, and mono or with channels on either axis. The options are
    vocabulary, tuning, start, end, track, key, bpm, metre, bars, probabilities and device.
    """
    if isinstance(source, _PATH_TYPES):
        if sample_rate is not None:
            raise TypeError("a file has its own sample rate")
        song = Song(_core.analyse_file(source, core_options(options)), _recording(source))
        warn(song.warnings, os.fsdecode(source))
        return song
    if sample_rate is None:
        raise TypeError("give a path, or an array and its sample rate")
    samples = frames_by_channels(source)
    if samples.size == 0:
        raise UsageError("the array holds no samples")
    song = Song(_core.analyse_samples(samples, sample_rate, core_options(options)))
    if song.duration == 0 and options.get("start"):
        raise UsageError("the samples end before start")
    warn(song.warnings)
    return song


def find_recordings(*places: StrPath) -> list[Path]:
    """The recordings in folders, their subfolders and playlists, each once, in a fixed order."""
    files, failures = _core.find_recordings(places)
    warn(failures)
    return files


def analyse_many(
    files: StrPath | Iterable[StrPath],
    *,
    jobs: int | None = None,
    progress: bool = True,
    **options: Unpack[Options],
) -> Generator[Result, None, None]:
    """Yields a result for each file, in their order, while all cores or a GPU work ahead.

    `files` is a folder, a playlist or an iterable of paths. A bad file gives a result with an
    error. Ctrl-C, or closing the generator, stops the work.
    """
    found = find_recordings(files) if isinstance(files, _PATH_TYPES) else files
    paths = [Path(os.fsdecode(file)) for file in found]
    results = _results(paths, core_options(options), jobs)
    return _with_progress(results, len(paths)) if progress else results


def _results(
    paths: list[Path], options: _core.Options, jobs: int | None
) -> Generator[Result, None, None]:
    # The caller may change the working folder between two results.
    absolute = [path.absolute() for path in paths]
    run = _core.BatchRun(absolute, options, jobs)
    # Its threads must not outlive the interpreter, as an unfinished generator may.
    atexit.register(run.stop)
    try:
        for path, file in zip(paths, absolute, strict=True):
            outcome = run.next()
            if isinstance(outcome, str):
                yield Result(path, None, outcome)
            else:
                song = Song(outcome, _recording(file))
                warn(song.warnings, path)
                yield Result(path, song, None)
    finally:
        run.stop()
        atexit.unregister(run.stop)


def _with_progress(
    results: Generator[Result, None, None], total: int
) -> Generator[Result, None, None]:
    from tqdm.auto import tqdm

    try:
        yield from tqdm(results, total=total, unit="file")
    finally:
        results.close()


def load(path: StrPath, **options: Unpack[SavedOptions]) -> Song:
    """Reads a song that was saved as JSON, or chords from a .lab, CSV, JAMS or Audacity file."""
    song = Song(_core.load(path, core_options(options, SavedOptions)))
    warn(song.warnings, os.fsdecode(path))
    return song


def score(reference: StrPath, estimate: StrPath) -> dict[str, Any]:
    """Scores a file against another, or a folder against another, as `chordcl eval --json` does."""
    scores: dict[str, Any] = json.loads(_core.score(reference, estimate))
    return scores


def devices() -> list[Device]:
    """The devices that can be used: the built-in one, and those of the OpenCL drivers."""
    found = [Device(*row) for row in _core.devices()]
    warn()
    return found
