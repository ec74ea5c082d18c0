"""Fits the input layer for Billboard's chroma, which a weights file lacks, to its fixed blocks."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor

from training.track import Array

from .learner import Learner, loss
from .network import Network, Scores

STEPS, CLIPS, FRAMES = 300, 4, 192
LEARNING_RATE = 0.03


def scores_of(reader: Learner, chroma: Tensor) -> Scores:
    return reader.network.score(reader.read(chroma), torch.ones(chroma.shape[:2]))


@torch.no_grad()
def read_chroma(reader: Learner, chroma: Array) -> Scores:
    return scores_of(reader, torch.from_numpy(chroma).float()[None])


def fit_reader(network: Network, songs: Sequence[tuple[Array, Array]]) -> Learner:
    """Each song is its chroma and its targets."""
    torch.manual_seed(0)
    rng, reader = Random(0), Learner(network.shape)
    reader.eval()
    reader.network = network.requires_grad_(False)
    optimiser = torch.optim.Adam(reader.parameters(recurse=False), betas=(0.9, 0.95))
    for step in range(STEPS):
        starts = [(song, rng.randrange(len(song[0]) - FRAMES)) for song in rng.sample(songs, CLIPS)]
        chroma, targets = (
            torch.from_numpy(np.stack([song[part][at : at + FRAMES] for song, at in starts]))
            for part in range(2)
        )
        optimiser.zero_grad()
        error = loss(scores_of(reader, chroma.float()), targets, torch.ones(CLIPS, FRAMES))
        torch.autograd.backward(error)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        optimiser.step()
    return reader
