"""The shipped model names what is played, and nothing when no chord is."""

import json

import mir_eval
import numpy as np
import pytest
import soundfile

RATE = 22050
# MIDI notes of common guitar shapes.
SHAPES = {
    "C:maj": (48, 52, 55, 60, 64),
    "G:maj": (43, 47, 50, 55, 59, 67),
    "F#:min": (42, 49, 54, 57, 61, 66),
    "A:min": (45, 52, 57, 60, 64),
    "E:7": (40, 47, 50, 56, 59, 64),
    "B:7": (47, 51, 57, 59, 66),
    "D:maj7": (50, 57, 61, 66),
    "Bb:maj7": (46, 53, 57, 62, 65),
    "A:min7": (45, 52, 55, 60, 64),
    "D:min7": (50, 57, 60, 65),
    "B:hdim7": (47, 53, 57, 62),
    "D:sus4": (50, 57, 62, 67),
}
NOTES = (40, 45, 52, 57, 64, 72, 81)
# A point or so under today's scores, so that a loss is noticed.
FLOORS = {
    "guitar": {"majmin": 93.5, "segmentation": 93},
    "lieder": {"majmin": 79, "segmentation": 76},
    "songs": {"majmin": 88.5, "sevenths": 84, "segmentation": 79},
}


def plucked(notes, seconds):
    """Strings as decaying overtones: an instrument that training never plays."""
    rng, time = np.random.default_rng(notes), np.arange(int(seconds * RATE)) / RATE
    sound = np.zeros_like(time)
    for order, note in enumerate(notes):
        age, place = (time - 0.015 * order).clip(0), rng.uniform(0.1, 0.25)
        for overtone in range(1, 11):
            hertz = overtone * 440 * 2 ** ((note - 69) / 12)
            level = np.sin(np.pi * overtone * place) / overtone * np.exp(-age * (1 + hertz / 800))
            sound += level * np.sin(2 * np.pi * hertz * age)
    return 0.5 * sound / np.abs(sound).max()


@pytest.fixture(scope="module")
def longest_label(chordcl, tmp_path_factory):
    """For each shape and note, the label that lasts longest."""
    folder = tmp_path_factory.mktemp("plucked")
    sounds = {label: plucked(notes, 1) for label, notes in SHAPES.items()}
    sounds |= {note: plucked((note,), 3) for note in NOTES}
    for number, sound in enumerate(sounds.values()):
        soundfile.write(folder / f"{number}.wav", sound, RATE)
    chordcl(folder, "-f", "json", "-o", f"{folder}/")

    def longest(number):
        chords = json.loads((folder / f"{number}.json").read_text())["chords"]
        return max(chords, key=lambda chord: chord["end"] - chord["start"])["label"]

    return {key: longest(number) for number, key in enumerate(sounds)}


@pytest.mark.parametrize("label", SHAPES)
def test_one_strum_of_a_second_is_named(longest_label, label):
    assert mir_eval.chord.tetrads([label], [longest_label[label]]) == 1, longest_label[label]


@pytest.mark.parametrize("note", NOTES)
def test_one_note_is_no_chord(longest_label, note):
    assert longest_label[note] == "N"


@pytest.fixture(scope="module")
def heard(chordcl, clips, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    chordcl(clips, "-f", "lab,json", "-o", f"{folder}/")
    return folder


@pytest.mark.parametrize("name", ["band", "guitar", "piano", "detuned"])
def test_a_sample_clip_gives_its_labels(chordcl, clips, heard, name):
    scores = json.loads(chordcl("eval", clips / f"{name}.lab", heard / f"{name}.lab", "--json"))
    assert scores["majmin"] > 95
    assert scores["sevenths_inv"] > 85
    assert scores["segmentation"] > 90


@pytest.mark.parametrize("name", ["drums", "noise", "silence"])
def test_a_clip_without_harmony_is_one_stretch_of_no_chord(heard, name):
    assert (heard / f"{name}.lab").read_text().split()[2:] == ["N"]


@pytest.mark.parametrize("name", FLOORS)
def test_real_recordings_keep_their_scores(chordcl, shared_data, tmp_path, name):
    folder = shared_data / "eval" / name
    chordcl(folder, "-f", "lab", "-o", f"{tmp_path}/")
    scores = json.loads(chordcl("eval", folder, tmp_path, "--json"))
    assert {key: scores[key] for key, floor in FLOORS[name].items() if scores[key] < floor} == {}
