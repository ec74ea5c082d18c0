"""Drives the browser app, from a file, in headless Chromium."""

import json
import re
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def app(program):
    path = program.parent / "web/chordcl.html"
    if not path.exists():
        pytest.skip("the browser app is not built: scripts/web needs Emscripten")
    return path


@pytest.fixture
def page(app, open_file):
    return open_file(app)


@pytest.fixture
def song_page(page, saved_song, form):
    """Shows the song of `form`, ready to be edited."""
    choose(page, saved_song(*form))
    press(page, "Edit")
    return page


def choose(page, *files):
    page.locator("#chooser").set_input_files(files)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def names(page):
    return page.locator(".chart .name")


def downloaded(page, folder, menu, choice):
    if menu:
        page.locator("summary", has_text=menu).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=choice).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def saved(page, folder):
    return json.loads(downloaded(page, folder, "Export", "Saved song").read_text())


def labels_at(song, *times):
    return [next(c["label"] for c in song["chords"] if c["end"] > time) for time in times]


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)
    return arguments[-1]


def test_it_is_one_small_file_that_may_reach_nothing(app):
    assert app.stat().st_size < 6_000_000
    policy = re.search('Content-Security-Policy" content="([^"]*)', app.read_text())[1]
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"http|\*|'self'|connect-src", policy)


def test_open_correct_undo_reload_and_export(page, chordcl, clips, tmp_path):
    thrice = ["-af", "atrim=end=24,aloop=2:2e6"]
    choose(page, ffmpeg("-i", clips / "band.ogg", *thrice, tmp_path / "03 - My_Song.mp3"))
    expect(page.locator("#sheet h1")).to_have_text("My Song")
    expect(page.locator(".facts")).to_contain_text("G major")
    press(page, "Edit")
    page.locator(".chord", has_text="Em").first.click(position={"x": 8, "y": 8})
    expect(page.locator("#readings [aria-pressed=true] b")).to_have_text("Em")
    page.keyboard.type("e7#9\n")
    expect(names(page).get_by_text("Em", exact=True)).to_have_count(0)
    assert labels_at(saved(page, tmp_path), 5, 29, 53) == ["E:7(#9)"] * 3

    page.keyboard.press("Control+z")
    expect(names(page).get_by_text("E7#9")).to_have_count(0)
    press(page, "Redo")
    press(page, "Transpose up")
    expect(names(page).get_by_text("F7#9").first).to_be_visible()
    page.reload()
    expect(names(page).get_by_text("F7#9").first).to_be_visible()
    expect(page.locator("#no-sound")).to_be_hidden()
    page.wait_for_function("() => Math.abs(audio.duration - 72) < 1")

    song = downloaded(page, tmp_path, "Export", "Saved song")
    chart = downloaded(page, tmp_path, "Export", "Chart as text")
    assert chordcl(song, "--transpose", 1, "-f", "text") == chart.read_text()


def test_its_chords_are_those_of_the_command_line(page, chordcl, shared_data, tmp_path):
    recording = shared_data / "eval/songs/jonathan-coulton-mr-fancy-pants.mp3"
    choose(page, recording)
    ours, theirs = saved(page, tmp_path), json.loads(chordcl(recording, "-f", "json"))
    times = np.arange(0, theirs["duration"] - 0.2, 0.05)
    assert np.mean(np.equal(labels_at(ours, *times), labels_at(theirs, *times))) >= 0.99
    assert ours["tempo"] == pytest.approx(theirs["tempo"], rel=0.01)


def test_every_format_is_exported_and_the_page_plays(page, open_file, tmp_path):
    press(page, "Try the sample")
    expect(page.locator(".chart .bar")).to_have_count(12)
    files = [
        downloaded(page, tmp_path, "Export", choice)
        for choice in page.locator("#formats button").all_text_contents()[1:]
    ]
    assert {".midi", ".musicxml", ".chordpro", ".lab", ".jams"} < {file.suffix for file in files}
    assert all(file.stat().st_size > 0 for file in files)
    assert (tmp_path / "Sample.midi").read_bytes().startswith(b"MThd\0\0\0\6")
    exported = open_file(tmp_path / "Sample.html")
    exported.wait_for_function("() => Math.abs(audio.duration - 24) < 1")
    expect(exported.get_by_label("Transpose the sound too")).to_be_enabled()


def test_correcting_by_keyboard(song_page, tmp_path):
    page = song_page
    page.keyboard.press("n")
    expect(page.locator("#place")).to_have_text("Bar 13, beat 1")
    expect(page.locator("#readings b").nth(1)).to_have_text("Dm")
    page.keyboard.press("2")
    expect(page.locator("#next-doubt")).to_have_text("No doubts")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#place")).to_have_text("Bar 14, beat 2")
    assert labels_at(saved(page, tmp_path), 25, 26.2, 26.7) == ["D:min", "D:min", "G:maj"]
    page.keyboard.type("gx\n")
    expect(page.locator(".notice")).to_contain_text("Gx")


def test_a_chart_redrawn_in_place_equals_one_drawn_afresh(song_page):
    page = song_page
    page.keyboard.press("n")
    page.keyboard.type("f#m7b5\n")
    expect(names(page).get_by_text("F#m7b5")).to_be_visible()
    for name in ("Join to the one before", "Half tempo", "Transpose up", "Edit"):
        press(page, name)
    expect(page.locator(".facts")).to_contain_text("Transposed +1 60 bpm")
    expect(page.locator(".chosen")).to_have_count(0)
    page.locator(".order a").first.click()
    # Attributes may come in another order, and the light leaves empty classes behind.
    read = """() => [...sheet.querySelectorAll('*')].map(node => [node.tagName, node.textContent,
        [...node.attributes].filter(a => a.value).map(a => `${a.name}=${a.value}`).sort()])"""
    redrawn = page.evaluate(read)
    page.reload()
    expect(names(page).first).to_be_visible()
    assert page.evaluate(read) == redrawn


def test_a_typed_chord_is_the_shape_that_the_player_sees(song_page, tmp_path):
    page = song_page
    for name in ("Transpose up", "Capo up", "Capo up", "Capo up"):
        press(page, name)
    expect(names(page).first).to_have_text("Bb")
    page.get_by_label("All repeats").uncheck()
    page.keyboard.type("d7\n")
    expect(names(page).first).to_have_text("D7")
    assert labels_at(saved(page, tmp_path), 1, 9) == ["F:7", "Db:maj"]


def test_beats_sections_and_the_key_by_touch(app, open_file, saved_song, form, tmp_path):
    page = open_file(app, **PHONE)
    choose(page, saved_song(*form))

    def tap(*buttons):
        for name in buttons:
            page.get_by_role("button", name=name, exact=True).tap()

    tap("Edit")
    page.locator(".chord", has_text="Dm7").tap(position={"x": 8, "y": 8})
    tap("Section", "Split here")
    expect(page.locator(".order a")).to_have_count(4)
    page.get_by_label("The section's name").fill("Bridge")
    page.keyboard.press("Enter")
    expect(page.locator(".order a")).to_have_text(["Verse", "Chorus", "Bridge", "Verse"])
    tap("Join to the one before", "Beat", "Half tempo")
    expect(page.locator(".facts")).to_contain_text("60 bpm")
    tap("Double")
    page.get_by_label("Metre").select_option("2/4")
    tap("Song")
    page.get_by_label("The key that it is in").select_option("A minor")
    expect(page.locator(".facts")).to_contain_text("Key: A minor 120 bpm 2/4")
    page.locator(".chord", has_text="Dm7").first.locator("i").last.tap()
    tap("Beat", "The bar starts here")
    song = saved(page, tmp_path)
    assert [section["name"] for section in song["sections"]] == ["Verse", "Chorus", "Verse"]
    assert {"time": 32.5, "position": 1} in song["beats"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_words_are_pasted_and_tapped_in_time(song_page, markup_text, tmp_path):
    page = song_page
    press(page, "Add words")
    page.get_by_label("The words").fill(f"Morning comes\n\n{markup_text}")
    press(page, "Tap in time")
    for time, line in [(8, "Morning comes"), (16, markup_text)]:
        expect(page.locator("#tap")).to_have_text(line)
        page.evaluate(f"audio.pause(), audio.currentTime = {time}")
        page.keyboard.press("Space")
    expect(page.locator(".sung:visible")).to_have_count(2)
    lines = [(line["start"], line["text"]) for line in saved(page, tmp_path)["lyrics"]]
    assert lines == [(8, "Morning comes"), (16, markup_text)]


def test_files_of_one_name_make_one_song(page, clips, saved_song, form, markup_text, tmp_path):
    (tmp_path / "band.lrc").write_text("[00:02.00]Morning comes\n")
    song = saved_song(form[0], name="band", title=markup_text)
    choose(page, tmp_path / "band.lrc", clips / "band.ogg", song)
    expect(page.locator("#sheet h1")).to_have_text(markup_text)
    expect(page.locator(".sung")).to_have_count(1)
    expect(page.locator("#no-sound")).to_be_hidden()
    page.go_back()
    expect(page.locator("#songs b")).to_have_text([markup_text])


def test_a_file_is_dropped_on_the_page(page, clips):
    files = {"items": [], "files": [str(clips / "band.ogg")], "dragOperationsMask": 1}
    page.locator("#formats button").first.wait_for(state="attached")
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 500, "data": files})
    expect(page.locator(".chart .bar")).to_have_count(12)
    expect(page.locator(".dropping")).to_have_count(0)


def test_a_video_whose_sound_starts_late_plays_in_time(page, clips, tmp_path):
    picture = ["-f", "lavfi", "-i", "color=s=16x16:r=1:d=27"]
    sound = ["-itsoffset", 3, "-i", clips / "band.ogg"]
    choose(page, ffmpeg(*picture, *sound, tmp_path / "late.webm"))
    duration = saved(page, tmp_path)["duration"]
    assert page.evaluate("audio.duration") == pytest.approx(duration, abs=0.3)


def test_a_file_that_cannot_be_read_is_named_with_the_cause(page, markup_text, tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(81 * 60 * 3000, np.int16), 3000, "PCM_U8")
    files = {
        f"{markup_text}.mp3": (b"no sound" * 99, "no sound that this browser can decode"),
        "empty.wav": (b"", "empty"),
        "cut.json": (b'{"format_version": 1, "chords": [', "JSON"),
        "new.json": (b'{"format_version": 99}', "newer"),
        "alone.lrc": (b"[00:01.00]Morning", "words need a song"),
        "cut.backup": (b"chordcl backup 1 500\n{", "cut off"),
        "long.wav": ((tmp_path / "long.wav").read_bytes(), "limit in a browser is 80 minutes"),
    }
    for name, (content, cause) in files.items():
        choose(page, {"name": name, "mimeType": "", "buffer": content})
        expect(page.locator(".notice", has_text=f"{name}: ")).to_contain_text(cause)
        press(page, "Close")
    expect(page.locator("#library")).to_be_hidden()


def test_a_set_list_a_book_and_a_backup(app, page, open_file, clips, saved_song, form, tmp_path):
    shutil.copy(clips / "band.ogg", tmp_path / "one.ogg")
    choose(
        page, saved_song(form[0], name="one"), tmp_path / "one.ogg", saved_song(*form, name="two")
    )
    expect(page.locator("#songs li")).to_have_count(2)
    press(page, "+ Set list")
    for title in ("one", "two"):
        page.get_by_label("Add a song").select_option(label=title)
    page.get_by_label("More for two").click()
    press(page, "Move up")
    book = downloaded(page, tmp_path, "Book", "To read and print")
    assert re.findall("<h1[^>]*>([^<]*)", book.read_text()) == ["Set 1", "two", "one"]
    backup = downloaded(page, tmp_path, "", "Back up everything")

    other = open_file(app)
    for added in ("2 songs", "0 songs"):
        choose(other, backup)
        expect(other.locator(".notice", has_text=f"added {added}")).to_be_visible()
    other.reload()
    other.get_by_role("link", name="Set 1").click()
    other.get_by_role("link", name="1. two").click()
    press(other, "Next song")
    expect(other.locator("#sheet h1")).to_have_text("one")
    expect(other.locator("#no-sound")).to_be_hidden()


def test_the_first_release_s_backup_opens(page, saved_song, form):
    song = {"id": "1", "song": saved_song(*form).read_text(), "added": 1, "source": ""}
    song |= {"settings": {"transpose": 2}, "recording": {"size": 0, "type": ""}}
    gig = {"id": "2", "name": "Gig", "songs": ["1"], "added": 2}
    index = json.dumps({"songs": [song], "sets": [gig], "preferences": {"notation": "roman"}})
    content = f"chordcl backup 1 {len(index)}\n{index}".encode()
    choose(page, {"name": "old.backup", "mimeType": "", "buffer": content})
    page.get_by_role("link", name="Gig").click()
    page.get_by_role("link", name="D major").click()
    expect(names(page).first).to_have_text("I")


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        ("IDBFactory.prototype.open", "SecurityError", "does not let chordcl save"),
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"),
    ],
)
def test_storage_that_fails_is_told_of(app, open_file, function, error, message, tmp_path):
    page = open_file(app, f"{function} = () => {{ throw new DOMException('', '{error}'); }}")
    press(page, "Try the sample")
    expect(page.locator(".chart .bar")).to_have_count(12)
    expect(page.locator(".notice", has_text=message)).to_have_count(1)
    assert downloaded(page, tmp_path, "", "Back up").stat().st_size > 100_000


def test_a_second_tab_takes_up_the_first_one_s_corrections(song_page):
    second = song_page.context.new_page()
    second.goto(song_page.url)
    expect(names(second).first).to_have_text("C")
    song_page.keyboard.type("d7\n")
    expect(names(song_page).first).to_have_text("D7")
    second.evaluate("dispatchEvent(new Event('focus'))")
    expect(names(second).first).to_have_text("D7")


def test_the_microphone_s_chord_is_shown(app, open_file):
    record = """const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        navigator.mediaDevices.getUserMedia = async (wish) => {
          const stream = await ask(wish);
          window.track = stream.getTracks()[0];
          return stream; };"""
    page = open_file(app, record, permissions=["microphone"])
    page.get_by_role("link", name="Live and tuner").click()
    expect(page.locator("#live-recent")).to_contain_text("Em")
    expect(page.locator("#live-chord svg")).to_be_visible()
    expect(page.locator("#cents")).to_contain_text(re.compile("in tune|cent"))
    settings = page.evaluate("track.getSettings()")
    assert not any(settings[name] for name in ("echoCancellation", "noiseSuppression"))
    assert not settings["autoGainControl"]
    page.go_back()
    page.wait_for_function("() => track.readyState == 'ended'")
