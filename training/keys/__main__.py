"""Fits assets/model/keys.safetensors to people's keys, and to made-up riffs.

cmake --build build --target form_probe
python -m training.keys WORK
"""

from collections.abc import Iterator
from itertools import tee

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.form.command import data_from_arguments
from training.form.ear import Heard, sharpened
from training.form.fit import descend
from training.form.networks import save
from training.form.probe import ROOT, probe
from training.form.takes import better_heard

from .material import (
    MINOR,
    Keyed,
    Span,
    billboard_song,
    excerpt,
    jazz_songs,
    misheard,
    pop_songs,
    take_of,
)
from .network import KeyNetwork, Steps, for_every_tonic, weight_of
from .riffs import invented, keyless

WEIGHTS = ROOT / "assets/model/keys.safetensors"
EXPECTED = ROOT / "tests/song/key_outputs.safetensors"
NO_KEY = -1
RIFFS, KEYLESS = 2500, 250
# How often a passage is drawn. Only a fifth of the hit songs are in minor keys, which would make
# major the answer to every short and unclear passage.
SHORT_MINOR_WEIGHT, LONG_WEIGHT = 2.0, 1.5
LONG_BARS = 35


def cut(
    heard: Heard, spans: list[Span], count: int, rng: np.random.Generator
) -> Iterator[tuple[Heard, int]]:
    """Whole passages in one key, their openings, and clips from anywhere."""
    seconds = np.array([span.end - span.start for span in spans])
    for index in rng.choice(len(spans), count, p=seconds / seconds.sum()):
        start, end, key = spans[index]
        draw, length = rng.random(), rng.choice([8, 15, 30, 30, 30, 60])
        if draw > 0.3:
            start = rng.uniform(start, max(end - length, start))
        yield excerpt(heard, start, end if draw < 0.25 else min(start + length, end)), key


def passages(
    charts: list[tuple[Keyed, Heard]], others: list[Keyed], rng: np.random.Generator
) -> Iterator[tuple[Heard, int]]:
    for keyed, heard in charts:
        assert keyed.song
        for _ in range(6):
            version = sharpened(better_heard(keyed.song, heard, rng), rng.uniform(0.4, 0.9))
            yield from cut(version, keyed.spans, 5, rng)
    for keyed in others:
        yield from cut(misheard(keyed.written, rng), keyed.spans, 6, rng)
    for heard, key in (invented(rng) for _ in range(RIFFS)):
        yield from cut(misheard(heard, rng), [Span(0, 120, key)], 1, rng)
    for _ in range(KEYLESS):
        yield from cut(keyless(rng), [Span(0, 120, NO_KEY)], 1, rng)


def examples(charts: list[tuple[Keyed, Heard]], others: list[Keyed]) -> tuple[Tensor, Tensor]:
    rng = np.random.default_rng(0)
    first, second = tee(passages(charts, others, rng))
    results = probe((take_of(heard, rng) for heard, _ in first), "key_cues")
    rows = [(cues, key) for (cues,), (_, key) in zip(results, second, strict=True) if cues.any()]
    return torch.tensor(np.array([row[0] for row in rows])), torch.tensor([row[1] for row in rows])


def fit(model: torch.nn.Module, cues: Tensor, keys: Tensor, rate: float, decay: float) -> None:
    targets = torch.cat([torch.eye(24), torch.full((1, 24), 1 / 24)])[keys]
    weights = torch.where(keys >= MINOR, SHORT_MINOR_WEIGHT, 1.0)
    weights[weight_of(cues).flatten() > LONG_BARS] = LONG_WEIGHT
    order = torch.multinomial(weights, 1200 * 192, replacement=True).split(192)
    batches = iter(order)

    def loss() -> Tensor:
        batch = next(batches)
        return functional.cross_entropy(model(cues[batch]), targets[batch])

    descend(model, loss, len(order), decay, rate)


def train(cues: Tensor, keys: Tensor) -> None:
    torch.manual_seed(0)
    network, steps = KeyNetwork(), Steps()
    fit(network, cues, keys, rate=6e-3, decay=1.2)
    fit(steps, cues, keys, rate=2e-2, decay=0.1)
    save(network.layers.export("keys") | {"steps": for_every_tonic(steps.weight)}, WEIGHTS)
    save({"cues": cues[0], "scores": network(cues[:1])[0].log_softmax(0)}, EXPECTED)


def main() -> None:
    data = data_from_arguments(__doc__)
    charts = [
        (billboard_song(song), heard)
        for song, heard in data.billboard
        if data.is_for_training(song.fold)
    ]
    others = [*pop_songs(data.folder), *jazz_songs(data.folder)]
    train(*examples(charts, [song for song in others if data.is_for_training(song.fold)]))


if __name__ == "__main__":
    main()
