"""Drum parts: recorded performances in 4/4, and invented patterns in any metre."""

from pathlib import Path
from random import Random

import numpy as np

from training.render.chart import Note
from training.render.material import drum_part, grooves, read_midi
from training.render.players import Feel

from .charts import Metre

KICK, RIM, SNARE, CLAP, HAT, OPEN_HAT, CRASH, RIDE = 36, 37, 38, 39, 42, 46, 49, 51
TOMS = (50, 47, 45, 43)
SHAKERS = (54, 69, 70)
HAND_DRUMS = (56, 60, 61, 62, 63, 64, 75, 76)
# The beats that the snare may take, from 0.
BACKBEATS = {
    Metre.FOUR_FOUR: ((1, 3),) * 9 + ((3,),),
    Metre.THREE_FOUR: ((1, 2), (1, 2), (2,), (1,)),
    Metre.SIX_EIGHT: ((1,),),
    Metre.TWO_FOUR: ((0.5, 1.5),),
    Metre.TWELVE_EIGHT: ((1, 3),),
}


def set_feel(feel: Feel, division: int, swing: float) -> None:
    feel.division, feel.swing, feel.ticks = division, swing, feel.chart.ticks(division, swing)


def recorded_drums(data: Path, feel: Feel, rng: Random) -> list[Note]:
    """By a drummer who played at about this tempo. The band takes up the drummer's swing."""
    folder, tempo = data / "groove-drums", 60 / feel.chart.beat_seconds
    played = (groove for groove in grooves(folder) if groove["time_signature"] == "4-4")
    groove = min(played, key=lambda g: abs(np.log(int(g["bpm"]) / tempo)) + rng.uniform(0, 0.6))
    hits = np.concatenate(list(read_midi(folder / groove["midi_filename"]).values()))
    phases = hits[:, 0] * int(groove["bpm"]) / 60 % 1
    if np.sum(abs(phases - 0.66) < 0.05) > np.sum(abs(phases - 0.5) < 0.05):
        set_feel(feel, 2, 0.66)
    else:
        set_feel(feel, rng.choice((2, 4, 4)) if tempo < 112 else 2, 0.5)
    return drum_part(data, feel.chart, rng, [groove])


def invented_pattern(metre: Metre, division: int, rng: Random) -> list[dict[int, float]]:
    """Two bars: at each step, how hard which drums are struck."""
    steps: list[dict[int, float]] = [{} for _ in range(metre.beats * division)]
    snare = rng.choice((SNARE, SNARE, SNARE, 40, RIM, CLAP, SHAKERS[0]))
    cymbal, backbeats = rng.choice((HAT, HAT, HAT, RIDE, *SHAKERS)), rng.choice(BACKBEATS[metre])
    every = rng.choice([1, 1, division] if division < 4 else [1, 2, 2])
    kicks, accent = rng.uniform(0, 0.4), rng.choice((-15, 0, 0, 10, 25))
    on_the_floor = metre.beats == 4 and rng.random() < (0.3 if division == 2 else 0.1)
    hand_drums = rng.sample(HAND_DRUMS, 2) if rng.random() < 0.2 else []
    for step, struck in enumerate(steps):
        beat = step / division
        if step % every == 0:
            struck[OPEN_HAT if rng.random() < 0.06 else cymbal] = 65 + accent * (beat % 1 == 0)
        if beat in backbeats:
            struck[snare] = 110
        elif step == 0 or rng.random() < (0.65 if beat == 2 else kicks * (1 - 0.5 * (step % 2))):
            struck[KICK] = 105
        if on_the_floor and beat % 1 == 0:
            struck[KICK] = 105
        if hand_drums and rng.random() < 0.5:
            struck[rng.choice(hand_drums)] = 80
    again = [struck.copy() for struck in steps]
    for struck in rng.sample(again[1:], rng.randrange(3)):
        struck[KICK] = 95
    return steps + again


def invented_drums(feel: Feel, metre: Metre, rng: Random) -> list[Note]:
    """With a fill and a crash between phrases, after which the pattern may change."""
    pattern, notes = invented_pattern(metre, feel.division, rng), []
    phrase, fills, looseness = rng.choice((4, 8)), rng.random(), rng.uniform(0, 0.01)
    bar, fill_from, length = rng.randrange(phrase), len(pattern), len(pattern) // 2
    for time, step in feel.ticks:
        crash = step == 0 and fill_from < length
        if step == 0:
            bar += 1
            filling = bar % phrase == phrase - 1 and rng.random() < fills
            fill_from = length - feel.division * rng.choice((1, 2)) if filling else length
            if bar % phrase == 0 and rng.random() < 0.3:
                pattern = invented_pattern(metre, feel.division, rng)
        struck = pattern[bar % 2 * length + step] | ({CRASH: 100} if crash else {})
        if step >= fill_from:
            struck = {rng.choice((SNARE, *TOMS)): 95}
        for drum, force in struck.items():
            start = time + rng.gauss(0, looseness)
            notes.append(Note(start, start + 0.1, drum, rng.gauss(force, 6)))
    return notes
