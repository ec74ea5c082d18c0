"""Writes what bench.colours scores: pieces on instruments that training never plays, and the chords
that a weights file gives for Billboard's validation songs."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import torch

from training.gather.audio import gather_sounds
from training.gather.sets import gather_sets
from training.labels import Chord, Span
from training.render.ensembles import ENSEMBLES, Session, drums_alone, room_tone, single_notes
from training.render.material import BILLBOARD, held_out
from training.render.sampler import read_instruments
from training.render.synth import Synth
from training.track import RATE

from . import billboard
from .chroma_reader import fit_reader, read_chroma
from .export import load_weights
from .network import QUALITIES, Scores

ROOTS = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
DEGREES = ("1", "b2", "2", "b3", "3", "4", "b5", "5", "b6", "6", "b7", "7")
# After the two logits of the frame, dsp::FrameScores has the tuning and padding.
UNUSED_COLUMNS = 6


def harte_label(chord: Chord) -> str:
    if chord.quality == "N" or not chord.intervals:
        return chord.quality
    degrees = ",".join(DEGREES[interval] for interval in chord.intervals)
    return f"{ROOTS[chord.root]}:({degrees})/{DEGREES[chord.bass]}"


def write_spans(path: Path, spans: Sequence[Span]) -> None:
    path.write_text("".join(f"{s.start:.3f} {s.end:.3f} {harte_label(s.chord)}\n" for s in spans))


def render(work: Path, share: Path, pieces: int, output: Path) -> None:
    """The real voices were trained on, so the formant singer sings."""
    library = read_instruments(gather_sounds(work, only_held_out=True), held_out=True)
    synth, chordless = Synth(share), (single_notes, drums_alone, room_tone)
    ensembles = [ensemble for ensemble in ENSEMBLES if ensemble not in chordless]
    for index in range(pieces):
        session = Session(work / "data", synth, True, Random(f"benchmark {index}"), library)
        (play,) = session.rng.choices(ensembles, [ENSEMBLES[each] for each in ensembles])
        write_spans(output / f"{index}.lab", play(session))
        sound = session.stems.sum(0)
        soundfile.write(output / f"{index}.flac", 0.9 * sound / np.abs(sound).max(), RATE)


def frame_rows(scores: Scores) -> bytes:
    """One clip's logits as dsp::FrameScores."""
    chord, bass, notes, change = (head[0] for head in scores)
    qualities = chord[:, :-1].reshape(-1, 12, QUALITIES)
    roots = torch.cat([qualities, bass[..., None], notes[..., None]], dim=2).flatten(1)
    unused = torch.zeros(len(chord), UNUSED_COLUMNS)
    return bytes(torch.cat([roots, chord[:, -1:], change[:, None], unused], 1).numpy().tobytes())


def score_billboard(data: Path, weights: Path, output: Path) -> None:
    songs = billboard.songs(data)
    known = [billboard.read_song(data, *song) for song in songs.items() if not held_out(song[0])]
    readers = [fit_reader(network, known) for network in load_weights(weights).networks]
    for name in filter(held_out, songs):
        chroma, _ = billboard.read_song(data, name, songs[name])
        heads = zip(*(read_chroma(reader, chroma) for reader in readers), strict=True)
        scores = Scores(*(torch.stack(head).mean(0) for head in heads))
        (output / f"{name}.scores").write_bytes(frame_rows(scores))
        for suffix in (".lab", ".beats"):
            (output / f"{name}{suffix}").write_bytes(
                (data / BILLBOARD / f"{name}{suffix}").read_bytes()
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.chords.held_out", description=__doc__)
    parser.add_argument("work", type=Path, help="as for training.chords")
    parser.add_argument("weights", type=Path, help="of a model for files")
    parser.add_argument("output", type=Path, help="gets the folders rendered and billboard")
    parser.add_argument("--cache", type=Path, help="has archives of data sets that are built")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
    parser.add_argument("--pieces", type=int, default=120, help="to render")
    arguments = parser.parse_args()
    data = gather_sets(arguments.work, arguments.cache)
    rendered, songs = arguments.output / "rendered", arguments.output / "billboard"
    for folder in (rendered, songs):
        folder.mkdir(parents=True, exist_ok=True)
    render(arguments.work, arguments.share, arguments.pieces, rendered)
    score_billboard(data, arguments.weights, songs)


if __name__ == "__main__":
    main()
