"""The wheel, in a fresh virtual environment outside the checkout."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import soundfile

pytest.importorskip("chordcl._core")

ROOT = Path(__file__).resolve().parents[2]
# With the build's own settings, a compiler cache has nearly every object already.
SETTINGS = "BUILD_TYPE|UNITY_BUILD|(?:C|CXX)_(?:COMPILER|COMPILER_LAUNCHER|FLAGS_DEV)"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(program, tmp_path_factory):
    cache = (program.parent / "CMakeCache.txt").read_text()
    settings = {"UNITY_BUILD": "OFF"} | dict(
        re.findall(rf"^CMAKE_({SETTINGS}):\w+=(.+)", cache, re.M)
    )
    options = [f"-Ccmake.build-type={settings.pop('BUILD_TYPE')}"]
    options += [f"-Ccmake.define.CMAKE_{name}={value}" for name, value in settings.items()]
    # The plugin is not built, but it decides which files share a unit.
    options += ["-Ccmake.define.CHORDCL_VAMP=ON"]
    return Path(run(ROOT / "scripts/wheel", tmp_path_factory.mktemp("dist"), *options).strip())


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Runs a program of the environment, by default without any OpenCL driver."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = (sys.executable, "-m", "pip", "--python", folder / "bin/python")
    run(*pip, "install", "--no-compile", wheel)
    (folder / "no drivers").mkdir()

    def run_installed(name, *arguments, drivers=folder / "no drivers"):
        environment = {"OCL_ICD_VENDORS": str(drivers), "HOME": str(folder), "PATH": os.defpath}
        return run(folder / "bin" / name, *arguments, cwd=folder, env=environment)

    return run_installed


def test_it_is_small_and_has_a_licence_for_each_library(wheel):
    assert wheel.stat().st_size < 15e6
    names = zipfile.ZipFile(wheel).namelist()
    libraries = {match[1] for name in names if (match := re.match(r"chordcl.libs/(\w+)", name))}
    assert {"libsndfile", "libFLAC", "libmpg123", "libOpenCL"} <= libraries
    licences = " ".join(name.lower() for name in names if "/licenses/" in name)
    assert [name for name in libraries if name.lower() not in licences] == []
    assert "lgpl-2.1" in licences
    assert {"chordcl/py.typed", "chordcl/_core.pyi"} <= set(names)


@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3"])
def test_the_module_and_the_command_need_nothing_else(installed, command, band, tmp_path, suffix):
    song = tmp_path / f"song.{suffix}"
    soundfile.write(song, *band)
    expected = command(song, "-f", "lab")
    assert installed("chordcl", song, "-f", "lab") == expected
    script = f"""import chordcl
print(chordcl.analyse({str(song)!r}).render("lab"), end="")
assert [device.name for device in chordcl.devices()] == ["builtin"]
for line in open("/proc/self/maps"):
    if any(name in line for name in ("OpenCL", "sndfile", "FLAC", "mpg123", "libfmt")):
        assert "chordcl.libs" in line, line
"""
    assert installed("python", "-c", script) == expected


def test_its_own_loader_finds_the_machines_drivers(installed, command, band_file):
    script = f"""import chordcl
song = chordcl.analyse({str(band_file)!r}, device=0)
print(song.device != "builtin", *song.labels)
"""
    labels = command(band_file, "-f", "lab").split()[2::3]
    assert installed("python", "-c", script, drivers="/etc/OpenCL/vendors").split() == [
        "True",
        *labels,
    ]
