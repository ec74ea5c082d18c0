"""Fits assets/model/form.safetensors to McGill Billboard's sections.

    cmake --build build --target form_probe
    python -m training.form DATA

DATA holds the folders billboard-labels and billboard-chroma.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

from . import fit
from .billboard import HELD_OUT, VALIDATION, Array, Section, Song, read_songs
from .ear import Heard, hear
from .probe import ROOT, Input, probe
from .takes import plain_take, varied_take

Tensors = dict[str, torch.Tensor]
Material = list[tuple[Song, Heard]]
WEIGHTS = ROOT / "assets/model/form.safetensors"
EXPECTED = ROOT / "tests/song/form_outputs.safetensors"


def save(tensors: Tensors, path: Path) -> None:
    save_file({name: value.detach().contiguous() for name, value in tensors.items()}, path)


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


def fit_later_stage(material: Material, stage: str, tensors: Tensors) -> fit.Perceptron:
    """Letters and names are learnt on the sections that the stages before them find."""
    rows = []
    for (times, cues), sections in probed(material, stage, 3, tensors):
        seconds = np.diff(times)[:, 0]
        if stage == "names":
            rows.append((cues, fit.name_shares(times, sections), np.ones(len(times))))
        elif len(cues):
            weights = np.sqrt(np.outer(seconds, seconds))[np.tril_indices(len(times), -1)]
            rows.append((cues, fit.pair_shares(times, sections)[:, None], weights / seconds.sum()))
    return fit.fit_perceptron(
        *(torch.tensor(np.concatenate(part)).float() for part in zip(*rows, strict=True))
    )


def train(material: Material, examples: list[fit.Bars], steps: int) -> None:
    torch.manual_seed(0)
    network = fit.fit_bars(examples, steps)
    tensors = network.export()
    for stage in ("pairs", "names"):
        tensors |= fit_later_stage(material, stage, tensors).export(stage)
    save(tensors, WEIGHTS)

    cues, links, weights = (part[:20] for part in examples[0][:3])
    links = links % len(cues)
    outputs = network(cues[None], links[None], weights[None], torch.ones(1, len(cues)))
    starts, ends, names = (output[0] for output in outputs)
    given = {"cues": cues, "links": links, "link_weights": weights}
    save(given | {"starts": starts, "ends": ends, "names": names.softmax(1)}, EXPECTED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--validate", action="store_true", help="spare the validation fold too")
    options = parser.parse_args()
    songs = read_songs(options.data)
    spared = (HELD_OUT, VALIDATION) if options.validate else (HELD_OUT,)
    material = [pair for pair in zip(songs, hear(songs), strict=True) if pair[0].fold not in spared]
    train(material, [fit.bars_example(*take) for take in probed(material, "bars", 6, {})], 1500)


if __name__ == "__main__":
    main()
