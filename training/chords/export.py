"""The weights file that is compiled into chordcl, and the outputs that its tests expect."""

import argparse
from pathlib import Path

import soundfile
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.spectrum import CENTRED, TRAILING, Framing, decimation_filter, features
from training.track import RATE

from .ensemble import Ensemble
from .network import OFFSETS, Network, Shape


def framing_of(shape: Shape) -> Framing:
    return TRAILING if shape.causal else CENTRED


def save_weights(model: Ensemble, path: Path) -> None:
    shape, framing = model.shape, framing_of(model.shape)
    tensors = {name: value.cpu().half() for name, value in model.state_dict().items()}
    tensors["window"] = framing.window()
    tensors["decimation_filter"] = decimation_filter()
    integers = {
        "window_ends": (framing.bass_end, framing.treble_end),
        "networks": (len(model.networks),),
        "offsets": OFFSETS,
        "dilations": shape.dilations,
        "causal": (shape.causal,),
    }
    tensors |= {name: torch.tensor(value, dtype=torch.int32) for name, value in integers.items()}
    save_file(tensors, path)


def load_weights(path: Path) -> Ensemble:
    tensors = load_file(path)
    hidden, channels = tensors["networks.0.chroma.expand"].shape
    dilations = tuple(tensors["dilations"].tolist())
    shape = Shape(hidden, channels, dilations, bool(tensors["causal"]))
    model = Ensemble(Network(shape) for _ in range(int(tensors["networks"])))
    model.load_state_dict({name: tensors[name] for name in model.state_dict()})
    model.eval()
    return model


@torch.no_grad()
def expected_outputs(model: Ensemble, samples: Tensor) -> dict[str, Tensor]:
    """The compressed spectrum and every logit of one clip tuned to A440, a row a frame."""
    spectrum = features(samples[None], torch.zeros(1), framing_of(model.shape))
    scores = model(spectrum, torch.ones(spectrum.shape[:2]))
    outputs = {"spectrum": spectrum, **scores._asdict()}
    return {name: value[0].contiguous() for name, value in outputs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes what the kernels must compute for a clip.")
    parser.add_argument("weights", type=Path)
    parser.add_argument("clip", type=Path, help=f"mono, {RATE} Hz")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    samples, rate = soundfile.read(arguments.clip, dtype="float32")
    if rate != RATE or samples.ndim != 1:
        parser.error(f"the clip must be mono at {RATE} Hz")
    outputs = expected_outputs(load_weights(arguments.weights), torch.from_numpy(samples))
    save_file(outputs, arguments.output)


if __name__ == "__main__":
    main()
