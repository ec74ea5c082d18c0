"""Band arrangements by MMA, an accompaniment generator with hundreds of styles."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .piece import Metre, Note, is_held_out, read_notes, stretched
from .progressions import ROOTS, Chord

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

    def draw_tempo(self, random: np.random.Generator) -> float:
        return next(random.uniform(*r) for name, *r in TEMPO_RANGES if re.search(name, self.name))


def read_styles(held_out: bool) -> list[Style]:
    styles = []
    for path in sorted([*LIBRARY.glob("stdlib/*.mma"), *LIBRARY.glob("casio/*.mma")]):
        text = path.read_text(errors="replace").lower()
        grooves = re.findall(r"^\s*defgroove\s+(\S+)", text, re.MULTILINE)
        grooves = [g for g in grooves if not re.search("intro|end$|end\\d|fill|metronome|44", g)]
        times = re.findall(r"^\s*time\s+(\d+)", text, re.MULTILINE)
        if not grooves or not times or path.stem == "none" or is_held_out(path.stem) != held_out:
            continue
        quarters = int(times[0])
        simple = {4: Metre.FOUR_FOUR, 3: Metre.THREE_FOUR}.get(quarters)
        metre = Metre.SIX_EIGHT if "68" in path.stem else simple
        if metre is not None:
            styles.append(Style(f"{path.parent.name}/{path.stem}", grooves, metre, quarters))
    return styles


def play_style(style: Style, chords: list[Chord], random: np.random.Generator) -> list[Note]:
    """Times are in beats."""
    beats = style.metre.beats
    lines = [f"RndSeed {random.integers(1, 10**6)}", "Tempo 60", f"Use {style.name}"]
    for bar in range(len(chords) // beats):
        if bar % 8 == 0:
            lines.append(f"Groove {random.choice(style.grooves)}")
        slots = (chords[bar * beats + i * beats // style.quarters] for i in range(style.quarters))
        lines.append(" ".join(ROOTS[chord.root] + chord.suffix for chord in slots))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "piece.mma"
        source.write_text("\n".join(lines) + "\n")
        subprocess.run(["mma", source], check=True, stdout=subprocess.DEVNULL)
        return stretched(read_notes(source.with_suffix(".mid")), beats / style.quarters)
