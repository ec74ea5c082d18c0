"""The data sets of labels, scores and chroma: each is built from its sources, or unpacked."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from training.tables import read_table

from . import billboard, jazz, pop909, scores
from .audio import SOURCES, gather_music
from .fetch import fetched

GROOVE = (
    "https://storage.googleapis.com/magentadata/datasets/groove/groove-v1.0.0-midionly.zip"
    "#651cbc524ffb891be1a3e46d89dc82a1cecb09a57c748c7b45b844c4841dcc1e"
)
OPEN_MIDI = (
    "tannerhelland/free-music@f6bfe16f49feab2181075ab86b13b24740592aa6",
    "m-malandro/CC0-midis@846665068b3d1d82cd88ddcb5b6e6ddc2a3c6ba4",
)


def build_grooves(source: Path, output: Path) -> None:
    shutil.copytree(source / "groove", output, dirs_exist_ok=True)


def build_open_midi(helland: Path, malandro: Path, output: Path) -> None:
    # These arrange the music of commercial games.
    borrowed = shutil.ignore_patterns("*Castlevania*", "*Final Fantasy*")
    shutil.copytree(helland / "midi", output / "tanner-helland", ignore=borrowed)
    shutil.copytree(malandro / "midis", output / "cc0-midis")


# Each builder takes a folder for each of its sources, and then the folder to fill.
SETS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "billboard-labels": (billboard.build_labels, (billboard.SOURCE,)),
    "billboard-chroma": (billboard.build_chroma, (billboard.SOURCE,)),
    "pop909-cl": (pop909.build, pop909.SOURCES),
    "weimar-jazz": (jazz.build, (jazz.SOURCE,)),
    "openewld": (scores.build_lead_sheets, (scores.LEAD_SHEETS,)),
    "SHAREALIKE-when-in-rome-lieder": (scores.build_lieder, (scores.LIEDER,)),
    "groove-drums": (build_grooves, (GROOVE,)),
    "open-midi-unlabelled": (build_open_midi, OPEN_MIDI),
}


def provide(name: str, work: Path, cache: Path | None, build: Callable[[Path], None]) -> None:
    """The set's folder appears whole or not at all, so a run can resume."""
    folder = work / "data" / name
    if folder.exists():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as temporary:
        unfinished = Path(temporary, name)
        unfinished.mkdir()
        if cache and (archive := cache / f"{name}.tar.xz").exists():
            shutil.unpack_archive(archive, temporary)
        else:
            build(unfinished)
        unfinished.rename(folder)


def gather_sets(work: Path, cache: Path | None) -> Path:
    """Returns the folder that has a folder for each set. It fetches no audio."""
    for name, (builder, sources) in SETS.items():
        provide(name, work, cache, partial(build_set, builder, sources, work))
    return work / "data"


def build_set(
    builder: Callable[..., None], sources: tuple[str, ...], work: Path, output: Path
) -> None:
    with ExitStack() as stack:
        builder(*(stack.enter_context(fetched(source, work)) for source in sources), output)


def gather_labels(work: Path, cache: Path | None) -> None:
    """Adds the set "recordings": NAME.lab for each labelled row of sources.tsv."""

    def build(output: Path) -> None:
        # Only a build needs the labelling model.
        from .labelling import write_labels

        music = gather_music(work)
        for name in (row["name"] for row in read_table(SOURCES) if row["kind"] == "labelled"):
            write_labels(music / f"{name}.opus", output / f"{name}.lab")

    provide("recordings", work, cache, build)
