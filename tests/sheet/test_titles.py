"""A file's name is the title, and stays text in every output."""

import json
import os
import random
import unicodedata
from xml.etree import ElementTree

import mido
import pytest

PIECES = [
    *(b"<script>", b"<!--", b"]]>", b"&amp;", b'"', b"'", b"{title}", b"}", b"[Am]", b"%{key}"),
    *(b"\\", b"=1+1", b",", b"\n", b"\r", b"\t", b"\x1b[2J", b"\x07", b"\x7f", b"\xff", b"\xc3"),
    *(text.encode() for text in ("\x9b", "\u202e", "\u2028", "\uffff", "é", "歌", "🎸")),
]


def as_text(name):
    """What a reader should see: spaces for the characters that a terminal or XML would not show."""
    return "".join(
        " " if unicodedata.category(c) == "Cc" or c in "\u202e\u2028\uffff" else c
        for c in name.decode(errors="replace")
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_title_stays_text(chordcl, lab_file, tmp_path, seed, through_chordii):
    name = b"x".join([b"", *random.Random(seed).sample(PIECES, len(PIECES)), b""])
    labels = ["C", "F", "G", "C"]
    title = as_text(name)

    def written(stem, format):
        path = tmp_path / f"out.{format}"
        chordcl("--chords", lab_file(labels, name=stem), "--bpm", 120, "-o", path, "--force")
        return path

    def hostile(format):
        return written(os.fsdecode(name), format)

    plain_chart = written("song", "txt").read_text()
    assert hostile("txt").read_text() == plain_chart.replace("song", title)
    plain_csv = written("song", "csv").read_text()
    assert hostile("csv").read_text() == plain_csv
    assert json.loads(hostile("json").read_text())["title"] == name.decode(errors="replace")
    jam = json.loads(hostile("jams").read_text())
    assert jam["file_metadata"]["title"] == name.decode(errors="replace")
    assert ElementTree.parse(hostile("musicxml")).findtext("work/work-title") == title
    assert mido.MidiFile(hostile("mid"), charset="utf-8").tracks[0].name == title

    plain_chordpro = written("song", "cho").read_text()
    look_alikes = title.translate(str.maketrans("{}[]<>\\", "()()()/"))
    assert hostile("cho").read_text() == plain_chordpro.replace("song", look_alikes)
    assert through_chordii(hostile("cho")).startswith("%!PS")
