"""Fits the beat network to the examples."""

import time
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from training.muon import Muon, step_at

from .batches import Batch, Tape
from .network import Network

REPORT_STEPS = 500


def losses(network: Network, batch: Batch) -> Tensor:
    """Of beats, downbeats and the metre."""
    logits = network(batch.inputs)
    marks = functional.binary_cross_entropy_with_logits(
        logits[..., :2], batch.targets, batch.weights, reduction="none"
    )
    right = logits[..., 2:].masked_fill(~batch.metres[:, None], -1e4)
    metre = logits[..., 2:].logsumexp(2) - right.logsumexp(2)
    on_beats = batch.targets[..., 0] * batch.weights[..., 1]
    return torch.stack([marks[..., 0].mean(), marks[..., 1].mean(), (metre * on_beats).mean()])


def fit(network: Network, tape: Tape, clips: int, seconds: float, output: Path) -> None:
    """The rate falls to 0 as the time runs out. `output` gets the weights at each report."""
    inner = [p for name, p in network.named_parameters() if p.dim() > 1 and "last" not in name]
    outer = [p for p in network.parameters() if all(p is not weight for weight in inner)]
    adam = torch.optim.Adam(outer, betas=(0.9, 0.98), fused=True)
    peak_rates = {adam: 0.003, Muon(inner, 0.05, output_axis=0): 0.004}
    # Downbeats are fewer, and harder to tell.
    shares = torch.tensor([1, 1.5, 0.2], device=tape.device)
    step, total, started = 0, torch.zeros_like(shares), time.monotonic()
    while (left := 1 - (time.monotonic() - started) / seconds) > 0:
        # Drawing is cheaper in bulk.
        for parts in zip(*(part.chunk(4) for part in tape.draw(4 * clips)), strict=True):
            step += 1
            loss = losses(network, Batch(*parts))
            torch.autograd.backward((loss * shares).sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 0.3)
            for optimiser, peak in peak_rates.items():
                step_at(optimiser, peak * min(step / 100, left))
            total += loss.detach()
            if step % REPORT_STEPS == 0:
                means = " ".join(f"{mean:.4f}" for mean in (total / REPORT_STEPS).tolist())
                print(f"step {step}, {left * seconds:.0f} s left: losses {means}", flush=True)
                total.zero_()
                network.save(output)
    network.save(output)
