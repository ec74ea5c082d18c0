"""Arrays of sound, as librosa, soundfile, SciPy and sounddevice give them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ._errors import UsageError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MOST_CHANNELS = 64
_READABLE = frozenset(map(np.dtype, ("float32", "float64", "int8", "int16", "int32", "uint8")))


def _readable(samples: NDArray[Any]) -> NDArray[Any]:
    dtype = samples.dtype
    if dtype not in _READABLE:
        dtype = np.dtype("float32") if dtype.kind == "f" else dtype.newbyteorder("=")
    if dtype not in _READABLE:
        raise TypeError(
            f"samples of type {samples.dtype} have no known full scale; "
            "give floats from -1 to 1, or int8, uint8, int16 or int32"
        )
    return samples if dtype == samples.dtype and samples.flags.aligned else samples.astype(dtype)


def frames_by_channels(samples: ArrayLike, channels: int | None = None) -> NDArray[Any]:
    """A view with a row for each frame. Unless their count is given, channels are the fewer."""
    array = _readable(np.asarray(samples))
    shape = array.shape
    if array.ndim == 1:
        array = array[:, np.newaxis]
    elif array.ndim != 2:
        raise UsageError(f"samples must have one or two dimensions, not the shape {shape}")
    elif array.shape[1] != (min(shape) if channels is None else channels):
        array = array.T
    if channels is not None and array.shape[1] != channels:
        raise UsageError(f"an array of shape {shape} does not have {channels} channel(s)")
    if array.shape[1] > _MOST_CHANNELS:
        raise UsageError(f"an array of shape {shape} has more than {_MOST_CHANNELS} channels")
    return array
