"""Renders band arrangements for the benchmark, from styles and songs that training never uses."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from training.render.synth import Synth
from training.track import RATE

from .arrangements import MetredSession, drummers_band, styled_band
from .examples import in_room

parser = argparse.ArgumentParser(prog="python -m training.beats.held_out", description=__doc__)
parser.add_argument("data", type=Path, help="the unpacked data sets, as for training.chords")
parser.add_argument("output", type=Path, help="gets a folder for each kind of band")
parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
parser.add_argument("--pieces", type=int, default=40, help="of each kind")
arguments = parser.parse_args()

synth = Synth(arguments.share)
for arrange in (styled_band, drummers_band):
    folder = arguments.output / arrange.__name__
    folder.mkdir(parents=True, exist_ok=True)
    for index in range(arguments.pieces):
        rng = Random(f"benchmark {arrange.__name__} {index}")
        take = next(arrange(MetredSession(arguments.data, synth, True, rng)))
        sound, chart = in_room(take.sound, rng), take.chart
        soundfile.write(folder / f"{index}.flac", 0.9 * sound / np.abs(sound).max(), RATE)
        beats = np.column_stack([chart.beats, chart.positions + 1])[chart.beats < chart.seconds]
        np.savetxt(folder / f"{index}.beats", beats, "%.3f %d")
