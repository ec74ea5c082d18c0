"""A song's chords over its chromagram."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ._song import Song

_NOTES = ("C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B")
# The width of a letter of a chord's name, and the most that a figure grows to, in inches.
_LETTER = 0.09
_WIDEST = 40


def _new_axes(chords: int) -> Axes:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("Song.plot needs matplotlib: pip install matplotlib") from error
    width = min(max(10, 0.25 * chords), _WIDEST)
    return pyplot.subplots(figsize=(width, 3.4), layout="constrained")[1]


def plot(song: Song, ax: Axes | None) -> Axes:
    chroma, times, chords = song.chroma, song.frame_times, song.chords
    ax = _new_axes(len(chords)) if ax is None else ax
    half = _core.frame_period / 2
    extent = (times[0] - half, times[-1] + half, -0.5, 11.5)
    ax.imshow(
        chroma.T, origin="lower", aspect="auto", extent=extent, cmap="Blues", vmin=0, vmax=1,
        interpolation="nearest",
    )  # fmt: skip
    ax.vlines([chord.start for chord in chords[1:]], -0.5, 11.5, color="tab:orange", linewidth=0.8)
    ax.set(xlim=(song.start, song.end), xlabel="Seconds", yticks=range(12), yticklabels=_NOTES)

    # As ticks, the names follow a zoom. One that is wider than its chord stands upright.
    names = ax.secondary_xaxis("top")
    names.set_xticks(
        [(chord.start + chord.end) / 2 for chord in chords], [chord.name for chord in chords]
    )
    names.tick_params(length=0, labelsize=9)
    inches_a_second = ax.bbox.width / ax.figure.dpi / song.duration
    for chord, text in zip(chords, names.get_xticklabels(), strict=True):
        if len(chord.name) * _LETTER > (chord.end - chord.start) * inches_a_second:
            text.set_rotation(90)
    return ax
