"""Hears the chords in music.

>>> song = chordcl.analyse("song.mp3")
>>> [chord.name for chord in song.chords]
['G', 'D', 'Em', 'C']
"""

from . import _core
from ._analyse import Result, analyse, analyse_many, devices, find_recordings, load, score
from ._errors import ChordclWarning, DeviceError, Error, FileError, FormatError, UsageError
from ._records import Bar, BarChord, Beat, Change, Chord, Device, Key, Reading, Section
from ._song import Song
from ._streams import Listener, Stream, listen

__version__: str = _core.version
MODEL_VERSION: str = _core.model_version
#: What `Song.render` and `Song.save` can write.
FORMATS: tuple[str, ...] = tuple(_core.formats)
#: The columns of `Song.probabilities`.
CHORD_LABELS: tuple[str, ...] = tuple(_core.chord_labels)

__all__ = [
    "CHORD_LABELS",
    "FORMATS",
    "MODEL_VERSION",
    "Bar",
    "BarChord",
    "Beat",
    "Change",
    "Chord",
    "ChordclWarning",
    "Device",
    "DeviceError",
    "Error",
    "FileError",
    "FormatError",
    "Key",
    "Listener",
    "Reading",
    "Result",
    "Section",
    "Song",
    "Stream",
    "UsageError",
    "analyse",
    "analyse_many",
    "devices",
    "find_recordings",
    "listen",
    "load",
    "score",
]

# Pickles and tracebacks then have the public names, which stay.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
