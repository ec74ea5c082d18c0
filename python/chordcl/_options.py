"""The keyword arguments that several functions share. They are those of the command line."""

import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from . import _core

StrPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class ListeningOptions(TypedDict, total=False):
    vocabulary: Literal["majmin", "sevenths", "full"]
    tuning: float | None
    device: str | int


class Options(ListeningOptions, total=False):
    start: float
    end: float | None
    track: int | None
    key: str | None
    bpm: float | None
    metre: str | None
    bars: bool
    probabilities: bool


class SavedOptions(TypedDict, total=False):
    start: float
    end: float | None
    key: str | None
    bpm: float | None
    metre: str | None


class Arrangement(TypedDict, total=False):
    transpose: int
    to_key: str | None
    capo: int | Literal["auto"]
    simplify: bool
    notation: Literal["letters", "roman", "nashville"]
    unfold: bool


def _checked(given: Mapping[str, Any], kind: type) -> dict[str, Any]:
    for name in given:
        if name not in kind.__annotations__:
            raise TypeError(f"'{name}' is no option here; use {', '.join(kind.__annotations__)}")
    return dict(given)


def core_options(given: Mapping[str, Any], kind: type = Options) -> _core.Options:
    options = _checked(given, kind)
    if "device" in options:
        options["device"] = str(options["device"])
    return _core.Options(**options)


def core_arrangement(given: Mapping[str, Any]) -> _core.Arrangement:
    return _core.Arrangement(**_checked(given, Arrangement))
