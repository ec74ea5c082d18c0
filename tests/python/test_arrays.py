"""Samples in memory: whole, in pieces and live."""

import json

import numpy as np
import pytest
import soundfile

chordcl = pytest.importorskip("chordcl._core") and pytest.importorskip("chordcl")


def stereo(mono):
    """With half of the chords in each channel, so that a lost or mixed-up one shows."""
    left = np.arange(len(mono)) < len(mono) // 2
    return np.stack([mono * left, mono * ~left], axis=1)


def unaligned(samples):
    records = np.zeros(len(samples), [("flag", "u1"), ("sample", "f4")])
    records["sample"] = samples
    return records["sample"]


LAYOUTS = {
    "float64": lambda mono: mono.astype("f8"),
    "float16": lambda mono: mono.astype("f2"),
    "int16": lambda mono: (mono * 32767).astype("i2"),
    "big-endian": lambda mono: (mono * 32767).astype(">i2"),
    "int32": lambda mono: (mono.astype("f8") * (2**31 - 1)).astype("i4"),
    "int8": lambda mono: np.round(mono * 127).astype("i1"),
    "uint8": lambda mono: np.round(mono * 127 + 128).astype("u1"),
    "column": lambda mono: mono[:, None],
    "row": lambda mono: mono[None],
    "soundfile": stereo,
    "librosa": lambda mono: np.ascontiguousarray(stereo(mono).T),
    "transposed": lambda mono: stereo(mono).T,
    "six channels": lambda mono: np.tile(stereo(mono).T, (3, 1)).copy(),
    "every other": lambda mono: np.stack([mono, mono[::-1]], axis=1)[:, 0],
    "backwards": lambda mono: mono[::-1].copy()[::-1],
    "broadcast": lambda mono: np.broadcast_to(mono, (2, len(mono))),
    "unaligned": unaligned,
    "list": lambda mono: mono.tolist(),
}


@pytest.fixture(scope="module")
def heard(band):
    return chordcl.analyse(*band)


def test_an_array_is_heard_as_its_file(heard, band_file, command):
    assert heard.render("lab") == command(band_file, "-f", "lab")
    assert heard.render("beats") == command(band_file, "-f", "beats")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_chords(band, heard, layout):
    song = chordcl.analyse(LAYOUTS[layout](band[0]), band[1])
    assert song.labels == heard.labels
    assert song.intervals == pytest.approx(heard.intervals, abs=0.1)


def test_integers_have_the_scale_of_their_file(band, command, tmp_path):
    soundfile.write(tmp_path / "quiet.wav", band[0] / 300, band[1], subtype="PCM_16")
    for dtype in "int16", "int32":
        song = chordcl.analyse(*soundfile.read(tmp_path / "quiet.wav", dtype=dtype))
        assert song.render("csv") == command(tmp_path / "quiet.wav", "-f", "csv")


@pytest.mark.parametrize(
    ("samples", "rate", "error", "cause"),
    [
        (np.zeros(0), 44100, ValueError, "no samples"),
        (np.zeros((0, 2)), 44100, ValueError, "no samples"),
        (np.zeros((2, 0)), 44100, ValueError, "no samples"),
        (np.float32(1), 44100, ValueError, "one or two dimensions"),
        (np.zeros((1, 2, 900)), 44100, ValueError, "one or two dimensions"),
        (np.zeros((128, 900)), 44100, ValueError, "more than 64 channels"),
        (np.zeros(900, complex), 44100, TypeError, "complex128"),
        (np.zeros(900, "i8"), 44100, TypeError, "int64"),
        (["a.wav", "b.wav"], None, TypeError, "give a path"),
        (np.zeros(900), None, TypeError, "its sample rate"),
        (np.zeros(900), 44.1, ValueError, "44.1 Hz"),
        (np.zeros(900), float("nan"), ValueError, "nan Hz"),
    ],
)
def test_a_bad_array_is_refused_with_the_cause(samples, rate, error, cause):
    with pytest.raises(error, match=cause):
        chordcl.analyse(samples, rate)


def test_invalid_samples_are_silence_and_the_array_is_left_alone(band, heard):
    samples = band[0].copy()
    samples[[1000, 90_000, 200_000]] = np.nan, np.inf, -1e30
    with pytest.warns(chordcl.ChordclWarning, match="3 invalid samples"):
        assert chordcl.analyse(samples, band[1]).labels == heard.labels
    assert np.isnan(samples[1000])
    with pytest.warns(chordcl.ChordclWarning, match="invalid samples"):
        assert chordcl.analyse(np.full(30_000, np.nan), 22050).labels == ["N"]


def test_a_few_samples_have_no_chord():
    assert chordcl.analyse(np.ones(100), 44100).labels == ["N"]
    assert set(chordcl.analyse(np.ones(1), 44100).labels) <= {"N"}
    with pytest.raises(ValueError, match="before start"):
        chordcl.analyse(np.ones(100), 44100, start=5)


@pytest.mark.parametrize("seed", range(3))
def test_a_stream_does_not_depend_on_its_pieces(band, seed):
    random = np.random.default_rng(seed)
    samples, rate = stereo(band[0]), band[1]
    stream = chordcl.Stream(rate, 2)
    for piece in np.split(samples, [0, 1, 3, 6, *np.sort(random.integers(6, len(samples), 40))]):
        stream.push(piece.T if len(piece) != 2 and random.random() < 0.5 else piece)
    assert stream.finish().render("json") == chordcl.analyse(samples, rate).render("json")
    with pytest.raises(ValueError, match="finished"):
        stream.push(samples)


def test_a_stream_gives_chords_as_they_become_final(band):
    stream, taken = chordcl.Stream(band[1]), []
    with pytest.raises(ValueError, match="1 channel"):
        stream.push(stereo(band[0]))
    for _ in range(3):
        stream.push(band[0])
        taken += stream.take()
    assert len(taken) > 6
    labels = [chord.label for chord in taken + stream.finish().chords]
    assert labels == chordcl.analyse(np.tile(band[0], 3), band[1]).labels


def test_a_listener_hears_what_the_live_command_does(band, band_file, command):
    lines = command("live", "--file", band_file, "--unpaced", "-f", "json").splitlines()
    expected = [json.loads(line) for line in lines]
    listener = chordcl.Listener(band[1], 2)
    samples = np.stack([band[0]] * 2, axis=1)
    samples[0] = np.nan
    changes = [change for piece in np.array_split(samples, 99) for change in listener.push(piece)]
    assert [change.name for change in changes] == [change["name"] for change in expected]
    assert listener.now.time == pytest.approx(24, abs=0.1)
    assert listener.song().key == "G:maj"


def test_listening_to_a_file_in_real_time(band, tmp_path):
    soundfile.write(tmp_path / "start.wav", band[0][: int(1.5 * band[1])], band[1])
    assert "G" in [change.name for change in chordcl.listen(file=tmp_path / "start.wav")]
