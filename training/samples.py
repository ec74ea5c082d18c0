"""Renders the sample clips that ship with their labels. They share no chart with the training."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr

from training.labels import SILENCE, Span, parse_chord
from training.render import players, voicing
from training.render.chart import Note, steady_chart
from training.render.ensembles import DRUMS, LEAD, SAMPLES, Session
from training.render.players import Feel
from training.render.synth import DRUM_KIT, Synth
from training.track import RATE

CLIP_RATE = 2 * RATE
BEAT_SECONDS = 0.5
BAR_SECONDS = 4 * BEAT_SECONDS
KICK, SNARE, HI_HAT = 36, 38, 42


def backbeat(session: Session, feel: Feel) -> None:
    notes = []
    for time, step in feel.chart.ticks(2, 0.5):
        keys = {0: [KICK], 2: [SNARE], 4: [KICK], 6: [SNARE]}.get(step, [])
        notes += [Note(time, time + 0.2, key, 100) for key in keys]
        notes.append(Note(time, time + 0.1, HI_HAT, 70))
    session.play(notes, (DRUM_KIT,), (-4, -4), DRUMS)


def guitar(session: Session, feel: Feel) -> None:
    voicer = voicing.fretted(0, voicing.GUITAR_STRINGS, session.rng)
    session.play(players.strums(feel, voicer), (25,), (0, 0))


def piano(session: Session, feel: Feel) -> None:
    voicer = voicing.keyboard(0, True, False, session.rng)
    session.play(players.block_chords(feel, voicer, 0.4), (0,), (0, 0))


def band(session: Session, feel: Feel) -> None:
    guitar(session, feel)
    piano(session, feel)
    session.play(players.riff(feel, 31, 0.1), (33,), (0, 0))
    session.play(players.melody(feel, 72, 3, 0.8), (73,), (-2, -2), LEAD)
    backbeat(session, feel)


def noise(session: Session, _: Feel) -> None:
    session.stems[0] = np.random.default_rng(0).standard_normal(SAMPLES)


# Each clip's players, its chords (one a bar) and its tuning in cents.
CLIPS: dict[str, tuple[Callable[[Session, Feel], None], str, float]] = {
    "band": (band, "G:maj D:maj/3 E:min C:maj G:maj B:min A:min7 D:7 C:maj G:maj D:maj G:maj", 0),
    "guitar": (guitar, "A:min F:maj C:maj G:maj D:min A:min E:7 A:min", 0),
    "piano": (piano, "F:maj7 D:min7 G:min7 C:7 A:min7 Bb:maj7 C:7 F:maj", 0),
    "detuned": (band, "D:maj A:maj B:min G:maj E:min A:maj D:maj", 35),
    "drums": (backbeat, "N N N", 0),
    "noise": (noise, "N N", 0),
    "silence": (lambda session, feel: None, "N N", 0),
}


def write_labels(path: Path, labels: Sequence[str], bar_seconds: float) -> None:
    labels = labels[:1] if set(labels) == {"N"} else labels
    lines = (
        f"{bar * bar_seconds:.3f}\t{(bar + 1) * bar_seconds:.3f}\t{label}\n"
        for bar, label in enumerate(labels)
    )
    path.write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, synth = parser.parse_args().folder, Synth(Path("/usr/share"))
    for name, (play, chords, cents) in CLIPS.items():
        labels, rng, speed = chords.split(), Random(name), 2 ** (cents / 1200)
        seconds = len(labels) * BAR_SECONDS
        spans = [
            Span(bar * BAR_SECONDS, (bar + 1) * BAR_SECONDS, parse_chord(label))
            for bar, label in enumerate(labels)
        ]
        chart = steady_chart([*spans, Span(seconds, seconds + 1, SILENCE)], seconds, BEAT_SECONDS)
        session, feel = Session(folder, synth, False, rng), Feel(chart, rng)
        feel.division, feel.ticks, feel.pushed = 2, chart.ticks(2, 0.5), set()
        play(session, feel)
        sound = soxr.resample(session.stems.sum(0)[: int(seconds * RATE)], RATE * speed, CLIP_RATE)
        soundfile.write(
            folder / f"{name}.ogg", 0.7 * sound / max(np.abs(sound).max(), 1), CLIP_RATE
        )
        bar_seconds = seconds if set(labels) == {"N"} else BAR_SECONDS / speed
        write_labels(folder / f"{name}.lab", labels, bar_seconds)


if __name__ == "__main__":
    main()
