"""The rendered players and singer sound what the labels say."""

from random import Random

import numpy as np
import pytest

from training.chords.recordings import tuning_cents
from training.labels import Span, plain_chord
from training.render import players, voicing
from training.render.chart import Note, random_chart, random_chord, steady_chart
from training.render.singer import sing
from training.render.synth import key_events
from training.track import RATE

SEEDS = range(20)


@pytest.mark.parametrize("seed", SEEDS)
def test_plain_voicings_hold_only_chord_tones(seed):
    rng = Random(seed)
    keys = voicing.keyboard(0, True, False, rng)
    guitar = voicing.fretted(0, voicing.GUITAR_STRINGS, rng)
    for chord in (random_chord(rng) for _ in range(20)):
        for voicer in (keys, guitar):
            heard = {pitch % 12 for pitch in voicer(chord, range(12))}
            assert len(heard) >= 2
            assert heard <= set(chord.pitch_classes)
        assert min(keys(chord, ())) % 12 == (chord.root + chord.bass) % 12


@pytest.mark.parametrize("seed", SEEDS)
def test_accompanists_mostly_play_the_chord_of_the_moment(seed):
    rng = Random(seed)
    feel = players.Feel(random_chart(30, rng), rng)
    voicer = voicing.keyboard(0, True, False, rng)
    for notes in (players.strums(feel, voicer), players.arpeggios(feel, voicer)):
        chords = [feel.chart.span_at((note.start + note.end) / 2).chord for note in notes]
        fits = [n.pitch % 12 in c.pitch_classes for n, c in zip(notes, chords, strict=True)]
        assert np.mean(fits) > 0.75


def test_the_same_seed_gives_the_same_tune():
    def tune(seed):
        chart = steady_chart([Span(0, 10, plain_chord(0, "maj"))], 10, 0.5)
        return players.melody(players.Feel(chart, Random(seed)), 60, 1, 1)

    assert tune(1) == tune(1)
    assert tune(1) != tune(2)


@pytest.mark.parametrize("seed", range(5))
def test_the_singer_is_within_a_semitone_of_the_note(seed):
    voice = sing([Note(0, 3, 57, 90)], 3 * RATE, False, Random(seed))
    power = np.abs(np.fft.rfft(voice[RATE : 2 * RATE])) ** 2
    hertz = np.average(np.arange(150, 300), weights=power[150:300])
    assert abs(12 * np.log2(hertz / 220)) < 1


def test_striking_a_key_again_releases_it_first():
    events = key_events([Note(0, 5, 60, 80), Note(1, 2, 60, 90)])
    assert events == [(0, 60, 80), (1, 60, 0), (1, 60, 90), (2, 60, 0)]


@pytest.mark.parametrize("cents", [-45, -10, 0, 30])
def test_the_tuning_of_a_recording_is_found(cents):
    time = np.arange(3 * RATE) / RATE
    chord = sum(np.sin(2 * np.pi * 440 * 2 ** (n / 12 + cents / 1200) * time) for n in (0, 4, 7))
    assert tuning_cents(chord) == pytest.approx(cents, abs=1)
