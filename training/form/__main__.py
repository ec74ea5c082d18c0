"""Fits assets/model/form.safetensors to McGill Billboard's sections.

cmake --build build --target form_probe
python -m training.form WORK
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from . import fit
from .billboard import Array, Section
from .command import Material, data_from_arguments
from .networks import save
from .probe import ROOT, Input, probe
from .takes import plain_take, varied_take

Tensors = dict[str, torch.Tensor]
TAKES, STEPS = 6, 1500
WEIGHTS = ROOT / "assets/model/form.safetensors"
EXPECTED = ROOT / "tests/song/form_outputs.safetensors"


def probed(
    material: Material, stage: str, takes: int, tensors: Tensors
) -> Iterator[tuple[list[Array], list[Section]]]:
    """What the product makes of several takes of each song, and the song's true sections."""
    rng = np.random.default_rng(list(stage.encode()))

    def inputs() -> Iterator[Input]:
        for song, heard in material:
            plain = plain_take(song, heard)
            yield plain
            yield from (varied_take(song, heard, plain.sound, rng) for _ in range(takes - 1))

    with tempfile.NamedTemporaryFile() as file:
        save(tensors, Path(file.name))
        for index, arrays in enumerate(probe(inputs(), stage, Path(file.name))):
            yield arrays, material[index // takes][0].sections


def fit_later_stage(material: Material, stage: str, tensors: Tensors) -> tuple[Tensors, Tensors]:
    """Letters and names are learnt on the sections that the stages before them find.

    Returns the weights, and some inputs with their outputs.
    """
    rows = []
    for (times, cues), sections in probed(material, stage, 3, tensors):
        seconds = np.diff(times)[:, 0]
        if stage == "names":
            rows.append((cues, fit.name_shares(times, sections), np.ones(len(times))))
        elif len(cues):
            weights = np.sqrt(np.outer(seconds, seconds))[np.tril_indices(len(times), -1)]
            rows.append((cues, fit.pair_shares(times, sections)[:, None], weights / seconds.sum()))
    inputs, targets, shares = (
        torch.tensor(np.concatenate(part)).float() for part in zip(*rows, strict=True)
    )
    model = fit.fit_perceptron(inputs, targets, shares)
    return model.export(stage), {f"{stage}.in": inputs[:8], f"{stage}.out": model(inputs[:8])}


def train(material: Material, examples: list[fit.Bars], steps: int) -> None:
    torch.manual_seed(0)
    network = fit.fit_bars(examples, steps)
    tensors = network.export()
    given: Tensors = {}
    for stage in ("pairs", "names"):
        fitted, sample = fit_later_stage(material, stage, tensors)
        tensors |= fitted
        given |= sample
    save(tensors, WEIGHTS)

    cues, links, weights = (part[:20] for part in examples[0][:3])
    links = links % len(cues)
    outputs = network(cues[None], links[None], weights[None], torch.ones(1, len(cues)))
    starts, ends, names = (output[0] for output in outputs)
    given |= {"cues": cues, "links": links, "link_weights": weights}
    save(given | {"starts": starts, "ends": ends, "names": names.softmax(1)}, EXPECTED)


def main() -> None:
    data = data_from_arguments(__doc__)
    material = [pair for pair in data.billboard if data.is_for_training(pair[0].fold)]
    train(
        material, [fit.bars_example(*take) for take in probed(material, "bars", TAKES, {})], STEPS
    )


if __name__ == "__main__":
    main()
