"""From the training data to the beat network's weights."""

import argparse
import zlib
from pathlib import Path

import torch

from training.gather.sets import gather_sets

from .batches import Tape
from .examples import BAR_TRUST, as_waltz
from .fit import fit
from .network import Network
from .prepare import examples_in, label_recordings, render_pieces
from .rendering import Studio
from .scores import gather_scores

STEPS = ("gather", "render", "fit")
REAL_SHARE = 0.35

parser = argparse.ArgumentParser(prog="python -m training.beats", description=__doc__)
parser.add_argument("work", type=Path, help="for all that is fetched and made; a run can resume")
parser.add_argument("weights", type=Path, help="the file to write")
parser.add_argument("--cache", type=Path, help="the data sets' archives, as for training.chords")
parser.add_argument("--program", type=Path, default=Path("build/chordcl"))
parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
parser.add_argument("--only", choices=STEPS, help="one step, such as on another machine")
parser.add_argument("--start", type=Path, help="weights to go on from")
parser.add_argument("--pieces", type=int, default=2000)
parser.add_argument("--clips", type=int, default=12, help="in a batch")
parser.add_argument("--seconds", type=float, default=1500, help="of fitting")
arguments = parser.parse_args()
work, steps = arguments.work, [arguments.only] if arguments.only else STEPS

if "gather" in steps:
    gather_scores(gather_sets(work, arguments.cache), work)
    label_recordings(work, arguments.program)
if "render" in steps:
    studio = Studio(work, arguments.share)
    render_pieces(work, studio, arguments.program, arguments.pieces, torch.get_num_threads())
if "fit" in steps:
    torch.manual_seed(1)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    rendered = examples_in(work / "rendered-beats")
    # One recording in eight is kept for measuring.
    real = [e for e in examples_in(work / "labelled-beats") if zlib.crc32(e.name.encode()) % 8]
    real += [as_waltz(e) for e in real if e.metres[1:] and e.beats[:, BAR_TRUST].mean() > 0.5]
    print(f"{len(rendered)} rendered and {len(real)} real examples", flush=True)
    network = (Network().load(arguments.start) if arguments.start else Network()).to(device)
    tape = Tape(rendered, real, REAL_SHARE, device)
    fit(network, tape, arguments.clips, arguments.seconds, arguments.weights)
