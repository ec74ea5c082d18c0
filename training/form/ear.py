"""Stands in for the chord model, which needs the audio that Billboard lacks.

A small network hears chords, notes and the bass in each beat's chroma. It never learns from the
held-out fold.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import mir_eval
import numpy as np
import torch
from scipy import ndimage
from torch.nn import functional

from .billboard import HELD_OUT, Array, Song, means_between

# Of music::Quality. The ear hears the first five.
MAJ, MIN, DOM7, MAJ7, MIN7, DIM, HALF_DIM7, SUS2, SUS4, POWER = 0, 1, 2, 3, 4, 7, 10, 12, 13, 14
INTERVALS = {
    MAJ: (0, 4, 7),
    MIN: (0, 3, 7),
    DOM7: (0, 4, 7, 10),
    MAJ7: (0, 4, 7, 11),
    MIN7: (0, 3, 7, 10),
    DIM: (0, 3, 6),
    HALF_DIM7: (0, 3, 6, 10),
    SUS2: (0, 2, 7),
    SUS4: (0, 5, 7),
    POWER: (0, 7),
}
TONES = np.array([np.isin(range(12), INTERVALS.get(q, ())) for q in range(POWER + 1)], np.float32)
QUALITIES = 5
NO_CHORD = 12 * QUALITIES
CHANGE_COST = 2.0
TURNS = (torch.arange(12)[:, None] + torch.arange(12)) % 12


class Heard(NamedTuple):
    """One row for each stretch between two times."""

    times: Array
    chords: Array  # root (-1 for none) and music::Quality
    notes: Array
    bass: Array


@cache
def encode(label: str) -> tuple[float, ...]:
    """The root, the quality, 12 notes and 12 basses."""
    if label in ("N", "X"):
        return (-1, 0, *[0] * 12, *[1 / 12] * 12)
    root, _, bass = mir_eval.chord.encode(label)
    notes = mir_eval.chord.encode(label.split("/")[0])[1]
    if notes[4]:
        quality = DOM7 if notes[10] else MAJ7 if notes[11] else MAJ
    elif notes[3] and notes[6] and not notes[7]:
        quality = HALF_DIM7 if notes[10] else DIM
    elif notes[3]:
        quality = MIN7 if notes[10] else MIN
    else:
        quality = SUS4 if notes[5] else SUS2 if notes[2] else POWER
    return (root, quality, *np.roll(notes, root), *np.eye(12)[(root + bass) % 12])


def labelled(path: Path) -> Heard:
    """What a .lab file says."""
    rows = [line.split() for line in path.read_text().splitlines()]
    table = np.array([encode(row[2]) for row in rows], np.float32)
    times = np.array([row[0] for row in rows] + [rows[-1][1]], np.float32)
    return Heard(times, table[:, :2], table[:, 2:14], table[:, 14:])


def resampled(heard: Heard, times: Array) -> Heard:
    rows = np.searchsorted(heard.times[1:-1], (times[:-1] + times[1:]) / 2)
    return Heard(times, heard.chords[rows], heard.notes[rows], heard.bass[rows])


def as_written(times: Array, chords: Array) -> Heard:
    """With nothing but each chord's own notes, over its root."""
    degrees = (np.arange(12) - chords[:, :1].astype(int)) % 12
    sounds = chords[:, :1] >= 0
    notes = TONES[chords[:, 1:].astype(int), degrees] * sounds
    return Heard(times, chords, notes, np.where(sounds, degrees == 0, 1 / 12).astype(np.float32))


def sharpened(heard: Heard, share: float) -> Heard:
    """The chord model's notes stray from its chord about a third as much as the ear's do."""
    written = as_written(heard.times, heard.chords)
    return heard._replace(
        notes=heard.notes + share * (written.notes - heard.notes),
        bass=heard.bass + share / 2 * (written.bass - heard.bass),
    )


def beat_edges(song: Song) -> Array:
    times = song.beats[:, 0]
    return np.append(times, 2 * times[-1] - times[-2])


def beat_inputs(song: Song) -> torch.Tensor:
    """Beat, channel, pitch class: five beats, and the surroundings at two widths."""
    beats = means_between(np.log1p(2 * song.chroma), beat_edges(song))
    near = [np.roll(beats, shift, 0) for shift in range(-2, 3)]
    wide = [ndimage.uniform_filter1d(beats, width, 0) for width in (9, 65)]
    return torch.from_numpy(np.concatenate(near + wide, 1))


class Ear(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = torch.nn.Linear(14 * 12, 48)
        self.second = torch.nn.Linear(48, QUALITIES + 3)

    def forward(self, inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Logits of chords, notes and the bass."""
        out = self.second(self.first(inputs[:, :, TURNS].transpose(1, 2).flatten(2)).relu())
        chords = torch.cat([out[..., 3:].flatten(1), out[..., 2].mean(1, keepdim=True)], 1)
        return chords, out[..., 0], out[..., 1]


def fit_ear(songs: list[Song]) -> Ear:
    torch.manual_seed(0)
    inputs = torch.cat([beat_inputs(song) for song in songs])
    truths = [resampled(labelled(s.path.with_suffix(".lab")), beat_edges(s)) for s in songs]
    _, chords, notes, bass = (
        torch.from_numpy(np.concatenate(part)) for part in zip(*truths, strict=True)
    )
    root, quality = chords.long().T
    quality[quality == POWER] = MAJ
    classes = torch.where(quality < QUALITIES, root * QUALITIES + quality, -100)
    classes[root < 0] = NO_CHORD
    ear, steps = Ear(), 2000
    optimiser = torch.optim.Adam(ear.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(inputs), (192,))
        found = ear(inputs[batch])
        loss = (
            functional.cross_entropy(found[0], classes[batch])
            + 4 * functional.binary_cross_entropy_with_logits(found[1], notes[batch])
            + functional.cross_entropy(found[2], bass[batch])
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return ear


def steady_path(scores: Array) -> list[int]:
    """Viterbi's, with one cost for every change."""
    totals = scores.copy()
    for beat in range(1, len(totals)):
        totals[beat] += np.maximum(totals[beat - 1] - totals[beat - 1].max(), -CHANGE_COST)
    path = [int(totals[-1].argmax())]
    for row in totals[-2::-1]:
        best = int(row.argmax())
        path.append(path[-1] if row[path[-1]] >= row[best] - CHANGE_COST else best)
    return path[::-1]


def hear(songs: list[Song]) -> list[Heard]:
    ear = fit_ear([song for song in songs if song.fold != HELD_OUT])
    results = []
    for song in songs:
        with torch.no_grad():
            scores, notes, bass = ear(beat_inputs(song))
        path = np.array(steady_path(scores.numpy()))
        chords = np.stack(np.divmod(path, QUALITIES), 1).astype(np.float32)
        chords[path == NO_CHORD] = -1, 0
        results.append(
            Heard(beat_edges(song), chords, notes.sigmoid().numpy(), bass.softmax(1).numpy())
        )
    return results
