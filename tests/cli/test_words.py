"""Where words and titles come from, and that they stay text."""

import json
import shutil
from pathlib import Path

import pytest

LRC = "[00:00.00]<00:00.00>Morning <00:02.00>light <00:04.02>falls <00:06.00>down<00:07.50>\n"


def lines_of(chordcl, *arguments):
    return [line["text"] for line in json.loads(chordcl(*arguments, "-f", "json"))["lyrics"]]


@pytest.fixture
def here(song):
    return shutil.copy(song, "01_My_Song.wav")


def test_a_file_beside_the_recording_is_used_unless_another_or_none_is_named(chordcl, here):
    Path("01_My_Song.lrc").write_text(LRC)
    Path("other.txt").write_text("No times\n")
    assert lines_of(chordcl, here) == ["Morning light falls down"]
    assert lines_of(chordcl, here, "--lyrics", "none") == []
    assert lines_of(chordcl, here, "--lyrics", "other.txt") == ["No times"]
    assert chordcl(here, "--lyrics", "other.txt", "-f", "text").endswith("\nNo times\n")
    assert "[Em]falls [C]down" in chordcl(here, "-f", "chordpro")


@pytest.mark.parametrize("extension", ["flac", "m4a", "opus", "mp3"])
def test_tags_give_title_artist_and_timed_words(chordcl, encode, song, extension):
    tags = ["title=Größe", "artist=The Band", f"lyrics={LRC}"]
    path = f"track.{extension}"
    encode("-i", song, "-t", 9, *(part for tag in tags for part in ("-metadata", tag)), path)
    chart = chordcl(path, "-f", "text")
    assert chart.startswith("Größe\nThe Band\n") and "Morning" in chart
    assert chordcl(path, "--title", "A", "--artist", "B", "-f", "text").startswith("A\nB\n")


def test_without_tags_the_name_is_tidied(chordcl, here):
    result = json.loads(chordcl(here, "-f", "json"))
    assert (result["title"], result["file"]) == ("My Song", "01_My_Song.wav")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(attempt, refusal, here, encoding):
    Path("01_My_Song.lrc").write_text(LRC.replace("light", "café"), encoding=encoding)
    assert "UTF-8" in refusal(here, "--lyrics", "01_My_Song.lrc")
    unasked = attempt(here, "-f", "text")
    assert unasked.returncode == 0 and "UTF-8" in unasked.stderr


def test_words_stay_text(chordcl, here):
    words = ["# [Am] {title: x} <b>&\\", "\x1b[2J</script><!--"]
    Path("words.lrc").write_text(f"[00:00.20]{words[0]}\n[00:00.30]{words[1]}\n[00:00.40]\n")
    arguments = [here, "--lyrics", "words.lrc"]
    assert lines_of(chordcl, *arguments) == words
    assert "\x1b" not in chordcl(*arguments, "-f", "text")
    chordpro = chordcl(*arguments, "-f", "chordpro").replace("[G]", " ")
    assert "\n # (Am) (title: x) (b)&/\n" in chordpro
    page = chordcl(*arguments, "-f", "html")
    assert "&lt;b&gt;&amp;" in page and "</script><!--" not in page


@pytest.mark.parametrize(("goal", "key"), [("A", "A major"), ("Gb", "Gb major"), ("Am", "C major")])
def test_to_key(chordcl, song, goal, key):
    assert f"Key: {key} " in chordcl(song, "--to-key", goal, "-f", "text")
