"""Prints each song's page with Chromium, and counts those that fit one sheet."""

import argparse
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.common import recordings
from bench.module import chordcl


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path, help="a folder of recordings with .lab files")
    parser.add_argument("--keep", type=Path, help="a folder for the pages and their PDFs")
    options = parser.parse_args()
    songs = recordings(options.songs)

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for song in songs:
            chordcl.analyse(song).save(folder / f"{song.stem}.html")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        longer: dict[str, list[str]] = {"A4": [], "Letter": []}
        points = []
        for song in songs:
            page.goto((folder / f"{song.stem}.html").as_uri())
            page.emulate_media(media="print")
            pixels = page.locator(".rows:visible").first.evaluate(
                "rows => parseFloat(getComputedStyle(rows).fontSize)"
            )
            points.append(0.75 * pixels)
            for paper, names in longer.items():
                pdf = page.pdf(format=paper, path=folder / f"{song.stem}-{paper}.pdf")
                if len(re.findall(rb"/Type /Page\b", pdf)) > 1:
                    names.append(song.stem)
    for paper, names in longer.items():
        print(f"{paper}: {len(songs) - len(names)} of {len(songs)} on one sheet; not {names}")
    print("type in points:", *(f"{size:.1f}" for size in sorted(points)))


if __name__ == "__main__":
    main()
