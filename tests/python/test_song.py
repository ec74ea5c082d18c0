"""A song in Python is the command line's."""

import json
import pickle
import shutil

import mir_eval
import numpy as np
import pytest
import soundfile

chordcl = pytest.importorskip("chordcl._core") and pytest.importorskip("chordcl")


@pytest.fixture(scope="module")
def song(band_file):
    return chordcl.analyse(band_file, probabilities=True)


@pytest.mark.parametrize("name", chordcl.FORMATS)
def test_every_format_is_the_programs(song, band_file, command, name, tmp_path):
    output = ("--chroma",) if name == "chroma" else ("-f", name, "-o")
    command(band_file, *output, tmp_path / "theirs")
    song.save(tmp_path / "ours", name)
    theirs = (tmp_path / "theirs").read_bytes()
    assert (tmp_path / "ours").read_bytes() == theirs
    assert song.render(name) == (theirs if name == "midi" else theirs.decode())


@pytest.mark.parametrize(
    ("options", "arrangement", "arguments"),
    [
        ({"vocabulary": "majmin", "tuning": 442}, {}, "--vocabulary majmin --tuning 442"),
        ({"start": 4, "end": 20, "device": "cpu"}, {}, "--start 4 --end 20"),
        ({"key": "Em", "bpm": 60, "metre": "3/4"}, {}, "--key Em --bpm 60 --metre 3/4"),
        ({}, {"transpose": 3, "capo": "auto"}, "--transpose 3 --capo auto"),
        ({}, {"to_key": "Gb", "capo": 2, "simplify": True}, "--to-key Gb --capo 2 --simplify"),
        ({}, {"notation": "roman", "unfold": True}, "--notation roman --unfold"),
    ],
)
def test_options_are_the_programs(band_file, command, options, arrangement, arguments):
    ours = chordcl.analyse(band_file, **options).render("json", **arrangement)
    assert ours == command(band_file, "-f", "json", *arguments.split())


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"vocabulary": "jazz"}, ValueError, "'majmin', 'sevenths', 'full', not 'jazz'"),
        ({"tuning": float("nan")}, ValueError, "from 390 to 495"),
        ({"bpm": 0}, ValueError, "from 20 to 400"),
        ({"start": 5, "end": 4}, ValueError, "after start"),
        ({"key": "X"}, ValueError, "key"),
        ({"device": "no such"}, chordcl.DeviceError, "no device matches"),
        ({"vocab": "full"}, TypeError, "'vocab' is no option"),
    ],
)
def test_a_wrong_option_is_named(band_file, options, error, cause):
    with pytest.raises(error, match=cause):
        chordcl.analyse(band_file, **options)


def test_the_parts_of_the_sample_clip(song):
    assert " ".join(chord.name for chord in song.chords) == "G D/F# Em C G Bm Am7 D7 C G D G"
    assert (song.title, song.key, song.metre, round(song.tempo)) == ("band", "G:maj", "4/4", 120)
    assert song.keys == [(0, 24, "G:maj")]
    assert [bar.chords[0].name for bar in song.bars] == [chord.name for chord in song.chords]
    assert song.downbeat_times[:12] == pytest.approx(range(0, 24, 2), abs=0.07)
    assert len(song.beat_times) == len(song.beats) >= 48
    assert (song.sections[0].start, song.sections[-1].end) == pytest.approx((0, 24), abs=0.1)
    assert repr(song) == "<chordcl.Song 'band': 24.0 s, 12 chords, G:maj, 120 bpm>"


def test_mir_eval_takes_it(song, clips):
    truth = mir_eval.io.load_labeled_intervals(str(clips / "band.lab"))
    assert mir_eval.chord.evaluate(*truth, song.intervals, song.labels)["sevenths"] > 0.95
    mir_eval.beat.validate(song.beat_times, song.beat_times)


def test_scores_are_the_programs(song, clips, command, tmp_path):
    pair = clips / "band.lab", tmp_path / "band.lab"
    song.save(pair[1])
    assert chordcl.score(*pair) == json.loads(command("eval", *pair, "--json"))
    pair[1].write_text("0 1 nonsense")
    with pytest.raises(chordcl.Error, match="nonsense"):
        chordcl.score(*pair)


def test_frames_agree_with_the_chords_and_outlive_their_song(band_file):
    song = chordcl.analyse(band_file, probabilities=True)
    chroma, bass, chords, times = song.chroma, song.bass, song.probabilities, song.frame_times
    del song
    chordcl.analyse(band_file, start=10, probabilities=True)
    frame = np.searchsorted(times, 5)
    assert chordcl.CHORD_LABELS[chords[frame].argmax()] == "E:min"
    assert (set(np.argsort(chroma[frame])[-3:]), bass[frame].argmax()) == ({4, 7, 11}, 4)
    assert chords.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert not chroma.flags.writeable
    with pytest.raises(ValueError, match="probabilities=True"):
        _ = chordcl.analyse(band_file).probabilities


def test_silence_has_no_key_and_no_bars(clips):
    song = chordcl.analyse(clips / "silence.ogg")
    assert (song.labels, song.key, song.tempo, song.bars) == (["N"], None, None, [])
    assert song.beat_times.shape == (0,)


def test_saving_and_loading(song, tmp_path):
    for name in "song.json", "song.lab", "song.npy", "song.chroma.csv":
        song.save(tmp_path / name)
    assert chordcl.load(tmp_path / "song.json").render("json") == song.render("json")
    assert chordcl.load(tmp_path / "song.lab").labels == song.labels
    assert len(chordcl.load(tmp_path / "song.lab", bpm=120).bars) == 12
    assert (tmp_path / "song.chroma.csv").read_text() == song.render("chroma")
    assert np.load(tmp_path / "song.npy") == pytest.approx(song.chroma)
    with pytest.raises(ValueError, match="names no format"):
        song.save(tmp_path / "song.mp3")
    with pytest.raises(OSError, match="that is the recording"):
        song.save(song.recording, "lab")
    (tmp_path / "bad.json").write_text("{")
    with pytest.raises(chordcl.FileError, match=r"bad\.json"):
        chordcl.load(tmp_path / "bad.json")


def test_a_pickle_keeps_everything(song):
    copy = pickle.loads(pickle.dumps(song))
    for name in chordcl.FORMATS:
        assert copy.render(name) == song.render(name), name
    assert np.array_equal(copy.probabilities, song.probabilities)
    assert b"chordcl._" not in pickle.dumps([song, song.chords, chordcl.FileError("x")])


def test_edits_return_a_new_song(song, tmp_path):
    assert song.set_chord(4.1, "Em9").chords[2].name == "Em9"
    assert song.chords[2].name == "Em"
    assert song.move_change(4.1, "later").chords[2].start == pytest.approx(4.5, abs=0.07)
    assert song.set_key("Em").key == "E:min"
    assert [round(edit().tempo) for edit in (song.halve_tempo, song.double_tempo)] == [60, 240]
    assert song.set_metre("3/4").metre == "3/4"
    assert song.start_bar(4.6).downbeat_times[1] == pytest.approx(2.5, abs=0.07)
    split = song.split_section(8.1).rename_section(9, "Solo")
    assert [section.name for section in split.sections][1:] == ["Solo"]
    assert len(split.join_section(9).sections) == 1
    assert "Good morning" in str(song.set_words("[00:02.00]Good morning")).replace("  ", " ")
    (tmp_path / "mine.lab").write_text(song.render("lab").replace("B:min", "B:7"))
    assert song.set_chords(tmp_path / "mine.lab").chords[5].name == "B7"
    with pytest.raises(ValueError, match="nonsense"):
        song.set_chord(4, "nonsense")


def test_a_notebook_shows_the_chart_with_the_title_as_text(song):
    shown = song.set_title("<b>Ré & Co</b>")._repr_html_()
    assert "&lt;b&gt;Ré &amp; Co&lt;/b&gt;" in shown
    assert "| Am7" in shown


def test_the_plot_has_the_chords_over_the_chroma(song, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    ax = song.plot()
    ax.figure.canvas.draw()
    assert np.array_equal(ax.images[0].get_array(), song.chroma.T)
    names = [text.get_text() for text in ax.child_axes[0].get_xticklabels()]
    assert names == [chord.name for chord in song.chords]


def test_files_as_people_have_them(band, band_file, tmp_path):
    latin = bytes(tmp_path) + b"/caf\xe9.wav"
    with pytest.raises(OSError, match="No such file"):
        chordcl.analyse(latin)
    shutil.copy(band_file, latin)
    assert json.loads(chordcl.analyse(latin).render("json"))["title"].startswith("caf")
    soundfile.write(tmp_path / "whole.flac", *band)
    (tmp_path / "cut.flac").write_bytes((tmp_path / "whole.flac").read_bytes()[:200_000])
    with pytest.warns(chordcl.ChordclWarning, match=r"cut\.flac") as caught:
        assert chordcl.analyse(tmp_path / "cut.flac").warnings
    assert caught[0].filename == __file__
