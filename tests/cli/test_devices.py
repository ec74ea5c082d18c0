"""Which device runs, and what comes of a driver that is missing or faulty."""

import json
import os
import re
import resource
import shutil
import subprocess
import wave
from pathlib import Path

import pytest

VENDORS = Path("/etc/OpenCL/vendors")


def on_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.fixture(scope="session")
def long_silence(tmp_path_factory):
    """Enough audio for a GPU to be the default beside one core."""
    path = tmp_path_factory.mktemp("long") / "silence.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 11025, 0, "NONE", ""))
        file.writeframes(b"\x80" * 11025 * 1600)
    return path


@pytest.fixture(scope="session")
def posing(program, clips, tmp_path_factory):
    """The environment in which PoCL poses as a GPU, with its kernels built and checked."""
    if not (VENDORS / "pocl.icd").exists():
        pytest.skip("needs the package pocl-opencl-icd")
    folder = tmp_path_factory.mktemp("posing")
    environment = os.environ | {
        "OCL_ICD_VENDORS": str(VENDORS / "pocl.icd"),
        # Drivers that are named in this way may have any hardware.
        "OCL_ICD_FILENAMES": "",
        "LD_PRELOAD": str(program.parent / "tests/cli/libfaulty_driver.so"),
        "XDG_CACHE_HOME": str(folder),
        "FAULT": "",
    }
    command = [program, clips / "piano.ogg", "--device", "gpu"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return environment


@pytest.fixture
def unchecked(posing, tmp_path):
    """The same with a cache that has the kernels, but no verdict on them."""
    shutil.copytree(posing["XDG_CACHE_HOME"], tmp_path / "cache")
    [verdict] = [file for file in tmp_path.glob("cache/chordcl/*") if file.stat().st_size < 100]
    verdict.unlink()
    return posing | {"XDG_CACHE_HOME": str(tmp_path / "cache")}


@pytest.fixture
def by_default(attempt, long_silence):
    """Analyses a long file on the default device; returns that device and the messages."""

    def run(environment):
        done = attempt(long_silence, "-f", "json", env=environment, preexec_fn=on_one_core)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["device"], done.stderr

    return run


def test_no_driver_and_an_empty_home_are_enough(chordcl, song, clips, tmp_path):
    Path("empty").mkdir()
    bare = {"HOME": str(tmp_path / "empty"), "OCL_ICD_VENDORS": str(tmp_path / "empty")}
    assert chordcl(song, env=bare) == chordcl(song)
    live = chordcl("live", "--file", clips / "piano.ogg", "--unpaced", env=bare)
    assert live.count("\n") > 5
    assert os.listdir("empty") == []
    assert "  0  cpu  builtin" in chordcl("devices", env=bare)


@pytest.mark.parametrize("choice", [[], ["--device", "cpu"], ["--device", "builtin"]])
def test_a_run_that_stays_on_the_cpu_loads_no_driver(attempt, song, choice):
    def loads_driver(*arguments):
        done = attempt(song, *arguments, env=os.environ | {"LD_DEBUG": "files"})
        assert done.returncode == 0
        return bool(re.search(r"file=\S*libpocl.*dynamically loaded", done.stderr))

    assert not loads_driver(*choice)
    if not choice:
        assert loads_driver("--device", "0")


def test_a_song_peaks_under_60_mb(program, encode, song):
    if b"__asan_init" in program.read_bytes() or b"__tsan_init" in program.read_bytes():
        pytest.skip("a sanitizer takes memory of its own")
    encode("-stream_loop", 9, "-i", song, "long.wav")
    # The system's own figure would count this process too, from which the program is forked.
    with subprocess.Popen(
        [program, "long.wav", "-f", "json"], stdout=subprocess.PIPE, bufsize=0, pipesize=4096
    ) as run:
        run.stdout.read(1)
        status = Path(f"/proc/{run.pid}/status").read_text()
        run.communicate()
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 60_000


def test_the_built_in_device_has_the_last_index(chordcl):
    devices = sorted(re.findall(r"(?m)^  (\d+)  (?:cpu|gpu|other)  (\S+)", chordcl("devices")))
    assert [int(index) for index, _ in devices] == list(range(len(devices)))
    assert devices[-1][1] == "builtin"


def test_clfft_takes_a_driver(refusal, song):
    wish = os.environ | {"CHORDCL_KERNELS": "clfft=1"}
    assert "cannot be rebuilt with 'clfft=1'" in refusal(song, "--device", "builtin", env=wish)


def test_a_driver_that_cannot_be_loaded_is_named(attempt, tmp_path):
    Path("broken.icd").write_text("libbroken-driver.so\n")
    done = attempt("devices", env=os.environ | {"OCL_ICD_VENDORS": str(tmp_path)})
    assert "libbroken-driver.so cannot be loaded" in done.stderr


def test_a_sound_gpu_is_the_default_for_long_work(by_default, posing):
    device, messages = by_default(posing)
    assert device != "builtin" and messages == ""


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("build", "CL_BUILD_PROGRAM_FAILURE"),
        ("launch", "ALLOCATION_FAILURE"),
        ("late launch", "ALLOCATION_FAILURE"),
        ("nan", "NaN"),
        ("wrong", "wrong results"),
    ],
)
def test_a_faulty_default_is_given_up(by_default, attempt, long_silence, unchecked, fault, cause):
    faulty = unchecked | {"FAULT": fault}
    if fault == "build":
        faulty["XDG_CACHE_HOME"] += "/empty"
    device, messages = by_default(faulty)
    assert device == "builtin"
    assert "warning: going on with builtin" in messages and cause in messages

    named = attempt(long_silence, "--device", "gpu", env=faulty)
    assert (named.returncode, named.stdout) == (1, "") and cause in named.stderr


def test_the_verdict_is_kept_with_the_binary(refusal, song, unchecked):
    assert "wrong results" in refusal(song, "--device", "gpu", env=unchecked | {"FAULT": "wrong"})
    assert "wrong results" in refusal(song, "--device", "gpu", env=unchecked)


@pytest.mark.parametrize(
    ("fault", "cause"), [("unavailable", "not available"), ("no compiler", "no compiler")]
)
def test_an_unusable_device_is_passed_over(by_default, refusal, song, posing, fault, cause):
    faulty = posing | {"FAULT": fault}
    assert by_default(faulty)[0] == "builtin"
    assert cause in refusal(song, "--device", "0", env=faulty)


def test_groups_are_no_larger_than_the_kernels_allow(chordcl, song, posing):
    limited = posing | {"FAULT": "small groups"}
    assert chordcl(song, "--device", "gpu", env=limited) == chordcl(
        song, "--device", "gpu", env=posing
    )


@pytest.mark.parametrize("device", ["builtin", "gpu"])
def test_few_file_handles_are_enough(chordcl, clips, posing, device):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (12, 12))

    chordcl(clips, "-o", "out/", "-j", 8, "--device", device, env=posing, preexec_fn=limit)
    assert len(os.listdir("out")) == len(list(clips.glob("*.ogg")))
