"""The shipped beat network finds the beats and bars of what is played, and none in the rest."""

import json

import mir_eval
import numpy as np
import pytest
import soundfile
from scipy import signal

RATE = 22050
ROOTS = (48, 45, 41, 43)


def fading(sound, seconds):
    return sound * np.exp(-np.arange(len(sound)) / RATE / seconds)


def tone(note, seconds, overtones=6):
    time, hertz = np.arange(int(seconds * RATE)) / RATE, 440 * 2 ** ((note - 69) / 12)
    waves = (np.sin(2 * np.pi * n * hertz * time) / n for n in range(1, overtones + 1))
    return fading(sum(waves), seconds / 3)


def band(bar, beats, tempo, seconds=30):
    """The sound and its beats. `bar` has a letter a step: K kick and bass, S snare, h hi-hat."""
    hiss = np.random.default_rng(1).standard_normal(RATE // 4)
    drums = {
        "K": tone(33, 0.2, 2) + 0.3 * fading(hiss, 0.005)[: RATE // 5],
        "S": 0.5 * fading(signal.lfilter([1], [1, -0.6], hiss), 0.05),
        "h": 0.1 * fading(np.diff(hiss), 0.015),
    }
    length, sound, played = 60 / tempo * beats, np.zeros((seconds + 8) * RATE), []

    def play(part, time):
        sound[int(time * RATE) :][: len(part)] += part

    bars = int(seconds / length)
    for number in range(bars):
        start, root = 0.1 + number * length, ROOTS[number % len(ROOTS)]
        for step in (12, 15 if root == 45 else 16, 19):
            play(0.15 * tone(root + step, length), start)
        for step, drum in enumerate(bar):
            play(drums[drum], start + step * length / len(bar))
            if drum == "K":
                play(0.3 * tone(root - 12, length / 2), start + step * length / len(bar))
        played += [(start + beat * length / beats, beat + 1) for beat in range(beats)]
    return sound[: int(bars * length * RATE)] / np.abs(sound).max(), np.array(played)


@pytest.fixture
def hear(chordcl, tmp_path):
    def heard(sound, *options, rate=RATE):
        soundfile.write(tmp_path / "sound.wav", sound, rate)
        return json.loads(chordcl(tmp_path / "sound.wav", "-f", "json", *options))

    return heard


def beats_of(song):
    return np.array([(beat["time"], beat["position"]) for beat in song["beats"]])


def scores(played, found):
    """The F-measures of beats and of downbeats."""
    downbeats = (beats[beats[:, 1] == 1, 0] for beats in (played, found))
    return mir_eval.beat.f_measure(played[:, 0], found[:, 0]), mir_eval.beat.f_measure(*downbeats)


@pytest.mark.parametrize(
    ("bar", "beats", "tempo", "metre"),
    [
        ("KhShKhSh", 4, 76, "4/4"),
        ("KhShKKSh", 4, 115, "4/4"),
        ("KhShKhSh", 4, 150, "4/4"),
        ("KSS", 3, 150, "3/4"),
        ("KhhShh", 2, 62, "6/8"),
    ],
)
def test_a_band_is_counted_as_it_plays(hear, bar, beats, tempo, metre):
    sound, played = band(bar, beats, tempo)
    song = hear(sound)
    assert (song["tempo"], song["metre"]) == (pytest.approx(tempo, rel=0.01), metre)
    assert min(scores(played, beats_of(song))) > 0.9


def test_a_short_bar_has_its_time_signature(hear, chordcl, tmp_path):
    sound, _ = band("KhShKKSh", 4, 120, 48)
    song = hear(np.delete(sound, slice(23 * RATE, 24 * RATE)))
    assert [bar["metre"] for bar in song["bars"][1:-1] if bar["metre"] != "4/4"] == ["2/4"]
    assert "2/4" in chordcl(tmp_path / "sound.wav", "-f", "text")


def test_silence_around_a_song_changes_no_beat(hear, clips):
    sound, rate = soundfile.read(clips / "band.ogg", always_2d=True)
    alone = hear(sound, rate=rate)
    padded = hear(np.pad(sound, ((60 * rate, 60 * rate), (0, 0))), rate=rate)
    assert round(padded["tempo"]) == round(alone["tempo"]) == 120
    assert beats_of(padded) - (60, 0) == pytest.approx(beats_of(alone), abs=0.05)


@pytest.mark.parametrize("first", range(4))
def test_a_slow_click_keeps_its_tempo_and_its_accent(hear, first):
    rate = 44100
    time = np.arange(rate) / rate
    high, low = (
        np.sin(2 * np.pi * hertz * time) * (1 - time / 0.04).clip(0) for hertz in (1600, 1100)
    )
    bar = np.concatenate([0.9 * high, *[0.5 * low] * 3])
    song = hear(np.roll(np.tile(bar, 8), first * rate), rate=rate)
    assert (round(song["tempo"]), song["metre"]) == (60, "4/4")
    assert (
        min(
            scores(np.array([(beat, (beat - first) % 4 + 1) for beat in range(32)]), beats_of(song))
        )
        > 0.9
    )


@pytest.mark.parametrize("silence", [0, 3])
def test_songs_that_follow_each_other_keep_their_tempo_and_metre(hear, silence):
    first, second = band("KhShKKSh", 4, 100, 50)[0], band("KSS", 3, 125, 45)[0]
    pulses = hear(np.concatenate([first, np.zeros(silence * RATE), second]))["pulses"]
    assert [(round(p["tempo"]), p["metre"]) for p in pulses] == [(100, "4/4"), (125, "3/4")]
    assert pulses[1]["start"] == pytest.approx(len(first) / RATE + silence, abs=2.5)


@pytest.mark.parametrize("name", ["noise", "silence"])
def test_no_pulse_is_heard_in(chordcl, clips, name):
    assert json.loads(chordcl(next(clips.glob(f"{name}.[fow]*")), "-f", "json"))["tempo"] is None


def test_the_recording_gives_corrected_chords_and_saved_songs_new_beats(hear, chordcl, tmp_path):
    sound, played = band("KhShKKSh", 4, 115)
    (tmp_path / "saved.json").write_text(json.dumps(hear(sound, "--bpm", 58)))
    (tmp_path / "chords.lab").write_text(chordcl(tmp_path / "sound.wav", "-f", "lab"))
    corrected = hear(sound, "--chords", tmp_path / "chords.lab")
    saved = hear(sound, "--chords", tmp_path / "saved.json", "--bpm", 110)
    assert min(scores(played, beats_of(corrected))) > 0.95
    assert min(scores(played, beats_of(saved))) > 0.95


def test_real_guitars_keep_their_scores(chordcl, shared_data, tmp_path):
    folder = shared_data / "eval/guitar"
    chordcl(folder, "-f", "beats", "-o", f"{tmp_path}/")
    labels = sorted(folder.glob("*.beats"))
    found = [scores(np.loadtxt(path), np.loadtxt(tmp_path / path.name)) for path in labels]
    beats, downbeats = np.mean(found, axis=0)
    # A little under today's scores, so that a loss is noticed.
    assert beats > 0.78 and downbeats > 0.72
