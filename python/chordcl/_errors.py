"""The library's errors, each also of the built-in kind that a caller would catch."""

import warnings
from collections.abc import Iterable

from . import _core


class Error(Exception):
    """The base of chordcl's errors."""


class FileError(Error, OSError):
    """A file cannot be read, understood or written."""


class FormatError(Error, ValueError):
    """Text is not in the format that it should have."""


class UsageError(Error, ValueError):
    """A value is out of range, or a call does not fit the object's state."""


class DeviceError(Error, RuntimeError):
    """No device matches, or the device failed."""


class ChordclWarning(UserWarning):
    """There is a result, but with a reason to look at it, such as a file that is cut off."""


def warn(messages: Iterable[str] = (), subject: object = None) -> None:
    """Issues those and the devices' warnings, at the line that called the calling function."""
    named = [message if subject is None else f"{subject}: {message}" for message in messages]
    for message in _core.device_warnings() + named:
        warnings.warn(message, ChordclWarning, stacklevel=3)
