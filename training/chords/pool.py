"""All tracks of one kind in the device's memory, and random stretches of them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor


def read_track(path: Path, device: torch.device) -> tuple[Tensor, Tensor, float]:
    with np.load(path) as file:
        signal, targets = (torch.from_numpy(file[key]).to(device) for key in ("signal", "targets"))
        return signal, targets, float(file["cents"])


class Pool:
    """`signal` is (frame, stem, sample) for audio and (frame, pitch class, band) for chroma."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        paths = sorted(folder.glob("*.npz"))
        with ThreadPoolExecutor(8) as readers:
            tracks = list(readers.map(lambda path: read_track(path, device), paths))
        signals, targets, cents = zip(*tracks, strict=True)
        self.lengths = torch.tensor([len(rows) for rows in targets], device=device)
        self.starts = self.lengths.cumsum(0) - self.lengths
        self.cents = torch.tensor(cents, device=device)
        self.given = torch.cat(targets)
        # What batches are taught: the given labels, until a teacher revises them.
        self.targets = self.given
        widest = max(signal.shape[1] for signal in signals)
        self.signal = signals[0].new_zeros(len(self.given), widest, signals[0].shape[2])
        for (rows, _), signal in zip(self.tracks(), signals, strict=True):
            self.signal[rows, : signal.shape[1]] = signal

    def tracks(self) -> Iterator[tuple[slice, Tensor]]:
        """Each track's rows and tuning."""
        edges = zip(self.starts.tolist(), self.lengths.tolist(), strict=True)
        for (start, length), cents in zip(edges, self.cents, strict=True):
            yield slice(start, start + length), cents

    def draw(self, clips: int, frames: int) -> tuple[Tensor, Tensor]:
        """The rows (clip, frame) and tunings of random stretches. Long tracks count for less."""
        chosen = torch.multinomial(self.lengths**0.7, clips, replacement=True)
        room = self.lengths[chosen] - frames + 1
        offset = (torch.rand(clips, device=room.device) * room).long().minimum(room - 1)
        rows = (self.starts[chosen] + offset)[:, None] + torch.arange(frames, device=room.device)
        return rows, self.cents[chosen]


def load_pools(folder: Path, device: torch.device) -> dict[str, Pool]:
    kinds = (kind for kind in sorted(folder.iterdir()) if any(kind.glob("*.npz")))
    return {kind.name: Pool(kind, device) for kind in kinds}
