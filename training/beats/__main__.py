"""From the training data to the beat network's weights, on one CPU core."""

import argparse
from pathlib import Path

import torch

from training.render.synth import Synth

from .examples import render_examples
from .fit import fit
from .network import Network

parser = argparse.ArgumentParser(prog="python -m training.beats", description=__doc__)
parser.add_argument("data", type=Path, help="the unpacked data sets, as for training.chords")
parser.add_argument("weights", type=Path, help="the file to write")
parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
parser.add_argument("--pieces", type=int, default=2100)
parser.add_argument("--steps", type=int, default=24000)
parser.add_argument("--seed", type=int, default=1)
arguments = parser.parse_args()

torch.manual_seed(arguments.seed)
torch.set_num_threads(1)
network = Network()
examples = render_examples(arguments.data, Synth(arguments.share), range(arguments.pieces), False)
fit(network, list(examples), arguments.steps, arguments.seed)
network.save(arguments.weights)
