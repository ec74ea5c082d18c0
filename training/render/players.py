"""Accompanists: each invents a pattern for the piece and plays it over the chart."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from training.labels import Chord, Span

from .chart import Chart, Note, Tick, with_neighbours
from .voicing import Voicer, at_or_above

# Enough for the longest bar at the finest subdivision.
PATTERN_STEPS = 48


class Hit(NamedTuple):
    time: float
    until: float
    step: int
    span: Span
    first: bool
    velocity: float


@dataclass
class Feel:
    """What the players of a piece agree on."""

    chart: Chart
    rng: Random

    def __post_init__(self) -> None:
        rng, beat = self.rng, self.chart.beat_seconds
        self.division = rng.choice((2, 4, 4, 3) if beat > 0.55 else (2, 2, 2, 2, 3))
        self.swing = rng.uniform(0.58, 0.68) if self.division == 2 and rng.random() < 0.25 else 0.5
        self.ticks: list[Tick] = self.chart.ticks(self.division, self.swing)
        self.looseness = rng.uniform(0.003, 0.02)
        push = rng.choice((0, 0, 0, 0.3, 0.7))
        self.pushed = {span for span in self.chart.spans if rng.random() < push}

    def decorated(self) -> "Feel":
        """The same groove, for a player who adds neighbour chords."""
        other = copy(self)
        other.chart = with_neighbours(self.chart, self.rng)
        return other

    def hits(self, density: float, backbeat: bool = False) -> Iterator[Hit]:
        """A repeating rhythm that also marks most chord changes, some of them early."""
        rng, chart = self.rng, self.chart
        syncopation, variation = rng.uniform(0.3, 1), rng.choice((0, 0.05, 0.2))
        pattern = [
            rng.random() < density * (syncopation if step % self.division else 1.4)
            for step in range(PATTERN_STEPS)
        ]
        pattern[0] = True
        if backbeat:
            period = rng.choice((self.division, 2 * self.division))
            pattern = [step % period == period // 2 for step in range(PATTERN_STEPS)]
        chosen: list[tuple[Tick, Span, bool]] = []
        for tick, following in zip(self.ticks, [*self.ticks[1:], *self.ticks[-1:]], strict=True):
            span = chart.span_at(tick.time)
            if chart.span_at(following.time) in self.pushed and following.time - tick.time < 0.3:
                span = chart.span_at(following.time)
            first = not chosen or chosen[-1][1] != span
            if (first and not backbeat) or pattern[tick.step] != (rng.random() < variation):
                chosen.append((tick, span, first))
        ends = [tick.time for tick, _, _ in chosen[1:]] + [chart.seconds]
        loudness = rng.uniform(55, 105)
        for (tick, span, first), end in zip(chosen, ends, strict=False):
            if span.chord.intervals:
                velocity = loudness + rng.gauss(0, 7) - 9 * bool(tick.step % self.division)
                time = tick.time + rng.gauss(0, self.looseness)
                yield Hit(time, min(end, span.end), tick.step, span, first, velocity)


def voiced(feel: Feel, hits: Iterator[Hit], voicer: Voicer) -> Iterator[tuple[Hit, list[int]]]:
    """Players mostly come back to the same shape for the same chord."""
    shapes: dict[Chord, list[int]] = {}
    restless = feel.rng.choice((0, 0.03, 0.25))
    for hit in hits:
        chord = hit.span.chord
        if chord not in shapes or feel.rng.random() < restless:
            shapes[chord] = voicer(chord, feel.chart.scale_at(hit.span.start))
        yield hit, shapes[chord]


def neighbour(pitch: int, scale: Sequence[int], direction: int) -> int:
    return next(
        p for p in range(pitch + direction, pitch + 13 * direction, direction) if p % 12 in scale
    )


def ornament(feel: Feel, hit: Hit, pitches: list[int], rate: float) -> list[int]:
    """Hammer-ons, suspensions, and chords slid into from a semitone away."""
    rng = feel.rng
    if rng.random() >= rate or hit.until - hit.time > 0.7:
        return pitches
    if hit.until >= hit.span.end - 0.05 and rng.random() < 0.4:
        return [pitch + slide for slide in rng.sample((-1, 1, 2), 1) for pitch in pitches]
    moved, scale = rng.randrange(len(pitches) // 2, len(pitches)), feel.chart.scale_at(hit.time)
    changed = neighbour(pitches[moved], scale, rng.choice((1, 1, -1)))
    return [*pitches[:moved], changed, *pitches[moved + 1 :]]


def block_chords(feel: Feel, voicer: Voicer, density: float, backbeat: bool = False) -> list[Note]:
    rng, notes = feel.rng, []
    gate = rng.choice((0.35, 0.6, 0.9, 1, 1)) if density else 1
    ornaments, alternate = rng.choice((0, 0.1, 0.25)), density > 0 and rng.random() < 0.3
    for hit, pitches in voiced(feel, feel.hits(density, backbeat), voicer):
        if alternate and len(pitches) > 3 and not hit.first:
            pitches = pitches[:1] if hit.step % (2 * feel.division) == 0 else pitches[1:]
        end = hit.time + max(gate * (hit.until - hit.time), 0.07)
        for pitch in ornament(feel, hit, pitches, ornaments):
            start = hit.time + rng.gauss(0, 0.005)
            notes.append(Note(start, end, pitch, hit.velocity + rng.gauss(0, 8)))
    return notes


def strums(feel: Feel, voicer: Voicer) -> list[Note]:
    rng, notes = feel.rng, []
    gap, mutes = rng.uniform(0.003, 0.018), rng.choice((0, 0, 0.15, 0.4))
    ornaments, ringing = rng.choice((0, 0.1, 0.3)), rng.random() < 0.7
    boom_chick, tilt = rng.random() < 0.25, rng.uniform(-5, 3)
    for hit, shape in voiced(feel, feel.hits(rng.uniform(0.35, 1.2)), voicer):
        pitches, end = ornament(feel, hit, shape, ornaments), hit.until
        if hit.step % 2:
            pitches = pitches[::-1][: rng.randint(3, 5)]
        elif boom_chick:
            on_bass = hit.step % (2 * feel.division) == 0
            pitches = [rng.choice([*pitches[:1], *pitches[:2]])] if on_bass else pitches[-4:]
        elif rng.random() < 0.25:
            pitches = pitches[: rng.randint(2, 4)]
        if ringing and pitches[0] in shape and set(pitches) <= set(shape):
            end = min(hit.span.end - 0.03, hit.time + 1.5)
        if not hit.first and rng.random() < mutes:
            end = hit.time + 0.035
        elif not hit.first and hit.until >= hit.span.end - 0.05 and rng.random() < 0.12:
            # The hand has already left for the next chord.
            pitches, end = [64, 59, 55][: rng.randint(2, 3)], min(end, hit.time + 0.2)
        for order, pitch in enumerate(pitches):
            velocity = hit.velocity + tilt * order + rng.gauss(0, 8)
            notes.append(Note(hit.time + order * gap, end + order * gap, pitch, velocity))
    return notes


def arpeggios(feel: Feel, voicer: Voicer) -> list[Note]:
    rng, notes = feel.rng, []
    rising, ring = rng.random() < 0.4, rng.choice((0, 0.6, 2, 4))
    figure = [rng.random() for _ in range(rng.choice((2, 4, 4)) * feel.division)]
    ornaments, pinch, count = rng.choice((0, 0.08, 0.2)), rng.choice((0, 0.3, 0.8)), 0
    for hit, shape in voiced(feel, feel.hits(rng.uniform(1, 3)), voicer):
        count = 0 if hit.first else count + 1
        place = count % len(figure)
        turn = max(2 * len(shape) - 2, 1)
        index = min(count % turn, -count % turn) if rising else int(figure[place] * len(shape))
        pitches = [shape[index if place else 0]]
        if hit.step % feel.division == 0 and rng.random() < pinch:
            pitches += shape[-rng.randint(1, 3) :]
        end = min(hit.until + ring, hit.span.end + 0.03)
        for pitch in ornament(feel, hit, pitches, ornaments * bool(place)):
            notes.append(Note(hit.time, end, pitch, hit.velocity + rng.gauss(0, 6)))
    return notes


def boogie(feel: Feel) -> list[Note]:
    """Root and fifth, rocking up to the sixth and the flat seventh."""
    rng, notes = feel.rng, []
    figure, gate = rng.choice(((7, 9), (7, 9, 10, 9), (7, 7, 9, 7))), rng.uniform(0.5, 1)
    for hit in feel.hits(3):
        chord, top = hit.span.chord, figure[hit.step // feel.division % len(figure)]
        if 4 not in chord.intervals and top == 9:
            top = 7
        root, end = at_or_above(chord.root, 40), hit.time + gate * (hit.until - hit.time)
        notes += [Note(hit.time, end, root + step, hit.velocity) for step in (0, top)]
    return notes


def riff(feel: Feel, lowest: int, busy: float, doubling: Sequence[int] = (0,)) -> list[Note]:
    """A figure that moves with the bass note; `busy` is the share of other notes. A bass line."""
    rng, chart, notes = feel.rng, feel.chart, []
    steps = (7, 7, 7, -5, -5, 12, 12, 4, 4, 10, -2, 5, 2, 9)
    figure = [rng.choice(steps) if rng.random() < busy else 0 for _ in range(PATTERN_STEPS)]
    gate, approach = rng.choice((0.5, 0.8, 0.95, 1)), busy * rng.random()
    for hit in feel.hits(rng.choice((0.15, 0.4, 0.7, 0.7, 2))):
        chord = hit.span.chord
        pitch = at_or_above(chord.root + chord.bass, lowest)
        target = chart.span_at(hit.span.end).chord
        brief = hit.until - hit.time < 0.7 and not hit.first
        if brief and hit.until >= hit.span.end - 0.05 and rng.random() < approach:
            pitch = at_or_above(target.root + target.bass, lowest) + rng.choice((-2, -1, -1, 1, 2))
        elif not hit.first and hit.step and (brief or figure[hit.step] % 12 in (0, 7)):
            pitch += figure[hit.step]
            pitch -= pitch % 12 not in chart.scale_at(hit.time)
        end = hit.time + gate * (hit.until - hit.time)
        notes += [Note(hit.time, end, pitch + step, hit.velocity) for step in doubling]
    return notes


def walking_bass(feel: Feel) -> list[Note]:
    rng, chart, notes = feel.rng, feel.chart, []
    pitch, previous = 40, None
    for start, end in zip(chart.beats, chart.beats[1:], strict=False):
        span, following = chart.span_at(start), chart.span_at(end)
        if not span.chord.intervals:
            continue
        if span != previous and rng.random() < 0.88:
            tone = span.chord.root + span.chord.bass
        elif following != span and rng.random() < 0.6:
            tone = following.chord.root + rng.choice((-1, 1, 7, 2))
        elif rng.random() < 0.6:
            tone = rng.choice(span.chord.pitch_classes)
        else:
            tone = neighbour(pitch, chart.scale_at(start), rng.choice((-1, 1)))
        pitch, previous = at_or_above(tone, min(max(pitch - 6, 28), 42)), span
        notes.append(Note(start, end - 0.02, pitch, rng.gauss(88, 8)))
    return notes


def melody(feel: Feel, centre: int, faithful: float, pace: float, blues: float = 0) -> list[Note]:
    """Phrases that move mostly by step.

    `faithful` is the pull towards the chord's tones, and `blues` the least share of major thirds
    and sevenths that are flattened.
    """
    rng, chart, notes = feel.rng, feel.chart, []
    ticks, index, pitch = feel.ticks, rng.randrange(8), centre
    blue, lag = max(rng.choice((0, 0, 0.1, 0.25)), blues), rng.uniform(-0.01, 0.05)
    while index < len(ticks) - 1:
        phrase_end = ticks[index].time + rng.uniform(1.5, 6)
        while index < len(ticks) - 1:
            start, last = ticks[index].time, ticks[index].time > phrase_end
            length = rng.randint(2, 10) if last else 1 + int(rng.expovariate(pace))
            index = min(index + length, len(ticks) - 1)
            end = ticks[index].time
            # A note that starts just before a change belongs to the coming chord.
            heard = start + min(0.3, (end - start) / 2)
            chord, scale = chart.span_at(heard).chord, chart.scale_at(heard)
            pull = 1 + faithful * (0.4 + 2 * (end - start))
            options = [p for p in range(centre - 8, centre + 10) if p % 12 in scale]
            weights = [
                0.7 ** abs(p - pitch) * (pull if p % 12 in chord.pitch_classes else 1)
                for p in options
            ]
            pitch = rng.choices(options, weights)[0]
            flat = (pitch - chord.root) % 12 in (4, 11) and rng.random() < blue
            if chord.intervals:
                early = rng.gauss(lag, 0.02)
                notes.append(Note(start + early, end + lag, pitch - flat, rng.gauss(88, 10)))
            if last:
                break
        index += rng.randint(1, 5 * feel.division) * rng.choice((1, 1, 1, 3))
    return notes


def harmony_line(chart: Chart, tune: Sequence[Note], direction: int) -> list[Note]:
    """A second singer on the next chord tone a third or more away."""
    return [
        note._replace(pitch=neighbour(note.pitch + 2 * direction, tones, direction))
        for note in tune
        if (tones := chart.span_at((note.start + note.end) / 2).chord.pitch_classes)
    ]
