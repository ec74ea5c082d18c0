"""Made-up riffs, vamps and blues, which charts of hit songs hold too few of."""

import numpy as np

from training.form.ear import DOM7, MAJ, MIN, MIN7, POWER, Heard, as_written, encode

from .material import MINOR

# Each mode's share, its key, its chords on C, and its other chords, as often as they are listed.
MODES = (
    (0.4, MINOR, "C:5", "Db:5 Db:5 D:5 Eb:5 Eb:5 Eb:5 F:5 F:5 Gb:5 G:5 Ab:5 Ab:5 Bb:5 Bb:5 Bb:5"),
    (0.2, MINOR, "C:min C:min7", "Ab Ab:maj7 Bb Bb F:min F:min7 G:min G Eb"),  # Aeolian
    (0.12, MINOR, "C:min C:min7", "F F:7 F:7 D:min Bb Eb G:min7"),  # Dorian
    (0.05, MINOR, "C:min", "Db Db Db:maj7 Eb Bb:min"),  # Phrygian
    (0.1, 0, "C C:7", "Bb Bb F F G:min"),  # Mixolydian
    (0.13, 0, "C C:maj7", "F F G G D:min D:min7 A:min"),  # Ionian
)
# The root of each bar, in semitones above the tonic.
BLUES = ("000055007500", "050055007507", "000055007700", "000055007507", "00550707", "07550707")
Bars = list[tuple[float, int, int]]  # the length in bars, the step and the quality


def vamp(rng: np.random.Generator) -> tuple[Bars, int]:
    """A loop that sets out from its tonic, and gives it most weight."""
    _, key, *lists = MODES[rng.choice(len(MODES), p=[mode[0] for mode in MODES])]
    tonics, others = ([encode(label)[:2] for label in labels.split()] for labels in lists)
    tonic = rng.choice(tonics)[1]
    loop: Bars = []
    for _ in range(rng.integers(1, 4)):
        count = rng.choice(4, p=(0.1, 0.35, 0.35, 0.2))
        loop.append((rng.choice([0.5, 1, 1, 1.5, 2, 3]), 0, tonic))
        length = min(loop[-1][0] * rng.choice([1, 1, 2]) / max(count, 1), loop[-1][0])
        loop += [(length * rng.choice([0.5, 1]), *other) for other in rng.choice(others, count)]
    return loop, key


def blues(rng: np.random.Generator) -> tuple[Bars, int]:
    """In a major blues the singer's third makes some chords sound minor."""
    key = MINOR if rng.random() < 0.35 else 0
    usual = rng.choice((MIN, MIN7) if key else (DOM7, DOM7, MAJ))
    blue = 0.8 if key else rng.uniform(0, 0.4)
    loop: Bars = []
    for step in map(int, rng.choice(BLUES)):
        for _ in range(2):
            quality = usual if rng.random() > blue else rng.choice((MIN, MIN7))
            loop.append((0.5, step, DOM7 if step == 7 and rng.random() < 0.7 else quality))
    return loop, key


def played(loop: Bars, rng: np.random.Generator) -> Heard:
    """For two minutes or more."""
    seconds = np.array([bar[0] for bar in loop]) * rng.uniform(1.3, 3.6)
    turns = int(120 / seconds.sum()) + 1
    times = np.append(0, np.tile(seconds, turns).cumsum()).astype(np.float32)
    return as_written(times, np.tile(np.array([bar[1:] for bar in loop], np.float32), (turns, 1)))


def invented(rng: np.random.Generator) -> tuple[Heard, int]:
    """With C as its tonic, since the network treats all tonics alike."""
    loop, key = blues(rng) if rng.random() < 0.2 else vamp(rng)
    return played(loop, rng), key


def keyless(rng: np.random.Generator) -> Heard:
    qualities = (MAJ, MAJ, MIN, DOM7, MIN7, POWER)
    return played([(1, int(rng.integers(12)), rng.choice(qualities)) for _ in range(60)], rng)
