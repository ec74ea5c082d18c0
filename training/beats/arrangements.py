"""The kinds of piece that the network learns from."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from training.labels import Span
from training.render import ensembles, voicing
from training.render.chart import Chart, Note, random_chord, steady_chart
from training.render.ensembles import BODY, DRUMS, GUITARS, LEAD, SAMPLES, SECONDS, Session
from training.render.material import POP909, drum_part, grooves
from training.render.players import Feel
from training.render.synth import DRUM_KIT
from training.track import Array

from .charts import Metre, draw_chart
from .guitarist import PATTERNS, accompany, drummers_pattern
from .styles import play_style, read_styles

BASS_PROGRAMS = range(32, 40)
LOWEST_GUITAR_NOTE = voicing.GUITAR_STRINGS[0]


class Take(NamedTuple):
    """A piece without a pulse has no metre, and the beats of its chart mean nothing."""

    name: str
    sound: Array
    chart: Chart
    metre: Metre | None


class MetredSession(Session):
    """Gives the chord model's ensembles a chart in 4/4, and remembers it."""

    played: Chart

    def chart(self, sources: dict[str, float], rubato: float = 0) -> Chart:
        return self.chart_in(Metre.FOUR_FOUR, self.rng.triangular(62, 185, 112))

    def chart_in(self, metre: Metre, tempo: float) -> Chart:
        self.played = draw_chart(self.data, self.validation, metre, tempo, self.rng)
        return self.played

    def drums(self, chart: Chart, decibels: tuple[float, float] = (-8, 3)) -> None:
        """By a drummer who played at about this tempo: a groove sounds wrong at half or double."""
        played = (g for g in grooves(self.data / "groove-drums") if g["time_signature"] == "4-4")
        tempo = 60 / chart.beat_seconds
        nearest = sorted(played, key=lambda groove: abs(np.log(int(groove["bpm"]) / tempo)))
        self.play(drum_part(self.data, chart, self.rng, nearest[:60]), (DRUM_KIT,), decibels, DRUMS)

    def take(self, name: str, metre: Metre | None = Metre.FOUR_FOUR) -> Take:
        return Take(name, self.stems.sum(0), self.played, metre)


def with_and_without_drums(take: Take, session: Session) -> Iterator[Take]:
    yield take
    if session.stems[DRUMS].any():
        sound = session.stems[BODY] + session.rng.random() * session.stems[LEAD]
        yield take._replace(name=f"drumless {take.name}", sound=sound)


def styled_band(session: MetredSession) -> Iterator[Take]:
    """One of MMA's styles, and then its chords and bass on one guitar."""
    rng = session.rng
    style = rng.choice(read_styles(session.validation))
    chart = session.chart_in(style.metre, style.draw_tempo(rng))
    parts = play_style(style, chart, rng)
    for program, notes in parts:
        session.play(notes, (program,), (-7, 2), DRUMS if program == DRUM_KIT else BODY)
    if style.metre != Metre.SIX_EIGHT:
        session.lead(Feel(chart, rng), 0.35, 0.35)
    yield from with_and_without_drums(session.take(f"band {style.name}", style.metre), session)

    chords = [part.notes for part in parts if part.program not in (DRUM_KIT, *BASS_PROGRAMS)]
    notes = max(chords, key=lambda notes: len(notes) * rng.uniform(0.3, 1), default=[])
    if len(notes) > 2 * len(chart.beats):
        notes += [
            note._replace(pitch=voicing.at_or_above(note.pitch, LOWEST_GUITAR_NOTE))
            for part in parts
            if part.program in BASS_PROGRAMS and session.chance(0.7)
            for note in part.notes
        ]
        sound = session.synth.play(notes, rng.choice(GUITARS), SAMPLES, rng)
        yield Take(f"guitar {style.name}", sound, chart, style.metre)


def drummers_band(session: MetredSession) -> Iterator[Take]:
    """Invented parts and a singer over a recorded drummer."""
    bands = (ensembles.pop_band, ensembles.rock_band, ensembles.soul_or_jazz_band)
    band = session.rng.choice(bands)
    band(session)
    yield from with_and_without_drums(session.take(f"band {band.__name__}"), session)


def patterned_guitar(session: MetredSession) -> Iterator[Take]:
    rng = session.rng
    metre, pattern = rng.choice([(metre, p) for metre in Metre for p in PATTERNS[metre]])
    if session.chance(0.25):
        metre, pattern = Metre.FOUR_FOUR, drummers_pattern(session.data, rng)
    chart = session.chart_in(metre, rng.uniform(pattern.slowest, pattern.fastest))
    session.play(accompany(chart, metre, pattern, rng), GUITARS)
    if metre != Metre.SIX_EIGHT:
        session.lead(Feel(chart, rng), 0.1, 0.05)
    yield session.take(f"guitar {pattern.steps}", metre)


def free_guitar(session: MetredSession) -> Iterator[Take]:
    ensembles.solo_guitar(session)
    yield session.take("guitar invented")


def piano(session: MetredSession) -> Iterator[Take]:
    session.played, tune, part = session.score(POP909, 0.01)
    if np.all(np.diff(session.played.positions) % 4 == 1):
        session.play(part + tune * session.chance(0.6), (*ensembles.PIANOS, 4, 24, 25))
        yield session.take("piano")


def without_pulse(session: MetredSession) -> Iterator[Take]:
    """Held chords, and single notes or knocks, at random times."""
    rng = session.rng
    voicer, pace = voicing.keyboard(0, True, False, rng), rng.uniform(0.5, 2.5)
    rate, spans, held, struck = rng.choice((0.1, 1, 3, 6)), [], [], []
    start = 0.0
    while start < SECONDS:
        chord, end = random_chord(rng), start + 0.3 + rng.gammavariate(2, pace)
        pitches = voicer(chord, ())
        spans.append(Span(start, end, chord))
        held += [Note(start, end, pitch, 80) for pitch in pitches]
        while (start := start + rng.expovariate(rate)) < end:
            struck.append(Note(start, start + 0.4, rng.choice(pitches), rng.gauss(75, 12)))
        start = end
    session.play(held, (*ensembles.PADS, *ensembles.KEYBOARDS))
    session.play(struck, (*ensembles.LEADS, *GUITARS, 0, 0, DRUM_KIT, DRUM_KIT), (-12, 6))
    session.played = steady_chart(spans, SECONDS, 1)
    yield session.take("free", None)


Arrangement = Callable[[MetredSession], Iterator[Take]]
# Each with its share of the pieces.
ARRANGEMENTS: dict[Arrangement, float] = {
    styled_band: 32,
    drummers_band: 14,
    patterned_guitar: 44,
    free_guitar: 2,
    piano: 4,
    without_pulse: 4,
}


def draw_arrangement(rng: Random) -> Arrangement:
    return rng.choices(list(ARRANGEMENTS), list(ARRANGEMENTS.values()))[0]
