"""Fits the beat network to rendered examples."""

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from training.muon import Muon, step_at
from training.render.ensembles import SECONDS
from training.track import Array

from .examples import Example
from .network import Network, distances, features
from .onsets import PERIOD

CLIP_FRAMES = 900
CLIPS = 8
CHORD_PERIOD = 4 * PERIOD


def detected_changes(example: Example, random: np.random.Generator) -> Array:
    """The chord changes as a detector would find them: a little off, some lost, some invented."""
    kept = example.chord_changes[
        random.random(len(example.chord_changes)) > 0.4 * random.random() ** 2
    ]
    invented = random.uniform(0, SECONDS, random.poisson(8 * random.random() ** 2))
    if len(example.beats) > 0:
        # A passing note that is taken for a chord mostly starts on a beat or halfway to the next.
        counts = np.arange(len(example.beats))
        halves = np.round(2 * np.interp(invented[::2], example.beats, counts)) / 2
        invented[::2] = np.interp(halves, counts, example.beats)
        # Singers and players often change a chord half a beat early.
        early = random.random(len(kept)) < random.choice([0, 0, 0.1, 0.3])
        kept = kept - early * np.median(np.diff(example.beats)) / 2
    times = np.concatenate([kept, invented])
    times += random.normal(random.normal(0, 0.02), random.uniform(0.01, 0.07), len(times))
    snapped: Array = (np.floor(times / CHORD_PERIOD) + 0.5) * CHORD_PERIOD
    return snapped[: 0 if random.random() < 0.05 else None]


def peaks(frames: Array) -> Array:
    """1 within half a frame of each of `frames`, falling to 0 at two frames."""
    return np.asarray((2 - distances(frames, CLIP_FRAMES)) / 1.5).clip(0, 1)


def roughened(strengths: Array, random: np.random.Generator) -> Array:
    """Real playing is less even than a synthesiser's, and has noises that are no notes."""
    frames, bands = strengths.shape

    def wander(length: int, columns: int = 1) -> Array:
        noise = ndimage.uniform_filter1d(random.normal(size=(frames, columns)), length, axis=0)
        return np.asarray(noise * length**0.5)

    touch = random.uniform(0, 0.35) * wander(6) + random.uniform(0, 0.25) * wander(6, bands)
    strengths = strengths ** random.uniform(0.8, 1.2) * np.exp(random.normal(0, 0.3, bands) + touch)
    struck = random.random(frames) < 0.03 * random.random() ** 2
    forces = np.where(struck, random.exponential(2, frames), 0.0)
    knocks = np.convolve(forces, (0.5, 1.0, 0.4), "same")[:, None] * np.exp(0.5 * wander(4, bands))
    grain = random.normal(size=strengths.shape) / np.linspace(2, 6, bands)
    floor = random.random() ** 2 * np.exp(grain + 0.3 * wander(40))
    return np.asarray(strengths + strengths.mean(0) * (floor + knocks))


def draw_clip(example: Example, random: np.random.Generator) -> tuple[Array, Array]:
    """Inputs and targets of a stretch, at a slightly different tempo."""
    speed = np.exp(random.uniform(-0.08, 0.08))
    spare = len(example.strengths) - 1 - speed * CLIP_FRAMES
    first = random.uniform(0, spare) * (random.random() > 0.2)
    below, share = np.divmod(first + speed * np.arange(CLIP_FRAMES), 1)
    rows, share = below.astype(int), share[:, None]
    strengths = (1 - share) * example.strengths[rows] + share * example.strengths[rows + 1]
    changes = (detected_changes(example, random) - first * PERIOD) / speed
    marks = (example.beats, example.downbeats)
    targets = np.stack([peaks((times / PERIOD - first) / speed) for times in marks])
    return features(roughened(strengths, random), changes), targets


def loss_of(logits: Tensor, targets: Tensor, metres: Tensor) -> Tensor:
    # Downbeats are fewer, and harder to tell.
    marks = functional.binary_cross_entropy_with_logits(
        logits[:, :2], targets, weight=torch.tensor([[1.0], [1.5]])
    )
    metre = functional.cross_entropy(
        logits[:, 2:], metres[:, None].expand(-1, CLIP_FRAMES), reduction="none"
    )
    return marks + 0.3 * (metre * targets[:, 0]).mean()


def fit(network: Network, examples: list[Example], steps: int, seed: int) -> None:
    torch.set_flush_denormal(True)
    random = np.random.default_rng(seed)
    inner = [block.weight for block in (*network.early, *network.slow, *network.late)]
    outer = [p for p in network.parameters() if all(p is not weight for weight in inner)]
    peak_rates = {torch.optim.Adam(outer): 0.005, Muon(inner, 0.05, output_axis=0): 0.009}
    total = 0.0
    for step in range(1, steps + 1):
        chosen = [examples[index] for index in random.integers(len(examples), size=CLIPS)]
        clips = [draw_clip(example, random) for example in chosen]
        inputs, targets = (
            torch.tensor(np.stack(part)).float() for part in zip(*clips, strict=True)
        )
        loss = loss_of(network(inputs), targets, torch.tensor([e.metre for e in chosen]))
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 0.3)
        rate = min(step / 100, 1 - step / steps)
        for optimiser, peak in peak_rates.items():
            step_at(optimiser, peak * rate)
        total += loss.item()
        if step % 500 == 0:
            print(f"step {step}: loss {total / 500:.4f}", flush=True)
            total = 0
