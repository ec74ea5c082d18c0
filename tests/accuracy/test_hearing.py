"""The semitone far from A440, power chords, and sounds that spell a false chord."""

import json

import numpy as np
import pytest
import soundfile
import soxr

RATE = 22050


@pytest.fixture(scope="module")
def band(clips):
    """Gives the band's clip, which is in G, as if played so many cents higher."""
    sound, rate = soundfile.read(clips / "band.ogg", always_2d=True)
    return lambda cents: soxr.resample(sound.mean(1), rate * 2 ** (cents / 1200), RATE)


@pytest.fixture
def hear(chordcl, tmp_path):
    def run(sound, *options):
        soundfile.write(tmp_path / "sound.wav", sound, RATE)
        return json.loads(chordcl(tmp_path / "sound.wav", "-f", "json", *options))

    return run


def cents_of(hertz):
    return 1200 * np.log2(hertz / 440)


def roots(song, start=0, end=np.inf):
    chords = (chord for chord in song["chords"] if start < chord["start"] < chord["end"] - 1 < end)
    return {chord["label"].split(":")[0] for chord in chords} - {"N"}


@pytest.mark.parametrize("cents", [-58, -45, 0, 40])
def test_a_band_far_from_a440_is_in_the_key_that_bands_choose(band, hear, cents):
    song = hear(band(cents))
    assert roots(song) == set("GDECBA")
    assert cents_of(song["tuning_hz"]) == pytest.approx(cents, abs=4)
    # So far flat, it could also be a sharp F# major.
    assert (song["other_tuning_hz"] is not None) == (cents < -50)


def test_a_close_reading_is_named_and_can_be_chosen(band, hear, chordcl, tmp_path):
    # Between B and C; and nearer to B, which is the rarer key.
    sound = band(440)
    song = hear(sound)
    other = song["other_tuning_hz"]
    assert abs(cents_of(other) - cents_of(song["tuning_hz"])) == pytest.approx(100, abs=0.5)
    assert "Or a semitone" in chordcl(tmp_path / "sound.wav", "-f", "text")
    firsts = [each["chords"][1]["label"] for each in (song, hear(sound, "--tuning", other))]
    assert firsts[0] != firsts[1]


def test_a_new_song_in_a_recording_has_its_own_tuning(band, hear):
    sharp, flat = np.tile(band(20), 3), np.tile(band(-45), 2)
    song, join = hear(np.concatenate([sharp, flat])), len(sharp) / RATE
    assert roots(song, end=join) == roots(song, start=join) == set("GDECBA")


def strings(notes, seconds):
    time = np.arange(int(seconds * RATE)) / RATE
    tones = (
        np.sin(2 * np.pi * overtone * 440 * 2 ** ((note - 69) / 12) * time) / overtone**1.5
        for note in notes
        for overtone in range(1, 9)
    )
    return 0.08 * sum(tones) * np.exp(-time)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--key", "D"), ["E:min", "C:maj", "A:maj"]),
        (("--vocabulary", "majmin", "--key", "G"), ["E:min", "C:maj", "A:min"]),
        (("--vocabulary", "sevenths", "--key", "A"), ["E:maj", "C:maj", "A:maj"]),
    ],
)
def test_a_power_chord_gets_the_third_of_its_key(hear, options, expected):
    strums = [np.tile(strings((root, root + 7, root + 12), 1), 3) for root in (40, 48, 45)]
    chords = hear(np.concatenate(strums), *options)["chords"]
    assert [chord["label"] for chord in chords if chord["end"] - chord["start"] > 1] == expected


@pytest.mark.parametrize(
    ("vocabulary", "expected"),
    [("full", ["D:min9", "G:9", "C:maj9"]), ("sevenths", ["D:min7", "G:7", "C:maj7"])],
)
def test_only_the_full_vocabulary_names_ninths(hear, vocabulary, expected):
    voicings = ((38, 53, 57, 60, 64), (43, 53, 59, 62, 69), (36, 52, 55, 59, 62))
    sound = np.concatenate([np.tile(strings(notes, 1), 3) for notes in voicings])
    chords = hear(sound, "--vocabulary", vocabulary)["chords"]
    assert [chord["label"] for chord in chords if chord["end"] - chord["start"] > 1] == expected


@pytest.mark.parametrize("mains", [50, 60])
def test_mains_buzz_is_no_chord_in_a_file_or_live(hear, chordcl, tmp_path, mains):
    time = np.arange(10 * RATE) / RATE
    buzz = sum(np.sin(2 * np.pi * k * mains * time) / k for k in range(1, 20))
    song = hear(0.002 * buzz + np.random.default_rng(0).normal(0, 1e-4, len(time)))
    assert [chord["label"] for chord in song["chords"]] == ["N"]
    lines = chordcl("live", "--file", tmp_path / "sound.wav", "--unpaced").splitlines()
    assert {json.loads(line)["label"] for line in lines} == {"N"}


def test_a_real_open_string_is_a_note_and_no_chord(chordcl, shared_data):
    string = shared_data.parent / "cases/low-e.flac"
    assert chordcl(string, "-f", "lab").split()[2:] == ["N"]
    lines = list(map(json.loads, chordcl("live", "--file", string, "--unpaced").splitlines()))
    assert {line["label"] for line in lines} == {"N"}
    assert "E" in {line["name"] for line in lines}
