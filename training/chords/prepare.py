"""Fills the work folder with tracks, on every core. Tracks that are there are kept."""

import multiprocessing
from functools import cache
from pathlib import Path
from random import Random

from training.gather.audio import SOURCES
from training.render.ensembles import FRAMES, SECONDS, Session, perform
from training.render.material import held_out
from training.render.sampler import Library, read_library
from training.render.synth import Synth
from training.tables import read_table
from training.track import frame_targets, save_arrays, save_track

from . import billboard
from .recordings import WITHOUT_CHORDS, prepare_recording

VALIDATION_PIECES = 96
# What is loaded before a fork is decoded once and shared.
FORKING = multiprocessing.get_context("fork")


def track_path(work: Path, kind: str, name: str, validation: bool) -> Path:
    folder = work / "tracks" / ("validation" if validation else "training") / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{name}.npz"


@cache
def shared_synth(share: Path) -> Synth:
    return Synth(share)


@cache
def shared_library(work: Path, validation: bool) -> Library:
    return read_library(work / "sounds", validation)


def session_for(work: Path, share: Path, validation: bool, name: str) -> Session:
    rng, library = Random(f"{validation} {name}"), shared_library(work, validation)
    return Session(work / "data", shared_synth(share), validation, rng, library)


def render_piece(work: Path, share: Path, validation: bool, output: Path) -> None:
    session = session_for(work, share, validation, output.stem)
    targets = frame_targets(perform(session), FRAMES)
    save_track(output, list(session.stems), targets)


def render_pieces(work: Path, share: Path, hours: float, seed: int) -> None:
    for validation, count in ((True, VALIDATION_PIECES), (False, int(hours * 3600 / SECONDS))):
        paths = (track_path(work, "rendered", f"{seed}-{n}", validation) for n in range(count))
        if jobs := [(work, share, validation, path) for path in paths if not path.exists()]:
            shared_synth(share)
            shared_library(work, validation)
            with FORKING.Pool() as pool:
                pool.starmap(render_piece, jobs, 2)


def prepare_song(data: Path, name: str, shift: int, output: Path) -> None:
    save_arrays(output, *billboard.read_song(data, name, shift))


def prepare_billboard(work: Path) -> None:
    jobs = [
        (work / "data", name, shift, track_path(work, "billboard", name, held_out(name)))
        for name, shift in billboard.songs(work / "data").items()
    ]
    with FORKING.Pool() as pool:
        pool.starmap(prepare_song, [job for job in jobs if not job[-1].exists()], 4)


def prepare_one(work: Path, kind: str, output: Path) -> None:
    audio = work / "music" / f"{output.stem}.opus"
    lab = work / "data" / "recordings" / f"{output.stem}.lab"
    prepare_recording(audio, kind, lab, shared_library(work, False), output)


def prepare_recordings(work: Path) -> None:
    jobs = []
    for row in read_table(SOURCES):
        name, kind = row["name"], row["kind"]
        validation = held_out(name) and kind in ("labelled", *WITHOUT_CHORDS)
        if not (path := track_path(work, kind, name, validation)).exists():
            jobs.append((work, kind, path))
    if jobs:
        shared_library(work, False)
        with FORKING.Pool() as pool:
            pool.starmap(prepare_one, jobs, 1)
