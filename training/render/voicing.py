"""Which pitches a player takes for a chord."""

from collections.abc import Callable, Sequence
from random import Random

from training.labels import Chord

Voicer = Callable[[Chord, Sequence[int]], list[int]]
GUITAR_STRINGS = (40, 45, 50, 55, 59, 64)
UKULELE_STRINGS = (60, 64, 67, 69)


def at_or_above(pitch_class: int, lowest: int) -> int:
    return lowest + (pitch_class - lowest) % 12


def core_of(chord: Chord) -> set[int]:
    return {(chord.root + interval) % 12 for interval in chord.core}


def coloured(chord: Chord, scale: Sequence[int], colour: float, rng: Random) -> list[int]:
    """The chord's pitch classes with, at the rate `colour`, tensions that the chart lacks."""
    seventh = bool({10, 11} & set(chord.intervals))
    chances = {2: 0.9, 9: 0.4, 5: 0.2} if seventh else {2: 0.45, 9: 0.12, 5: 0.08, 10: 0.08}
    if seventh and 3 in chord.intervals:
        chances[9] = 0.1
    elif seventh:
        del chances[5]
    added = [(chord.root + step) % 12 for step in chances if rng.random() < colour * chances[step]]
    tones = chord.pitch_classes + [tone for tone in added if tone in scale]
    ninth = (chord.root + 2) % 12
    if chord.quality == "maj" and chord.bass == 0 and ninth in tones and rng.random() < 0.3:
        # The second stands in for the third, and the chart still says major.
        tones.remove((chord.root + 4) % 12)
    elif len(tones) > 3 and 7 in chord.intervals and rng.random() < 0.15 + 0.3 * colour:
        tones.remove((chord.root + 7) % 12)
    return tones


def keyboard(colour: float, left_hand: bool, rootless: bool, rng: Random) -> Voicer:
    floor, spread, low = rng.randint(48, 66), rng.random() < 0.35, rng.randint(31, 43)
    left = rng.choice(((0,), (0, 12), (0, 7), (0, 7, 12))) if left_hand else ()

    def voice(chord: Chord, scale: Sequence[int]) -> list[int]:
        tones = coloured(chord, scale, colour, rng)
        if rootless and len(tones) > 3 and chord.bass == 0:
            tones = [tone for tone in tones if tone != chord.root]
        lowest = floor + rng.randint(-2, 2)
        pitches = sorted({at_or_above(tone, lowest) for tone in tones})
        if len(pitches) > 3 and set(tones) - core_of(chord) and rng.random() < 0.6:
            # Jazz players put the tensions above the third and the seventh.
            pitches = sorted(p + 12 * (p % 12 not in core_of(chord)) for p in pitches)
        if rng.random() < 0.3:
            pitches.append(pitches[0] + 12)
        if spread and len(pitches) > 2:
            pitches[1] += 12
        bass = at_or_above(chord.root + chord.bass, min(low, lowest - 12))
        hand = [bass + step for step in left if step != 7 or (bass + 7) % 12 in tones]
        return sorted({*hand, *pitches})

    return voice


def fretted(colour: float, strings: Sequence[int], rng: Random) -> Voicer:
    """The best of a few shapes that fit under one hand."""
    open_strings, any_bass = rng.random() < 0.55, rng.random() < 0.15 or len(strings) < 6
    capo, most = rng.choice((0, 0, 0, 0, 1, 2, 3, 5)), rng.choice((4, 5, 6, 6, 6))

    def shape(tones: Sequence[int], bass: int) -> list[int]:
        first = rng.choice((0, 0, 0, 1, 2, 3)) if open_strings else rng.randint(0, 8)
        pitches: list[int] = []
        for string in strings:
            wanted = tones if pitches or any_bass else [bass]
            reach = [string + capo + fret for fret in range(first, first + 4)]
            options = [pitch for pitch in reach if pitch % 12 in wanted]
            pitches += [rng.choice(options)] if options else []
        return sorted(set(pitches[:most]))

    def voice(chord: Chord, scale: Sequence[int]) -> list[int]:
        tones, bass = coloured(chord, scale, colour, rng), (chord.root + chord.bass) % 12
        shapes = (shape(tones, bass) for _ in range(12))
        best = max(shapes, key=lambda pitches: len({pitch % 12 for pitch in pitches}))
        return best or [at_or_above(tone, strings[0]) for tone in tones]

    return voice


def power_chords(rng: Random) -> Voicer:
    lowest, size = rng.choice((36, 38, 40, 40, 40, 43)), rng.choice((2, 3, 3))

    def voice(chord: Chord, _: Sequence[int]) -> list[int]:
        fifth = next((step for step in (7, 6, 8) if step in chord.intervals), 7)
        root = at_or_above(chord.root, lowest)
        return [root, root + fifth, root + 12][:size]

    return voice
