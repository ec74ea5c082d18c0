"""How often a chord stands over the word that is being sung when it changes.

.venv/bin/python -m bench.lyrics FOLDER

Each recording needs a .lrc beside it with a start and an end for every word or syllable.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from bench.common import recordings
from bench.module import chordcl

Line = dict[str, Any]
# Under half a frame, which is as finely as a change can be heard.
TOLERANCE = 0.04


def sung_words(line: Line) -> list[tuple[float, float]]:
    """The start and the end of each word, of which the line may have syllables."""
    words: list[tuple[float, float]] = []
    begins = True
    for part in line["words"]:
        end = part["end"] or part["start"]
        words.append((part["start"] if begins else words.pop()[0], end))
        begins = part["text"].endswith(" ")
    return words


def tally(truth: list[Line], sheet: dict[str, Any]) -> Counter[str]:
    """Of the changes that were heard during a word: how many are written, and where."""
    counts: Counter[str] = Counter()
    written = [
        (chord, (number, line["text"][: chord["index"]].count(" ")))
        for number, line in enumerate(sheet["lyrics"])
        for chord in line.get("chords", [])
    ]
    words = [
        ((number, word), times)
        for number, line in enumerate(truth)
        for word, times in enumerate(sung_words(line))
    ]
    for heard in sheet["chords"]:
        time = heard["start"]
        sung = {at for at, (start, end) in words if start <= time < end}
        if not sung:
            continue
        nearly = {at for at, (start, end) in words if start - TOLERANCE <= time < end}
        beside = {(number, word + step) for number, word in nearly for step in (-1, 0, 1)}
        places = {at for chord, at in written if abs(chord["time"] - time) < 1e-3}
        counts["heard"] += 1
        counts["written"] += bool(places)
        for kind, right in (("exact", sung), ("right", nearly), ("near", beside)):
            counts[kind] += bool(places & right)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = {"word times": Counter(), "line times": Counter()}
    for recording in recordings(arguments.folder, ".lrc"):
        song = chordcl.analyse(recording)
        lines = re.sub(r"<[\d:.]+>", "", recording.with_suffix(".lrc").read_text())
        exact, spread = (json.loads(one.render("json")) for one in (song, song.set_words(lines)))
        totals["word times"] += tally(exact["lyrics"], exact)
        totals["line times"] += tally(exact["lyrics"], spread)
    for name, counts in totals.items():
        share = {kind: 100 * count / counts["written"] for kind, count in counts.items()}
        print(
            f"{name}: {counts['written']} of {counts['heard']} changes are written in a line; "
            f"{share['right']:.1f}% over their word ({share['exact']:.1f}% without tolerance), "
            f"{share['near']:.1f}% within one word"
        )


if __name__ == "__main__":
    main()
