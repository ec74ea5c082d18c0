"""The real PortAudio path, against a sound server that each test starts."""

import json
import shutil
import signal

import numpy as np
import pytest
import soundfile

from tests.live.virtual_microphone import VirtualMicrophone

pytestmark = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="no pulseaudio")


@pytest.fixture
def microphone():
    with VirtualMicrophone() as started:
        yield started


@pytest.fixture
def with_fault(microphone, program):
    library = program.parent / "tests/live/libfaulty_portaudio.so"
    return lambda fault: (
        microphone.environment
        | {
            "LD_PRELOAD": str(library),
            "CHORDCL_FAULT": fault,
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
    )


@pytest.fixture
def a_minor_and_f(clips):
    """A second and a half of each, and the rate."""
    sound, rate = soundfile.read(clips / "guitar.ogg", always_2d=True)
    return sound[: int(1.5 * rate), 0], sound[2 * rate : int(3.5 * rate), 0], rate


def play(microphone, path, left, right, rate):
    soundfile.write(path, np.column_stack([left, right]), rate)
    return microphone.play(path)


def test_inputs_are_listed_without_noise(chordcl, microphone):
    assert "stage" in chordcl("devices", env=microphone.environment)


def test_a_guitar_is_heard_on_either_input_and_saved(listen, microphone, a_minor_and_f, tmp_path):
    a_minor, f, rate = a_minor_and_f
    lab, take = tmp_path / "take.lab", tmp_path / "take.wav"
    listening = listen(
        "-o", lab, "--record", take, "--simplify", environment=microphone.environment
    )
    assert listening.next_line()["label"] == "N"
    play(microphone, tmp_path / "in.wav", [*a_minor, *0 * f], [*0 * a_minor, *f], rate)
    listening.wait_for("A:min")
    line = listening.wait_for("F:maj")
    listening.process.send_signal(signal.SIGINT)
    status, errors = listening.finish()
    assert status == 0
    assert all(line.startswith("chordcl: ") for line in errors.splitlines())
    assert soundfile.info(take).duration >= line["time"]
    assert soundfile.read(take)[0].max() > 0.2 * a_minor.max()
    assert {"A:min", "F:maj"} <= set(lab.read_text().split())


def test_one_channel_of_a_named_input_is_heard(listen, microphone, a_minor_and_f, tmp_path):
    options = ("--input", "STAG", "--channel", 2, "--simplify")
    listening = listen(*options, environment=microphone.environment)
    listening.next_line()
    play(microphone, tmp_path / "in.wav", *a_minor_and_f).wait()
    listening.process.terminate()
    labels = {json.loads(line)["label"] for line in listening.process.stdout}
    assert "F:maj" in labels
    assert "A:min" not in labels


SPEAKERS = "front-left,front-right,rear-left,rear-right,front-center,lfe,side-left,side-right"


@pytest.mark.parametrize(
    ("count", "positions"),
    [
        (2, "aux0,aux1"),
        (4, None),
        (4, ",".join(SPEAKERS.split(",")[:4])),
        (8, SPEAKERS),
        (8, ",".join(f"aux{index}" for index in range(8))),
    ],
)
def test_each_socket_of_an_interface_is_heard_alone(listen, microphone, tmp_path, count, positions):
    microphone.interface(count, positions)
    hertz = 300 + 200 * np.arange(count)
    tones = 0.1 * np.sin(2 * np.pi * np.outer(np.arange(8000 * 120) / 8000, hertz))
    soundfile.write(tmp_path / "tones.wav", tones, 8000)
    microphone.play_sockets(tmp_path / "tones.wav")

    def levels(*options):
        take = tmp_path / f"take{len(list(tmp_path.iterdir()))}.wav"
        options = *options, "--duration", 0.6, "--record", take
        assert listen(*options, environment=microphone.environment).finish()[0] == 0
        sound, rate = soundfile.read(take)
        # A tenth of a second, so that each tone has a bin of its own.
        return np.abs(np.fft.rfft(sound[-rate // 10 :]))[hertz // 10] * 20 / rate

    assert levels() == pytest.approx([0.05, 0.05] + [0] * (count - 2), abs=0.01)
    for socket in range(count):
        assert levels("--channel", socket + 1) == pytest.approx(
            np.eye(count)[socket] / 10, abs=0.01
        )
    status, errors = listen("--channel", count + 1, environment=microphone.environment).finish()
    assert (status, f"only 1 to {count}" in errors) == (1, True)


def test_an_unusual_rate_is_used(listen, microphone, with_fault, clips, tmp_path):
    take = tmp_path / "take.wav"
    listening = listen("--record", take, "--duration", 10, environment=with_fault("unusual rate"))
    listening.next_line()
    microphone.play(clips / "guitar.ogg")
    listening.wait_for("A:min")
    assert soundfile.info(take).samplerate == 37800


@pytest.mark.parametrize("sockets", [2, 4])
@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGSTOP])
def test_a_server_that_dies_or_freezes_is_reported(listen, microphone, tmp_path, end, sockets):
    microphone.interface(sockets, None)
    listening = listen("-o", tmp_path / "take.lab", environment=microphone.environment)
    listening.next_line()
    microphone.server.send_signal(end)
    status, errors = listening.finish()
    assert status == 1
    assert all(line.startswith("chordcl: ") for line in errors.splitlines())
    assert 'audio input "default" stopped' in errors
    assert (tmp_path / "take.lab").read_text().split()[2] == "N"


def test_overruns_are_counted_and_listening_goes_on(listen, with_fault, tmp_path):
    take = tmp_path / "take.wav"
    listening = listen("--duration", 0.5, "--record", take, environment=with_fault("overflow"))
    status, errors = listening.finish()
    assert (status, errors) == (0, "chordcl: default: some audio was lost (overruns: 2)\n")
    assert soundfile.info(take).duration == 0.5


def test_what_was_played_during_a_stall_is_caught_up_with(
    listen, microphone, a_minor_and_f, tmp_path
):
    a_minor, _, rate = a_minor_and_f
    listening = listen("--simplify", environment=microphone.environment)
    listening.next_line()
    listening.process.send_signal(signal.SIGSTOP)
    play(microphone, tmp_path / "in.wav", a_minor[:rate], a_minor[:rate], rate).wait()
    listening.process.send_signal(signal.SIGCONT)
    listening.wait_for("A:min")
    listening.process.terminate()
    assert listening.finish() == (0, "")


@pytest.mark.parametrize(
    ("fault", "options", "cause"),
    [
        ("absent", [], "no audio input found"),
        ("busy", [], "busy in another program"),
        ("hung", [], "cannot start audio input"),
        ("absurd rate", [], "1000 Hz"),
        ("none", ["--input", "trumpet"], '"trumpet" is missing'),
        ("none", ["--channel", 99], "no channel 99"),
    ],
)
def test_a_fault_is_one_line(listen, with_fault, fault, options, cause):
    status, errors = listen(*options, environment=with_fault(fault)).finish()
    assert (status, len(errors.splitlines())) == (1, 1)
    assert cause in errors
