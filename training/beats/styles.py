"""Band arrangements by MMA, an accompaniment generator with hundreds of styles."""

import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import mido
import numpy as np

from training.labels import Chord
from training.render.chart import Chart, Note
from training.render.material import held_out, read_midi
from training.render.synth import DRUM_KIT

from .charts import Metre

DRUM_CHANNEL = 9
ROOTS = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
SUFFIXES = {"min": "m", "7": "7", "min7": "m7", "maj7": "M7"}
LIBRARY = Path("/usr/share/mma/lib")
# A style states no tempo, so it comes from the style's name: the first that matches.
TEMPO_RANGES = (
    ("68march", 100, 125),
    ("68", 48, 76),
    ("128|slowrock", 55, 80),
    ("(fast|vienese|jazz|french).*waltz", 130, 185),
    ("waltz", 85, 150),
    ("ballad|slow|lullaby|hymn|ambient|serenade|mellow|triphop|bolero", 62, 98),
    ("disco|dance|house|techno|trance|rave|march|boneym", 112, 140),
    ("16|hip-hop|funk|fusion|rb|r.b|soul|samba", 82, 118),
    ("fast|bebop|quickstep|jive|twist|charleston|dixie|gypsy|bog|boog|ska|50s|bluegrass", 135, 190),
    ("", 95, 155),
)


class Style(NamedTuple):
    name: str
    grooves: list[str]
    metre: Metre
    # How many quarter notes MMA counts in a bar.
    quarters: int

    def draw_tempo(self, rng: Random) -> float:
        return next(rng.uniform(*r) for name, *r in TEMPO_RANGES if re.search(name, self.name))


class Part(NamedTuple):
    program: int
    notes: list[Note]


@cache
def read_styles(validation: bool) -> list[Style]:
    styles = []
    for path in sorted([*LIBRARY.glob("stdlib/*.mma"), *LIBRARY.glob("casio/*.mma")]):
        text = path.read_text(errors="replace").lower()
        grooves = re.findall(r"^\s*defgroove\s+(\S+)", text, re.MULTILINE)
        grooves = [g for g in grooves if not re.search(r"intro|end$|end\d|fill|metronome|44", g)]
        times = re.findall(r"^\s*time\s+(\d+)", text, re.MULTILINE)
        if not grooves or not times or path.stem == "none" or held_out(path.stem) != validation:
            continue
        quarters = int(times[0])
        simple = {4: Metre.FOUR_FOUR, 3: Metre.THREE_FOUR}.get(quarters)
        metre = Metre.SIX_EIGHT if "68" in path.stem else simple
        if metre is not None:
            styles.append(Style(f"{path.parent.name}/{path.stem}", grooves, metre, quarters))
    return styles


def symbol(chord: Chord) -> str:
    return ROOTS[chord.root] + SUFFIXES.get(chord.quality, "")


def play_style(style: Style, chart: Chart, rng: Random) -> list[Part]:
    """The chart must start on a downbeat."""
    # The beat on which each of MMA's quarter notes falls.
    places = np.arange(0, len(chart.beats) - 1, style.metre.beats / style.quarters)
    times = np.interp(places, np.arange(len(chart.beats)), chart.beats)
    lines = [f"RndSeed {rng.randrange(1, 10**6)}", "Tempo 60", f"Use {style.name}"]
    for bar in range(len(times) // style.quarters):
        if bar % 8 == 0:
            lines.append(f"Groove {rng.choice(style.grooves)}")
        quarters = times[bar * style.quarters :][: style.quarters]
        lines.append(" ".join(symbol(chart.span_at(time).chord) for time in quarters))
    with tempfile.TemporaryDirectory() as folder:
        source, midi = Path(folder) / "piece.mma", Path(folder) / "piece.mid"
        source.write_text("\n".join(lines) + "\n")
        subprocess.run(["mma", source], check=True, stdout=subprocess.DEVNULL)
        messages = (message for track in mido.MidiFile(midi).tracks for message in track)
        programs = {m.channel: m.program for m in messages if m.type == "program_change"}
        channels = read_midi.__wrapped__(midi)
    programs[DRUM_CHANNEL] = DRUM_KIT
    times += [rng.gauss(0, 0.008) for _ in times]
    parts = []
    for channel, rows in channels.items():
        rows[:, :2] = np.interp(rows[:, :2], np.arange(len(times)), times)
        inside = rows[rows[:, 0] < chart.seconds].tolist()
        notes = [Note(start, end, int(pitch), force) for start, end, pitch, force in inside]
        parts.append(Part(programs.get(channel, 0), notes))
    return parts
