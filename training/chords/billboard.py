"""Billboard's chroma: people's labels for real chart songs, whose audio is not available."""

from pathlib import Path

import numpy as np
from scipy import ndimage

from training.labels import read_spans
from training.render.material import BILLBOARD, DOUBTFUL
from training.tables import read_table
from training.track import MIN_FRAMES, Array, frame_targets

# The chroma has two frames for each of ours, and its time stamps are early.
FRAMES_EARLY = 3
ROWS_FROM_A_TO_C = 3


def songs(data: Path) -> dict[str, int]:
    """Each song's name, and the semitones by which its chroma is off its labels."""
    rows = read_table(data / "billboard-chroma" / "index.tsv")
    return {row["id"]: int(row["best_semitone_shift"]) for row in rows if row["id"] not in DOUBTFUL}


def read_song(data: Path, name: str, shift: int) -> tuple[Array, Array]:
    """(frame, pitch class, bass and treble), and the targets."""
    stored = np.load(data / "billboard-chroma" / f"{name}.npy").astype(np.float32)
    chroma = ndimage.convolve1d((stored / 10) ** 2, (0.25, 0.5, 0.25), axis=1)
    chroma = np.pad(chroma, ((0, 0), (FRAMES_EARLY, 0)))[:, ::2].reshape(2, 12, -1).T
    chroma = np.roll(chroma, shift - ROWS_FROM_A_TO_C, axis=1)
    chroma = np.pad(chroma, ((0, max(MIN_FRAMES - len(chroma), 0)), (0, 0), (0, 0)))
    spans = read_spans(data / BILLBOARD / f"{name}.lab")
    return np.log1p(2 * chroma), frame_targets(spans, len(chroma))
