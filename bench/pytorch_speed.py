"""The shipped model in PyTorch, with the samples already on the device: device_speed's peer.

PYTHONPATH=training python -m bench.pytorch_speed [--compile]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch
from chordtrain import spectrum
from chordtrain.export import load_weights
from chordtrain.track import HOP, RATE
from torch import Tensor
from torch.nn.functional import pad

WEIGHTS = Path(__file__).parent.parent / "assets/model/file.safetensors"


def analyser(device: torch.device, compiled: bool) -> Callable[[Tensor], Tensor]:
    """Products in half precision and fixed filters: unlike chordcl, it estimates no tuning."""
    network = load_weights(WEIGHTS).to(device).half()
    cents = torch.zeros(1, device=device)
    low = spectrum.pitch_filters(spectrum.BASS_NOTES, RATE / spectrum.DECIMATION, cents)[0].half()
    high = spectrum.pitch_filters(spectrum.TREBLE_NOTES, RATE, cents)[0].half()

    framing = spectrum.CENTRED
    window = framing.window().to(device)
    # The decimator as one matrix product for each 64 outputs: conv1d is far slower at this shape.
    taps = spectrum.decimation_filter()
    columns = [pad(taps, (4 * column, 256 - 4 * column)) for column in range(64)]
    decimator = torch.stack(columns, dim=1).to(device).half()

    def magnitudes(signal: Tensor, end: int, hop: int, frames: int) -> Tensor:
        padded = pad(signal, (spectrum.FFT_SIZE - end, spectrum.FFT_SIZE))
        windows = padded.unfold(1, spectrum.FFT_SIZE, hop)[:, :frames] * window
        result: Tensor = torch.fft.rfft(windows).abs().half()
        return result

    def score(bass: Tensor, treble: Tensor) -> Tensor:
        pitches = spectrum.compress(torch.cat([bass @ low, treble @ high], dim=2))
        chords: Tensor = network(pitches, torch.ones_like(pitches[..., 0])).chord
        return chords

    scorer = torch.compile(score) if compiled else score

    def analyse(samples: Tensor) -> Tensor:
        frames = samples.shape[1] // HOP + 1
        stretches = pad(samples.half(), (len(taps) - 1, 512)).unfold(1, len(decimator), 256)
        slow = (stretches @ decimator).flatten(1)
        bass = magnitudes(slow, framing.bass_end // 4, HOP // 4, frames)
        return scorer(bass, magnitudes(samples, framing.treble_end, HOP, frames))

    return analyse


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
    parser.add_argument("--compile", action="store_true", help="fuse with torch.compile")
    arguments = parser.parse_args()
    analyse = analyser(arguments.device, arguments.compile)
    for clips in arguments.clips:
        samples = torch.rand(clips, 240 * RATE, device=arguments.device) - 0.5
        print(f"PyTorch, {clips} clips: {nanoseconds_a_frame(analyse, samples):.1f} ns a frame")


if __name__ == "__main__":
    main()
