"""Folders and lists of recordings."""

import contextlib
import os
import pty
import re
import select
import shutil
import subprocess
import time
from pathlib import Path

import pytest


def tree(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*.*"))


@pytest.fixture
def add(clips):
    """Puts a sample clip at each path. Decoders go by content, so any extension will do."""

    def copy(*paths, clip="piano"):
        for path in map(Path, paths):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(clips / f"{clip}.ogg", path)

    return copy


def test_a_folders_tree_is_mirrored(chordcl, add):
    add("music/a.ogg", "music/Live/1. Intro.OGG", "music/Live/no extension")
    Path("music/cover.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF")
    Path("music/notes.txt").write_text("words")
    Path("music/._a.ogg").write_bytes(b"\0\5\x16\7")
    Path("music/Live/loop").symlink_to("..")
    os.mkfifo("music/pipe.wav")
    chordcl("music", "-o", "out/")
    assert tree("out") == ["Live/1. Intro.lab", "Live/no extension.lab", "a.lab"]


def test_two_inputs_never_share_an_output(chordcl, add):
    add("music/song.mp3", "music/other.mp3", "x/take.wav")
    add("music/song.flac", "y/take.wav", clip="guitar")
    chordcl("music", "-o", "out/")
    assert tree("out") == ["other.lab", "song.flac.lab", "song.mp3.lab"]
    assert Path("out/song.flac.lab").read_text() == chordcl("music/song.flac", "-f", "lab")
    chordcl("x/take.wav", "y/take.wav", "-o", "takes/")
    assert tree("takes") == ["x/take.wav.lab", "y/take.wav.lab"]


def test_a_list_is_mirrored_inside_the_output_folder(chordcl, add, tmp_path):
    add("here/a/one.ogg", "here/b/one.ogg", "above.ogg")
    Path("here/list").write_bytes(b"\xef\xbb\xbfa/one.ogg\r\n\r\n./b/one.ogg\r\n../above.ogg\r\n")
    chordcl("--files-from", "list", "-o", "out/", cwd="here")
    above = str(tmp_path.resolve().relative_to("/") / "above.lab")
    assert tree("here/out") == sorted(["a/one.lab", "b/one.lab", above])


def test_each_real_file_is_read_once_under_its_own_name(chordcl, add):
    add("music/3/song.ogg")
    for one in range(6):
        Path(f"music/{one}").mkdir(exist_ok=True)
        for other in range(6):
            Path(f"music/{one}/to{other}").symlink_to(f"../{other}")
    Path("music/1/alias.ogg").symlink_to("../3/song.ogg")
    os.link("music/3/song.ogg", "music/4/twin.ogg")
    Path("music/1/knot").symlink_to("knot")
    chordcl("music", "-o", "out/")
    assert tree("out") == ["3/song.lab"]


def test_a_folder_run_reads_whatever_a_named_file_would(chordcl, encode, song):
    Path("videos").mkdir()
    encode("-t", 2, "-i", song, "videos/a.mp3", "videos/b.ts", "videos/c.vob", "videos/d.mts")
    Path("videos/program.ts").write_text("export const G = 1;\n")
    chordcl("videos", "-o", "out/")
    assert tree("out") == ["a.lab", "b.lab", "c.lab", "d.lab"]


PLAYLISTS = {
    "windows.m3u": "#EXTM3U\r\n#EXTINF:24,Band\r\nLive\\Él y yo.ogg\r\n",
    "marked.m3u8": "\ufeff# a comment\nLive/Él y yo.ogg\n\nLive/Él y yo.ogg\n",
    "vlc.m3u": "#EXTM3U\nLive/%C3%89l%20y%20yo.ogg\n",
    "uri.m3u": "file://{here}/music/Live/%C3%89l%20y%20yo.ogg\n",
    "winamp.pls": "[playlist]\nFile1=Live/Él y yo.ogg\nTitle1=Band\nNumberOfEntries=1\n",
}


@pytest.mark.parametrize("name", PLAYLISTS)
@pytest.mark.parametrize("option", [[], ["--files-from"]])
def test_a_playlist_names_files_from_its_own_place(chordcl, add, tmp_path, name, option):
    add("music/Live/Él y yo.ogg")
    Path("music", name).write_text(PLAYLISTS[name].format(here=tmp_path))
    chordcl(*option, f"music/{name}", "-o", "out/")
    assert tree("out") == ["Live/Él y yo.lab"]


def test_a_playlists_bad_line_is_named_and_the_others_are_done(attempt, add):
    add("a.ogg")
    Path("list.m3u").write_bytes(b"#EXTM3U\nhttp://radio.invalid/a.mp3\na.ogg\ncaf\xe9.ogg\n")
    done = attempt("list.m3u", "-o", "out/")
    assert (done.returncode, tree("out")) == (1, ["a.lab"])
    assert "list.m3u: line 2: chordcl opens no URL" in done.stderr
    assert "list.m3u: line 4: the playlist is not in UTF-8" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["a.ogg", "./a.ogg\r\n", "夜の歌.ogg\n"])
def test_a_list_in_wide_letters_is_refused_with_the_cause(refusal, add, encoding, text):
    add("a.ogg")
    Path("list").write_text(text, encoding=encoding)
    assert "UTF-8" in refusal("--files-from", "list", "-o", "out/")


def test_shards_of_a_list_do_not_overwrite_each_other(chordcl, add):
    add("music/song.mp3", "music/song.flac")
    for shard in b"music/song.mp3\n", b"music/song.flac\0":
        chordcl("--files-from", "-", "-o", "out/", input=shard)
    assert tree("out") == ["music/song.flac.lab", "music/song.mp3.lab"]


def test_the_run_ends_with_a_count_and_the_failures(attempt, add):
    add("music/a.ogg", "music/z.ogg")
    Path("music/empty.mp3").touch()
    done = attempt("music", "-o", "out/")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines() == [
        "chordcl: 2 analysed, 0 skipped, 1 failed:",
        "chordcl: music/empty.mp3: the file is empty",
    ]
    assert tree("out") == ["a.lab", "z.lab"]


@pytest.mark.parametrize("jobs", [1, 5])
def test_a_file_gives_the_same_result_alone_and_in_a_batch(chordcl, clips, jobs):
    chordcl(clips, "-o", "out/", "-f", "json", "--jobs", jobs, "--device", "cpu")
    for name in "band", "drums", "piano":
        alone = chordcl(clips / f"{name}.ogg", "-f", "json", "--device", "cpu")
        assert Path(f"out/{name}.json").read_text() == alone


def test_a_killed_run_is_resumed(program, chordcl, song):
    Path("music").mkdir()
    for index in range(40):
        shutil.copy(song, f"music/{index}.wav")
    # The run cannot end while it waits for this pipe.
    os.mkfifo("stuck.wav")
    with subprocess.Popen([program, "music", "stuck.wav", "-o", "out/"]) as run:
        while not (done := list(Path("out").glob("music/*.lab"))) and run.poll() is None:
            time.sleep(0.005)
        run.kill()
    written = done[0].stat().st_mtime_ns
    chordcl("music", "-o", "out/music/", "--skip-existing")
    assert done[0].stat().st_mtime_ns == written
    results = [path.read_text() for path in Path("out/music").glob("*.lab")]
    assert results == [chordcl(song, "-f", "lab")] * 40


def test_a_terminal_shows_progress_and_the_count(program, encode, add, song):
    add("music/a.ogg", "music/b.ogg", "music/c.ogg")
    endless = encode("-i", song, "-f", "wav", "-")
    screen, terminal = pty.openpty()
    shown = b""
    deadline = time.monotonic() + 120
    command = [program, "music", "-", "-o", "out/"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal) as run:
        os.close(terminal)
        run.stdin.write(endless)
        # Quick runs show no bar, so this one is fed until it does.
        while b"3/4 files" not in shown and time.monotonic() < deadline:
            run.stdin.write(endless[-1_000_000:])
            if select.select([screen], [], [], 0.02)[0]:
                shown += os.read(screen, 1 << 16)
    # Reading fails when nothing more can come.
    with contextlib.suppress(OSError):
        while True:
            shown += os.read(screen, 1 << 16)
    assert re.search(rb"\[#+ *\] +\d+%  3/4 files  \d+:\d\d left", shown)
    assert shown.endswith(b"chordcl: 4 analysed, 0 skipped, 0 failed\r\n")
