"""Each format is read back by a program or library that people use for it."""

import csv
import io
import json

import jams
import mido
import mir_eval
import music21
import numpy as np
import pytest

BAND = ["G", "D/F#", "Em", "C", "G", "Bm", "Am7", "D7", "C", "G", "D", "G"]


def pitches(label):
    """The pitch classes of a Harte label, and its bass."""
    root, notes, bass = mir_eval.chord.encode(label, reduce_extended_chords=True)
    return {(root + step) % 12 for step in np.flatnonzero(notes)}, (root + bass) % 12


def struck_chords(path):
    """The notes that a MIDI file strikes together, with their times in seconds."""
    time, chords, held = 0, {}, set()
    for message in mido.MidiFile(path):
        time += message.time
        if message.type == "note_on":
            assert message.note not in held
            held.add(message.note)
            chords.setdefault(time, []).append(message.note)
        elif message.type == "note_off":
            held.remove(message.note)
    assert not held
    return chords


def midi_events(path, kind):
    return [message for message in mido.MidiFile(path) if message.type == kind]


@pytest.fixture(scope="module")
def heard(chordcl, clips, tmp_path_factory):
    """Every format from one analysis: a path for each extension."""
    folder = tmp_path_factory.mktemp("formats")
    names = "text,list,lab,json,csv,jams,audacity,chordpro,midi,musicxml,beats,sections,key"
    chordcl(clips / "band.ogg", "-f", names, "-o", f"{folder}/", "--chroma", folder / "band.npy")
    return lambda extension: folder / f"band.{extension}"


@pytest.fixture(scope="module")
def result(heard):
    return json.loads(heard("json").read_text())


def column(result, field):
    return [chord[field] for chord in result["chords"]]


def test_json_has_key_rhythm_and_alternatives(result):
    assert (result["format_version"], result["key"], result["metre"]) == (1, "G:maj", "4/4")
    assert result["tempo"] == pytest.approx(120, abs=1)
    downbeats = [beat["time"] for beat in result["beats"] if beat["position"] == 1]
    assert downbeats[:12] == pytest.approx(range(0, 24, 2), abs=0.07)
    assert any(column(result, "alternatives"))
    for chord in result["chords"]:
        readings = [chord, *chord["alternatives"]]
        assert len({reading["label"] for reading in readings}) == len(readings)
        assert all(0 <= reading["confidence"] <= 1 for reading in readings)


def test_json_of_silence_withholds_key_and_rhythm(chordcl, clips):
    result = json.loads(chordcl(clips / "silence.ogg", "-f", "json"))
    assert [result[field] for field in ("key", "tempo", "metre", "beats")] == [None, None, None, []]


def test_mir_eval_reads_lab_and_audacity_labels(heard, result):
    times = np.transpose([column(result, "start"), column(result, "end")])
    for extension, field in [("lab", "label"), ("audacity.txt", "name")]:
        intervals, labels = mir_eval.io.load_labeled_intervals(str(heard(extension)))
        np.testing.assert_allclose(intervals, times, atol=1e-6)
        assert labels == column(result, field)


def test_mir_eval_reads_beats_sections_and_key(heard, result):
    times, positions = mir_eval.io.load_labeled_events(str(heard("beats")))
    assert [*zip(times, map(int, positions), strict=True)] == [
        (beat["time"], beat["position"]) for beat in result["beats"]
    ]
    intervals, labels = mir_eval.io.load_labeled_intervals(str(heard("sections")))
    assert [[*times, label] for times, label in zip(intervals, labels, strict=True)] == [
        [section["start"], section["end"], section["label"]] for section in result["sections"]
    ]
    assert mir_eval.io.load_key(str(heard("key"))) == "G major"


def test_lab_is_the_same_with_and_without_bars(chordcl, clips, heard):
    assert chordcl(clips / "band.ogg", "-f", "lab") == heard("lab").read_text()


def test_every_quality_survives_the_formats_that_can_be_edited(chordcl, lab_file, every_quality):
    path = lab_file(every_quality)
    lab = chordcl("--chords", path, "-f", "lab")
    assert [pitches(line.split()[2]) for line in lab.splitlines()] == [*map(pitches, every_quality)]
    for name in ("lab", "csv", "audacity"):
        path.write_text(chordcl("--chords", path, "-f", name))
        assert chordcl("--chords", path, "-f", "lab") == lab


def test_csv_has_one_row_a_chord(chordcl, lab_file, every_quality):
    arguments = ["--chords", lab_file(every_quality), "-f"]
    rows = list(csv.DictReader(io.StringIO(chordcl(*arguments, "csv"))))
    chords = json.loads(chordcl(*arguments, "json"))["chords"]
    for row, chord in zip(rows, chords, strict=True):
        assert list(row) == ["start", "end", "label", "name", "confidence"]
        assert all(type(chord[field])(text) == chord[field] for field, text in row.items())


def test_jams_is_valid_and_agrees_with_json(heard, result):
    jam = jams.load(str(heard("jams")), validate=True, strict=True)
    values = {each.namespace: [entry.value for entry in each.data] for each in jam.annotations}
    assert values == {
        "chord": column(result, "label"),
        "key_mode": ["G:major"],
        "beat": [beat["position"] for beat in result["beats"]],
        "tempo": [result["tempo"]],
        "segment_open": [section["label"] for section in result["sections"]],
    }


def test_jams_accepts_every_quality(chordcl, lab_file, every_quality):
    text = chordcl("--chords", lab_file(every_quality), "-f", "jams")
    chords = jams.load(io.StringIO(text), validate=True, strict=True).annotations["chord", 0]
    assert [pitches(entry.value) for entry in chords.data] == [*map(pitches, every_quality)]


def test_midi_follows_the_beats_that_were_heard(heard, result):
    beats = np.array([beat["time"] for beat in result["beats"]])
    times = list(struck_chords(heard("midi")))
    assert len(times) >= len(BAND)
    assert all(np.abs(beats - time).min() < 0.03 for time in times)
    assert len(midi_events(heard("midi"), "set_tempo")) <= 2
    assert [message.key for message in midi_events(heard("midi"), "key_signature")] == ["G"]


@pytest.mark.parametrize("start", [0, 0.31, 7.77])
@pytest.mark.parametrize(
    ("rhythm", "signature"),
    [
        ("--bpm 120", (4, 4)),
        ("--bpm 90 --metre 3/4", (3, 4)),
        ("--bpm 60 --metre 6/8", (6, 8)),
        ("", None),
    ],
)
def test_midi_sounds_each_chord_in_time(chordcl, lab_file, every_quality, start, rhythm, signature):
    path = lab_file(every_quality, start).with_suffix(".mid")
    chordcl("--chords", path.with_suffix(".lab"), "-o", path, *rhythm.split())
    chords = struck_chords(path)
    assert list(chords) == pytest.approx(start + 2 * np.arange(len(every_quality)), abs=0.03)
    for label, notes in zip(every_quality, chords.values(), strict=True):
        wanted, bass = pitches(label)
        sounded = {note % 12 for note in notes}
        # An eleventh clashes with a major third, so one of the two is left out.
        assert sounded <= wanted and len(wanted - sounded) == label.endswith((":11", ":13"))
        assert min(notes) % 12 == bass
    metres = [(each.numerator, each.denominator) for each in midi_events(path, "time_signature")]
    assert metres[-1:] == ([signature] if signature else [])


def test_chordpro_has_directives_and_a_grid(chordcl, band):
    text = chordcl(*band, "--capo", 5, "-f", "chordpro")
    assert text.startswith("{title: band}\n{key: D}\n{capo: 5}\n{tempo: 120}\n{time: 4/4}\n")
    assert "{start_of_grid: 0+4x4+2}\n| D . . . | A/C# . . . | Bm . . . | G . . . |\n" in text


def test_chordii_sets_chords_over_words(chordcl, through_chordii, band, tmp_path):
    (tmp_path / "words.lrc").write_text("[00:00.00]Morning light\n[00:04.00]Falling down\n")
    chordcl(*band, "--lyrics", tmp_path / "words.lrc", "-o", tmp_path / "band.cho")
    postscript = through_chordii(tmp_path / "band.cho")
    assert "Key: G major, 120 bpm, 4/4" in postscript
    assert all(f"({name})" in postscript for name in BAND)


@pytest.mark.parametrize("options", ["", "--capo 2"])
def test_chordii_knows_every_chord(
    chordcl, through_chordii, lab_file, every_quality, tmp_path, options
):
    chordcl("--chords", lab_file(every_quality), "-o", tmp_path / "all.cho", *options.split())
    assert "mMaj7)" in through_chordii(tmp_path / "all.cho")


def lead_sheet(chordcl, *arguments):
    return music21.converter.parse(chordcl(*arguments, "-f", "musicxml"), format="musicxml")


def test_music21_reads_the_lead_sheet(chordcl, band):
    score = lead_sheet(chordcl, *band)
    notes = score.flatten()
    assert score.metadata.bestTitle == "band"
    assert notes[music21.key.Key].first().name == "G major"
    assert notes[music21.tempo.MetronomeMark].first().number == 120
    symbols = notes[music21.harmony.ChordSymbol]
    assert [(symbol.offset, symbol.figure) for symbol in symbols] == [
        (4 * bar, name) for bar, name in enumerate(BAND)
    ]


@pytest.mark.parametrize(
    ("rhythm", "quarters"),
    [("--bpm 120", 4), ("--bpm 90 --metre 3/4", 3), ("--bpm 60 --metre 6/8", 3), ("", 4)],
)
def test_music21_reads_every_quality(chordcl, lab_file, every_quality, rhythm, quarters):
    labels = [*every_quality, "N", "C:maj"]
    score = lead_sheet(chordcl, "--chords", lab_file(labels), *rhythm.split())
    assert {bar.duration.quarterLength for bar in score[music21.stream.Measure]} == {quarters}
    for label, symbol in zip(labels, score[music21.harmony.ChordSymbol], strict=True):
        if label == "N":
            assert isinstance(symbol, music21.harmony.NoChord)
        else:
            assert (set(symbol.pitchClasses), symbol.bass().pitchClass) == pitches(label), label


def test_music21_plays_the_repeats_back_as_the_song(chordcl, lab_file, tmp_path):
    names = ["C", "F"] * 4 + ["Am", "F", "C", "G", "Am", "F", "Dm", "G"] * 3
    names[-2:] = ["E", "A"]
    song = json.loads(chordcl("--chords", lab_file(names), "--bpm", 120, "-f", "json"))
    song["sections"] = [
        {"start": 0, "end": 16, "label": "A", "name": "Intro"},
        {"start": 16, "end": 64, "label": "B", "name": ""},
    ]
    path = tmp_path / "song.json"
    path.write_text(json.dumps(song))
    score = lead_sheet(chordcl, path)
    assert len(score[music21.stream.Measure]) == 2 + 8 + 2
    assert [mark.content for mark in score[music21.expressions.RehearsalMark]] == [
        "Intro",
        "Part B",
    ]
    played = score.parts[0].expandRepeats()
    assert [symbol.figure for symbol in played[music21.harmony.ChordSymbol]] == names
    chordcl(path, "-o", path.with_suffix(".mid"))
    markers = [event.text for event in midi_events(path.with_suffix(".mid"), "marker")]
    assert markers == ["[Intro]", *names[:8], "[Part B]", *names[8:]]


def test_a_pickup_is_a_short_first_bar(chordcl, band, tmp_path):
    excerpt = [*band, "--start", 1, "--end", 17]
    bars = lead_sheet(chordcl, *excerpt)[music21.stream.Measure]
    lengths = [(bar.number, bar.duration.quarterLength) for bar in bars]
    assert lengths == [(0, 2), *((number, 4) for number in range(1, 9))]
    chordcl(*excerpt, "-o", tmp_path / "pickup.mid")
    times = list(struck_chords(tmp_path / "pickup.mid"))
    assert times == pytest.approx([1, *range(2, 17, 2)], abs=0.07)


def test_chroma_is_the_same_as_npy_and_csv(chordcl, clips, heard):
    chroma = np.load(heard("npy"))
    table = np.loadtxt(
        io.StringIO(chordcl(clips / "band.ogg", "--chroma", "-")), delimiter=",", skiprows=1
    )
    np.testing.assert_allclose(table[:, 1:], chroma, atol=1e-4)
    first_bar = chroma[table[:, 0] < 2].mean(axis=0)
    assert set(np.argsort(first_bar)[-3:]) == pitches("G:maj")[0]
