"""The kinds of piece that the network learns from."""

import csv
from pathlib import Path

import numpy as np

from .piece import DRUMS, SECONDS, Floats, Metre, Note, Piece, is_held_out, read_notes, stretched
from .players import PATTERNS, play_bass, play_guitar, sing
from .progressions import INTERVALS, Chord, Progressions, changes
from .styles import play_style, read_styles

# The Roland kit's hi-hat edges and tom rims, as General MIDI notes.
ROLAND_TO_GENERAL_MIDI = {22: 42, 26: 46, 58: 43}


def in_seconds(name: str, notes: list[Note], metre: Metre, tempo: float, chords: Floats) -> Piece:
    """From times in beats."""
    period = 60 / tempo
    beats = np.arange(0, 1.2 * SECONDS, period)
    return Piece(name, stretched(notes, period), beats, metre, chords * period)


class Arranger:
    def __init__(self, data: Path, held_out: bool, random: np.random.Generator) -> None:
        self.data = data
        self.random = random
        self.progressions = Progressions(data, held_out)
        self.styles = read_styles(held_out)
        self.pianos = [
            path
            for path in sorted((data / "pop909-cl").glob("*.mid"))
            if is_held_out(path.stem) == held_out
        ]
        with (data / "groove-drums" / "info.csv").open() as index:
            self.grooves = [
                row
                for row in csv.DictReader(index)
                if row["time_signature"] == "4-4"
                and float(row["duration"]) > 1.2 * SECONDS
                and 60 <= int(row["bpm"]) <= 190
                and is_held_out(row["id"]) == held_out
            ]

    def chords(self, metre: Metre, tempo: float) -> list[Chord]:
        bars = int(1.15 * SECONDS * tempo / 60 / metre.beats) + 1
        return self.progressions.draw(metre, tempo, bars, self.random)

    def band(self) -> Piece:
        """Half have a melody, and a fifth lose their drums."""
        style = self.styles[self.random.integers(len(self.styles))]
        tempo = style.draw_tempo(self.random)
        chords = self.chords(style.metre, tempo)
        notes = play_style(style, chords, self.random)
        if self.random.random() < 0.2:
            notes = [note for note in notes if note.channel != DRUMS]
        if self.random.random() < 0.5:
            notes += sing(style.metre, chords, self.random)
        return in_seconds(style.name, notes, style.metre, tempo, changes(chords))

    def guitar(self) -> Piece:
        choices = [(metre, pattern) for metre in Metre for pattern in PATTERNS[metre]]
        metre, pattern = choices[self.random.integers(len(choices))]
        tempo = self.random.uniform(pattern.slowest, pattern.fastest)
        chords = self.chords(metre, tempo)
        notes, played = play_guitar(pattern, metre, chords, self.random)
        if self.random.random() < 0.2:
            notes += sing(metre, chords, self.random)
        return in_seconds(pattern.steps, notes, metre, tempo, played)

    def drummer(self) -> Piece:
        """A recorded drummer, with bass, guitar and voice."""
        groove = self.grooves[self.random.integers(len(self.grooves))]
        metre, tempo = Metre.FOUR_FOUR, int(groove["bpm"])
        chords = self.chords(metre, tempo)
        fitting = [p for p in PATTERNS[metre] if p.slowest <= tempo <= p.fastest]
        pattern = fitting[self.random.integers(len(fitting))]._replace(swing=0)
        notes, played = play_guitar(pattern, metre, chords, self.random)
        drums = read_notes(self.data / "groove-drums" / groove["midi_filename"])
        notes += [
            hit._replace(pitch=ROLAND_TO_GENERAL_MIDI.get(hit.pitch, hit.pitch), program=0)
            for hit in stretched(drums, tempo / 60)
        ]
        notes += play_bass(chords, self.random) + sing(metre, chords, self.random)
        return in_seconds(groove["style"], notes, metre, tempo, played)

    def piano(self) -> Piece:
        """A stretch of a pop arrangement whose bars all have four beats."""
        while True:
            path = self.pianos[self.random.integers(len(self.pianos))]
            times, positions = np.loadtxt(path.with_suffix(".beats"), unpack=True)
            first = self.random.choice(times[positions == 1])
            inside = (times >= first) & (times < first + 1.2 * SECONDS)
            regular = np.array_equal(positions[inside], np.arange(inside.sum()) % 4 + 1)
            if regular and times[-1] > first + 1.2 * SECONDS:
                break
        chords = np.loadtxt(path.with_suffix(".lab"), usecols=0) - first
        notes = stretched(read_notes(path), 1, -first)
        return Piece(path.stem, notes, times[inside] - first, Metre.FOUR_FOUR, chords[chords >= 0])

    def free(self) -> Piece:
        """No pulse: held chords, and single notes or knocks, at random times."""
        random = self.random
        starts = np.cumsum(random.gamma(2, random.uniform(0.5, 2.5), 100) + 0.3) - 1
        programs = random.choice([0, 0, 19, 24, 25, 46, 48, 49, 52, 73, 88, 89, 95, 122], 2)
        rate = random.choice([0.1, 1, 3, 6])
        channel = int(random.choice([1, 1, 1, DRUMS]))
        notes = []
        for start, end in zip(starts, starts[1:], strict=False):
            chord = Chord(int(random.integers(12)), random.choice(list(INTERVALS)))
            notes += [Note(start, end, 0, programs[0], p, 80) for p in chord.pitches(45, 5)]
            for time in random.uniform(start, end, random.poisson(rate * (end - start))):
                pitch = int(random.choice(chord.pitches(55, 7)))
                notes.append(Note(time, time + 0.4, channel, programs[1], pitch, 75))
        return Piece("free", notes, np.zeros(0), Metre.FOUR_FOUR, starts[starts > 0])
