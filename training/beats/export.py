"""Writes what training computes from a clip, for tests/dsp/beats_test.cpp to compare with."""

import argparse
from pathlib import Path

import numpy as np
import soundfile
import torch
from safetensors.numpy import save_file

from training.labels import Span, parse_chord

from .hearing import FRAMES_PER_CHORD_FRAME, band_strengths, harmony_changes
from .network import FOLD, Network, features

# The harmony is made up, so that the file outlives a chord model. The test has these chords too.
CHORDS = ((0, 1.3, "N"), (1.3, 4, "C:maj"), (4, 4.1, "A:min/b3"), (4.1, 20, "G:7"))

parser = argparse.ArgumentParser(prog="python -m training.beats.export", description=__doc__)
parser.add_argument("weights", type=Path)
parser.add_argument("clip", type=Path, help="mono, at 11,025 Hz")
parser.add_argument("output", type=Path)
arguments = parser.parse_args()

strengths = band_strengths(soundfile.read(arguments.clip, dtype="float32")[0])
strengths = strengths[: len(strengths) // FOLD * FOLD]
# Both are rounded as the program keeps them.
fractions, exponents = np.frexp(strengths)
kept = np.ldexp(np.round(16 * fractions) / 16, exponents)
rows = len(strengths) // FRAMES_PER_CHORD_FRAME
chroma = np.random.default_rng(1).integers(0, 256, (rows, 12)) / 255
spans = [Span(start, end, parse_chord(label), 1) for start, end, label in CHORDS]
heard = np.hstack([kept, harmony_changes(chroma, spans, len(kept))])
with torch.inference_mode():
    inputs = features(torch.from_numpy(heard)[None]).float()
    logits = Network().load(arguments.weights)(inputs)
tensors = {
    "strengths": strengths,
    "chroma": chroma,
    "inputs": inputs[0].numpy(),
    "logits": logits[0].numpy(),
}
save_file({k: np.ascontiguousarray(v, np.float32) for k, v in tensors.items()}, arguments.output)
