"""Turns pieces into sound, as if played in a room."""

from pathlib import Path

import fluidsynth
import numpy as np
from scipy import signal

from .piece import DRUMS, SECONDS, Floats, Piece

RATE = 11025
TRAINING_FONTS = (
    Path("/usr/share/sounds/sf2/TimGM6mb.sf2"),
    Path("/usr/share/sounds/sf2/sf_GMbank.sf2"),
    Path("/usr/share/sounds/sf3/FluidR3Mono_GM.sf3"),
)
HELD_OUT_FONT = Path("/usr/share/sounds/sf3/MuseScore_General_Lite.sf3")


class Synthesiser:
    def __init__(self, font: Path) -> None:
        settings = {"synth.reverb.active": 0, "synth.chorus.active": 0, "synth.polyphony": 48}
        self.synth = fluidsynth.Synth(gain=0.3, samplerate=RATE, **settings)
        self.font = self.synth.sfload(str(font))

    def play(self, piece: Piece) -> Floats:
        self.synth.system_reset()
        events = [(note.start, True, note) for note in piece.notes]
        # Just early, so that a note does not stop its own repetition.
        events += [(max(n.end - 0.02, n.start + 0.02), False, n) for n in piece.notes]
        programs: dict[int, int] = {}
        sound = np.zeros(SECONDS * RATE)
        done = 0
        for time, starts, note in [*sorted(events), (SECONDS, False, piece.notes[0])]:
            position = min(int(time * RATE), len(sound))
            if position >= done + 32:
                stereo = self.synth.get_samples(position - done)
                sound[done:position] = stereo[::2] / 2 + stereo[1::2] / 2
                done = position
            if not starts:
                self.synth.noteoff(note.channel, note.pitch)
                continue
            if programs.get(note.channel) != note.program:
                programs[note.channel] = note.program
                bank, program = (128, 0) if note.channel == DRUMS else (0, int(note.program))
                self.synth.program_select(note.channel, self.font, bank, program)
            self.synth.noteon(note.channel, note.pitch, int(min(max(note.velocity, 1), 127)))
        return sound


def in_room(sound: Floats, random: np.random.Generator) -> Floats:
    """With reverberation, a duller or brighter tone, saturation and hiss. The peak is 0.9."""
    decay = np.exp(-np.arange(RATE) / RATE / random.uniform(0.03, 0.3))
    response = decay * random.normal(size=RATE)
    response *= random.uniform(0, 0.9) / np.linalg.norm(response)
    response[0] = 1
    sound = signal.oaconvolve(sound, response)[: len(sound)]
    sound = signal.lfilter([1], [1, -random.uniform(-0.5, 0.8)], sound)
    sound = np.tanh(sound / (sound.std() + 1e-9) * random.uniform(0.05, 0.5))
    noise = random.normal(size=len(sound)) * sound.std() * 10 ** random.uniform(-3.5, -1.2)
    result: Floats = sound + noise
    return 0.9 * result / float(np.abs(result).max() + 1e-9)
