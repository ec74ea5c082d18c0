"""What the beat network hears of a recording. The program computes the same."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import fft, signal
from scipy.io import wavfile

from training.labels import Span, read_spans
from training.track import HOP as CHORD_HOP
from training.track import RATE, Array

HOP = 256
FFT_SIZE = 512
PERIOD = HOP / RATE
FRAMES_PER_CHORD_FRAME = CHORD_HOP // HOP
RISE_STARTS = (0, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192)
LEVEL_STARTS = (0, 8, 32, 128)
BANDS = len(RISE_STARTS) + len(LEVEL_STARTS)
# The chroma is compared so many of its frames before and after each.
CHROMA_REACHES = (1, 3)
# And two for the changes of chord and of bass.
HARMONY = len(CHROMA_REACHES) + 2
CHANGE_REACH = 4


def band_strengths(sound: Array) -> Array:
    """(frame, BANDS): sums of the rise in the root of each bin's magnitude, then of that root."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, FFT_SIZE // 2), FFT_SIZE)[::HOP]
    window = signal.get_window("hann", FFT_SIZE).astype(np.float32)
    roots = np.sqrt(np.abs(fft.rfft(frames.astype(np.float32) * window)[:, :-1]))
    rises = np.diff(roots, axis=0, prepend=np.float32(0)).clip(min=0)
    sums = np.add.reduceat(rises, RISE_STARTS, 1), np.add.reduceat(roots, LEVEL_STARTS, 1)
    return np.hstack(sums)


def peaks_at(times: Sequence[float], frames: int) -> Array:
    fenced = np.array([-np.inf, *np.round(np.array(times) / PERIOD), np.inf])
    here = np.arange(frames)
    after = np.searchsorted(fenced, here)
    distances = np.minimum(fenced[after] - here, here - fenced[after - 1])
    return np.asarray((1 - distances / CHANGE_REACH).clip(min=0))


def harmony_changes(chroma: Array, spans: Sequence[Span], frames: int) -> Array:
    """(frame, HARMONY): how far the learned chroma moves, and peaks at new chords and basses."""
    rows, columns = np.arange(len(chroma)), []
    for reach in CHROMA_REACHES:
        moved = chroma[(rows + reach).clip(max=rows[-1])] - chroma[(rows - reach).clip(min=0)]
        distances = np.sqrt(np.abs(moved).sum(1)) / 2
        columns.append(np.interp(range(frames), FRAMES_PER_CHORD_FRAME * rows, distances))
    basses = [(c.root + c.bass) % 12 if c.intervals else None for _, _, c, _ in spans]
    new_basses = [spans[i].start for i in range(1, len(spans)) if basses[i] != basses[i - 1]]
    changes = ([span.start for span in spans[1:]], new_basses)
    return np.column_stack([*columns, *(peaks_at(times, frames) for times in changes)])


def hear(program: Path, sounds: Sequence[Array], *formats: str) -> list[tuple[Array, list[str]]]:
    """For each sound, its (frame, BANDS + HARMONY), and the program's texts in `formats`."""
    with tempfile.TemporaryDirectory() as name:
        folder, heard = Path(name), []
        for index, sound in enumerate(sounds):
            wavfile.write(folder / f"{index}.wav", RATE, sound.astype(np.float32))
        outputs = ("-f", ",".join(("lab", *formats)), "-o", f"{folder}/", "--chroma", f"{folder}/")
        command = (program, *folder.iterdir(), *outputs, "--jobs", "1", "--device", "cpu")
        subprocess.run(command, check=True, capture_output=True)
        for index, sound in enumerate(sounds):
            strengths = band_strengths(sound)
            chroma = np.loadtxt(folder / f"{index}.chroma.csv", delimiter=",", skiprows=1)[:, 1:]
            harmony = harmony_changes(chroma, read_spans(folder / f"{index}.lab"), len(strengths))
            texts = [(folder / f"{index}.{suffix}").read_text() for suffix in formats]
            heard.append((np.hstack([strengths, harmony]), texts))
    return heard
