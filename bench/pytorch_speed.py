"""The shipped model in PyTorch, with the samples already on the device: device_speed's peer.

python -m bench.pytorch_speed [--compile [MODE]]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from training import spectrum
from training.chords.export import load_weights
from training.track import HOP, RATE

WEIGHTS = Path(__file__).parent.parent / "assets/model/file.safetensors"


def analyser(device: torch.device, mode: str | None) -> Callable[[Tensor], Tensor]:
    """Products in half precision and fixed filters: unlike chordcl, it estimates no tuning."""
    model = load_weights(WEIGHTS).to(device).half()
    cents = torch.zeros(1, device=device)
    low = spectrum.pitch_filters(spectrum.BASS_NOTES, RATE / spectrum.DECIMATION, cents)[0].half()
    high = spectrum.pitch_filters(spectrum.TREBLE_NOTES, RATE, cents)[0].half()

    def score(samples: Tensor) -> Tensor:
        bass, treble = spectrum.magnitudes(samples, spectrum.CENTRED)
        pitches = spectrum.compress(torch.cat([bass.half() @ low, treble.half() @ high], dim=2))
        chords: Tensor = model(pitches, torch.ones_like(pitches[..., 0])).chord
        return chords

    torch.backends.cudnn.benchmark = True
    return torch.compile(score, dynamic=False, mode=mode) if mode else score


@torch.no_grad()
def nanoseconds_a_frame(analyse: Callable[[Tensor], Tensor], samples: Tensor) -> float:
    times = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(3):
            chords = analyse(samples)
        chords[0, 0, 0].item()
        times.append((time.perf_counter() - start) / 3)
    return float(min(times) * 1e9 / (samples.numel() / HOP))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", type=torch.device, default="cuda")
    parser.add_argument("--clips", type=int, nargs="+", default=[16, 64, 256], help="of 4 minutes")
    parser.add_argument("--compile", nargs="?", const="default", help="torch.compile's mode")
    arguments = parser.parse_args()
    analyse = analyser(arguments.device, arguments.compile)
    for clips in arguments.clips:
        samples = torch.rand(clips, 240 * RATE, device=arguments.device) - 0.5
        print(f"PyTorch, {clips} clips: {nanoseconds_a_frame(analyse, samples):.1f} ns a frame")


if __name__ == "__main__":
    main()
