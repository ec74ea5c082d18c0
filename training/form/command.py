"""The options that the training commands and the benchmarks of sections and keys share."""

import argparse
import pickle
from pathlib import Path
from typing import NamedTuple

from training.gather.sets import gather_sets

from .billboard import HELD_OUT, VALIDATION, Song, read_songs
from .ear import Heard, hear

Material = list[tuple[Song, Heard]]


class Data(NamedTuple):
    folder: Path
    billboard: Material
    measured_fold: int

    def is_for_training(self, fold: int) -> bool:
        return fold not in (HELD_OUT, self.measured_fold)


def data_from_arguments(description: str | None) -> Data:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path, help="where the data sets are gathered")
    parser.add_argument("--cache", type=Path, help="archives of the sets, to spare the downloads")
    parser.add_argument("--validate", action="store_true", help="spare and score a second fold")
    options = parser.parse_args()
    folder = gather_sets(options.work, options.cache)
    songs = read_songs(folder)
    heard = options.work / "billboard-heard.pickle"
    if not heard.exists():
        heard.write_bytes(pickle.dumps(hear(songs)))
    material = list(zip(songs, pickle.loads(heard.read_bytes()), strict=True))
    return Data(folder, material, VALIDATION if options.validate else HELD_OUT)
