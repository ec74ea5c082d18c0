"""The same music gives the same chords, however it is stored."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

ENCODINGS = {
    "24.wav": "-c:a pcm_s24le",
    "32.wav": "-c:a pcm_s32le",
    "float.wav": "-c:a pcm_f32le",
    "double.wav": "-c:a pcm_f64le",
    "rf64.wav": "-rf64 always",
    "a.aiff": "",
    "b.caf": "",
    "c.flac": "",
    "d.ogg": "",
    "e.opus": "",
    "f.m4a": "",
    "pictured.mp3": "-map 1",
    "video.mp4": "-map 2 -c:v mpeg4",
    "film.webm": "-map 2 -c:v vp8",
    **{f"{rate}hz.wav": f"-ar {rate}" for rate in (16000, 22050, 32000, 48000, 96000, 192000)},
    **{f"{count}channels.wav": f"-ac {count}" for count in (1, 3, 6, 8)},
    "left.wav": "-af pan=stereo|c0=c0",
    "right.wav": "-af pan=stereo|c1=c0",
    "opposite.wav": "-af pan=stereo|c0=c0|c1=-1*c0",
    "opposite-lossy.mp3": "-af pan=stereo|c0=c0|c1=-1*c0",
    "offset.wav": "-af volume=0.5,dcshift=0.3",
    "misnamed.mp3": "-f flac",
    "SHOUTED.WAV": "",
    "Él y yo (live) $(touch x).wav": "",
    "-dash.wav": "",
}
# These lose part of the sound itself.
COARSE_ENCODINGS = {"8bit.wav": "-c:a pcm_u8", "8000hz.wav": "-ar 8000"}


@pytest.fixture(scope="module")
def expected(chordcl, song):
    return chordcl(song, "-f", "lab")


@pytest.fixture(scope="module")
def heard(chordcl, encode, song, tmp_path_factory):
    """The folder of every encoding's chords."""
    folder = tmp_path_factory.mktemp("encodings")
    encode("-f", "lavfi", "-i", "testsrc=s=600x600", "-frames:v", 1, folder / "cover.png")
    arguments = ["-i", song, "-i", folder / "cover.png", "-f", "lavfi", "-i", "color=s=16x16:d=9"]
    for name, options in (ENCODINGS | COARSE_ENCODINGS).items():
        arguments += ["-map", 0, *options.split(), folder / name]
    encode(*arguments)
    chordcl(folder, "-o", f"{folder}/")
    return folder


@pytest.mark.parametrize("name", ENCODINGS | COARSE_ENCODINGS)
def test_every_encoding_gives_the_same_chords(heard, expected, agreement, name):
    chords = (heard / name).with_suffix(".lab").read_text()
    assert agreement(expected, chords) >= (0.97 if name in ENCODINGS else 0.9)


def test_a_name_may_begin_with_a_dash(chordcl, song, expected):
    shutil.copy(song, "-dash.wav")
    assert chordcl("-f", "lab", "--", "-dash.wav") == expected


@pytest.mark.parametrize("container", ["wav", "flac"])
def test_a_pipe_with_a_placeholder_length_is_read_whole(chordcl, encode, song, expected, container):
    assert chordcl("-", "-f", "lab", input=encode("-i", song, "-f", container, "-")) == expected


def test_an_excerpt_keeps_the_files_own_times(chordcl, song, agreement):
    triads = song, "-f", "lab", "--vocabulary", "majmin"
    part = chordcl(*triads, "--start", "5", "--end", "0:15")
    assert (float(part.split()[0]), float(part.split()[-2])) == (5, 15)
    assert agreement(part, chordcl(*triads)) > 0.95


def test_public_test_files_have_their_known_lengths(chordcl, shared_data):
    chordcl(shared_data / "formats", "-o", "out/", "-f", "json")
    for line in (shared_data / "formats/durations.tsv").read_text().splitlines()[1:]:
        name, seconds = line.split("\t")
        result = json.loads(Path("out", name).with_suffix(".json").read_text())
        assert result["duration"] == pytest.approx(float(seconds), abs=0.1), name


@pytest.mark.parametrize("frames", [1, 100, 4000])
def test_sound_shorter_than_a_frame_has_its_length(chordcl, song, frames):
    soundfile.write("short.wav", soundfile.read(song, start=50000, frames=frames)[0], 44100)
    rows = chordcl("short.wav", "-f", "lab").split()
    assert (float(rows[0]), float(rows[-2])) == pytest.approx((0, frames / 44100), abs=1e-4)


def test_samples_that_are_not_numbers_do_not_spoil_the_rest(attempt, song, expected, agreement):
    samples, rate = soundfile.read(song)
    samples[[1000, 200000, 400000], 0] = np.nan, np.inf, -np.inf
    soundfile.write("holes.wav", samples, rate, subtype="FLOAT")
    done = attempt("holes.wav", "-f", "lab")
    assert done.returncode == 0
    assert done.stderr == "chordcl: holes.wav: warning: 3 invalid samples were taken as silence\n"
    assert agreement(expected, done.stdout) > 0.99


def test_a_cut_off_file_gives_chords_and_a_warning(attempt, song, expected, agreement):
    Path("cut.wav").write_bytes(song.read_bytes()[: 10 * 44100 * 4])
    done = attempt("cut.wav", "-f", "lab")
    assert "cut.wav: warning: the file is cut off" in done.stderr
    assert float(done.stdout.split()[-2]) == pytest.approx(10, abs=0.01)
    # With less to go on, a bass note may be read otherwise.
    assert agreement(*(re.sub("/.*", "", text) for text in (done.stdout, expected))) > 0.95


def test_a_chosen_sound_track_is_analysed(attempt, chordcl, encode, song, expected, agreement):
    silence = "-f", "lavfi", "-t", 24, "-i", "anullsrc"
    encode(*silence, "-i", song, "-map", 0, "-map", 1, "-c:a", "flac", "two.mka")
    assert "--track chooses another" in attempt("two.mka", "-f", "lab").stderr
    assert agreement(expected, chordcl("two.mka", "--track", 2, "-f", "lab")) > 0.99
