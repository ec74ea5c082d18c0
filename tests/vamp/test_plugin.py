"""The Vamp plugin hears what the command line does, in any host."""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pytest
import soundfile
import soxr

OUTPUTS = ["chords", "key", "beats", "bars", "sections", "chroma", "tuning"]


class Feature(NamedTuple):
    time: float
    duration: float
    label: str
    values: list


@pytest.fixture(scope="module")
def folder(program, tmp_path_factory):
    """A copy of the plugin's files, and nothing else."""
    if not (program.parent / "vamp/chordcl.so").exists():
        pytest.skip("the plugin is not built")
    copy = tmp_path_factory.mktemp("vamp")
    for file in (program.parent / "vamp").glob("chordcl.*"):
        shutil.copy(file, copy)
    return copy


@pytest.fixture(scope="module")
def band(clips):
    return soundfile.read(clips / "band.ogg", dtype="float32")


@pytest.fixture
def simple_host(folder):
    def run(*arguments):
        environment = os.environ | {"VAMP_PATH": str(folder)}
        return subprocess.check_output(["vamp-simple-host", *arguments], env=environment, text=True)

    return run


@pytest.fixture
def host(program, folder, tmp_path):
    """The features of each output."""

    def run(samples, rate, block=1024, step=None, parameters=()):
        samples.astype("f4").tofile(tmp_path / "floats")
        layout = (rate, samples.size // len(samples), block, step or block, *parameters)
        command = [program.parent / "vamp/vamp_host", folder / "chordcl.so", tmp_path / "floats"]
        done = subprocess.run([*command, *map(str, layout)], capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        features = defaultdict(list)
        for line in done.stdout.splitlines():
            output, time, duration, label, *values = line.split("\t")
            features[output].append(
                Feature(float(time), float(duration), label, [*map(float, values)])
            )
        return features

    return run


@pytest.fixture
def saved(chordcl, tmp_path):
    """The command line's song."""

    def run(samples, rate, *options):
        soundfile.write(tmp_path / "song.wav", samples, rate, subtype="FLOAT")
        return json.loads(chordcl(tmp_path / "song.wav", "-f", "json", *options))

    return run


def assert_same_chords(features, song):
    assert [chord.label for chord in features] == [chord["name"] for chord in song["chords"]]
    times = [(chord.time, chord.time + chord.duration) for chord in features]
    expected = [(chord["start"], chord["end"]) for chord in song["chords"]]
    assert np.array(times) == pytest.approx(np.array(expected), abs=1e-4)


def test_it_needs_only_the_c_library_and_exports_one_name(folder):
    dynamic = subprocess.check_output(["readelf", "-d", folder / "chordcl.so"], text=True)
    needed = set(re.findall(r"NEEDED.*\[(lib[^.]+)", dynamic))
    assert needed <= {"libc", "libm", "libdl", "libpthread"}
    names = subprocess.check_output(["nm", "-Dj", "--defined-only", folder / "chordcl.so"])
    assert names.split() == [b"vampGetPluginDescriptor"]


def test_in_the_simple_host(simple_host, saved, band, tmp_path):
    assert simple_host("--list-outputs").split() == [f"vamp:chordcl:chordcl:{x}" for x in OUTPUTS]
    assert "Key and Tonality" in simple_host("--list-by-category")
    song = saved(*band)
    lines = simple_host("chordcl:chordcl", tmp_path / "song.wav").splitlines()
    rows = [re.split(r"[,:]? ", line.strip()) for line in lines]
    assert_same_chords([Feature(float(a), float(b), name, []) for a, b, _, name in rows], song)


def test_every_output(host, saved, band, chordcl, tmp_path):
    features, song = host(*band), saved(*band)
    assert features["key"] == [(0, 24, "G major", [8])]
    assert [chord.values for chord in features["chords"][:4]] == [[8], [3], [5], [1]]
    assert features["sections"][0].values == [1]
    beats = [(beat["time"], str(beat["position"])) for beat in song["beats"]]
    assert [(beat.time, beat.label) for beat in features["beats"]] == beats
    assert [bar.label for bar in features["bars"]] == [str(bar["number"]) for bar in song["bars"]]
    for name in "bars", "sections":
        starts = [max(0, part["start"]) for part in song[name]]
        assert [part.time for part in features[name]] == pytest.approx(starts, abs=1e-5)
    assert features["tuning"][0].values == pytest.approx([song["tuning_hz"]])
    chordcl(tmp_path / "song.wav", "--chroma", tmp_path / "chroma.npy")
    chroma = np.array([frame.values for frame in features["chroma"]])
    assert chroma == pytest.approx(np.load(tmp_path / "chroma.npy"), abs=1e-5)


@pytest.mark.parametrize(
    ("rate", "channels", "block", "step"),
    [
        (8000, 1, 1, 1),
        (22050, 1, 1 << 20, 1 << 20),
        (44100, 2, 2048, 512),
        (48000, 6, 997, 331),
        (192000, 2, 16384, 16384),
    ],
)
def test_any_rate_and_block(host, saved, band, rate, channels, block, step):
    mono = soxr.resample(*band, rate)
    # Each channel has a part of the song.
    samples = mono[:, None] * (np.arange(len(mono))[:, None] // rate % channels == range(channels))
    assert_same_chords(host(samples, rate, block, step)["chords"], saved(samples, rate))


def test_parameters(host, saved, band):
    features = host(*band, parameters=("vocabulary", 0, "fixedtuning", 1, "tuning", 415))
    assert_same_chords(features["chords"], saved(*band, "--vocabulary", "majmin", "--tuning", 415))
    assert features["tuning"][0].values == [415]


def test_what_cannot_be_analysed_is_refused_with_the_cause(host, band):
    with pytest.raises(RuntimeError, match="800 Hz"):
        host(band[0], 800)
    with pytest.raises(RuntimeError, match="the step"):
        host(*band, block=512, step=1024)


def test_the_description_is_that_of_the_plugin(folder, simple_host):
    command = ["rapper", "--quiet", "--input", "turtle", folder / "chordcl.n3"]
    triples = subprocess.check_output(command, text=True)
    # Sonic Visualiser cannot run the plugin with a URN for a name, or without this prefix.
    assert [name for name in re.findall("<(.*?)>", triples) if "://" not in name] == []
    assert "@prefix doap:" in (folder / "chordcl.n3").read_text()
    described = re.findall(r'identifier> "(\w+)"', triples)
    own = re.findall(r"Identifier: +(?:chordcl:)?(\w+)$", simple_host("--list-full"), re.M)
    assert sorted(described) == sorted(["chordcl", *own])
