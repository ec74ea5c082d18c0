"""Many files, threads, processes and Ctrl-C."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile

chordcl = pytest.importorskip("chordcl._core") and pytest.importorskip("chordcl")


def test_results_come_in_order_and_a_bad_file_is_one_of_them(clips, tmp_path, capsys):
    (tmp_path / "text.mp3").write_text("not sound")
    good = [clips / f"{name}.ogg" for name in ("band", "piano", "silence")]
    files = [good[0], tmp_path / "text.mp3", good[1], tmp_path / "missing.wav", good[2], good[0]]
    results = list(chordcl.analyse_many(map(str, files), jobs=3))
    assert "6/6" in capsys.readouterr().err
    assert [result.path for result in results] == files
    for path, song, error in results:
        if path in good:
            assert (song.chords, error) == (chordcl.analyse(path).chords, None)
        else:
            assert song is None
            assert error
    assert list(chordcl.analyse_many([], progress=False)) == []
    assert capsys.readouterr().err == ""


def test_a_folder_stands_for_its_recordings(clips, tmp_path):
    (tmp_path / "album").mkdir()
    for name in "piano.ogg", "piano.lab":
        shutil.copy(clips / name, tmp_path / "album")
    [result] = chordcl.analyse_many(tmp_path, progress=False)
    assert [result.path] == chordcl.find_recordings(tmp_path) == [tmp_path / "album/piano.ogg"]


def test_more_files_than_may_wait(band, tmp_path):
    soundfile.write(tmp_path / "short.wav", band[0][:4000], band[1])
    files = [tmp_path / name for name in ("short.wav", "missing.wav")] * 100
    results = chordcl.analyse_many(files, jobs=4, progress=False)
    assert [result.song is None for result in results] == [False, True] * 100


def test_a_fault_that_is_no_files_is_raised(band_file):
    with pytest.raises(chordcl.DeviceError):
        list(chordcl.analyse_many([band_file], device="no such", progress=False))


def test_threads_agree(band, band_file):
    sources = [band, (band_file,)] * 4
    with ThreadPoolExecutor(8) as pool:
        songs = list(pool.map(lambda source: chordcl.analyse(*source), sources))
    assert {song.render("csv") for song in songs} == {chordcl.analyse(*band).render("csv")}


def test_threads_may_share_a_stream():
    stream = chordcl.Stream(11025)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(stream.push, np.zeros((40, 11025))))
    assert stream.finish().duration == 40


def test_python_runs_while_a_file_is_analysed(band_file, tmp_path):
    """The pipe is filled by Python, so holding the GIL would never end."""
    os.mkfifo(tmp_path / "pipe")
    writer = threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[band_file.read_bytes()])
    writer.start()
    assert chordcl.analyse(tmp_path / "pipe").key == "G:maj"
    writer.join()


PROCESSES = """
import multiprocessing, sys, threading, chordcl
if __name__ == "__main__":
    first = chordcl.analyse(sys.argv[1])
    # Another thread is in the middle of its work at the fork.
    busy = chordcl.analyse_many([sys.argv[1]] * 20, progress=False)
    next(busy)
    with multiprocessing.get_context(sys.argv[2]).Pool(2) as pool:
        songs = pool.map(chordcl.analyse, [sys.argv[1]] * 3)
    print(all(song.chords == first.chords for song in songs), len(list(busy)))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_after_a_first_use(python, band_file, method):
    assert python(PROCESSES, band_file, method) == "True 19\n"


INTERRUPTED = """
import os, signal, sys, threading, numpy, chordcl
sound = numpy.broadcast_to(numpy.float32(0), 11025 * 3600 * 90)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
    print("finished")
except KeyboardInterrupt:
    print("stopped", chordcl.analyse(sys.argv[2]).key)
"""


@pytest.mark.parametrize(
    "call",
    [
        "chordcl.analyse(sound, 11025)",
        "chordcl.analyse(sys.argv[1])",
        "list(chordcl.analyse_many([sys.argv[1]] * 1000, progress=False))",
    ],
)
def test_ctrl_c_stops_hours_of_work(python, band_file, tmp_path, call):
    # Sun's format needs no length, so a sparse file is 90 hours of sound.
    with open(tmp_path / "long.au", "wb") as file:
        file.write(b".snd" + np.array([24, 2**32 - 1, 2, 4000, 1], ">u4").tobytes())
        file.truncate(4000 * 3600 * 90)
    output = python(INTERRUPTED.format(call=call), tmp_path / "long.au", band_file)
    assert output == "stopped G:maj\n"


def test_python_may_end_with_results_untaken(python, band_file):
    script = """
import sys, chordcl
results = chordcl.analyse_many([sys.argv[1]] * 10_000, progress=False)
print(next(results).song.key)
"""
    assert python(script, band_file) == "G:maj\n"


def test_importing_loads_little_and_analysing_leaves_the_process_alone(python, band_file):
    script = """
import ctypes, sys, chordcl
def state():
    handlers = [line for line in open("/proc/self/status") if line.startswith("SigCgt")]
    libc = ctypes.CDLL(None)
    return int(handlers[0].split()[1], 16) & (2**31 - 1), libc.getenv(b"POCL_CACHE_DIR")
before = state()
chordcl.analyse(sys.argv[1])
print(state() == before, {"matplotlib", "tqdm"} & set(sys.modules))
"""
    assert python(script, band_file) == "True set()\n"
