"""Written music as MIDI with chords and beats: OpenEWLD's lead sheets and When in Rome's lieder."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import music21

from .writing import NOTES, Played, label_of, until_next, write_beats, write_midi, write_spans

LEAD_SHEETS = "00sapo/OpenEWLD@ec03cbd809ca5296ee708591b970d0423dcbe31c"
LIEDER = "MarkGotham/When-in-Rome@59dd9c88338dc086ff076c61c800d69f8d56c044"
# It is among the recordings that accuracy is measured on.
LEFT_OUT = "Winterreise"
USUAL_QUARTER_SECONDS = 0.6


def plain_name(text: str) -> str:
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9-]+", "_", ascii_text).strip("_")


def quarter_seconds(score: Any) -> float:
    marks = (mark.getQuarterBPM() for mark in score.flatten()[music21.tempo.MetronomeMark])
    return next((60 / bpm for bpm in marks if bpm), USUAL_QUARTER_SECONDS)


def notes_of(part: Any, pace: float) -> list[Played]:
    return [
        (pace * note.offset, pace * (note.offset + note.quarterLength), pitch.midi)
        for note in part.stripTies().flatten().notes
        if note.quarterLength and not isinstance(note, music21.harmony.Harmony)
        for pitch in note.pitches
    ]


def beats_of(part: Any, pace: float) -> list[tuple[float, int]]:
    beats, metre = [], music21.meter.TimeSignature("4/4")
    for bar in part.getElementsByClass(music21.stream.Measure):
        metre = bar.timeSignature or metre
        for place in range(metre.beatCount):
            at = metre.getOffsetFromBeat(place + 1) - bar.paddingLeft
            if 0 <= at < bar.quarterLength:
                beats.append((pace * (bar.offset + at), place + 1))
    return beats


def label(chord: Any) -> str:
    if not chord.pitches:
        return "N"
    pitches = (pitch.pitchClass for pitch in chord.pitches)
    return label_of(chord.root().pitchClass, pitches, chord.bass().pitchClass)


def write_piece(stem: Path, score: Any, chords: Sequence[tuple[float, Any]]) -> None:
    """The first part is the tune, and `chords` start at offsets in quarter notes."""
    pace, (tune, *others) = quarter_seconds(score), score.parts
    accompaniment = [note for part in others for note in notes_of(part, pace)]
    write_midi(stem.with_suffix(".mid"), [notes_of(tune, pace), accompaniment])
    write_beats(stem.with_suffix(".beats"), beats_of(tune, pace))
    starts, end = [(pace * at, label(chord)) for at, chord in chords], pace * tune.highestTime
    write_spans(stem.with_suffix(".lab"), until_next([(0, "N"), *starts], end))
    keys = [
        (pace * at, f"{NOTES[chord.key.tonic.pitchClass]}:{chord.key.mode[:3]}")
        for at, chord in chords
        if isinstance(chord, music21.roman.RomanNumeral)
    ]
    if keys:
        write_spans(stem.with_suffix(".keys"), until_next(keys, end))


def build_lead_sheets(source: Path, output: Path) -> None:
    for path in sorted(source.glob("dataset/*/*/*.mxl")):
        score: Any = music21.converter.parse(path, forceSource=True)
        symbols = score.parts[0].flatten().getElementsByClass(music21.harmony.ChordSymbol)
        if chords := [(float(symbol.offset), symbol) for symbol in symbols]:
            write_piece(output / plain_name(path.stem), score, chords)


def build_lieder(source: Path, output: Path) -> None:
    for path in sorted(source.glob("Corpus/OpenScore-LiederCorpus/*/*/*/analysis.txt")):
        if LEFT_OUT in str(path) or not path.with_name("score.mxl").exists():
            continue
        score = music21.converter.parse(path.with_name("score.mxl"), forceSource=True)
        analysis = music21.converter.parse(path, format="romanText", forceSource=True)
        # An analysis whose bars are not the score's would label the wrong notes.
        if abs(analysis.highestTime - score.highestTime) > 4:
            continue
        numerals = analysis.flatten().getElementsByClass(music21.roman.RomanNumeral)
        composer, cycle, title = path.parts[-4:-1]
        name = (
            f"{plain_name(composer.split(',')[0])}-{plain_name(cycle) or '_'}-{plain_name(title)}"
        )
        write_piece(
            output / name, score, [(float(numeral.offset), numeral) for numeral in numerals]
        )
