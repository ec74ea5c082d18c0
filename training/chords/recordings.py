"""Real recordings as tracks."""

from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr
from scipy import signal

from training.labels import SILENCE, Span, read_spans
from training.render.chart import steady_chart
from training.render.ensembles import invented_tune, vocals
from training.render.players import Feel
from training.render.sampler import Library
from training.track import (
    CHANGE_WEIGHT,
    HOP,
    NOTES_WEIGHT,
    RATE,
    Array,
    frame_targets,
    rms,
    save_track,
)

WITHOUT_CHORDS = ("speech", "noise", "drums")
LEAST_CONFIDENCE = 0.45
# The labelling model calls much sparse or electronic music "no chord", and cuts coarsely.
NO_CHORD_TRUST = 0.7
BOUNDARY_TRUST = 0.5
NOTES_TRUST = 0.1
# Nearer to a quarter tone, the labels may name the semitone on the other side.
LARGEST_LABELLED_CENTS = 42


def tuning_cents(samples: Array) -> float:
    """The circular mean of the spectral peaks' distances from equal temperament at A440."""
    size = 4096
    frames = samples[: len(samples) // size * size].reshape(-1, size) * signal.get_window(
        "hann", size
    )
    level = np.log(np.abs(np.fft.rfft(frames))[:, : size // 5] + 1e-7)
    below, peak, above = level[:, 39:-2], level[:, 40:-1], level[:, 41:]
    found = (peak > below) & (peak > above) & (peak > peak.max(1, keepdims=True) - 3)
    below, peak, above = below[found], peak[found], above[found]
    position = 40 + found.nonzero()[1] + 0.5 * (below - above) / (below - 2 * peak + above)
    semitones = 12 * np.log2(position * RATE / size / 440)
    return float(np.angle(np.sum(np.exp(peak / 2 + 2j * np.pi * semitones))) * 50 / np.pi)


def trusted(span: Span) -> Span:
    weight = span.confidence * (span.confidence >= LEAST_CONFIDENCE)
    return span._replace(confidence=weight * (NO_CHORD_TRUST if span.chord == SILENCE else 1))


def prepare_recording(audio: Path, kind: str, lab: Path, library: Library, output: Path) -> None:
    """Labelled recordings, nearly all instrumental, get a rendered singer as their second stem."""
    samples, rate = soundfile.read(audio, dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    seconds, cents, stems = len(samples) / RATE, tuning_cents(samples), [samples]
    spans = [Span(0, seconds, SILENCE)] if kind in WITHOUT_CHORDS else []
    if kind == "labelled" and abs(cents) < LARGEST_LABELLED_CENTS:
        spans, rng = [trusted(span) for span in read_spans(lab)], Random(audio.stem)
        feel = Feel(steady_chart(spans, seconds, rng.uniform(0.4, 0.7)), rng)
        voice = vocals(feel, invented_tune(feel, bluesy=0.15), len(samples), library, cents)
        stems.append(voice * rms(samples) / rms(voice) * 0.8)
    targets = frame_targets(spans, len(samples) // HOP)
    targets[:, CHANGE_WEIGHT] *= BOUNDARY_TRUST
    if kind == "labelled":
        # The labelling model knows neither added ninths nor power chords.
        targets[:, NOTES_WEIGHT] *= NOTES_TRUST
    save_track(output, stems, targets, cents)
