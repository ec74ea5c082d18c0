"""Drives the play-along page in headless Chromium."""

import base64
import io
import re
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect
from scipy.signal import correlate, resample_poly

BAND = ["G", "D/F#", "Em", "C", "G", "Bm", "Am7", "D7", "C", "G", "D", "G"]


@pytest.fixture
def open_page(open_file):
    def open_path(path, **options):
        page = open_file(path, **options)
        page.wait_for_function("() => audio.readyState >= audio.HAVE_FUTURE_DATA")
        return page

    return open_path


@pytest.fixture(scope="module")
def band(clips):
    return [clips / "band.ogg", "--chords", clips / "band.lab", "--bpm", "120", "--metre", "4/4"]


@pytest.fixture(scope="module")
def page_of(chordcl):
    def write(song):
        chordcl(song, "-o", song.with_suffix(".html"))
        return song.with_suffix(".html")

    return write


@pytest.fixture(scope="module")
def band_page(chordcl, band, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "band.html"
    chordcl(*band, "-o", path)
    return path


@pytest.fixture
def page(open_page, band_page):
    return open_page(band_page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def bar(page, index):
    return page.locator(".bar").nth(index)


def names(page):
    return page.locator(".chart .name").all_text_contents()


def position(page):
    return page.evaluate("audio.currentTime")


def test_playing_moves_the_highlight(page):
    assert names(page) == BAND
    press(page, "Play")
    expect(bar(page, 1)).to_have_class(re.compile("current"))
    page.keyboard.press("Space")
    assert page.evaluate("audio.paused")
    index = int((position(page) + 0.02) // 2)
    expect(page.locator("#now .name")).to_have_text(BAND[index])
    expect(page.locator("#next .name")).to_have_text(BAND[index + 1])
    expect(page.locator(".current .struck")).to_have_count(1)


def test_bars_keys_and_the_timeline_seek(page):
    bar(page, 5).click()
    assert position(page) == pytest.approx(10, abs=0.07)
    expect(page.locator(".current .name")).to_have_text("Bm")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".current .name")).to_have_text("Am7")
    width = page.locator("#position").bounding_box()["width"]
    page.locator("#position").click(position={"x": width / 8, "y": 20})
    assert position(page) == pytest.approx(page.evaluate("audio.duration") / 8, abs=0.1)
    expect(page.locator(".current .name")).to_have_text("D/F#")


def test_a_selection_loops(page):
    bar(page, 2).drag_to(bar(page, 1))
    expect(page.locator(".looped .name")).to_have_text(["D/F#", "Em"])
    page.evaluate("audio.currentTime = 5.5")
    expect(page.locator("#next .name")).to_have_text("D/F#")
    press(page, "Play")
    page.wait_for_function("() => audio.currentTime > 2.2 && audio.currentTime < 4")
    assert page.evaluate("audio.played.end(audio.played.length - 1)") < 8
    press(page, "Loop")
    page.evaluate("audio.currentTime = 5.8")
    page.wait_for_function("() => audio.currentTime > 6.3")


def test_slowing_down_keeps_the_pitch(page):
    page.get_by_label("Speed").select_option("50%")
    assert page.evaluate("[audio.playbackRate, audio.preservesPitch]") == [0.5, True]


def test_transposing_changes_the_chart_and_not_the_sound(page):
    sound = page.evaluate("[audio.src, audio.playbackRate]")
    for _ in range(3):
        press(page, "Transpose up")
    assert names(page)[:4] == ["Bb", "F/A", "Gm", "Eb"]
    expect(page.locator(".facts")).to_contain_text("Key: Bb major")
    assert page.evaluate("[audio.src, audio.playbackRate]") == sound
    page.locator("#view-menu summary").click()
    press(page, "Find the easiest capo")
    expect(page.locator(".facts")).to_contain_text("Capo 3: G shapes")
    assert names(page) == BAND
    page.locator("#view-menu summary").click()
    page.get_by_label("Notation").select_option("roman")
    assert names(page)[:4] == ["I", "V/7", "vi", "IV"]


def test_every_chord_has_a_diagram_for_each_instrument(page):
    first = {"guitar": "Frets 3 2 0 0 0 3", "ukulele": "Frets 0 2 3 2", "piano": "Piano keys"}
    page.locator("#view-menu summary").click()
    for instrument, label in first.items():
        page.get_by_label("Instrument").select_option(instrument)
        expect(page.locator(".diagrams .name")).to_have_text(list(dict.fromkeys(BAND)))
        expect(page.locator(".diagrams svg")).to_have_count(len(set(BAND)))
        expect(page.locator(".diagrams svg").first).to_have_attribute("aria-label", label)
    expect(page.locator(".diagrams svg").first.locator("circle")).to_have_count(4)


def test_the_chromagram_shows_the_first_chord(page):
    pixels = page.evaluate("[...chroma.getContext('2d').getImageData(10, 0, 1, 12).data]")
    from_c_upwards = pixels[3::4][::-1]
    assert set(np.argsort(from_c_upwards)[-3:]) == {7, 11, 2}


def test_without_scripts_there_are_a_chart_diagrams_and_a_player(open_file, band_page):
    page = open_file(band_page, java_script_enabled=False)
    expect(page.locator(".chart .name:visible")).to_have_text(BAND)
    expect(page.locator("svg:visible")).to_have_count(len(set(BAND)))
    expect(page.locator("audio[controls]:has(source)")).to_be_visible()
    expect(page.locator("#toolbar")).to_be_hidden()
    assert '<meta name="generator" content="chordcl">' in band_page.read_text()[:200]


def test_printing_leaves_one_page_of_chart_and_diagrams(page):
    page.emulate_media(media="print")
    expect(page.locator("button:visible, select:visible, canvas:visible")).to_have_count(0)
    expect(page.locator(".bar:visible")).to_have_count(len(BAND))
    expect(page.locator("svg:visible")).to_have_count(len(set(BAND)))
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_the_light_follows_repeats_and_a_click_loops_a_section(
    open_page, page_of, saved_song, form
):
    page = open_page(page_of(saved_song(*form)))
    expect(page.locator(".order a")).to_have_text(["Verse", "Chorus", "Verse"])
    expect(page.locator(".bar")).to_have_count(16)
    expect(page.locator(".doubtful")).to_have_attribute("title", "Or perhaps Dm")
    page.evaluate("audio.currentTime = 48 + 8 + 4.5")
    expect(page.locator("h2.current")).to_have_text("Verse 2")
    expect(bar(page, 2)).to_have_class(re.compile("current"))
    expect(page.locator(".count")).to_have_attribute("data-round", "2")

    press(page, "Chorus")
    expect(page.locator(".bar.looped")).to_have_count(12)
    page.evaluate("audio.currentTime = 47.7")
    press(page, "Play")
    page.wait_for_function("() => audio.currentTime > 24 && audio.currentTime < 40")


def test_words_stand_under_their_chords_and_are_lit(
    open_page, page_of, saved_song, form, markup_text
):
    words = [{"start": 8, "text": "Morning "}, {"start": 10, "text": "comes"}]
    lyrics = [
        {"start": 8, "end": 12, "text": "Morning comes", "words": words},
        {"start": 12, "end": 16, "text": markup_text},
    ]
    page = open_page(page_of(saved_song(*form, lyrics=lyrics)))
    expect(page.locator(".chart")).to_be_hidden()
    page.evaluate("audio.currentTime = 10.5")
    expect(page.locator(".sung.current .sounding")).to_have_text("Gcomes")
    name, word = (page.locator(f".sung .sounding .over > {tag}") for tag in ("b", "span"))
    assert name.bounding_box()["x"] == word.bounding_box()["x"]
    assert name.bounding_box()["y"] < word.bounding_box()["y"]
    without_chords = """line => {
        const copy = line.cloneNode(true);
        copy.querySelectorAll('.name').forEach(name => name.remove());
        return copy.textContent; }"""
    assert page.locator(".sung").last.evaluate(without_chords) == markup_text
    press(page, "Bars")
    expect(page.locator(".words")).to_be_hidden()
    expect(page.locator(".chart .current .name")).to_have_text("G")


def test_a_line_wraps_neither_inside_a_word_nor_before_its_last_chords(
    open_page, page_of, saved_song
):
    sung = {0: "So ", 0.4: "early ", 0.8: "in ", 1.2: "the ", 2: "mor", 3: "ning ", 3.5: "sun"}
    words = [{"start": start, "text": text} for start, text in sung.items()]
    words[-1]["end"] = 3.8
    lyrics = [
        {"start": 0, "end": 6, "text": "".join(sung.values()), "words": words},
        {"start": 6, "end": 8, "text": "Home"},
    ]
    page = open_page(page_of(saved_song(("Verse", "C F#m7b5,G Am,F C"), lyrics=lyrics)))
    line = page.locator(".sung").first
    expect(line.locator(".name")).to_have_text(["C", "F#m7b5", "G", "Am", "F"])
    expect(line.locator(".split > span")).to_have_text("mor")
    layouts = line.evaluate("""line => Array.from({length: 70}, (_, step) => {
        line.style.width = `${180 + 4 * step}px`;
        return [...line.querySelectorAll('.name')].map(name => name.offsetTop); })""")
    assert len(set(layouts[0])) > 1
    assert all(tops[1] == tops[2] and tops[3] == tops[4] for tops in layouts)
    page.evaluate("audio.currentTime = 3.2")
    expect(line.locator(".sounding")).to_have_text(["Gning", " ", "sun"])


def test_a_second_sheet_has_the_title(open_page, page_of, saved_song):
    if not shutil.which("pdftotext"):
        pytest.skip("needs the package poppler-utils")
    chords = np.random.default_rng(1).choice(["C", "Dm", "Em", "F", "G", "Am"], (2, 200))
    sections = [("Pre-chorus", " ".join(bars)) for bars in chords]
    page = open_page(page_of(saved_song(*sections, title="Long Way")))
    sheets = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf()).split(b"\f")
    assert [b"Long Way" in sheet for sheet in sheets[:-1]] == [True, True]


def test_the_sound_moves_with_the_chart_and_keeps_its_speed(page):
    bar(page, 5).click()
    press(page, "Transpose up")
    page.get_by_text("Practise").click()
    page.get_by_label("Transpose the sound too").check()
    semitone = 2 ** (1 / 12)
    page.wait_for_function("() => audio.playbackRate < 1 && audio.readyState > 0")
    rate, duration, time = page.evaluate("[audio.playbackRate, audio.duration, audio.currentTime]")
    assert rate == pytest.approx(1 / semitone, rel=1e-4)
    assert duration / rate == pytest.approx(24, abs=0.6)
    assert time / rate == pytest.approx(10, abs=0.1)
    expect(page.locator(".current .name")).to_have_text("Cm")


def test_a_count_in_a_click_and_the_chords_are_played(open_page, page_of, saved_song, form):
    record = """window.tones = [];
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (time) {
          tones.push(Math.round(this.frequency.value));
          start.call(this, time); };"""
    page = open_page(page_of(saved_song(*form)), script=record)
    page.get_by_text("Practise").click()
    page.get_by_label("Count in").check()
    page.get_by_label("Click", exact=True).check()
    press(page, "Play")
    page.wait_for_function("() => tones.filter(hertz => hertz > 1000).length > 4")
    tones = page.evaluate("tones")
    assert tones[:4] == [1760, 1320, 1320, 1320]
    chord = {round(12 * np.log2(hertz / 440) + 9) % 12 for hertz in tones if hertz < 1000}
    assert chord >= {0, 4, 7}


def test_simplify_and_the_left_hand(page):
    page.locator("#view-menu summary").click()
    page.get_by_label("Simplify").check()
    assert names(page)[:8] == ["G", "D", "Em", "C", "G", "Bm", "Am", "D"]
    dot = page.locator(".diagrams .dot").first
    before = dot.bounding_box()["x"]
    page.get_by_label("Left-handed").check()
    assert dot.bounding_box()["x"] > before + 30


def test_a_book_has_an_index_and_a_page_for_each_song(
    chordcl, open_file, saved_song, form, markup_text, tmp_path
):
    songs = [saved_song(*form, name=name) for name in ("one", "two")]
    songs.append(saved_song(form[1], title=markup_text))
    chordcl(*songs, "-o", tmp_path / "gig.html")
    page = open_file(tmp_path / "gig.html", java_script_enabled=False)
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(
        ["1", "one", "C major", "120", "1:12"]
    )
    assert page.locator("tbody a").all_text_contents() == ["one", "two", markup_text]
    expect(page.locator("audio")).to_have_count(0)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4

    page = open_file(tmp_path / "gig.html", viewport={"width": 800, "height": 1100})
    for key, song in [("ArrowRight", 1), ("PageDown", 2), ("ArrowLeft", 1)]:
        page.keyboard.press(key)
        assert page.locator(f"#song-{song}").bounding_box()["y"] == pytest.approx(0, abs=1)


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_fits_long_names_and_loops_by_taps(open_page, page_of, saved_song, width):
    bars = "C,G F#m7b5,B7b9 Em,D/F# Am Bbmaj9,Ebadd9/G,Abm11,Db13 C,G,Am,F Dm7,G7 Cmaj7#11"
    size = {"width": width, "height": 640}
    path = page_of(saved_song(("Verse", bars)))
    page = open_page(path, viewport=size, is_mobile=True, has_touch=True)
    for index in range(8):
        boxes = [name.bounding_box() for name in bar(page, index).locator(".name").all()]
        assert len({round(box["y"] + box["height"]) for box in boxes}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.evaluate(
        "[...document.querySelectorAll('.bar')].every(bar => bar.scrollWidth <= bar.clientWidth)"
    )
    page.locator("#loop").tap()
    bar(page, 1).tap()
    bar(page, 3).tap()
    expect(page.locator(".looped")).to_have_count(3)


def test_a_title_stays_text_on_a_page_without_chords(
    chordcl, clips, open_page, markup_text, tmp_path
):
    chordcl(clips / "silence.ogg", "--title", markup_text, "-o", tmp_path / "title.html")
    page = open_page(tmp_path / "title.html")
    assert page.title() == page.locator("h1").text_content() == markup_text
    expect(page.locator(".chart")).to_have_text("No chords were heard.")


def test_an_excerpt_from_a_pipe_keeps_sound_and_chart_in_time(chordcl, band, open_page, tmp_path):
    path = tmp_path / "part.html"
    chordcl("-", *band[1:], "--start", 8, "--end", 16, "-o", path, input=band[0].read_bytes())
    page = open_page(path)
    assert names(page) == BAND[4:8]
    expect(page.locator("#clock")).to_have_text("0:08 / 0:16")

    embedded = re.search('<source src="[^,]*,([^"]*)', path.read_text())[1]
    part, rate = soundfile.read(io.BytesIO(base64.b64decode(embedded)), always_2d=True)
    whole, whole_rate = soundfile.read(band[0], always_2d=True)
    whole = resample_poly(whole[:, 0], rate, whole_rate)
    assert len(part) / rate == pytest.approx(8, abs=0.03)  # MP3 has whole frames.
    assert correlate(whole, part[:, 0], "valid").argmax() / rate == pytest.approx(8, abs=0.002)
