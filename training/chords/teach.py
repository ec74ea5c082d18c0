"""Teachers label the real recordings for the models that are trained after them."""

import torch
from torch import Tensor

from training.spectrum import CENTRED, features
from training.track import BASS, CHANGE, CHANGE_WEIGHT, CHORD, NOTES, NOTES_WEIGHT, STORED_RMS

from .ensemble import Ensemble
from .pool import Pool

TEMPERATURE = 0.8
# Where a recording has labels already, how much they count against the teachers' 1.
GIVEN_WEIGHT = 1.5


def verdict(teachers: Ensemble, samples: Tensor, cents: Tensor) -> Tensor:
    """Target rows of weight 1, from the teachers' mean logits."""
    spectrum = features(samples[None], cents[None], CENTRED)[:, :-1]
    inside = torch.ones_like(spectrum[..., 0])
    chord, bass, notes, change = (head[0] for head in teachers(spectrum, inside))
    parts = [(chord / TEMPERATURE).softmax(1), (bass / TEMPERATURE).softmax(1), notes.sigmoid()]
    return torch.cat([*parts, change.sigmoid()[:, None], inside.T, inside.T], dim=1)


def blend(given: Tensor, taught: Tensor) -> Tensor:
    blended = taught.clone()
    weight = GIVEN_WEIGHT * given[:, CHORD].sum(1, keepdim=True)
    for part in (CHORD, BASS):
        blended[:, part] = (taught[:, part] + GIVEN_WEIGHT * given[:, part]) / (1 + weight)
    weight = GIVEN_WEIGHT * given[:, NOTES_WEIGHT, None]
    blended[:, NOTES] = (taught[:, NOTES] + weight * given[:, NOTES]) / (1 + weight)
    trust = given[:, CHANGE_WEIGHT]
    blended[:, CHANGE] = (taught[:, CHANGE] + trust * given[:, CHANGE]) / (1 + trust)
    return blended


@torch.no_grad()
def teach(teachers: Ensemble, pool: Pool) -> None:
    """The teachers hear each recording whole and clean; their pupils hear it degraded."""
    pool.targets = torch.empty_like(pool.given)
    for rows, cents in pool.tracks():
        taught = verdict(teachers, pool.signal[rows, 0].flatten() / (10 * STORED_RMS), cents)
        pool.targets[rows] = blend(pool.given[rows].float(), taught)
