"""Makes the examples in the work folder. What is there already is kept."""

import multiprocessing
from collections import defaultdict
from pathlib import Path

from training.gather.audio import SOURCES
from training.gather.fetch import fetched
from training.tables import read_table

from .charts import read_songs
from .examples import Example, load_examples, save_examples
from .recordings import label_recording
from .rendering import Studio
from .teacher import Teacher

PIECES_A_FILE = 10
# The Debian packages whose music mostly has a steady beat, and speech.
USED_SOURCES = (
    *("asterisk", "colobot", "drascula", "extremetuxracer", "fretsonfire", "hedgewars"),
    *("hyperrogue", "lincity", "marsshooter", "nexuiz", "planetblupi", "supertux", "xmoto"),
)
# Loading the soundfonts is slow, so the workers inherit this.
studios: list[Studio] = []


def render_file(number: int, program: Path, path: Path) -> None:
    seeds = range(number * PIECES_A_FILE, (number + 1) * PIECES_A_FILE)
    save_examples(path, studios[0].render(seeds, program))


def render_pieces(
    work: Path, studio: Studio, program: Path, pieces: int, jobs_at_once: int
) -> None:
    folder = work / "rendered-beats"
    folder.mkdir(exist_ok=True)
    studios[:] = [studio]
    read_songs(studio.data, False)
    jobs = [
        (number, program, folder / f"{number}.npz") for number in range(pieces // PIECES_A_FILE)
    ]
    with multiprocessing.get_context("fork").Pool(jobs_at_once) as pool:
        pool.starmap(render_file, [job for job in jobs if not job[-1].exists()], 1)


def label_recordings(work: Path, program: Path) -> None:
    folder, teacher = work / "labelled-beats", Teacher(work)
    folder.mkdir(exist_ok=True)
    missing = defaultdict(list)
    for row in read_table(SOURCES):
        if row["source"].startswith(USED_SOURCES) and not (folder / f"{row['name']}.npz").exists():
            missing[row["source"]].append(row)
    for source, rows in missing.items():
        with fetched(source, work) as files:
            for row in rows:
                examples = label_recording(row, files, program, teacher)
                save_examples(folder / f"{row['name']}.npz", examples)


def examples_in(folder: Path) -> list[Example]:
    return [example for path in sorted(folder.glob("*.npz")) for example in load_examples(path)]
