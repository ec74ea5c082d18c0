"""`--chords`: the files that people and other programs save, and what survives them."""

import csv
import json
import random
import re
from pathlib import Path

import mido
import mir_eval
import music21
import pytest


def chords_of(output):
    return [(each["start"], each["end"], each["name"]) for each in json.loads(output)["chords"]]


@pytest.fixture
def read(chordcl):
    """The start, the end and the name of each chord in a text."""

    def run(text, *options):
        Path("given.txt").write_text(text)
        return chords_of(chordcl("--chords", "given.txt", "-f", "json", *options))

    return run


@pytest.fixture
def warned(attempt):
    """Runs the program, which must succeed with one warning; returns it and the chords' names."""

    def run(*arguments):
        done = attempt(*arguments, "-f", "json")
        assert (done.returncode, done.stderr.count("\n")) == (0, 1), done.stderr
        return done.stderr, [name for *_, name in chords_of(done.stdout)]

    return run


def lab_of(names, seconds=2):
    return "".join(f"{seconds * i}\t{seconds * (i + 1)}\t{name}\n" for i, name in enumerate(names))


def test_no_chord_becomes_its_nearest_relative(read):
    written = ["C6/9", "Dm6/9", "C7(#5)", "A:min7(*b3)", "G:sus4(b7,9,13)", "D7♭9", "DΔ7", "Dø"]
    names = ["C6/9", "Dm6/9", "Caug7", "Am7(no3)", "G13sus4", "D7b9", "Dmaj7", "Dm7b5"]
    assert [name for *_, name in read(lab_of(written))] == names


@pytest.mark.parametrize(
    "text",
    [
        '0,"D"\n2,"Bm"\n4.5,"A7"\n6.5,"N"\n',
        '"my song 2.wav",0.000,"D"\n,2.000,"Bm"\n,4.500,"A7"\n,6.500,"N"\n',
        " 0.000000000: D\n 2.000000000: Bm\n 4.500000000: A7\n 6.500000000: N\n",
        "Song 2\nKey: D\n0:00 D\n0:02 Bm\n0:04,5 A7\n0:06,5 N.C.\n",
        "Capo 2\n0:00.0  C\n0:02.0  Am\n0:04.5  G7\n0:06.5  N.C.\n",
        "0\t0\tD\n2\t2\tBm\n3\t3\t\n4.5\t4.5\tA7\n6.5\t6.5\tN\n",
        "0\t4.5\tD\n\\\t100.0\t900.0\n2\t2\tBm\n4.5\t6.5\tA7\n",
        "0\t4.5\tD\n2\t2.02\tBm\n4.5\t6.5\tA7\n",
        "0,2,D\n2,2.5,Bm\n4.5,2,A7\n",
        "0,7,2,D\n2,7,2.5,Bm\n4.5,7,2,A7\n",
        "TIME,VALUE,DURATION,LABEL\n0,,2,D\n2,,2.5,Bm\n4.5,,2,A7\n",
        ",start,end,chord\n0,0,2,D\n1,2,4.5,Bm\n2,4.5,6.5,A7\n",
        "sep=;\nChord;Notes;Start (s);End (s)\nD;;0;2\nBm;bar 2, softly;2;4,5\nA7;;4,5;6,5\n;;;\n",
        '"0","2","D"\n"2","4,5","Bm"\n"4,5","6,5","A7"\n',
        "start time end time chord\n0s 2s D # intro\n2s 4.5s Bm\n4.5s 6.5s A7\n",
    ],
)
def test_lists_points_and_tables_give_the_same_chords(read, text):
    assert read(text) == [(0, 2, "D"), (2, 4.5, "Bm"), (4.5, 6.5, "A7")]


def test_the_last_chord_of_a_list_lasts_to_the_end_of_the_recording(read, song):
    text = "0 G\n2 D\n4 Em\n"
    assert read(text)[-1] == (4, 6, "Em")
    assert read(text, song, "--end", 9)[-1] == (4, 9, "Em")


def test_a_point_on_the_start_of_a_chord_replaces_it(warned):
    Path("point.txt").write_text("0\t2\tC\n2\t2\tEm\n2\t4\tG\n")
    warning, names = warned("--chords", "point.txt")
    assert names == ["C", "Em"]
    assert "line 2 of the chords: Em replaces the G" in warning


def random_names(count):
    generator = random.Random(12)
    stems = ["", "m", "7", "m7", "maj7", "6", "m6", "9", "m9", "maj9", "7sus", "sus2", "°7", "ø"]
    stems += ["5", "+", "6/9", "m11", "mMaj7", "7alt"]
    changes = [""] * 6 + ["(b9)", "(#9)", "(#11)", "(b13)", "(add9)", "(add4)", "(b9,#11)"]
    roots = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]
    basses = [""] * 24 + [f"/{root}" for root in roots]
    return ["".join(map(generator.choice, (roots, stems, changes, basses))) for _ in range(count)]


@pytest.mark.parametrize("notation", ["letters", "nashville", "roman"])
def test_any_chord_reads_back_from_each_table(chordcl, read, notation):
    key = ["--key", "Am"]
    # The long last chord makes the key fit.
    Path("all.lab").write_text(lab_of(["N", *random_names(300)]) + "602 2000 Am\n2000 2002 E\n")
    wanted = chords_of(chordcl("--chords", "all.lab", "-f", "json", *key))
    for name in "lab", "csv", "jams", "audacity", "list":
        options = ["-f", name, "--transpose", 5, "--notation", notation, *key]
        again = read(chordcl("--chords", "all.lab", *options), "--key", "Dm", "--transpose", -5)
        assert again == wanted, name
    chordcl("--chords", "all.lab", "-o", "all.json", "--notation", notation, *key)
    assert chords_of(chordcl("--chords", "all.json", "-f", "json")) == wanted


def test_midi_and_musicxml_hold_every_note(chordcl):
    Path("all.lab").write_text(lab_of(random_names(150)))
    chordcl(
        "--chords",
        "all.lab",
        "--transpose",
        3,
        "-o",
        "all.mid",
        "-o",
        "all.musicxml",
        "-o",
        "all.json",
    )
    chords = json.loads(Path("all.json").read_text())["chords"]
    wanted = [notes_of(chord["label"]) for chord in chords]

    struck, time = {}, 0
    for message in mido.MidiFile("all.mid"):
        time += message.time
        if message.type == "note_on":
            struck.setdefault(time, set()).add(message.note % 12)
    assert list(struck.values()) == wanted

    score = music21.converter.parse("all.musicxml")
    symbols = score[music21.harmony.ChordSymbol]
    for symbol, notes, chord in zip(symbols, wanted, chords, strict=True):
        assert set(symbol.pitchClasses) == notes, chord["name"]


def notes_of(label):
    root, notes, bass = mir_eval.chord.encode(label, reduce_extended_chords=True)
    return {(root + step) % 12 for step in [bass, *notes.nonzero()[0]]}


def test_chordpro_names_read_back(chordcl, read):
    Path("all.lab").write_text(lab_of(random_names(150)))
    text = chordcl("--chords", "all.lab", "-f", "chordpro")
    assert read(lab_of(re.findall(r"\[(.+?)\]", text))) == read(Path("all.lab").read_text())


def edit_csv(path, row, **cells):
    rows = list(csv.DictReader(path.read_text().splitlines()))
    rows[row].update(cells)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("", {"name": "Am9"}),
        ("", {"label": "A:min9"}),
        ("--capo 2", {"name": "Gm9"}),
        ("--notation nashville", {"name": "2m9"}),
        ("--notation roman", {"name": "ii9"}),
    ],
)
def test_the_edited_column_of_a_csv_counts(chordcl, song, options, cells):
    chordcl(song, "-o", "song.csv", *options.split())
    heard = json.loads(chordcl(song, "-f", "json"))["chords"]
    edit_csv(Path("song.csv"), 2, **cells)
    chords = json.loads(chordcl(song, "--chords", "song.csv", "-f", "json"))["chords"]
    assert (chords[2]["name"], chords[2]["confidence"]) == ("Am9", 1)
    assert chords[:2] + chords[3:] == heard[:2] + heard[3:]


def test_without_the_recording_a_clash_is_named(chordcl, warned):
    Path("song.lab").write_text(lab_of(["C", "F", "G", "C"]))
    path = Path("song.csv")
    path.write_text(chordcl("--chords", "song.lab", "-f", "csv"))
    edit_csv(path, 1, name="Dm")
    warning, names = warned("--chords", path)
    assert "line 3 of the chords: the name Dm does not fit the label F:maj" in warning
    assert names[1] == "F"
    for cells, name in ({"label": ""}, "Dm"), ({"label": "Am"}, "Am"):
        edit_csv(path, 1, **cells)
        assert chords_of(chordcl("--chords", path, "-f", "json"))[1][2] == name


@pytest.mark.parametrize("name", ["lab", "jams", "audacity", "list"])
def test_a_chord_that_was_left_alone_keeps_its_confidence(chordcl, song, name):
    heard = json.loads(chordcl(song, "-f", "json"))["chords"]
    Path("saved").write_text(re.sub("E:min|Em", "A:min", chordcl(song, "-f", name), count=1))
    chords = json.loads(chordcl(song, "--chords", "saved", "-f", "json"))["chords"]
    wanted = [1 if each["name"] == "Em" else each["confidence"] for each in heard]
    assert [each["confidence"] for each in chords] == wanted
    assert min(wanted) < 1 == max(wanted)


def test_doubt_survives_without_the_recording(chordcl):
    Path("song.lab").write_text(lab_of(["C", "Dm?", "G", "C"]))
    for name in "csv", "jams":
        Path("saved").write_text(chordcl("--chords", "song.lab", "-f", name))
        chart = chordcl("--chords", "saved", "--bpm", 120, "-f", "text")
        assert re.findall(r"\w+\?", chart) == ["Dm?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lab_of("GDCG", 45), "the chords go on until 3:00, but the recording ends at 0:24"),
        (lab_of("GD"), "the chords end at 0:04, but the music goes on until 0:24"),
        (lab_of("AEBDACBEDAEA"), "the chords are transposed by +2"),
    ],
)
def test_another_songs_chords_get_a_warning(warned, song, text, cause):
    Path("other.lab").write_text(text)
    assert cause in warned(song, "--chords", "other.lab")[0]


def test_an_excerpt_may_take_the_whole_songs_chords(chordcl, song, clips):
    excerpt = chordcl(song, "--chords", clips / "band.lab", "--start", 4, "--end", 8, "-f", "json")
    assert chords_of(excerpt) == [(4, 6, "Em"), (6, 8, "C")]


def test_the_key_sets_the_spelling(read):
    flats, sharps = ["Gb", "Ebm", "Abm", "Db7", "Gb"], ["F#", "D#m", "G#m", "C#7", "F#"]
    for written, options, names in [
        (sharps, ["--key", "Gb"], flats),
        (flats, ["--key", "F#"], sharps),
        (flats, [], flats),
        (sharps, [], sharps),
    ]:
        assert [name for *_, name in read(lab_of(written), *options)] == names


def test_a_key_that_does_not_fit_gets_a_warning(warned, song, clips):
    for source in [song], ["--chords", clips / "band.lab"]:
        warning, names = warned(*source, "--key", "A")
        assert "do not fit A major" in warning
        assert names[0] == "G"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 2 C\n2 1e9 G\n", "line 2: 1e+09 seconds is over the limit of 100 hours"),
        ("n/a,D\n2,G\n", 'line 1: expected a start time and a chord, but found "n/a"'),
        ("0 0 N\n", "its chords last no time"),
        ("0 2 1\n2 4 6m\n", 'line 1: "1" is not a chord: a numeral needs --key'),
        ("0 Hm\n2 G\n", 'line 1: "Hm" is not a chord: write B for the German H'),
        ("{title: Song}\n[C]La [G]la\n", "no line has a time and a chord"),
        ('{"annotations": []}', "none of its annotations holds chords"),
        (
            '{"annotations": [{"namespace": "chord", "data": [{"value": "C"}]}]}',
            "observation 1: expected a time",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(refusal, text, cause):
    Path("faulty.txt").write_text(text)
    assert f"faulty.txt: {cause}" in refusal("--chords", "faulty.txt", "--bpm", 120, "-o", "x.mid")
