"""The kinds of piece that are rendered: who plays, on what, and how loud."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy import signal

from training.labels import SILENCE, Chord, Span
from training.track import HOP, RATE, STEMS, Array, rms

from . import players, voicing
from .chart import (
    Chart,
    Note,
    excerpt,
    random_chart,
    random_chord,
    steady_chart,
    with_sevenths,
    without_sevenths,
)
from .colour import as_played, richer, with_extensions
from .material import BILLBOARD, JAZZ, LIEDER, POP909, STANDARDS, drum_part, pieces, read_midi
from .players import Feel
from .sampler import Library, play_samples
from .singer import sing
from .synth import DRUM_KIT, SYNTH_RATE, Synth, amplified

FRAMES = 400
SAMPLES = FRAMES * HOP
SECONDS = SAMPLES / RATE
BODY, LEAD, DRUMS = range(STEMS)

# General MIDI programs, from 0, repeated by how common they are.
PIANOS = (0, 0, 0, 0, 1, 2, 3)
ELECTRIC_PIANOS = (4, 4, 4, 5, 2)
KEYBOARDS = (*PIANOS, *ELECTRIC_PIANOS, 6, 7, 11, 12, 16, 17, 18, 21, 46, 61, 62, 81, 90)
GUITARS = (24, 24, 25, 25, 25, 25, 26, 27, 27)
PADS = (16, 17, 18, 19, 20, 21, 44, 48, 48, 49, 49, 50, 51, 52, 53, 54, 61, 62, 88, 89, 90, 91, 95)
BASSES = (32, 33, 33, 33, 34, 34, 35, 36, 38, 39)
LEADS = (0, 11, 22, 24, 26, 27, 29, 30, 40, 56, 57, 59, 64, 65, 65, 66, 66, 68, 71, 73, 80, 81)
BOWED = (40, 41, 42, 40, 41, 48, 49)


def vocals(
    feel: Feel, tune: Sequence[Note], samples: int, library: Library, cents: float = 0
) -> Array:
    """A singer, sometimes doubled or joined by backing singers."""
    rng = feel.rng
    voice = library.voice(tune, rng)
    sound = sing(tune, samples, False, rng, cents, voice)
    for line in (tune, *(players.harmony_line(feel.chart, tune, side) for side in (-1, 1))):
        if rng.random() < 0.15:
            sound = sound + rng.uniform(0.3, 0.8) * sing(line, samples, False, rng, cents, voice)
    return sound


def invented_tune(feel: Feel, bluesy: float = 0) -> list[Note]:
    """`bluesy` is the chance of a singer who flattens most thirds."""
    rng = feel.rng
    centre, faithful, pace = rng.randint(52, 72), rng.uniform(0.3, 3), rng.uniform(0.5, 1.6)
    blues = rng.uniform(0.5, 1) if rng.random() < bluesy else 0
    return players.melody(feel, centre, faithful, pace, blues)


class Session:
    """Records one piece, part by part, into `stems`."""

    def __init__(
        self,
        data: Path,
        synth: Synth,
        validation: bool,
        rng: Random,
        library: Library | None = None,
    ) -> None:
        self.data, self.synth, self.validation, self.rng = data, synth, validation, rng
        self.library = library or Library()
        # What the players of chords have played.
        self.accompaniment: list[Note] = []
        self.stems = np.zeros((STEMS, SAMPLES), np.float32)

    def add(self, stem: int, sound: Array, decibels: tuple[float, float]) -> None:
        rng = self.rng
        for _ in range(2):
            peak = signal.iirpeak(100 * 2 ** rng.uniform(0, 5), rng.uniform(0.7, 3), RATE)
            sound = sound + rng.uniform(-0.7, 1.5) * signal.lfilter(*peak, sound)
        if rms(sound) > 1e-6:
            self.stems[stem] += sound / rms(sound) * 10 ** (rng.uniform(*decibels) / 20)

    def play(
        self,
        notes: Sequence[Note],
        programs: Sequence[int],
        decibels: tuple[float, float] = (-4, 2),
        stem: int = BODY,
        drive: float = 0,
    ) -> None:
        rng = self.rng
        program = rng.choice(programs)
        if instrument := self.library.instrument(program, rng):
            sound = play_samples(instrument, notes, SAMPLES * SYNTH_RATE // RATE, rng)
            sound = amplified(sound, drive, rng)
        else:
            sound = self.synth.play(notes, program, SAMPLES, rng, drive)
        self.add(stem, sound, decibels)
        if stem == BODY and program not in BASSES:
            self.accompaniment += notes

    def as_played(self, spans: Sequence[Span]) -> list[Span]:
        return [as_played(span, self.accompaniment) for span in spans]

    def enriched(self, chart: Chart, probability: float) -> Chart:
        if not self.chance(probability):
            return chart
        return with_extensions(chart, self.rng.uniform(0.15, 0.7), self.rng)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def chart(self, sources: dict[str, float], rubato: float = 0.02) -> Chart:
        rng = self.rng
        if self.chance(0.04):
            return random_chart(SECONDS, rng)
        source = rng.choices(list(sources), list(sources.values()))[0]
        lab = rng.choice(pieces(self.data / source, self.validation))
        return excerpt(lab, SECONDS, rng.randrange(12), rubato, rng)[0]

    def score(self, source: str, rubato: float) -> tuple[Chart, list[Note], list[Note]]:
        """Part of a MIDI score: its chart, its tune and its accompaniment."""
        rng = self.rng
        lab, shift = rng.choice(pieces(self.data / source, self.validation)), rng.randint(-5, 4)
        chart, warp = excerpt(lab, SECONDS, shift, rubato, rng)
        tune, rest = list[Note](), list[Note]()
        swell = [rng.gauss(0, 12) for _ in range(int(SECONDS / 3) + 2)]
        for channel, rows in read_midi(lab.with_suffix(".mid")).items():
            times = warp(rows[:, :2]).tolist()
            for (start, end), (pitch, velocity) in zip(times, rows[:, 2:], strict=True):
                if end > 0 and start < SECONDS:
                    force = 0.5 * velocity + 30 + swell[max(int(start / 3), 0)] + rng.gauss(0, 7)
                    note = Note(start + rng.gauss(0, 0.012), end, int(pitch) + shift, force)
                    (rest if channel else tune).append(note)
        return chart, tune, rest

    def partly(self, notes: list[Note]) -> list[Note]:
        """Some players sit out a section."""
        start = self.rng.uniform(-10, SECONDS)
        end = start + self.rng.choice((0, 0, 8, 16))
        return [note for note in notes if not start <= note.start < end]

    def lead(
        self, feel: Feel, sung: float, played: float, tune: Sequence[Note] = (), bluesy: float = 0
    ) -> None:
        singing = self.chance(sung)
        if singing:
            line = tune or invented_tune(feel, bluesy)
            self.add(LEAD, vocals(feel, line, SAMPLES, self.library), (-3, 7))
        if self.chance(played):
            line = self.partly(invented_tune(feel, bluesy)) if singing or not tune else tune
            self.play(line, LEADS, (-12, -2) if singing else (-4, 5), LEAD)

    def drums(self, chart: Chart, decibels: tuple[float, float] = (-8, 3)) -> None:
        self.play(drum_part(self.data, chart, self.rng), (DRUM_KIT,), decibels, DRUMS)

    def bass(self, feel: Feel, walking: float) -> None:
        rng = self.rng
        busy = rng.choice((0, 0, 0.15, 0.35, 0.6))
        line = players.riff(feel, rng.randint(27, 35), busy)
        self.play(players.walking_bass(feel) if self.chance(walking) else line, BASSES, (-5, 4))

    def guitar_part(self, feel: Feel, colour: float) -> list[Note]:
        rng, feel = self.rng, feel.decorated() if self.chance(0.3) else feel
        strings = voicing.UKULELE_STRINGS if self.chance(0.04) else voicing.GUITAR_STRINGS
        voicer = voicing.fretted(colour, strings, rng)
        if self.chance(0.55):
            return players.strums(feel, voicer)
        if self.chance(0.55):
            return players.arpeggios(feel, voicer)
        return players.block_chords(feel, voicer, rng.uniform(0.3, 0.8))

    def keyboard_part(self, feel: Feel, colour: float, alone: bool) -> list[Note]:
        rng, feel = self.rng, feel.decorated() if not alone and self.chance(0.25) else feel
        rootless = not alone and self.chance(colour)
        voicer = voicing.keyboard(colour, alone or self.chance(0.3), rootless, rng)
        if self.chance(0.3):
            return players.arpeggios(feel, voicer)
        density = rng.choice((0, 0.2, 0.4, 0.7, 1.5))
        return players.block_chords(feel, voicer, density, not alone and self.chance(0.12))

    def pad(self, feel: Feel, colour: float) -> None:
        voicer = voicing.keyboard(colour, False, False, self.rng)
        self.play(self.partly(players.block_chords(feel, voicer, 0)), PADS, (-12, -1))

    def rock_guitar_part(self, feel: Feel) -> list[Note]:
        rng, pick = self.rng, self.rng.random()
        if pick < 0.15:
            return players.boogie(feel)
        if pick < 0.35:
            return players.riff(feel, 40, rng.uniform(0.15, 0.5), rng.choice(((0,), (0, 7))))
        return players.block_chords(feel, voicing.power_chords(rng), rng.choice((0, 0.4, 0.8, 3)))


def pop_band(session: Session) -> Sequence[Span]:
    rng = session.rng
    chart = session.chart({BILLBOARD: 8, POP909: 1.5, STANDARDS: 0.5})
    feel = Feel(session.enriched(chart, 0.25), rng)
    colour = rng.choice((0, 0.1, 0.4))
    for order in range(rng.choice((1, 2, 2))):
        guitar = session.chance(0.55)
        part = (
            session.guitar_part(feel, colour)
            if guitar
            else session.keyboard_part(feel, colour, False)
        )
        drive = rng.uniform(0.3, 2) if guitar and session.chance(0.25) else 0
        part = session.partly(part) if order else part
        session.play(part, GUITARS if guitar else KEYBOARDS, (-7, 1), drive=drive)
    if session.chance(0.4):
        session.pad(feel, colour)
    if session.chance(0.92):
        session.bass(feel, 0.06)
    session.drums(feel.chart)
    session.lead(feel, 0.85, 0.4, bluesy=0.12)
    return session.as_played(feel.chart.spans)


def rock_band(session: Session) -> Sequence[Span]:
    rng = session.rng
    feel = Feel(without_sevenths(session.chart({BILLBOARD: 1})), rng)
    for order in range(rng.choice((1, 2, 2))):
        full = session.chance(0.6 if order else 0.25)
        part = session.guitar_part(feel, 0.1) if full else session.rock_guitar_part(feel)
        session.play(part, (25, 26, 27, 27, 29, 30), drive=2 ** rng.uniform(-1, 2 if full else 4))
    if session.chance(0.2):
        session.pad(feel, 0)
    session.bass(feel, 0.04)
    session.drums(feel.chart, (-4, 5))
    session.lead(feel, 0.85, 0.4, bluesy=0.3)
    return session.as_played(feel.chart.spans)


def soul_or_jazz_band(session: Session) -> Sequence[Span]:
    rng, jazz = session.rng, session.chance(0.45)
    chart = session.chart({JAZZ: 2, STANDARDS: 1} if jazz else {BILLBOARD: 3, POP909: 1})
    feel, colour = Feel(session.enriched(with_sevenths(chart, rng), 0.55), rng), rng.uniform(0.2, 1)
    alone = session.chance(0.15)
    keys = session.chance(0.75)
    if keys:
        part = session.keyboard_part(feel, colour, alone)
        session.play(part, (*ELECTRIC_PIANOS, *PIANOS, 16, 11), (-6, 1))
    if not keys or session.chance(0.35):
        session.play(session.guitar_part(feel, colour), (24, 26, 26, 27, 27), (-7, 0))
    if session.chance(0.25):
        session.pad(feel, colour)
    if not alone:
        session.bass(feel, 0.6 if jazz else 0.03)
        session.drums(chart, (-12, 2))
    session.lead(feel, 0.4 if jazz else 0.85, 0.7 if jazz else 0.3, bluesy=0.3)
    return session.as_played(feel.chart.spans)


def solo_guitar(session: Session) -> Sequence[Span]:
    rng = session.rng
    chart = session.chart({BILLBOARD: 6, POP909: 1, STANDARDS: 2, JAZZ: 1.5}, 0.03)
    riffing, colour = session.chance(0.15), rng.choice((0, 0.2, 0.5, 1))
    chart = with_sevenths(chart, rng) if session.chance(0.12) else chart
    feel = Feel(without_sevenths(chart) if riffing else session.enriched(chart, 0.15), rng)
    part = session.rock_guitar_part(feel) if riffing else session.guitar_part(feel, colour)
    if session.chance(0.3):
        fills = players.melody(feel, rng.randint(48, 68), 2, 2)
        part += session.partly([note._replace(velocity=70) for note in fills])
    session.play(part, GUITARS, (0, 0))
    session.lead(feel, 0.35, 0.08, bluesy=0.15)
    return session.as_played(feel.chart.spans)


def pop_piano(session: Session) -> Sequence[Span]:
    rng = session.rng
    if session.chance(0.3):
        chart, tune, _ = session.score(STANDARDS, 0.04)
        feel = Feel(chart, rng)
        part = session.keyboard_part(feel, 0.2, True)
    else:
        chart, tune, part = session.score(POP909, 0.02)
        feel = Feel(chart, rng)
    sung = session.chance(0.7)
    session.play(part if sung else part + tune, (*PIANOS, *PIANOS, 4, 5, 24, 25, 46), (0, 0))
    if session.chance(0.25):
        session.bass(feel, 0)
        session.drums(chart)
    if sung:
        session.lead(feel, 0.9, 0.15, lowered(tune, rng))
    return session.as_played(chart.spans)


def lowered(tune: Sequence[Note], rng: Random) -> list[Note]:
    """Half of the singers are men."""
    octave = 12 * rng.randrange(2)
    return [note._replace(pitch=note.pitch - octave) for note in tune]


def classical(session: Session) -> Sequence[Span]:
    rng = session.rng
    chart, tune, part = session.score(LIEDER, rng.uniform(0.04, 0.14))
    feel = Feel(chart, rng)
    if session.chance(0.3):
        if session.chance(0.5):
            voicer = voicing.keyboard(0, True, False, rng)
            part = players.block_chords(feel, voicer, rng.choice((0, 0.5, 2)))
        session.play([note for note in part if note.pitch < 55], (42, 42, 43, 48, 70), (-4, 1))
        session.play([note for note in part if note.pitch >= 55], (*BOWED, 71, 19, 52))
        session.play(tune, (40, 40, 40, 68, 73), (-3, 3), LEAD)
        return chart.spans
    if session.chance(0.25):
        part = session.keyboard_part(feel, 0, True)
    pedal = rng.choice((0, 0, 0.3, 2))
    part = [
        note._replace(end=max(note.end, min(note.end + pedal, chart.span_at(note.start).end)))
        for note in part
    ]
    sung = session.chance(0.85)
    session.play(part if sung else part + tune, (0, 0, 0, 1), (0, 0))
    if sung:
        tune = lowered(tune, rng)
        voice = session.library.voice(tune, rng)
        session.add(LEAD, sing(tune, SAMPLES, True, rng, syllables=voice), (-1, 10))
    return chart.spans


def one_at_a_time(
    session: Session, sound: Callable[[], tuple[Chord, list[int]]], longest: float
) -> tuple[list[Span], list[Note]]:
    rng, time = session.rng, 0.0
    spans, notes, gap = [], [], rng.choice((0.003, 0.01, 0.03))
    while time < SECONDS:
        chord, pitches = sound()
        end, rest = time + rng.uniform(0.7, longest), rng.choice((0.15, 0.4, 1.2)) * rng.random()
        spans += [Span(time, end + 0.1, chord), Span(end + 0.1, end + 0.1 + rest, SILENCE)]
        for order, pitch in enumerate(pitches):
            notes.append(Note(time + order * gap, end, pitch, rng.gauss(85, 9)))
        time = spans[-1].end
    return spans, notes


def single_chords(session: Session) -> Sequence[Span]:
    rng, guitar = session.rng, session.chance(0.65)
    voicer = voicing.keyboard(0, session.chance(0.6), False, rng)
    if guitar:
        voicer = voicing.fretted(0, voicing.GUITAR_STRINGS, rng)

    def sound() -> tuple[Chord, list[int]]:
        chord = random_chord(rng)
        chord = richer(chord, rng) if session.chance(0.25) else chord
        return chord, voicer(chord, ())

    spans, notes = one_at_a_time(session, sound, 3)
    session.play(notes, GUITARS if guitar else KEYBOARDS)
    return session.as_played(spans)


def single_notes(session: Session) -> Sequence[Span]:
    """No chord, but the note outputs learn to name the note."""
    rng = session.rng
    # The overtones of low strings spell a major chord most plainly.
    lowest = rng.randint(33, 42) if session.chance(0.4) else rng.randint(36, 68)

    def sound() -> tuple[Chord, list[int]]:
        pitch = lowest + min(rng.randint(0, 20), rng.randint(0, 30))
        return Chord(pitch % 12, "N", (0,)), [pitch]

    spans, notes = one_at_a_time(session, sound, rng.choice((2, 4, 12)))
    if session.chance(0.12):
        session.add(BODY, sing(notes, SAMPLES, session.chance(0.3), rng), (0, 0))
    else:
        plain = (0, 4, 24, 25, 27, 33, 40, 42, 48, 56, 65, 71, 73, 79, 80, 81)
        session.play(notes, (*GUITARS, *GUITARS, *PIANOS, *plain))
    return spans


def drums_alone(session: Session) -> Sequence[Span]:
    chart = steady_chart([Span(0, SECONDS, SILENCE)], SECONDS, session.rng.uniform(0.35, 0.8))
    session.play(drum_part(session.data, chart, session.rng), (DRUM_KIT,))
    return chart.spans


def mains_hum(rng: Random) -> Array:
    """From a soft hum to a bright buzz. Its overtones spell a major chord."""
    time = np.arange(RATE) / RATE
    hertz, slope = rng.choice((50, 50, 60, 60, 100, 120)), rng.uniform(0.3, 1.5)
    uneven, even = rng.choice((0, 0.5, 3)), rng.choice((1, 1, 0.1))
    second = np.zeros(RATE)
    for order in range(1, rng.randint(8, 40)):
        level = rng.random() ** uneven / order**slope * (1 if order % 2 else even)
        second += level * np.sin(2 * np.pi * (order * hertz * time + rng.random()))
    return np.resize(second, SAMPLES)


def room_tone(session: Session) -> Sequence[Span]:
    if session.chance(0.85):
        session.add(BODY, mains_hum(session.rng), (0, 0))
    return [Span(0, SECONDS, SILENCE)]


# Each with its share of the rendered pieces.
ENSEMBLES: dict[Callable[[Session], Sequence[Span]], float] = {
    pop_band: 25,
    rock_band: 14,
    soul_or_jazz_band: 15,
    solo_guitar: 17,
    pop_piano: 9,
    classical: 18,
    single_chords: 4,
    single_notes: 4.5,
    drums_alone: 1,
    room_tone: 1.5,
}


def perform(session: Session) -> Sequence[Span]:
    """A piece by a random ensemble, now and then over a hum."""
    spans = session.rng.choices(list(ENSEMBLES), list(ENSEMBLES.values()))[0](session)
    if session.chance(0.06):
        session.add(BODY, mains_hum(session.rng), (-40, -20))
    return spans
