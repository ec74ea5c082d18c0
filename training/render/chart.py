"""A stretch of chords on a grid of beats, for players to follow."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.labels import QUALITIES, SILENCE, Chord, Span, plain_chord, read_spans
from training.track import Array

MAJOR_SCALE = (0, 2, 4, 5, 7, 9, 11)
KEY_NOTES = np.array([np.roll(np.isin(range(12), MAJOR_SCALE), tonic) for tonic in range(12)])
# The chords that decorate a quality, as semitones up to their root and their own quality.
NEIGHBOURS = {
    "maj": ((5, "maj"), (5, "maj"), (5, "maj"), (0, "sus4"), (0, "sus2"), (0, "maj6"), (7, "maj")),
    "7": ((5, "maj"), (5, "maj"), (7, "min"), (0, "maj6")),
    "min": ((7, "min"), (10, "maj"), (0, "sus2"), (0, "sus4"), (5, "min")),
    "min7": ((7, "min"), (2, "min"), (10, "maj")),
}


class Note(NamedTuple):
    start: float
    end: float
    pitch: int
    velocity: float


class Tick(NamedTuple):
    """A subdivision of a beat; `step` counts them from the downbeat."""

    time: float
    step: int


@dataclass
class Chart:
    spans: list[Span]
    beats: Array
    # The place of each beat in its bar, from 0.
    positions: Array
    seconds: float

    def __post_init__(self) -> None:
        self.starts = [span.start for span in self.spans]
        weights = np.zeros((len(self.spans), 12))
        for row, span in zip(weights, self.spans, strict=True):
            row[span.chord.pitch_classes] = span.end - span.start
        distance = np.abs(np.subtract.outer(self.starts, self.starts))
        self.keys = (np.exp(-distance / 8) @ weights @ KEY_NOTES.T).argmax(1)

    def index_at(self, time: float) -> int:
        # Labels and beats that should coincide are some milliseconds apart.
        return max(bisect_right(self.starts, time + 0.04) - 1, 0)

    def span_at(self, time: float) -> Span:
        return self.spans[self.index_at(time)]

    def scale_at(self, time: float) -> list[int]:
        """The local key's notes, bent to fit the chord."""
        index = self.index_at(time)
        scale = {(int(self.keys[index]) + step) % 12 for step in MAJOR_SCALE}
        tones = set(self.spans[index].chord.pitch_classes)
        displaced = {(tone + side) % 12 for tone in tones - scale for side in (-1, 1)}
        return sorted(scale - displaced | tones)

    @property
    def beat_seconds(self) -> float:
        return float(np.median(np.diff(self.beats)))

    def ticks(self, division: int, swing: float) -> list[Tick]:
        fractions = np.interp(np.arange(division) / division, (0, 0.5, 1), (0, swing, 1))
        return [
            Tick(float(start + fraction * (end - start)), int(position) * division + step)
            for start, end, position in zip(
                self.beats, self.beats[1:], self.positions, strict=False
            )
            for step, fraction in enumerate(fractions)
            if 0 <= start + fraction * (end - start) < self.seconds
        ]


def transpose(chord: Chord, semitones: int) -> Chord:
    return replace(chord, root=(chord.root + semitones) % 12) if chord.intervals else chord


def excerpt(
    lab: Path, seconds: float, semitones: int, rubato: float, rng: Random
) -> tuple[Chart, Callable[[Array], Array]]:
    """A random part of a piece at a new tempo, and the map from the piece's times to its own."""
    spans = read_spans(lab)
    beats = np.loadtxt(lab.with_suffix(".beats"), ndmin=2)
    speed = 2 ** rng.uniform(-0.35, 0.35)
    offset = min(rng.uniform(-4, spans[-1].end), spans[-1].end - 0.93 * seconds * speed)
    knots = np.arange(-40, seconds + 40, 1.5)
    pace = np.exp([rng.gauss(0, rubato) for _ in knots]) * speed * 1.5
    source = np.cumsum(pace)
    source += max(offset, -2) - np.interp(0, knots, source)

    def warp(times: Array) -> Array:
        return np.asarray(np.interp(times, source, knots))

    edges = warp(np.array([span[:2] for span in spans])).clip(0, seconds).tolist()
    kept = [
        Span(start, end, transpose(span.chord, semitones))
        for (start, end), span in zip(edges, spans, strict=True)
        if end > start
    ]
    if kept[0].start > 0:
        kept.insert(0, Span(0, kept[0].start, SILENCE))
    if kept[-1].end < seconds:
        kept.append(Span(kept[-1].end, seconds, SILENCE))
    times = warp(beats[:, 0])
    inside = (times > -3) & (times < seconds + 3)
    if inside.sum() < 8:
        return steady_chart(kept, seconds, 0.5), warp
    return Chart(kept, times[inside], (beats[inside, 1] - 1).clip(0, 11), seconds), warp


def steady_chart(spans: list[Span], seconds: float, beat_seconds: float) -> Chart:
    beats = np.arange(0, seconds + 2 * beat_seconds, beat_seconds)
    return Chart(spans, beats, np.arange(len(beats)) % 4, seconds)


def random_chord(rng: Random) -> Chord:
    quality = rng.choices(list(QUALITIES), (5, 5, 4, 4, 4, 1, 1, 2, 2, 2, 2, 1, 1.5, 2))[0]
    # Other inversions would spell a different chord of the vocabulary.
    invertible = quality in ("maj", "min", "7") and rng.random() < 0.2
    bass = rng.choice(QUALITIES[quality]) if invertible else 0
    return plain_chord(rng.randrange(12), quality, bass)


def random_chart(seconds: float, rng: Random) -> Chart:
    """Unrelated chords, so that rare ones are heard and none is guessed from its neighbours."""
    beat, time, spans = rng.uniform(0.35, 0.8), 0.0, []
    while time < seconds:
        length = beat * rng.choice((2, 4, 4, 8))
        spans.append(Span(time, time + length, random_chord(rng)))
        time += length
    return steady_chart(spans, seconds, beat)


def with_neighbours(chart: Chart, rng: Random) -> Chart:
    """Brief chords above an unmoved bass, which players add and a chart leaves out."""
    chosen: dict[Chord, Chord] = {}
    busy, spans = rng.uniform(0.5, 1), []
    first = rng.choice((1, 1, 1.5, 2, 2.5, 3))
    last = min(first + rng.choice((0.5, 1, 1, 1.5)), 4)
    for span in chart.spans:
        start, end, chord, _ = span
        beats = chart.beats[(chart.beats > start - 0.1) & (chart.beats < end + 0.1)]
        options = NEIGHBOURS.get(chord.quality, ()) if chord.bass == 0 else ()
        for bar in range(0, len(beats) - 4, 4):
            if options and rng.random() < busy:
                step, quality = rng.choice(options)
                visitor = plain_chord(chord.root + step, quality, -step % 12)
                arrives, leaves = np.interp((bar + first, bar + last), range(len(beats)), beats)
                spans += [Span(start, arrives, chord)]
                spans += [Span(arrives, leaves, chosen.setdefault(chord, visitor))]
                start = leaves
        if start == span.start or end - start > 0.1:
            spans.append(span._replace(start=start))
    return replace(chart, spans=spans)


def with_sevenths(chart: Chart, rng: Random) -> Chart:
    """Most triads get the seventh of their key, as in soul."""
    changed: dict[Chord, Chord] = {}
    for start, _, chord, _ in chart.spans:
        if chord not in changed and chord.quality in ("maj", "min") and rng.random() < 0.85:
            natural = (chord.root + 11) % 12 in chart.scale_at(start)
            quality = "min7" if chord.quality == "min" else "maj7" if natural else "7"
            changed[chord] = plain_chord(chord.root, quality, chord.bass)
        changed.setdefault(chord, chord)
    return replace(chart, spans=[span._replace(chord=changed[span.chord]) for span in chart.spans])


def without_sevenths(chart: Chart) -> Chart:
    """Over riffs and power chords a musician writes plain triads."""
    triads = {"7": "maj", "maj7": "maj", "maj6": "maj", "min7": "min", "min6": "min"}
    spans = [
        span._replace(chord=plain_chord(span.chord.root, triad, span.chord.bass))
        if (triad := triads.get(span.chord.quality))
        else span
        for span in chart.spans
    ]
    return replace(chart, spans=spans)
