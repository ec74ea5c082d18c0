"""What the command line prints, and where."""

import json
import os
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
import soundfile


def test_chords_are_printed_as_musicians_write_them(chordcl, song):
    names = [chord["name"] for chord in json.loads(chordcl(song, "-f", "json"))["chords"]]
    assert [line.split()[1] for line in chordcl(song).splitlines()] == names
    assert len(names) > 4 and ":" not in "".join(names)


def test_lab_lines_run_without_gaps_to_the_end(chordcl, song):
    rows = [line.split("\t") for line in chordcl(song, "-f", "lab").splitlines()]
    assert float(rows[0][0]) == 0
    assert all(first[1] == second[0] for first, second in pairwise(rows))
    assert float(rows[-1][1]) == pytest.approx(soundfile.info(song).duration, abs=0.001)


def test_json_records_the_model_and_the_options(chordcl, song):
    result = json.loads(chordcl(song, "-f", "json", "--vocabulary", "majmin", "--tuning", "441.5"))
    assert result["model_version"] and result["device"]
    assert result["tuning_hz"] == result["options"]["tuning_hz"] == 441.5
    assert result["options"]["vocabulary"] == "majmin"
    assert {chord["label"].partition(":")[2] for chord in result["chords"]} <= {"", "maj", "min"}


def test_outputs_go_to_files_and_folders(chordcl, song):
    assert chordcl(song, "-o", "one.lab", "-o", "new/two.json") == ""
    assert chordcl(song, "-o", "out/", "-f", "lab,json") == ""
    assert Path("one.lab").read_text() == Path("out/song.lab").read_text()
    assert Path("new/two.json").read_text() == Path("out/song.json").read_text()
    assert Path("one.lab").read_text() == chordcl(song, "-f", "lab")


def test_several_results_come_in_the_order_of_their_files(chordcl, song, clips):
    files = [song, clips / "silence.ogg", clips / "piano.ogg"]
    expected = "\n".join(f"# {path}\n{chordcl(path)}" for path in files)
    assert chordcl(*files, "--jobs", 3) == expected


def test_a_device_is_chosen_by_kind_index_or_name(chordcl, refusal, song):
    index, name = re.search(r"(?m)^  (\d+)  cpu  (.+) \(\d+ compute", chordcl("devices")).groups()
    for choice in "cpu", index, name:
        assert json.loads(chordcl(song, "-f", "json", "--device", choice))["device"] == name
    assert "abacus" in refusal(song, "--device", "abacus")


def test_the_profile_goes_to_standard_error(attempt, chordcl, song):
    done = attempt(song, "--profile")
    assert done.stdout == chordcl(song)
    assert "launches" in done.stderr and done.stderr.count("\n") > 4


def test_help_has_examples_and_the_version_is_one_line(chordcl):
    assert "Examples:\n  chordcl song.mp3" in chordcl("--help")
    assert "REFERENCE" in chordcl("eval", "--help")
    assert re.fullmatch(r"chordcl \d+\.\d+\.\d+\n", chordcl("--version"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a recording"),
        ("a.wav --loud", "--loud"),
        ("a.wav -f pdf", "--format takes one of text,"),
        ("a.wav --tuning 44", "--tuning takes a number from 390 to 495"),
        ("a.wav --jobs 0", "--jobs takes a whole number"),
        ("a.wav --start 9 --end 3", "--end must be after --start"),
        ("a.wav -o a.pdf", "no format has the extension"),
        ("a.wav b.wav -o both.lab", "several inputs need a folder"),
        ("a.wav -f lab,json -o a.txt", "one -o FILE for each format"),
        ("a.wav -o a.lab -o ./a.lab", "two outputs"),
        ("- --files-from -", "only once"),
    ],
)
def test_a_wrong_command_line_is_explained(refusal, arguments, cause):
    assert cause in refusal(*arguments.split(), status=2)


def test_a_comma_decimal_locale_changes_nothing(chordcl, song, tmp_path):
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("needs the package locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"], check=True)
    german = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    arguments = song, "-f", "json", "--start", "0.5", "--tuning", "440.5"
    assert chordcl(*arguments, env=german) == chordcl(*arguments)


def test_a_wav_file_loads_neither_ffmpeg_nor_the_sound_system(attempt, song):
    loaded = attempt(song, env=os.environ | {"LD_DEBUG": "files"}).stderr
    assert "libsndfile" in loaded
    assert not re.findall("libavformat|libportaudio|libasound", loaded)
