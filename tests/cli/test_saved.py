"""The JSON is the saved document."""

import json
from pathlib import Path

import pytest

FIRST_RELEASE = Path(__file__).parent / "data/first-release.json"
FORMATS = ["text", "lab", "csv", "json", "jams", "chordpro", "musicxml", "beats", "sections"]


@pytest.fixture(scope="module")
def heard(chordcl, song, tmp_path_factory):
    folder = tmp_path_factory.mktemp("heard")
    chordcl(song, "-o", f"{folder}/", "-f", ",".join([*FORMATS, "midi"]))
    return folder


@pytest.fixture
def saved(heard):
    return json.loads((heard / "song.json").read_text())


def written(document, name="edited.json"):
    Path(name).write_text(json.dumps(document))
    return name


@pytest.mark.parametrize(
    "options", ["", "--transpose -5 --capo 2", "--to-key Db --simplify --notation roman"]
)
def test_every_format_comes_back_without_a_device(chordcl, song, heard, options):
    chordcl(song, "-o", "song.json", *options.split())
    formats = ",".join([*FORMATS, "midi"])
    chordcl("song.json", "-o", "again/", "-f", formats, "--device", "no such device")
    chordcl(song, "--chords", "song.json", "-o", "with/", "-f", formats, "--device", "none such")
    for path in heard.iterdir():
        assert Path("again", path.name).read_bytes() == path.read_bytes(), path.name
        assert Path("with", path.name).read_bytes() == path.read_bytes(), path.name


def test_the_first_release_opens_whole(chordcl):
    old = json.loads(FIRST_RELEASE.read_text())
    new = json.loads(chordcl(FIRST_RELEASE, "-f", "json", "--transpose", 2, "--capo", 2))

    def kept(before, after):
        if isinstance(before, dict):
            return all(kept(value, after[key]) for key, value in before.items())
        if isinstance(before, list):
            return len(before) == len(after) and all(map(kept, before, after))
        return before == after

    del old["program_version"]
    assert [field for field in old if not kept(old[field], new[field])] == []
    assert "Key: G major" in chordcl(FIRST_RELEASE, "-f", "text")


def test_edited_chords_sections_and_beats_are_obeyed(chordcl, saved):
    saved["chords"][0].update(label="E:7", name="E7")
    saved["beats"] = [{"time": 2 * beat / 3, "position": beat % 3 + 1} for beat in range(36)]
    saved.update(tempo=90, metre="3/4")
    saved["sections"] = [
        {"start": 0, "end": 6, "label": "A", "name": "Head"},
        {"start": 6, "end": 24, "label": "B", "name": "Tail"},
    ]
    chart = chordcl(written(saved), "-f", "text")
    head, tail = chart.split("\nHead\n")[1].split("\nTail\n")
    assert "90 bpm   3/4" in chart
    assert head.count("|") == 4 and "| E7 " in head and tail.startswith("0:06   4 ")


def test_options_change_a_saved_song(chordcl, saved):
    path = written(saved)
    slow = json.loads(chordcl(path, "--bpm", 60, "--key", "Em", "-f", "json"))
    assert (round(slow["tempo"]), slow["key"]) == (60, "E:min")
    times = {beat["time"] for beat in saved["beats"]}
    assert sum(beat["time"] in times for beat in slow["beats"]) >= len(times) // 2
    part = chordcl(path, "--start", 3, "--end", 5, "-f", "lab").split()
    assert (part[0], part[-2], part[-1]) == ("3.000000", "5.000000", "E:min")


def test_a_page_has_sound_only_with_its_recording(chordcl, song, saved):
    path = written(saved)
    assert "data:audio" not in chordcl(path, "-f", "html")
    assert "data:audio" in chordcl(song, "--chords", path, "-f", "html")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda song: song.update(format_version=2), "format_version 2 is newer"),
        (lambda song: song["chords"][3].update(label="Q"), "chords[3].label"),
        (lambda song: song["chords"][2].update(start="1"), "chords[2].start"),
        (lambda song: song["beats"][5].update(time=0), "beats[5]"),
        (lambda song: song["chords"][-1].update(end=1e9), "end"),
        (lambda song: song.pop("format_version"), "not a song that chordcl saved"),
    ],
)
def test_a_fault_is_named(refusal, saved, change, cause):
    change(saved)
    assert cause in refusal(written(saved))
