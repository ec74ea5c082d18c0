"""Renders the training pieces and keeps what the network needs of each."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .arrangements import Arranger
from .onsets import onset_strengths
from .piece import Floats, Metre, performed
from .render import TRAINING_FONTS, Synthesiser, in_room

KINDS = {
    Arranger.band: 0.42,
    Arranger.guitar: 0.34,
    Arranger.drummer: 0.1,
    Arranger.piano: 0.07,
    Arranger.free: 0.07,
}


class Example(NamedTuple):
    name: str
    strengths: Floats
    beats: Floats
    metre: Metre
    chord_changes: Floats


def render_examples(data: Path, count: int, seed: int) -> Iterator[Example]:
    random = np.random.default_rng(seed)
    arranger = Arranger(data, held_out=False, random=random)
    synthesisers = [Synthesiser(font) for font in TRAINING_FONTS]
    for index, kind in enumerate(random.choice(len(KINDS), count, p=list(KINDS.values()))):
        arrange = list(KINDS)[kind]
        piece = performed(arrange(arranger), random)
        if not piece.notes:
            continue
        sound = in_room(synthesisers[index % len(synthesisers)].play(piece), random)
        name = f"{arrange.__name__} {piece.name}"
        yield Example(name, onset_strengths(sound), piece.beats, piece.metre, piece.chord_changes)
