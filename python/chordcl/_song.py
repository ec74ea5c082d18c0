"""Everything that is known about one recording."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _core
from ._errors import UsageError, warn
from ._options import Arrangement, StrPath, core_arrangement
from ._records import Bar, BarChord, Beat, Chord, Key, Reading, Section

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from typing_extensions import Unpack

TextFormat = Literal[
    "text", "list", "lab", "json", "csv", "jams", "beats", "sections", "key", "audacity",
    "chordpro", "musicxml", "html", "chroma",
]  # fmt: skip


def _chord(chord: dict[str, Any]) -> Chord:
    others = tuple(
        Reading(other["label"], other["name"], other["confidence"])
        for other in chord["alternatives"]
    )
    return Chord._make(chord[name] for name in Chord._fields)._replace(alternatives=others)


def _bar(bar: dict[str, Any]) -> Bar:
    chords = tuple(
        BarChord(chord["beat"], chord["beats"], chord["label"], chord["name"])
        for chord in bar["chords"]
    )
    return Bar(bar["start"], bar["end"], bar["number"], bar["metre"], chords)


class Song:
    """A recording's chords, key, beats, bars and sections. Times are its own, in seconds.

    `analyse` and `load` make one. It does not change: an edit returns a new song.
    """

    def __init__(self, core: _core.Song, recording: Path | None = None) -> None:
        self._core = core
        self._document: dict[str, Any] | None = None
        #: The file whose sound an HTML page plays. With None, the page is silent.
        self.recording = recording

    def _saved(self, name: str) -> Any:
        """Values come from the JSON, so that they are those of the command line."""
        if self._document is None:
            self._document = json.loads(self.render("json"))
        return self._document[name]

    @property
    def title(self) -> str:
        return str(self._saved("title"))

    @property
    def artist(self) -> str:
        return str(self._saved("artist"))

    @property
    def start(self) -> float:
        return self._core.start

    @property
    def end(self) -> float:
        return self._core.end

    @property
    def duration(self) -> float:
        return self.end - self.start

    @property
    def tuning(self) -> float | None:
        """The frequency of A4. None for chords that came without a recording."""
        hertz: float | None = self._saved("tuning_hz")
        return hertz

    @property
    def device(self) -> str | None:
        """The device that heard it."""
        name: str | None = self._saved("device")
        return name

    @property
    def warnings(self) -> list[str]:
        return self._core.warnings()

    @property
    def chords(self) -> list[Chord]:
        """Without gaps from `start` to `end`."""
        return [_chord(chord) for chord in self._saved("chords")]

    @property
    def intervals(self) -> NDArray[np.float64]:
        """The start and the end of each chord, as mir_eval takes them."""
        times = [(chord["start"], chord["end"]) for chord in self._saved("chords")]
        return np.array(times, dtype=np.float64).reshape(-1, 2)

    @property
    def labels(self) -> list[str]:
        """The Harte label of each chord, as mir_eval takes them."""
        return [chord["label"] for chord in self._saved("chords")]

    @property
    def key(self) -> str | None:
        """The key that lasts longest, such as "G:maj". None if it is unclear."""
        label: str | None = self._saved("key")
        return label

    @property
    def keys(self) -> list[Key]:
        return [Key(key["start"], key["end"], key["key"]) for key in self._saved("keys")]

    @property
    def tempo(self) -> float | None:
        """Beats a minute. None without a steady pulse, and then there are no beats or bars."""
        tempo: float | None = self._saved("tempo")
        return tempo

    @property
    def metre(self) -> str | None:
        metre: str | None = self._saved("metre")
        return metre

    @property
    def beats(self) -> list[Beat]:
        return [Beat(beat["time"], beat["position"]) for beat in self._saved("beats")]

    @property
    def beat_times(self) -> NDArray[np.float64]:
        return np.array([beat.time for beat in self.beats], dtype=np.float64)

    @property
    def downbeat_times(self) -> NDArray[np.float64]:
        return np.array([beat.time for beat in self.beats if beat.position == 1], dtype=np.float64)

    @property
    def bars(self) -> list[Bar]:
        return [_bar(bar) for bar in self._saved("bars")]

    @property
    def sections(self) -> list[Section]:
        return [
            Section(section["start"], section["end"], section["label"], section["name"])
            for section in self._saved("sections")
        ]

    def _frames(self, name: str, advice: str) -> NDArray[np.float32]:
        frames = self._core.frames()[name]
        if len(frames) == 0:
            raise UsageError(f"this song has no {advice}")
        return frames

    @property
    def chroma(self) -> NDArray[np.float32]:
        """Frames by 12: the probability that each pitch class, from C, is in the chord."""
        return self._frames("chroma", "chroma: analyse its recording")

    @property
    def probabilities(self) -> NDArray[np.float32]:
        """Frames by `CHORD_LABELS`, before any smoothing. Each row sums to 1."""
        return self._frames("chords", "probabilities: analyse with probabilities=True")

    @property
    def bass(self) -> NDArray[np.float32]:
        """Frames by 12: the probability that each pitch class is the bass."""
        return self._frames("bass", "probabilities: analyse with probabilities=True")

    @property
    def frame_times(self) -> NDArray[np.float64]:
        """The centre of each frame."""
        return self.start + np.arange(len(self.chroma), dtype=np.float64) * _core.frame_period

    @overload
    def render(self, format: Literal["midi"], **arrangement: Unpack[Arrangement]) -> bytes: ...
    @overload
    def render(self, format: TextFormat = ..., **arrangement: Unpack[Arrangement]) -> str: ...
    @overload
    def render(self, format: str, **arrangement: Unpack[Arrangement]) -> str | bytes: ...

    def render(self, format: str = "text", **arrangement: Unpack[Arrangement]) -> str | bytes:
        """The song in one of `FORMATS`: text, or for MIDI bytes.

        It is arranged by transpose, to_key, capo, simplify, notation and unfold.
        """
        return self._core.render(format, core_arrangement(arrangement), self.recording)

    def save(
        self, path: StrPath, format: str | None = None, **arrangement: Unpack[Arrangement]
    ) -> None:
        """Writes or replaces a file, by default in the format of its extension."""
        self._core.save(path, format, core_arrangement(arrangement), self.recording)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the chords over the chromagram, with matplotlib."""
        from ._plot import plot

        return plot(self, ax)

    def _edited(self, edit: Any, *arguments: object) -> Song:
        return Song(edit(self._core, *arguments), self.recording)

    def set_chord(self, time: float, chord: str, *, repeats: bool = False) -> Song:
        """Sets the chord from the beat at `time` to the next change or bar line.

        With `repeats`, an edit is also made in the places that repeat this one.
        """
        return self._edited(_core.set_chord, time, chord, repeats)

    def move_change(
        self, time: float, direction: Literal["earlier", "later"], *, repeats: bool = False
    ) -> Song:
        """Moves the change of chord that is at `time`, or was last before it, by one beat."""
        return self._edited(_core.move_change, time, direction, repeats)

    def set_chords(self, path: StrPath) -> Song:
        """Takes all chords from a corrected file, and finds keys, beats and sections afresh."""
        song = self._edited(_core.set_chords, path)
        warn(message for message in song.warnings if message not in self.warnings)
        return song

    def set_key(self, key: str) -> Song:
        return self._edited(_core.set_key, key)

    def halve_tempo(self, time: float = 0) -> Song:
        """Of the pulse that `time` is in: a recording of several pieces has several."""
        return self._edited(_core.halve_tempo, time)

    def double_tempo(self, time: float = 0) -> Song:
        return self._edited(_core.double_tempo, time)

    def set_metre(self, metre: str, time: float = 0) -> Song:
        return self._edited(_core.set_metre, time, metre)

    def start_bar(self, time: float, *, onwards: bool = False) -> Song:
        """Makes the beat at `time` a downbeat. With `onwards`, the bars before it stay."""
        return self._edited(_core.start_bar, time, onwards)

    def split_section(self, time: float, *, repeats: bool = False) -> Song:
        """Begins a section at the bar at `time`."""
        return self._edited(_core.split_section, time, repeats)

    def join_section(self, time: float, *, repeats: bool = False) -> Song:
        """Makes the section at `time` part of the one before it."""
        return self._edited(_core.join_section, time, repeats)

    def rename_section(self, time: float, name: str, *, repeats: bool = False) -> Song:
        return self._edited(_core.rename_section, time, name, repeats)

    def set_words(self, text: str) -> Song:
        """From LRC, SRT, WebVTT, Whisper's JSON or plain lines."""
        return self._edited(_core.set_words, text)

    def set_title(self, title: str, artist: str | None = None) -> Song:
        return self._edited(_core.set_title, title, self.artist if artist is None else artist)

    def __str__(self) -> str:
        return self.render("text")

    def __repr__(self) -> str:
        facts = [f"{self.duration:.1f} s", f"{len(self.labels)} chords", self.key or "no key"]
        facts += [f"{self.tempo:.0f} bpm"] if self.tempo else []
        return f"<chordcl.Song {self.title!r}: {', '.join(facts)}>"

    def _repr_html_(self) -> str:
        import html

        # Notebooks strip scripts and styles, and would read "$" as mathematics.
        chart = html.escape(str(self))
        return f'<pre class="tex2jax_ignore mathjax_ignore" style="white-space: pre">{chart}</pre>'

    def __getstate__(self) -> dict[str, Any]:
        frames = {name: values.tobytes() for name, values in self._core.frames().items()}
        recording = None if self.recording is None else str(self.recording)
        return {"json": self.render("json"), "frames": frames, "recording": recording}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._core = _core.unpickled(state["json"], state["frames"])
        self._document = None
        self.recording = None if state["recording"] is None else Path(state["recording"])
