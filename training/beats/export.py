"""Writes what training computes from made-up onsets, for tests/song/beat_network_test.cpp."""

import argparse
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from .network import Network, features
from .onsets import BAND_STARTS, PERIOD

# More than the network reaches either way.
FRAMES = 560
CHANGE_FRAMES = (30, 33, 200, 371, 558)

parser = argparse.ArgumentParser(prog="python -m training.beats.export", description=__doc__)
parser.add_argument("weights", type=Path)
parser.add_argument("output", type=Path)
arguments = parser.parse_args()

# The program keeps whole numbers up to 16 exactly.
strengths = np.random.default_rng(1).integers(0, 4, (FRAMES, len(BAND_STARTS))).astype(np.float32)
strengths[10::20] += 6
strengths[30::80, :3] += 7
changes = np.array(CHANGE_FRAMES) * PERIOD
with torch.inference_mode():
    inputs = torch.from_numpy(features(strengths, changes)).float()
    logits = Network().load(arguments.weights)(inputs[None])[0].T.numpy()
tensors = {"strengths": strengths, "changes": changes, "logits": logits}
save_file({k: np.ascontiguousarray(v, np.float32) for k, v in tensors.items()}, arguments.output)
