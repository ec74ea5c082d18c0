"""A guitarist, a bassist and a singer. Times are in beats."""

from typing import NamedTuple

import numpy as np

from .piece import Floats, Metre, Note
from .progressions import Chord

GUITARS = (24, 25, 25, 25, 26, 27)
VOICES = (52, 53, 54, 40, 56, 65, 71, 73, 26, 0)
MUTED_GUITAR = 28


class Pattern(NamedTuple):
    """A character a step: X strum, x light strum, B bass note, P bass and chord, p one string,
    m muted stroke, - damp, . let ring. Bars are separated by spaces."""

    steps: str
    slowest: float
    fastest: float
    swing: float = 0.2


PATTERNS = {
    Metre.FOUR_FOUR: (
        Pattern("X.Xx.xXx", 90, 180),
        Pattern("X.XxX.Xx", 85, 170),
        Pattern("X.X.XxXx", 85, 170),
        Pattern("X..x.xXx", 95, 170),
        Pattern("X..X..X.", 95, 170),
        Pattern("XxXxXxXx", 95, 165),
        Pattern("BBXBBBXB", 95, 160),
        Pattern("BBBXBBXB", 100, 160),
        Pattern("Xxmx.xmx", 90, 165),
        Pattern("X.m.XxmX .xm.Xxmx", 90, 160),
        Pattern("X.X.XxxX .xX.XxXx", 95, 165),
        Pattern("B.X.B.X.", 100, 195),
        Pattern("B.XxB.Xx", 90, 180),
        Pattern("BXBXBXBX", 80, 130),
        Pattern("B-X-B-X-", 100, 190, 0.5),
        Pattern("-X-X-X-X", 70, 130),
        Pattern("x-X-x-X-", 95, 200, 0.9),
        Pattern("x.X-x.Xx", 90, 180, 0.9),
        Pattern("X..X-...", 100, 190, 0.9),
        Pattern("X-.X.... X..X-.X-", 100, 180, 0.9),
        Pattern("P.BxB.Bx", 95, 170, 0.9),
        Pattern("P.x.Bx.x BxB.Px..", 105, 175, 0),
        Pattern("P.x.Bx.. Bx.xB.x.", 105, 175, 0),
        Pattern("P..xB.x. B.x.Bx..", 105, 175, 0),
        Pattern("P.x-Bx-x", 105, 175, 0),
        Pattern("BpppBppp", 65, 140),
        Pattern("BppBppBp", 75, 150),
        Pattern("P.BpBpB.", 100, 190),
        Pattern("X...X.xx", 60, 120),
        Pattern("P.x.x.x.", 60, 120),
        Pattern("X...X..xxxX.X.xx", 60, 105),
        Pattern("X.x.X.xx.xx.X.xx", 62, 110),
        Pattern("X..x..X.x.x.X.xx", 65, 110),
        Pattern("B.ppm.pB.pB.m.pp", 60, 100),
        Pattern("BpppppppBppppppp", 55, 85),
        Pattern("XmmxXmmxmxmmXmxm", 80, 118),
    ),
    Metre.THREE_FOUR: (
        Pattern("B.X.X.", 85, 185),
        Pattern("B.XxXx", 80, 160),
        Pattern("X.XxX.", 80, 170),
        Pattern("X..xXx", 90, 170),
        Pattern("Bppppp", 70, 140),
    ),
    Metre.SIX_EIGHT: (
        Pattern("BxxXxx", 48, 80, 0),
        Pattern("Bppppp", 48, 80, 0),
        Pattern("X.xX.x", 60, 120, 0),
        Pattern("X.xxxxX.xxxx", 46, 70, 0),
    ),
}


def stroke(kind: str, chord: Chord, upward: bool, random: np.random.Generator) -> list[int]:
    """The strings that one step of a pattern sounds, in order."""
    top = chord.pitches(chord.bass() + 7, 5)
    strings = {
        "X": [chord.bass(), *top],
        "x": top[1:],
        "B": [chord.bass() + 7 * (random.random() < 0.25)],
        "P": [chord.bass(), *top[1:4]],
        "p": [int(random.choice(top))],
        "m": top[:4],
    }[kind]
    return strings[::-1] if upward else strings


def play_guitar(
    pattern: Pattern, metre: Metre, chords: list[Chord], random: np.random.Generator
) -> tuple[list[Note], Floats]:
    """The notes, and when the chords change as played: often half a beat early."""
    steps = list(pattern.steps.replace(" ", ""))
    per_beat = len(pattern.steps.split()[0]) // metre.beats
    for index in random.integers(1, len(steps), random.integers(3)):
        steps[index] = random.choice(list("..xxXpm"))
    swing = random.uniform(0.2, 0.36) * (random.random() < pattern.swing)
    early = random.choice([0, 0, 0.2, 0.6])
    freedom, spread = random.uniform(0, 0.25), random.uniform(0.003, 0.022)
    program = int(random.choice(GUITARS))
    notes: list[Note] = []
    ringing: dict[int, int] = {}
    changes, chord = [0.0], chords[0]
    for step in range(len(chords) * per_beat):
        time = (step + swing * (step % 2)) / per_beat
        kind = steps[step % len(steps)]
        if random.random() < freedom:
            kind = random.choice(list("..-xxXpm"))
        ahead = step % per_beat == per_beat - 1 and random.random() < early
        wanted = chords[min(step // per_beat + ahead, len(chords) - 1)]
        changed = wanted != chord
        if changed:
            chord, kind = wanted, kind if kind in "XBP" else "X"
            changes.append(time)
        strings = [] if kind in ".-" else stroke(kind, chord, step % 2 == 1, random)
        for pitch in list(ringing):
            if changed or kind in "-m" or pitch in strings:
                index = ringing.pop(pitch)
                notes[index] = notes[index]._replace(end=min(notes[index].end, time))
        velocity = random.normal(70 if kind in "xp" else 88, 11)
        voice, length = ((1, MUTED_GUITAR), 0.08) if kind == "m" else ((0, program), 4)
        for order, pitch in enumerate(strings):
            start = time + (order - len(strings) / 2) * spread * (kind != "P")
            ringing[pitch] = len(notes)
            notes.append(Note(start, time + length, *voice, pitch, random.normal(velocity, 6)))
    return notes, np.array(changes)


def play_bass(chords: list[Chord], random: np.random.Generator) -> list[Note]:
    program = int(random.integers(32, 37))
    plays = random.random(8) < (0.95, 0.2, 0.4, 0.5, 0.7, 0.3, 0.4, 0.4)
    return [
        Note(step / 2, step / 2 + 0.47, 2, program, chords[step // 2].bass() - 12, 95)
        for step in range(2 * len(chords))
        if plays[step % 8]
    ]


def sing(metre: Metre, chords: list[Chord], random: np.random.Generator) -> list[Note]:
    """Phrases that start anywhere, syncopate, and keep time loosely."""
    per_beat = 3 if metre == Metre.SIX_EIGHT else 2
    program, loudness = int(random.choice(VOICES)), random.uniform(70, 120)
    notes = []
    step = 0
    while step < per_beat * len(chords):
        length = int(random.choice([1, 1, 1, 2, 2, 3, 4, 6]))
        start = step / per_beat + random.normal(0, 0.05)
        pitch = int(random.choice(chords[step // per_beat].pitches(60, 5)))
        if random.random() < 0.8:
            notes.append(Note(start, start + 0.9 * length / per_beat, 3, program, pitch, loudness))
        step += length
    return notes
