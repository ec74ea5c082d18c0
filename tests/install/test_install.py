"""What `cmake --install` and the Debian package hold, used away from the build."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import soundfile

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


@pytest.fixture(scope="module")
def prefix(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", program.parent, "--prefix", folder)
    return folder


def test_the_installed_program_needs_nothing_from_the_checkout(prefix, chordcl, clips, tmp_path):
    installed = prefix / "bin/chordcl"
    assert run(installed, clips / "piano.ogg", cwd=tmp_path) == chordcl(clips / "piano.ogg")
    assert str(EXAMPLES.parent).encode() not in installed.read_bytes()


def test_the_manual_has_every_option(prefix, chordcl):
    manual = (prefix / "share/man/man1/chordcl.1").read_text().replace("\\-", "-")
    options = re.findall(r"--[a-z-]+", chordcl("--help") + chordcl("live", "--help"))
    assert len(options) > 20
    assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("--voc", "--vocabulary"),
        ("--vocabulary s", "sevenths"),
        ("ev", "eval"),
        ("live --rec", "--record"),
    ],
)
def test_bash_completes(prefix, typed, offered, tmp_path):
    script = f"""source {prefix}/share/bash-completion/completions/chordcl
        COMP_WORDS=(chordcl {typed}) COMP_CWORD={len(typed.split())}
        _chordcl chordcl "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", script, cwd=tmp_path).strip() == offered


def test_the_examples_build_on_the_installed_library(prefix, chordcl, clips, tmp_path):
    source = shutil.copytree(EXAMPLES, tmp_path / "examples")
    run("cmake", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    samples, rate = soundfile.read(clips / "band.ogg", dtype="float32")
    clip = tmp_path / "band.wav"
    soundfile.write(clip, samples, rate, subtype="FLOAT")
    labels = chordcl(clip, "-f", "lab").split()[2::3]
    assert run(tmp_path / "analyse_file", clip).split()[2::3] == labels
    assert run(tmp_path / "make_chart", clip) == chordcl(clip, "--capo", "auto", "-f", "text")
    pushed = run(tmp_path / "push_samples", rate, 1, input=samples.tobytes())
    times = [float(start) for start in chordcl(clip, "-f", "lab").split()[::3]]
    assert [float(start) for start in pushed.split()[::2]] == pytest.approx(times, abs=0.006)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs the package dpkg-dev")
def test_the_package_names_what_it_needs(program, tmp_path):
    run("cpack", "-B", tmp_path, cwd=program.parent)
    [package] = tmp_path.glob("*.deb")
    needed = run("dpkg-deb", "--field", package, "Depends")
    for name in "libavformat", "libportaudio2", "libsndfile1":
        assert name in needed
    contents = run("dpkg-deb", "--contents", package)
    for name in "share/man/man1/chordcl.1", *(f"lib/vamp/chordcl.{x}" for x in ("so", "cat", "n3")):
        assert f"./usr/{name}" in contents


def test_the_launcher_opens_the_browser_app_where_that_was_built(prefix, program, tmp_path):
    app = program.parent / "web/chordcl.html"
    assert (prefix / "share/applications/chordcl.desktop").exists() == app.exists()
    if app.exists():
        (tmp_path / "xdg-open").symlink_to(shutil.which("cat"))
        opened = run(prefix / "bin/chordcl-app", env={"PATH": f"{tmp_path}:/usr/bin:/bin"})
        assert opened == app.read_text()
