"""Targets, losses and the descent."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .billboard import NAMES, Array, Section
from .networks import LONGEST_SECTION, BarNetwork, Perceptron

IMPOSSIBLE = -1e4
SONGS_IN_BATCH = 16
NAME_LOSS_SHARE = 0.05


class Bars(NamedTuple):
    cues: Tensor
    links: Tensor
    link_weights: Tensor
    # For each bar, 1 in the column of the length of the section that ends with it.
    endings: Tensor
    names: Tensor


def overlaps(times: Array, sections: list[Section]) -> Array:
    """The share of each stretch that lies in each section."""
    starts, ends = np.array([section[:2] for section in sections], np.float32).T
    shared = np.minimum(times[:, 1:], ends) - np.maximum(times[:, :1], starts)
    return np.asarray(shared.clip(0) / np.diff(times).clip(0.01))


def name_shares(times: Array, sections: list[Section]) -> Array:
    names = np.eye(len(NAMES), dtype=np.float32)[[NAMES.index(s.name) for s in sections]]
    return overlaps(times, sections) @ names


def pair_shares(times: Array, sections: list[Section]) -> Array:
    """For each stretch with each earlier one, the share of pairs of moments with one letter."""
    letters = np.array([section.letter for section in sections])
    shares = overlaps(times, sections)
    return np.asarray(
        (shares @ (letters[:, None] == letters) @ shares.T)[np.tril_indices(len(times), -1)]
    )


def bars_example(arrays: list[Array], sections: list[Section]) -> Bars:
    times, *inputs = arrays
    lines = np.append(times[:, 0], times[-1, 1])
    nearest = {int(np.abs(lines - section.start).argmin()) for section in sections[1:]}
    endings = np.zeros((len(times), LONGEST_SECTION), np.float32)
    first = 0
    for end in sorted(nearest - {0} | {len(times)}):
        while first < end:
            length = end - first if end - first <= LONGEST_SECTION else 32
            first += length
            endings[first - 1, length - 1] = 1
    return Bars(*map(torch.tensor, (*inputs, endings, name_shares(times, sections))))


def section_scores(starts: Tensor, ends: Tensor) -> Tensor:
    """By song, last bar and length."""
    first = torch.arange(starts.shape[1])[:, None] - torch.arange(LONGEST_SECTION)
    scores = ends + starts.gather(1, first.clamp(0).expand_as(starts))
    return scores.masked_fill(first < 0, IMPOSSIBLE)


def section_probabilities(scores: Array, bars: list[int]) -> Array:
    """Over all ways to cut each song: the forward-backward algorithm."""
    songs, longest, lengths = scores.shape
    # Bar line n is at n + lengths, so that windows need no clipping.
    before = np.full((songs, lengths + longest + 1), IMPOSSIBLE)
    before[:, lengths] = 0
    shares = np.zeros_like(scores)
    for bar in range(longest):
        ways = before[:, bar + lengths : bar : -1] + scores[:, bar]
        best = ways.max(1, keepdims=True)
        odds = np.exp(ways - best)
        total = odds.sum(1, keepdims=True)
        shares[:, bar] = odds / total
        before[:, bar + lengths + 1] = (best + np.log(total))[:, 0]
    is_line = np.zeros_like(before)
    is_line[np.arange(songs), np.add(bars, lengths)] = 1
    for bar in reversed(range(longest)):
        shares[:, bar] *= is_line[:, bar + lengths + 1, None]
        is_line[:, bar + lengths : bar : -1] += shares[:, bar]
    return shares


def descend(
    model: torch.nn.Module, loss: Callable[[], Tensor], steps: int, decay: float, rate: float = 6e-3
) -> None:
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for _ in range(steps):
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
    model.eval()


def fit_bars(examples: list[Bars], steps: int) -> BarNetwork:
    """A semi-Markov conditional random field, which also learns each bar's name."""
    network = BarNetwork(torch.cat([example.cues for example in examples[::7]]))
    examples = sorted(examples, key=lambda example: len(example.cues))

    def loss() -> Tensor:
        # Songs of like length need little padding.
        centre = int(torch.randint(len(examples), ()))
        picks = (centre + torch.randint(-200, 200, (SONGS_IN_BATCH,))).abs()
        chosen = [examples[min(i, 2 * len(examples) - 1 - i)] for i in picks.tolist()]
        bars = [len(example.cues) for example in chosen]
        batch = Bars(*(pad_sequence(list(part), True) for part in zip(*chosen, strict=True)))
        real = torch.arange(max(bars)) < torch.tensor(bars)[:, None]
        starts, ends, names = network(*batch[:3], real)
        scores = section_scores(starts, ends)
        expected = torch.from_numpy(section_probabilities(scores.detach().numpy(), bars))
        # This has the gradient of the negative log-likelihood.
        cutting = ((expected - batch.endings) * scores).sum()
        naming = -(batch.names * names.log_softmax(2)).sum()
        return (cutting + NAME_LOSS_SHARE * naming) / (10 * SONGS_IN_BATCH)

    descend(network, loss, steps, decay=0.3)
    return network


def fit_perceptron(inputs: Tensor, targets: Tensor, weights: Tensor) -> Perceptron:
    """One target is a probability; several are the shares of classes."""
    model = Perceptron(inputs, 32, targets.shape[1], 0.1)
    single = targets.shape[1] == 1
    entropy = functional.binary_cross_entropy_with_logits if single else functional.cross_entropy
    order = torch.multinomial(weights, 1500 * 256, replacement=True).split(256)
    batches = iter(order)

    def loss() -> Tensor:
        batch = next(batches)
        return entropy(model(inputs[batch]), targets[batch])

    descend(model, loss, len(order), decay=0.1)
    return model
