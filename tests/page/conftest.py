"""Headless Chromium, and songs for it to show."""

import json
import shutil

import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(clips, tmp_path_factory):
    """Its microphone hears the band's clip."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed")
    heard = tmp_path_factory.mktemp("microphone") / "band.wav"
    soundfile.write(heard, *soundfile.read(clips / "band.ogg"))
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={heard}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def open_file(browser):
    """Opens a file. The test fails if the page has an error or asks for anything else."""
    faults, pages = [], []

    def open_path(path, script="", **options):
        page = browser.new_context(offline=True, **options).new_page()
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        own = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.add_init_script(script)
        page.goto(path.as_uri())
        return page

    yield open_path
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture(scope="session")
def saved_song(tmp_path_factory):
    """Writes a song at 120 bpm from its sections: ("Verse", "C G Am,F"), with a word for each bar.

    A chord that ends in "?" is doubtful, and might be Dm.
    """

    def write(*sections, name="song", **fields):
        song = {"format_version": 1, "title": name, "key": "C:maj", "tempo": 120, "metre": "4/4"}
        song |= {"chords": [], "sections": [], **fields}
        time, letters = 0, {}
        for title, bars in sections:
            letter = letters.setdefault(title, chr(ord("A") + len(letters)))
            end = time + 2 * len(bars.split())
            song["sections"].append({"start": time, "end": end, "label": letter, "name": title})
            for bar in bars.split():
                for label in bar.split(","):
                    chord = {"start": time, "label": label.rstrip("?"), "confidence": 0.9}
                    chord["end"] = time = time + 2 / len(bar.split(","))
                    if label.endswith("?"):
                        other = {"label": "Dm", "confidence": 0.15}
                        chord |= {"confidence": 0.2, "alternatives": [other]}
                    song["chords"].append(chord)
        song["beats"] = [{"time": i / 2, "position": i % 4 + 1} for i in range(int(2 * time))]
        path = tmp_path_factory.mktemp("songs") / f"{name}.json"
        path.write_text(json.dumps(song))
        return path

    return write


@pytest.fixture(scope="session")
def form():
    """A verse that is a loop, a chorus with a doubtful chord, and the verse again: 24 s each."""
    verse = ("Verse", "C G Am F " * 3)
    return [verse, ("Chorus", "Em? G C Am Dm7 G7 C,E7 Am F Fm C G"), verse]


@pytest.fixture(scope="session")
def markup_text():
    """Text that would run, or break the page, if it were taken for markup."""
    return "<img src=x onerror=console.log(1)><script>&amp;\"'<!--$song-->é歌"
