"""Guitar accompaniments whose patterns go with a tempo, as real ones do."""

from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.render import voicing
from training.render.chart import Chart, Note
from training.render.material import grooves, read_midi

from .charts import Metre

KICKS, SNARES = (35, 36), (37, 38, 40)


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
        Pattern("X.X.X.X.", 100, 190, 0.5),
        Pattern("PPPPPPPP", 100, 175),
        Pattern("XmmXmmXm", 100, 175),
        Pattern("X.XxXxXx xxXxXxXm", 100, 170),
        Pattern("XxmxXxmx", 90, 170),
        Pattern("P.m.BPm.", 80, 160),
        Pattern("P.mx.xm.", 80, 160),
        Pattern("P..x..B. .x..P.x.", 105, 185, 0.3),
        Pattern("P.xB.x.B Bx.xB.xB", 105, 175, 0),
        Pattern("P..BP..B", 90, 170, 0.3),
        Pattern("Bp.pBp.p", 90, 170),
        Pattern("P..p..p.", 80, 160),
        Pattern("X...X..x.xx.X.xx", 62, 115),
        Pattern("P.p.m..pB.p.m.p.", 58, 100),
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
        # In triplets.
        Pattern("BppXppBppXpp", 52, 85, 0),
        Pattern("PxxXxxPxxXxx", 52, 85, 0),
        Pattern("B.pm.pB.pm.p", 60, 110, 0),
        Pattern("X.xX.xXxxX.x", 60, 120, 0),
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
        Pattern("B.xX.x", 55, 110, 0),
        Pattern("X..Xxx", 50, 90, 0),
        Pattern("BppPpp", 48, 80, 0),
    ),
}


def drummers_pattern(data: Path, rng: Random) -> Pattern:
    """Two bars of a real drummer's rhythm: bass notes for the kick and chords for the snare."""
    folder = data / "groove-drums"
    fitting = (g for g in grooves(folder) if g["time_signature"] == "4-4")
    groove = rng.choice([g for g in fitting if 60 <= int(g["bpm"]) <= 180])
    tempo = int(groove["bpm"])
    hits = np.concatenate(list(read_midi(folder / groove["midi_filename"]).values()))
    length = 8 if tempo > rng.uniform(95, 130) else 16
    places = np.round(hits[:, 0] * tempo / 60 * length / 4)
    first = length * rng.randrange(int(places.max()) // length - 1)
    snare, cymbal = rng.choice("XXXm"), rng.choice("xxpm.")
    steps = ""
    for place in range(first, first + 2 * length):
        keys = set(hits[(places == place) & (hits[:, 3] > 35), 2])
        kick = rng.choice("BPX") if keys & set(KICKS) else ""
        steps += kick or (snare if keys & set(SNARES) else cymbal if keys else ".")
    return Pattern(f"{steps[:length]} {steps[length:]}", 0.95 * tempo, 1.05 * tempo)


def stroke(kind: str, shape: list[int], upward: bool, rng: Random) -> list[int]:
    """The strings that one step of a pattern sounds, in order."""
    strings = {
        "X": shape,
        "x": shape[-rng.randint(3, 4) :],
        "B": [rng.choice([*shape[:1], *shape[:2]])],
        "P": [shape[0], *shape[-3:]],
        "p": [rng.choice(shape[-4:])],
        "m": shape[-4:],
    }.get(kind, [])
    return strings[::-1] if upward else strings


def accompany(chart: Chart, metre: Metre, pattern: Pattern, rng: Random) -> list[Note]:
    """The player strays from the pattern, and changes some chords a step early."""
    steps = list(pattern.steps.replace(" ", ""))
    bar_steps = len(pattern.steps.split()[0])
    division = bar_steps // metre.beats
    swing = rng.uniform(0.58, 0.68) if division == 2 and rng.random() < pattern.swing else 0.5
    early, freedom = rng.choice((0, 0, 0.15, 0.5)), rng.uniform(0, 0.3)
    spread, looseness = rng.uniform(0.002, 0.012), rng.uniform(0.004, 0.018)
    accent, lateness = rng.uniform(0, 20), rng.uniform(-0.02, 0.01)
    voicer = voicing.fretted(rng.random(), voicing.GUITAR_STRINGS, rng)
    if rng.random() < 0.1:
        voicer = voicing.power_chords(rng)

    notes: list[Note] = []
    ringing: dict[int, int] = {}
    ticks, held, shape, bar = chart.ticks(division, swing), None, [], 0
    for (time, step), following in pairwise(ticks):
        if step == 0:
            bar += 1
            if rng.random() < freedom:
                steps[rng.randrange(1, len(steps))] = rng.choice("..xxXpm")
        kind = steps[(bar * bar_steps + step) % len(steps)]
        if rng.random() < freedom:
            kind = rng.choice("..-xxXpm")
        span = chart.span_at(following.time if rng.random() < early else time)
        changed = span != held and bool(span.chord.intervals)
        if changed:
            held, shape = span, voicer(span.chord, chart.scale_at(span.start))
            kind = kind if kind in "XBP" else "X"
        elif chart.span_at(following.time) != held and rng.random() < 0.3:
            # The hand is on its way to the next chord.
            kind = rng.choice("m-")
        strings = stroke(kind, shape, step % 2 == 1, rng) if shape else []
        for pitch in list(ringing):
            if changed or kind in "-m" or pitch in strings:
                index = ringing.pop(pitch)
                notes[index] = notes[index]._replace(end=min(notes[index].end, time))
        velocity = rng.gauss(85 - accent * (kind in "xp"), 10)
        struck = time + rng.gauss(lateness, looseness)
        for order, pitch in enumerate(strings):
            start = struck + (order - len(strings) / 3) * spread * (kind != "P")
            ringing[pitch] = len(notes)
            end = start + (0.03 if kind == "m" else 2.5)
            notes.append(Note(start, end, pitch, rng.gauss(velocity, 6)))
    return notes
