"""The chords and beats under the solos of the Weimar Jazz Database."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from .writing import DEGREES, until_next, write_beats, write_spans, write_table

SOURCE = "klausfrieler/jazzodata@0dc98cf9e14fdf034e86ffdfe4728cb924d750f1"
# The database's name for the start of each chord, and Harte's with its added degrees.
QUALITIES = {
    "m7b5": ("hdim7",),
    "sus7": ("sus4", "b7"),
    "-j7": ("minmaj7",),
    "+j7": ("aug", "7"),
    "sus": ("sus4",),
    "-7": ("min7",),
    "-6": ("min6",),
    "+7": ("aug", "b7"),
    "j7": ("maj7",),
    "o7": ("dim7",),
    "7": ("7",),
    "6": ("maj6",),
    "-": ("min",),
    "+": ("aug",),
    "o": ("dim",),
    "": ("maj",),
}


def pitch_of(name: str) -> int:
    return "C D EF G A B".index(name[0]) + name.count("#") - name.count("b")


def harte(symbol: str) -> str:
    """C-7911/G is C:min7(9,11)/5."""
    found = re.fullmatch(r"([A-G][b#]?)([^/]*)(?:/(.+))?", symbol)
    if not found:
        return "N"
    root, rest, bass = found.groups()
    start = next(start for start in QUALITIES if rest.startswith(start))
    quality, *added = QUALITIES[start]
    added += [sign + degree for degree, sign in re.findall(r"(9|11|13)([b#]?)", rest)]
    label = f"{root}:{quality}" + (f"({','.join(added)})" if added else "")
    return f"{label}/{DEGREES[(pitch_of(bass) - pitch_of(root)) % 12]}" if bass else label


def read_frame(path: Path) -> Any:
    # Only a build needs it, and it brings pandas.
    import pyreadr

    return next(iter(pyreadr.read_r(path).values()))


def build(source: Path, output: Path) -> None:
    tracks, index = read_frame(source / "data/wjd_annotated_beat_tracks.rda"), []
    for solo in read_frame(source / "data/wjd_meta.rda").itertuples():
        name = re.sub(r"[^\w-]+", "_", solo.id.removesuffix("_FINAL.sv"))
        beats = tracks[tracks.melid == solo.melid]
        times = (beats.onset - beats.onset.iloc[0]).tolist()
        chords = list(zip(times, map(harte, beats.chord), strict=True))
        end = times[-1] + float(np.median(np.diff(times)))
        write_spans(output / f"{name}.lab", until_next(chords, end))
        write_beats(output / f"{name}.beats", zip(times, map(int, beats.beat), strict=True))
        facts = {"title": solo.title, "key": solo.key, "tempo": solo.avgtempo}
        facts |= {"id": name, "feel": solo.rhythmfeel, "style": solo.style}
        index.append({key: str(value) for key, value in facts.items()})
    write_table(output / "index.tsv", index)
