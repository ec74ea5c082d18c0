"""Notes beyond the triad and the seventh: put into charts, and read back from what was played."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from training.labels import Chord, Span, parse_chord

from .chart import Chart, Note

# What soul, jazz and modern pop make of each quality.
RICHER = {
    "maj": ("maj(9)", "maj(9)", "maj(9)", "maj6(9)", "maj/2", "maj/3", "maj/3", "maj/5", "maj9"),
    "min": ("min(9)", "min(9)", "min9", "min/b3", "min7/4"),
    "7": ("9", "9", "13", "7(#9)", "7(#9)", "sus4(b7)", "sus4(b7,9)", "7/3", "7/b7"),
    "maj7": ("maj9", "maj9", "maj6(9)"),
    "min7": ("min9", "min9", "min11"),
    "maj6": ("maj6(9)",),
    "sus4": ("sus4(b7)", "sus4(b7,9)"),
}
# Shares of the time that the chord's three most played notes sound.
LEAST_TENSION, LEAST_THIRD = 0.55, 0.08


def richer(chord: Chord, rng: Random) -> Chord:
    options = RICHER.get(chord.quality) if chord.bass == 0 else None
    return replace(parse_chord(f"C:{rng.choice(options)}"), root=chord.root) if options else chord


def with_extensions(chart: Chart, share: float, rng: Random) -> Chart:
    changed: dict[Chord, Chord] = {}
    for _, _, chord, _ in chart.spans:
        if chord not in changed:
            changed[chord] = richer(chord, rng) if rng.random() < share else chord
    return replace(chart, spans=[span._replace(chord=changed[span.chord]) for span in chart.spans])


def as_played(span: Span, notes: Sequence[Note]) -> Span:
    """The same chord, with only the third and the tensions that the accompanists sound."""
    start, end, chord, _ = span
    times = np.linspace(start, end, 32, endpoint=False) + (end - start) / 64
    sounding = np.zeros((12, len(times)), bool)
    for note in notes:
        if note.start < end and note.end > start:
            sounding[(note.pitch - chord.root) % 12] |= (note.start < times) & (times < note.end)
    shares = sounding.mean(1)
    usual = np.sort(shares)[-3:].mean()
    if chord.quality in ("N", "X") or usual == 0:
        return span
    tensions = ({2, 5, 9} | set(chord.intervals)) - set(chord.core)
    intervals = set(chord.core) | {
        step for step in tensions if shares[step] > LEAST_TENSION * usual
    }
    if chord.quality in ("maj", "min") and shares[chord.core[1]] < LEAST_THIRD * usual:
        intervals.remove(chord.core[1])
    return span._replace(chord=replace(chord, intervals=tuple(sorted(intervals))))
