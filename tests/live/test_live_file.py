"""`chordcl live --file`: the lines, the saved files and the ways to stop."""

import json
import signal
import subprocess

import numpy as np
import pytest
import soundfile


@pytest.fixture(scope="module")
def hear(chordcl):
    def run(file, *options):
        lines = chordcl("live", "--file", file, "--unpaced", *options).splitlines()
        return [json.loads(line) for line in lines]

    return run


def shown_at(lines, time):
    return [line for line in lines if line["time"] <= time][-1]


def read_lab(path):
    rows = (line.split() for line in path.read_text().splitlines())
    return [(float(start), float(end), label) for start, end, label in rows]


def test_each_chord_is_shown_soon_and_without_flicker(hear, clips):
    lines = hear(clips / "piano.ogg", "--simplify")
    labels = read_lab(clips / "piano.lab")
    for start, _, label in labels:
        assert shown_at(lines, start + 0.6)["label"].split(":")[0] == label.split(":")[0]
    assert len(lines) <= 1.5 * len(labels) + 1
    assert all(list(line)[:4] == ["time", "label", "name", "confidence"] for line in lines)
    assert all(0 <= line["confidence"] <= 1 for line in lines)


@pytest.mark.parametrize("clip", ["silence", "noise", "drums"])
def test_no_chord_is_shown_without_one(hear, clips, clip):
    assert {line["label"] for line in hear(clips / f"{clip}.ogg")} == {"N"}


def test_a_single_note_is_named(hear, tmp_path):
    time = np.arange(33075) / 22050
    notes = [
        sum(
            np.sin(2 * np.pi * hertz * k * time) * np.exp(-time * k / 2) / k**1.5
            for k in range(1, 9)
        )
        for hertz in (110, 329.63, 196)
    ]
    soundfile.write(tmp_path / "notes.wav", 0.2 * np.concatenate(notes), 22050)
    lines = hear(tmp_path / "notes.wav")
    shown = [shown_at(lines, time) for time in (1.4, 2.9, 4.4)]
    assert [(line["label"], line["name"]) for line in shown] == [("N", name) for name in "AEG"]


def test_pacing_changes_nothing(hear, listen, clips):
    listening = listen("--file", clips / "guitar.ogg", "--duration", 2.5)
    paced = [json.loads(line) for line in listening.process.stdout]
    unpaced = hear(clips / "guitar.ogg", "--duration", 2.5)
    assert [(line["time"], line["label"]) for line in paced] == [
        (line["time"], line["label"]) for line in unpaced
    ]


def test_the_vocabulary_and_the_display_options_apply(hear, clips):
    lines = hear(clips / "guitar.ogg", "--vocabulary", "majmin", "--transpose", 2, "--capo", 2)
    assert {line["label"].partition(":")[2] for line in lines} <= {"", "maj", "min"}
    assert (shown_at(lines, 1)["label"], shown_at(lines, 1)["name"]) == ("B:min", "Am")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_both_files_are_whole_after_a_signal(listen, clips, tmp_path, stop):
    lab, sound = tmp_path / "heard.lab", tmp_path / "heard.flac"
    listening = listen("--file", clips / "guitar.ogg", "-o", lab, "--record", sound)
    line = listening.wait_for("A:min")
    listening.process.send_signal(stop)
    assert listening.finish() == (0, "")
    samples, rate = soundfile.read(sound)
    assert line["time"] - 0.001 <= len(samples) / rate < 15
    assert read_lab(lab)[-1][1:] == (pytest.approx(len(samples) / rate, abs=0.001), "A:min")


def test_it_ends_when_its_reader_does(listen, clips, tmp_path):
    listening = listen("--file", clips / "band.ogg", "-o", tmp_path / "heard.lab")
    listening.next_line()
    listening.process.stdout.close()
    assert listening.finish() == (0, "")
    assert read_lab(tmp_path / "heard.lab")[-1][1] < 20


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--record", "take.mp4"], "take.mp4: a recording must end in"),
        (["--record", "/dev/null/take.wav"], "/dev/null/take.wav"),
        (["-o", "/dev/null/take.lab"], "/dev/null/take.lab"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_at_once(
    program, clips, tmp_path, options, cause
):
    command = [program, "live", "--file", clips / "guitar.ogg", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert cause in done.stderr


def test_saved_files_name_the_model_and_claim_nothing_of_a_pulse(hear, clips, tmp_path):
    hear(clips / "band.ogg", "-o", tmp_path / "take.json", "-o", tmp_path / "take.txt")
    assert json.loads((tmp_path / "take.json").read_text())["model_version"]
    assert "pulse" not in (tmp_path / "take.txt").read_text()
