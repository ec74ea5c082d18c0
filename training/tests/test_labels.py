"""Labels become the targets that the model is taught."""

from random import Random

import numpy as np
import pytest

from training.labels import NO_CHORD, SILENCE, UNKNOWN, Span, parse_chord, plain_chord
from training.render.chart import random_chart
from training.track import BASS, CHANGE, CHORD, FRAME_SECONDS, NOTES, frame_targets


@pytest.mark.parametrize(
    ("label", "root", "quality", "bass"),
    [
        ("C", 0, "maj", 0),
        ("Bb:min7/b3", 10, "min7", 3),
        ("G:13", 7, "7", 0),
        ("D:maj(9)", 2, "maj", 0),
        ("A:sus4(b7)", 9, "sus4", 0),
        ("F:maj/2", 5, "maj", 2),
        ("B:hdim7", 11, "hdim7", 0),
        ("E:5", 4, "X", 0),
    ],
)
def test_a_label_gets_the_nearest_quality(label, root, quality, bass):
    chord = parse_chord(label)
    assert (chord.root, chord.quality, chord.bass) == (root, quality, bass)


def test_a_frame_is_shared_by_the_chords_that_it_covers():
    c_major, a_minor = plain_chord(0, "maj"), plain_chord(9, "min", 3)
    edge = 4.25 * FRAME_SECONDS
    targets = frame_targets([Span(0, edge, c_major), Span(edge, 1, a_minor)], 10)
    assert targets[4, [c_major.index, a_minor.index]] == pytest.approx([0.75, 0.25])
    assert targets[6, BASS].argmax() == 0
    assert targets[6, NOTES].nonzero()[0].tolist() == [0, 4, 9]
    assert targets[:, CHANGE].nonzero()[0].tolist() == [4, 5]


def test_unknown_chords_teach_nothing_and_silence_teaches_no_chord():
    targets = frame_targets([Span(0, 1, UNKNOWN), Span(1, 2, SILENCE)], 20)
    assert not targets[:10].any()
    assert targets[12:, NO_CHORD] == pytest.approx(1)


@pytest.mark.parametrize("seed", range(10))
def test_every_labelled_frame_has_weight_one(seed):
    chart = random_chart(20, Random(seed))
    weights = frame_targets(chart.spans, 200)[1:, CHORD].sum(1)
    np.testing.assert_allclose(weights, 1, atol=1e-5)
