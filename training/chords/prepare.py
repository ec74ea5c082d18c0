"""Fills the work folder with tracks, on every core. Tracks that are there are kept."""

import multiprocessing
from functools import cache
from pathlib import Path
from random import Random

from . import billboard
from .gather import SOURCES
from .recordings import WITHOUT_CHORDS, prepare_recording
from .render.ensembles import ENSEMBLES, FRAMES, SECONDS, Session
from .render.material import held_out, read_table
from .render.synth import Synth
from .track import frame_targets, save_arrays, save_track

VALIDATION_PIECES = 96


def track_path(work: Path, kind: str, name: str, validation: bool) -> Path:
    folder = work / "tracks" / ("validation" if validation else "training") / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{name}.npz"


@cache
def shared_synth(share: Path) -> Synth:
    return Synth(share)


def render_piece(data: Path, share: Path, validation: bool, output: Path) -> None:
    rng = Random(f"{validation} {output.stem}")
    session = Session(data, shared_synth(share), validation, rng)
    spans = rng.choices(list(ENSEMBLES), list(ENSEMBLES.values()))[0](session)
    save_track(output, list(session.stems), frame_targets(spans, FRAMES))


def prepare_song(data: Path, name: str, shift: int, output: Path) -> None:
    save_arrays(output, *billboard.read_song(data, name, shift))


def prepare(data: Path, work: Path, share: Path, hours: float, seed: int) -> None:
    recordings, renders = [], []
    for row in read_table(SOURCES):
        name, kind = row["name"], row["kind"]
        validation = held_out(name) and kind in ("labelled", *WITHOUT_CHORDS)
        audio, lab = work / "music" / f"{name}.opus", data / "recordings" / f"{name}.lab"
        recordings.append((audio, kind, lab, track_path(work, kind, name, validation)))
    songs = [
        (data, name, shift, track_path(work, "billboard", name, held_out(name)))
        for name, shift in billboard.songs(data).items()
    ]
    for validation, count in ((True, VALIDATION_PIECES), (False, int(hours * 3600 / SECONDS))):
        paths = (track_path(work, "rendered", f"{seed}-{n}", validation) for n in range(count))
        renders += [(data, share, validation, path) for path in paths if not path.exists()]

    context = multiprocessing.get_context("fork")
    with context.Pool() as pool:
        pending = (
            pool.starmap_async(prepare_song, [job for job in songs if not job[-1].exists()], 4),
            pool.starmap_async(
                prepare_recording, [job for job in recordings if not job[-1].exists()], 1
            ),
        )
        if renders:
            # Loaded before the fork, the soundfonts are decoded once and shared.
            shared_synth(share)
        for result in pending:
            result.get()
    with context.Pool() as pool:
        pool.starmap(render_piece, renders, 4)
