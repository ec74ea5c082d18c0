"""The data sets of labels, scores and chroma."""

import shutil
from pathlib import Path


def gather_sets(work: Path, cache: Path | None) -> Path:
    """Returns the folder that has a folder for each set."""
    data = work / "data"
    if not data.exists():
        for archive in sorted(cache.glob("*.tar.xz") if cache else ()):
            shutil.unpack_archive(archive, work / "unpacking")
        (work / "unpacking").rename(data)
    return data
