"""The kinds of piece that the network learns from."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.labels import SILENCE, Span
from training.render import ensembles, players, voicing
from training.render.chart import Chart, Note, random_chord, steady_chart, without_sevenths
from training.render.ensembles import BODY, DRUMS, GUITARS, LEAD, SAMPLES, SECONDS, Session
from training.render.material import LIEDER, POP909, STANDARDS, held_out
from training.render.players import Feel
from training.render.synth import DRUM_KIT
from training.track import RATE, Array

from .charts import Metre, draw_chart
from .drummer import invented_drums, recorded_drums, set_feel
from .guitarist import PATTERNS, accompany, drummers_pattern
from .scores import read_score
from .styles import play_style, read_styles

BASS_PROGRAMS = range(32, 40)
LOWEST_GUITAR_NOTE = voicing.GUITAR_STRINGS[0]
# Of the invented bands, in the order of Metre. Rare metres need more than their real share.
METRE_SHARES = (76, 13, 5, 1.5, 4.5)


class Take(NamedTuple):
    """A piece without a pulse has no metre, and the beats of its chart mean nothing."""

    name: str
    sound: Array
    chart: Chart
    metre: Metre | None


class MetredSession(Session):
    """Remembers the chart that is played."""

    played: Chart
    scores: Path

    def chart_in(self, metre: Metre, tempo: float) -> Chart:
        self.played = draw_chart(self.data, self.validation, metre, tempo, self.rng)
        return self.played

    def feel_in(self, metre: Metre) -> Feel:
        rng, feel = self.rng, Feel(self.played, self.rng)
        if metre.compound:
            set_feel(feel, 3, 0.5)
        elif feel.division == 3:
            set_feel(feel, 2, rng.choice((0.5, 0.5, 0.66)))
        return feel

    def take(self, name: str, metre: Metre | None) -> Take:
        return Take(name, self.stems.sum(0), self.played, metre)


def with_and_without_drums(take: Take, session: Session) -> Iterator[Take]:
    yield take
    if session.stems[DRUMS].any() and session.chance(0.6):
        # The drums are faint, or come in late.
        start = session.rng.choice((0.5, 1, 1)) * SAMPLES
        drums = np.where(np.arange(SAMPLES) < start, session.rng.choice((0, 0, 0.2)), 1)
        sound = session.stems[BODY] + session.stems[LEAD] + drums * session.stems[DRUMS]
        yield take._replace(name=f"drumless {take.name}", sound=sound)


def styled_band(session: MetredSession) -> Iterator[Take]:
    """One of MMA's styles, and then its chords and bass on one guitar."""
    rng = session.rng
    style = rng.choice(read_styles(session.validation))
    chart = session.chart_in(style.metre, style.draw_tempo(rng))
    parts = play_style(style, chart, rng)
    for program, notes in parts:
        session.play(notes, (program,), (-7, 2), DRUMS if program == DRUM_KIT else BODY)
    session.lead(session.feel_in(style.metre), 0.5, 0.35)
    yield from with_and_without_drums(session.take(f"band {style.name}", style.metre), session)

    chords = [part.notes for part in parts if part.program not in (DRUM_KIT, *BASS_PROGRAMS)]
    notes = max(chords, key=lambda notes: len(notes) * rng.uniform(0.3, 1), default=[])
    if len(notes) > 2 * len(chart.beats) and session.chance(0.6):
        notes += [
            note._replace(pitch=voicing.at_or_above(note.pitch, LOWEST_GUITAR_NOTE))
            for part in parts
            if part.program in BASS_PROGRAMS and session.chance(0.7)
            for note in part.notes
        ]
        sound = session.synth.play(notes, rng.choice(GUITARS), SAMPLES, rng)
        yield Take(f"guitar {style.name}", sound, chart, style.metre)


def drummers_band(session: MetredSession) -> Iterator[Take]:
    """Invented parts and a singer, over a recorded or an invented drummer."""
    rng = session.rng
    metre = rng.choices(list(Metre), METRE_SHARES)[0]
    chart = session.chart_in(metre, metre.draw_tempo(rng))
    heavy = session.chance(0.3)
    if session.chance(0.12):
        # A riff or a rap, whose harmony tells nothing.
        session.played = Chart(
            [chart.spans[0]._replace(end=2 * SECONDS)], chart.beats, chart.positions, SECONDS
        )
    elif heavy:
        session.played = without_sevenths(chart)
    feel = session.feel_in(metre)
    if metre == Metre.FOUR_FOUR and session.chance(0.55):
        drums = recorded_drums(session.data, feel, rng)
    else:
        drums = invented_drums(feel, metre, rng)
    session.play(drums, (DRUM_KIT,), (-9, 4), DRUMS)
    for order in range(rng.choice((1, 2, 2))):
        if heavy:
            part = session.rock_guitar_part(feel)
            session.play(part, (25, 27, 29, 30), drive=2 ** rng.uniform(-1, 4))
        elif session.chance(0.55):
            part = session.guitar_part(feel, 0.1)
            session.play(session.partly(part) if order else part, GUITARS, (-7, 1))
        else:
            part = session.keyboard_part(feel, 0.2, False)
            session.play(session.partly(part) if order else part, ensembles.KEYBOARDS, (-7, 1))
    if session.chance(0.3):
        session.pad(feel, 0.1)
    session.bass(feel, 0.5 if feel.swing > 0.6 else 0.03)
    session.lead(feel, 0.8, 0.3)
    yield from with_and_without_drums(session.take("drummer", metre), session)


def composed(session: MetredSession) -> Iterator[Take]:
    """Part of a MIDI file, at another tempo and in another mix."""
    rng = session.rng
    files = [p for p in sorted(session.scores.iterdir()) if held_out(p.stem) == session.validation]
    parts, beats, metre = read_score(rng.choice(files))
    assert metre is not None
    speed, shift = 2 ** rng.uniform(-0.3, 0.12), rng.randint(-3, 3)
    start = max(rng.uniform(-10, beats[-1] - SECONDS * speed), 0)
    for program, rows in parts:
        times = (rows[:, :2] - start) / speed + rng.gauss(0, 0.005)
        pitches = rows[:, 2].astype(int) + shift * (program != DRUM_KIT)
        notes = [
            Note(begin + rng.gauss(0, 0.006), end, int(pitch), rng.gauss(force, 6))
            for (begin, end), pitch, force in zip(times.tolist(), pitches, rows[:, 3], strict=True)
            if end > 0 and begin < SECONDS
        ]
        if notes:
            gain = 2 ** rng.uniform(-0.7, 0.7)
            sound = session.synth.play(notes, program, SAMPLES, rng)
            session.stems[DRUMS if program == DRUM_KIT else BODY] += gain * sound
    positions = np.arange(len(beats)) % metre.beats
    session.played = Chart([Span(0, SECONDS, SILENCE)], (beats - start) / speed, positions, SECONDS)
    yield from with_and_without_drums(session.take("composed", metre), session)


def patterned_guitar(session: MetredSession) -> Iterator[Take]:
    rng = session.rng
    metre, pattern = rng.choice([(metre, p) for metre in Metre for p in PATTERNS[metre]])
    if session.chance(0.25):
        metre, pattern = Metre.FOUR_FOUR, drummers_pattern(session.data, rng)
    chart = session.chart_in(metre, rng.uniform(pattern.slowest, pattern.fastest))
    session.play(accompany(chart, metre, pattern, rng), (*GUITARS, 0, 0))
    yield session.take(f"guitar {pattern.steps}", metre)
    if session.chance(0.4):
        feel = session.feel_in(metre)
        session.lead(feel, 0.9, 0.1)
        if session.chance(0.5):
            session.bass(feel, 0.1)
        yield session.take(f"sung {pattern.steps}", metre)


def metre_of(chart: Chart, notes: list[Note]) -> Metre | None:
    """None unless the bars are alike and the beat is one that a listener would tap."""
    beats = int(chart.positions.max()) + 1
    if np.any(np.diff(chart.positions) % beats != 1) or chart.beat_seconds < 0.32:
        return None
    phases = np.interp([note.start for note in notes], chart.beats, range(len(chart.beats))) % 1
    compound = np.sum(abs(phases - 0.33) < 0.05) > np.sum(abs(phases - 0.5) < 0.05)
    fitting = [metre for metre in Metre if (metre.beats, metre.compound) == (beats, compound)]
    slowest = 48 if compound else 85 if beats == 2 else 56
    return fitting[0] if fitting and 60 / chart.beat_seconds > slowest else None


def song_with_piano(session: MetredSession) -> Iterator[Take]:
    """A pop arrangement, a classical song with rubato, or a standard's tune over its chords."""
    rng = session.rng
    source = rng.choice((POP909, POP909, LIEDER, LIEDER, STANDARDS))
    session.played, tune, part = session.score(source, 0.05 * rng.random() ** 2)
    metre = metre_of(session.played, tune + part)
    # POP909's beats are machine-made, and many of its ballads are counted at double speed.
    if metre is None or (
        source == POP909 and (metre.beats != 4 or session.played.beat_seconds < 0.5)
    ):
        return
    feel = session.feel_in(metre)
    if source == STANDARDS:
        part = players.block_chords(feel, voicing.keyboard(0.2, True, False, rng), rng.random())
    sung = session.chance(0.6) and bool(tune)
    session.play(part if sung else part + tune, (*ensembles.PIANOS, 4, 24, 25, 45, 46, 48))
    if sung:
        session.lead(feel, 0.8, 0.25, ensembles.lowered(tune, rng))
    if source != LIEDER and session.chance(0.5):
        session.bass(feel, 0)
        session.play(invented_drums(feel, metre, rng), (DRUM_KIT,), (-10, 0), DRUMS)
    yield from with_and_without_drums(session.take(source, metre), session)


def metronome(session: MetredSession) -> Iterator[Take]:
    """Nothing sounds between the beats, however slow they are."""
    rng = session.rng
    metre = rng.choice((Metre.FOUR_FOUR, Metre.FOUR_FOUR, Metre.THREE_FOUR))
    chart = session.chart_in(metre, 48 * 2 ** rng.uniform(0, 2))
    pitch, decay, accent = 300 * 2 ** rng.uniform(0, 3), rng.uniform(0.003, 0.03), rng.random()
    times = np.arange(RATE // 8) / RATE
    for beat, position in zip(chart.beats, chart.positions, strict=True):
        higher, louder = (1 + accent / 2, 2 - accent) if position == 0 else (1, 1)
        click = louder * np.sin(2 * np.pi * pitch * higher * times) * np.exp(-times / decay)
        place = session.stems[BODY, int(beat * RATE) :][: len(click)]
        place += click[: len(place)]
    yield session.take("metronome", metre)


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
    styled_band: 20,
    drummers_band: 28,
    composed: 10,
    patterned_guitar: 24,
    song_with_piano: 14,
    metronome: 1,
    without_pulse: 3,
}


def draw_arrangement(rng: Random) -> Arrangement:
    return rng.choices(list(ARRANGEMENTS), list(ARRANGEMENTS.values()))[0]
