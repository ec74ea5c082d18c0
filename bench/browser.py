"""Measures the browser app in headless Chromium: its speed, and its agreement with the program.

Run `scripts/web` first. Times are the page's own, up to the frame that shows the result.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from bench.common import ROOT, recordings, run
from bench.module import chordcl

# Resolves with the milliseconds from `event` until the new chart has been drawn, and with the
# longest time for which the page did not answer.
WATCH = """(event) => void (window.watched = new Promise((resolve) => {
  addEventListener(event, () => {
    const start = performance.now();
    let [last, pause] = [start, 0];
    const beat = () => {
      pause = Math.max(pause, performance.now() - last);
      last = performance.now();
    };
    const timer = setInterval(beat, 10);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => {
        beat();
        clearInterval(timer);
        resolve([performance.now() - start, pause]);
      }));
    }).observe(sheet, { childList: true, subtree: true });
  }, { capture: true, once: true });
}))"""


def drop(page: Page, app: Path, recording: Path) -> list[float]:
    page.goto(app.resolve().as_uri())
    page.locator("#formats button").first.wait_for(state="attached")
    page.evaluate(WATCH, "change")
    page.locator("#chooser").set_input_files(recording)
    return list(page.evaluate("watched"))


def edit_times(page: Page, count: int) -> list[float]:
    page.get_by_role("button", name="Edit").click()
    times = []
    for _ in range(count):
        page.keyboard.press("ArrowDown")
        page.wait_for_timeout(500)
        page.evaluate(WATCH, "keydown")
        page.keyboard.press("2")
        times.append(page.evaluate("watched")[0])
    return times


def labels(song: dict[str, Any], times: Any) -> Any:
    ends = [chord["end"] for chord in song["chords"][:-1]]
    return np.array([chord["label"] for chord in song["chords"]])[np.searchsorted(ends, times)]


def agreeing_times(page: Page, recording: Path) -> Any:
    page.locator("summary", has_text="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Saved song").click()
    ours = json.loads(Path(download.value.path()).read_text())
    theirs = json.loads(chordcl.analyse(recording).render("json"))
    times = np.arange(0, theirs["duration"], 0.01)
    return labels(ours, times) == labels(theirs, times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path, help="a folder of recordings with .lab files")
    parser.add_argument("--app", type=Path, default=ROOT / "build/web/chordcl.html")
    parser.add_argument("--minutes", type=int, nargs="*", default=[4, 60])
    parser.add_argument("--runs", type=int, default=5, help="for recordings under ten minutes")
    parser.add_argument("--agreement", action="store_true", help="compare every song's chords")
    options = parser.parse_args()
    songs = recordings(options.songs)

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        playlist = Path(folder, "songs.txt")
        playlist.write_text("".join(f"file '{song.resolve()}'\n" for song in songs))
        for minutes in options.minutes:
            mp3 = Path(folder, f"{minutes}.mp3")
            joined = ["-f", "concat", "-safe", 0, "-i", playlist, "-t", 60 * minutes]
            stereo = ["-ar", 44100, "-ac", 2, "-b:a", "192k", "-compression_level", 9]
            run("ffmpeg", "-v", "fatal", *joined, *stereo, mp3)
            drops, edits = [], []
            for _ in range(options.runs if minutes < 10 else 1):
                with browser.new_page() as page:
                    drops.append(drop(page, options.app, mp3))
                    edits += edit_times(page, 5)
            chart, pause = np.median(drops, axis=0)
            print(
                f"{minutes} minutes: chart after {chart:.0f} ms, longest pause {pause:.0f} ms, "
                f"edit {statistics.median(edits):.0f} ms (slowest {max(edits):.0f})"
            )
        if options.agreement:
            same = []
            for song in songs:
                with browser.new_page() as page:
                    drop(page, options.app, song)
                    same.append(agreeing_times(page, song))
            share, least = np.concatenate(same).mean(), min(one.mean() for one in same)
            print(f"the same chord for {share:.2%} of the time (least in a song {least:.2%})")


if __name__ == "__main__":
    main()
