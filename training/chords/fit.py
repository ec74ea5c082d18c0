"""Trains the models of one stage side by side on the same batches, and can resume."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.optim import Optimizer

from training.muon import step_at
from training.track import CHORD

from .batches import Batch, Batches
from .learner import Learner, pool_triads
from .network import Shape
from .optimisers import optimisers

LEARNING_RATE = 0.004
WARM_UP_STEPS = 150
CHECKPOINT_STEPS = 1000


class Design(NamedTuple):
    shape: Shape
    # Of the blocks' matrices. With too little, they learn Billboard's songs by heart.
    decay: float


@dataclass(frozen=True)
class Stage:
    name: str
    models: Mapping[str, Design]
    # How many clips of each kind a batch has.
    clips: Mapping[str, int]
    steps: int
    dropout: float


def save(value: object, path: Path) -> None:
    torch.save(value, path.with_suffix(".partial"))
    path.with_suffix(".partial").rename(path)


def compiled(learner: Learner, device: torch.device) -> Callable[[Batch], Tensor]:
    loss: Callable[[Batch], Tensor]
    # Without CUDA graphs the GPU mostly waits for launches.
    loss = torch.compile(
        learner, mode="reduce-overhead", dynamic=False, disable=device.type != "cuda"
    )
    return loss


@torch.no_grad()
def validate(learner: Learner, batches: Batches, clips: int) -> str:
    """The share of degraded held-out frames with the right triad, and with the right chord."""
    learner.eval()
    causal, report = learner.network.shape.causal, []
    for kind in ("rendered", "labelled", "billboard"):
        with torch.random.fork_rng():
            torch.manual_seed(0)
            request = {"rendered": 1, "billboard": 1, kind: clips}
            drawn = [batches.draw(request, {causal})[causal] for _ in range(4)]
        rows = slice(-clips, None) if kind == "billboard" else slice(-clips - 1, -1)
        heard = torch.cat([learner.scores(batch).chord[rows].softmax(2) for batch in drawn])
        wanted = torch.cat([(b.targets[..., CHORD] * b.inside[..., None])[rows] for b in drawn])
        triad, chord = (
            float(truth.gather(2, guess.argmax(2, keepdim=True)).sum() / truth.sum())
            for guess, truth in ((pool_triads(heard), pool_triads(wanted)), (heard, wanted))
        )
        report.append(f"{kind} {100 * triad:.1f} / {100 * chord:.1f}")
    learner.train()
    return ", ".join(report)


def fit(stage: Stage, training: Batches, validation: Batches, work: Path, seed: int) -> None:
    """Leaves each model as `work`/NAME.pt."""
    device = training.degrader.device
    torch.manual_seed(seed)
    learners = {
        name: Learner(design.shape, stage.dropout).to(device)
        for name, design in stage.models.items()
    }
    steppers = [optimisers(learners[name], design.decay) for name, design in stage.models.items()]
    losses = [compiled(learner, device) for learner in learners.values()]
    parts: list[Learner | Optimizer] = [*learners.values(), *chain(*steppers)]
    checkpoint, first_step = work / f"{stage.name}.checkpoint", 0
    if checkpoint.exists():
        first_step, states = torch.load(checkpoint, map_location=device)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    started, framings = time.monotonic(), {design.shape.causal for design in stage.models.values()}
    for step in range(first_step, stage.steps):
        if step % CHECKPOINT_STEPS == 0:
            # A resumed run then draws what an unbroken one would.
            torch.manual_seed(seed * 1_000_000 + step + 1)
        batches = training.draw(stage.clips, framings, rough_chroma=True)
        rate = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / stage.steps)
        for learner, loss_of, its_own in zip(learners.values(), losses, steppers, strict=True):
            loss = loss_of(batches[learner.network.shape.causal])
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
            for optimiser in its_own:
                step_at(optimiser, rate)
        if step % 250 == 0:
            seconds = time.monotonic() - started
            print(f"{stage.name} step {step}: loss {loss.item():.3f}, {seconds:.0f} s")
        if (step + 1) % CHECKPOINT_STEPS == 0:
            save((step + 1, [part.state_dict() for part in parts]), checkpoint)

    for name, learner in learners.items():
        save(learner.state_dict(), work / f"{name}.pt")
        print(f"{name}: {validate(learner, validation, sum(stage.clips.values()))}")
