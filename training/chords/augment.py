"""Rooms, noise, microphones and codecs, drawn anew for every clip."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from training.gather.sounds import read_samples, sets_of
from training.spectrum import BASS_NOTES, BINS_PER_SEMITONE, TREBLE_NOTES
from training.track import RATE

BANK = 256
# The share of the clips that a phone records from across a room.
PHONE_SHARE = 0.25
ECHOES = 8


def level(spectra: Tensor) -> Tensor:
    norms: Tensor = torch.linalg.vector_norm(torch.view_as_real(spectra), dim=(1, 2))
    return norms[:, None]


class Degrader:
    def __init__(self, samples: int, sounds: Path, device: torch.device) -> None:
        self.samples, self.device = samples, device
        hertz = torch.fft.rfftfreq(samples, 1 / RATE, device=device)
        rooms = [self.rooms(hertz, sounds, 0.7), self.rooms(hertz, sounds, 1)]
        responses = torch.cat([rooms[0], rooms[1] * self.phones(hertz, sounds)])
        # BANK studios and halls, then BANK phones, as spectra of unit power.
        self.responses = responses / responses.abs().square().mean(1, keepdim=True).sqrt()
        colours = (hertz + 30) ** self.uniform(BANK, -1, 0.1)
        self.noise_colours = colours / colours.square().mean(1, keepdim=True).sqrt()
        # The place of each pitch bin among all thirds of a semitone.
        bands = [
            torch.arange(BINS_PER_SEMITONE * notes.start, BINS_PER_SEMITONE * notes.stop)
            for notes in (BASS_NOTES, TREBLE_NOTES)
        ]
        self.places = torch.cat(bands).to(device) - BINS_PER_SEMITONE * BASS_NOTES.start

    def uniform(self, clips: int, low: float, high: float) -> Tensor:
        return torch.empty(clips, 1, device=self.device).uniform_(low, high)

    def sometimes(self, clips: int, probability: float) -> Tensor:
        return self.uniform(clips, 0, 1) < probability

    def gain(self, clips: int, low_db: float, high_db: float, probability: float = 1) -> Tensor:
        decibels = self.uniform(clips, low_db, high_db)
        return torch.pow(10, decibels / 20) * self.sometimes(clips, probability)

    def curves(self, clips: int, count: int, knots: int, length: int, spread: float) -> Tensor:
        """(clip, count, length): lines through random knots, with a deviation of up to `spread`."""
        heights = torch.randn(clips, count, knots, device=self.device)
        lines: Tensor = functional.interpolate(heights, length, mode="linear", align_corners=True)
        return lines * self.uniform(clips, 0, spread)[:, None]

    def measured(self, sounds: Path, kind: str) -> Tensor:
        """BANK real responses of unit energy, as spectra."""
        real = [s.sound for row in sets_of(kind) for s in read_samples(sounds, row["name"], RATE)]
        padded = torch.nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, real)), True)
        chosen = padded[torch.randint(len(real), (BANK,))].to(self.device)
        spectra: Tensor = torch.fft.rfft(functional.normalize(chosen), self.samples)
        return spectra

    def rooms(self, hertz: Tensor, sounds: Path, probability: float) -> Tensor:
        """The direct sound, plus a real room, decaying noise, or a few hard echoes."""
        time = torch.arange(2 * RATE, device=self.device) / RATE
        decay_seconds = self.uniform(BANK, -1.8, 0.9).exp()
        tail = torch.randn(BANK, len(time), device=self.device)
        tail = torch.where(self.sometimes(BANK, 0.3), self.echoes(len(time)), tail)
        tail = tail * (-6.9 * time / decay_seconds).exp()
        tail = functional.normalize(tail * (time > self.uniform(BANK, 0.002, 0.03)))
        wet = torch.fft.rfft(tail, self.samples) / (1 + hertz / self.uniform(BANK, 1500, 8000))
        wet = torch.where(self.sometimes(BANK, 0.35), self.measured(sounds, "room"), wet)
        # A microphone that is always in the room is also further from the player.
        rooms: Tensor = 1 + self.gain(BANK, -16 if probability < 1 else -6, 5, probability) * wet
        return rooms

    def echoes(self, length: int) -> Tensor:
        places = (torch.rand(BANK, ECHOES, device=self.device) ** 1.5 * 0.3 * RATE).long()
        return torch.zeros(BANK, length, device=self.device).scatter(1, places, 1.0)

    def phones(self, hertz: Tensor, sounds: Path) -> Tensor:
        """A microphone without bass, which may be listening to a small loudspeaker."""
        ratio = self.uniform(BANK, 100, 380) / (hertz + 1)
        microphone = (1 + ratio ** self.uniform(BANK, 3, 7)).rsqrt()
        loudspeaker = torch.where(
            self.sometimes(BANK, 0.3), self.measured(sounds, "loudspeaker"), 1
        )
        return microphone * loudspeaker

    def record(self, mix: Tensor) -> Tensor:
        """Resamples clips of about unit RMS to `samples`, and records them in a room."""
        clips, bins = len(mix), self.samples // 2 + 1
        spectrum = torch.fft.rfft(mix, norm="ortho")
        spectrum = functional.pad(spectrum, (0, bins - spectrum.shape[1]))
        rooms, colours = torch.randint(BANK, (2, clips), device=self.device)
        phone = self.sometimes(clips, PHONE_SHARE)
        noise = torch.where(phone, self.gain(clips, -35, -10), self.gain(clips, -55, -10, 0.6))
        noise = self.noise_colours[colours] * noise
        heard = spectrum * self.responses[rooms + BANK * phone[:, 0]]
        heard = heard * (level(spectrum) / (level(heard) + 1e-6))
        spectrum = heard + torch.randn_like(spectrum) * noise
        sound = torch.fft.irfft(spectrum, self.samples, norm="ortho")
        drive = torch.where(phone, self.gain(clips, -14, -2, 0.7), self.gain(clips, -18, -1, 0.2))
        drive = drive + 0.01
        return torch.tanh(sound * drive) * (self.gain(clips, -62, -12) / drive)

    def equalise(self, spectrum: Tensor) -> Tensor:
        """Smooth and jagged response, band limits, blur, and a codec's noise and holes."""
        clips, size = len(spectrum), BINS_PER_SEMITONE * (TREBLE_NOTES.stop - BASS_NOTES.start)
        decibels = torch.zeros(clips, size, device=self.device)
        for knots, spread in ((4, 7.0), (12, 4.5), (60, 3.0)):
            decibels += self.curves(clips, 1, knots, size, spread)[:, 0]
        notes = BASS_NOTES.start + self.places / BINS_PER_SEMITONE
        below = (self.uniform(clips, 28, 64) - notes).relu() * self.sometimes(clips, 0.2)
        above = (notes - self.uniform(clips, 88, 108)).relu() * self.sometimes(clips, 0.25)
        decibels = decibels[:, self.places] - (below + above) * self.uniform(clips, 0.7, 2.5)
        spectrum = spectrum * torch.pow(10, decibels / 20)[:, None]
        blur = (self.uniform(clips, 0, 0.3) * self.sometimes(clips, 0.3))[:, None]
        spectrum = spectrum + blur * (spectrum.roll(1, 2) + spectrum.roll(-1, 2) - 2 * spectrum)
        grain = (self.uniform(clips, 0, 0.3) * self.sometimes(clips, 0.3))[:, None]
        return spectrum * (grain * torch.randn_like(spectrum)).exp()

    def roughen(self, chroma: Tensor) -> Tensor:
        """Other voicings, and stray notes from another song, for Billboard's compressed chroma."""
        clips, frames = chroma.shape[:2]
        logs = 0.2 * torch.randn(clips, 2, 1, device=self.device).repeat(1, 12, 1)
        for knots in (2, frames // 8, frames):
            logs = logs + self.curves(clips, 24, knots, frames, 0.35)
        linear = chroma.expm1() * logs.mT.exp().reshape_as(chroma)
        stray = (self.uniform(clips, 0, 0.6) * self.sometimes(clips, 0.7))[..., None, None]
        return ((linear + stray * linear.roll(1, 0)) / (1 + stray / 2)).log1p()
