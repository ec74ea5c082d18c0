"""Plays notes on General MIDI soundfonts, through libfluidsynth."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import soxr
from scipy import signal

from training.track import RATE, Array, rms

from .chart import Note

# Each with how often it is chosen.
SOUNDFONTS = {
    "sounds/sf3/MuseScore_General_Lite.sf3": 4,
    "sounds/sf3/FluidR3Mono_GM.sf3": 3,
    "sounds/sf2/TimGM6mb.sf2": 2,
    "sounds/sf2/sf_GMbank.sf2": 2,
}
DRUM_KIT = 128
# Twice the model's rate keeps the samples' and the amplifier's aliases out of its bands.
SYNTH_RATE = 2 * RATE
BLOCK = 64
# Notes are spread over channels that are tuned a little apart, like strings.
CHANNELS = 5
LINEAR_INTERPOLATION = 1


class Synth:
    def __init__(self, share: Path) -> None:
        self.library = library = ctypes.CDLL("libfluidsynth.so.3")
        library.new_fluid_settings.restype = library.new_fluid_synth.restype = ctypes.c_void_p
        for level in range(2, 5):
            library.fluid_set_log_function(level, None, None)
        settings = ctypes.c_void_p(library.new_fluid_settings())
        library.fluid_settings_setnum(settings, b"synth.sample-rate", ctypes.c_double(SYNTH_RATE))
        switches = {"reverb.active": 0, "chorus.active": 0, "lock-memory": 0, "polyphony": 256}
        for name, value in switches.items():
            library.fluid_settings_setint(settings, f"synth.{name}".encode(), value)
        self.synth = ctypes.c_void_p(library.new_fluid_synth(settings))
        self.fonts = [self.call("sfload", bytes(share / name), 0) for name in SOUNDFONTS]
        if min(self.fonts) < 0:
            raise FileNotFoundError(f"{share} lacks one of {', '.join(SOUNDFONTS)}")

    def call(self, function: str, *arguments: object) -> int:
        return int(getattr(self.library, f"fluid_synth_{function}")(self.synth, *arguments))

    def prepare(self, program: int, detune_cents: float, rng: Random) -> None:
        self.call("system_reset")
        self.call("set_interp_method", -1, LINEAR_INTERPOLATION)
        font = rng.choices(self.fonts, list(SOUNDFONTS.values()))[0]
        bank, preset = (DRUM_KIT, rng.choice((0, 8, 16, 24, 25, 32, 40))), (0, program)
        for channel in range(CHANNELS):
            self.call("program_select", channel, font, *(bank if program == DRUM_KIT else preset))
            self.call("pitch_bend", channel, int(8192 + 40.96 * rng.gauss(0, detune_cents)))

    def play(
        self, notes: Sequence[Note], program: int, samples: int, rng: Random, drive: float = 0
    ) -> Array:
        """`samples` at RATE. A `drive` above 0 plays through an overdriven amplifier."""
        self.prepare(program, rng.choice((1, 3, 6, 10)), rng)
        left, right = np.zeros((2, samples * SYNTH_RATE // RATE), np.float32)
        done = 0
        for time, pitch, velocity in [*key_events(notes), (np.inf, 0, 0)]:
            due = int(min(time * SYNTH_RATE, len(left))) // BLOCK * BLOCK
            if due > done:
                buffers = [ctypes.c_void_p(side.ctypes.data) for side in (left, right)]
                self.call("write_float", due - done, buffers[0], done, 1, buffers[1], done, 1)
                done = due
            if due == len(left):
                break
            self.call("noteon", pitch % CHANNELS, pitch, velocity)
        return amplified(left + right, drive, rng)


def amplified(sound: Array, drive: float, rng: Random) -> Array:
    """From SYNTH_RATE to RATE."""
    if drive:
        sound = np.tanh(drive * sound / rms(sound) + rng.uniform(0, 0.4))
        cabinet = (rng.uniform(60, 130), rng.uniform(2500, 5000))
        sound = signal.sosfilt(
            signal.butter(2, cabinet, "bandpass", fs=SYNTH_RATE, output="sos"), sound - sound[0]
        )
    return np.asarray(soxr.resample(sound.astype(np.float32), SYNTH_RATE, RATE, "MQ"))


def key_events(notes: Sequence[Note]) -> list[tuple[float, int, int]]:
    """(time, pitch, velocity), 0 to release. Striking a key again ends its earlier note."""
    events, next_start = [], dict[int, float]()
    for start, end, pitch, velocity in sorted(notes, reverse=True):
        end = min(end, next_start.get(pitch, end))
        if end > max(start, 0):
            events += [(max(start, 0), pitch, int(min(max(velocity, 15), 127))), (end, pitch, 0)]
            next_start[pitch] = start
    return sorted(events)
