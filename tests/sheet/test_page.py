"""Drives the play-along page in headless Chromium."""

import base64
import io
import re
import shutil

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright
from scipy.signal import correlate, resample_poly

BAND = ["G", "D/F#", "Em", "C", "G", "Bm", "Am7", "D7", "C", "G", "D", "G"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Opens a file. The test fails if the page has an error or asks for anything else."""
    faults, pages = [], []

    def open_file(path, **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        own = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(path.as_uri())
        if options.get("java_script_enabled", True):
            page.wait_for_function("() => audio.readyState >= audio.HAVE_FUTURE_DATA")
        return page

    yield open_file
    for page in pages:
        page.close()
    assert faults == []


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


def test_without_scripts_there_are_a_chart_diagrams_and_a_player(open_page, band_page):
    page = open_page(band_page, java_script_enabled=False)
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


def test_a_phone_fits_long_names_and_loops_by_taps(
    chordcl, clips, lab_file, every_quality, open_page, tmp_path
):
    labels = lab_file(every_quality[-12:])
    chordcl(clips / "band.ogg", "--chords", labels, "--bpm", 60, "-o", tmp_path / "phone.html")
    size = {"width": 320, "height": 640}
    page = open_page(tmp_path / "phone.html", viewport=size, is_mobile=True, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.evaluate(
        "[...document.querySelectorAll('.bar')].every(bar => bar.scrollWidth <= bar.clientWidth)"
    )
    page.get_by_role("button", name="Loop").tap()
    bar(page, 1).tap()
    bar(page, 3).tap()
    expect(page.locator(".looped")).to_have_count(3)


def test_a_title_stays_text_on_a_page_without_chords(chordcl, clips, open_page, tmp_path):
    title = "<img src=x onerror=console.log(1)><script>&amp;\"'{data}<!--"
    shutil.copy(clips / "silence.ogg", tmp_path / f"{title}.ogg")
    chordcl(tmp_path / f"{title}.ogg", "-o", tmp_path / "title.html")
    page = open_page(tmp_path / "title.html")
    assert page.title() == page.locator("h1").text_content() == title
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
