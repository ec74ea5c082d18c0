"""The Python module of the build in CHORDCL_BUILD_DIR, or else in build/."""

import sys

from bench.common import BUILD

sys.path.insert(0, str(BUILD / "python"))
import chordcl

__all__ = ["chordcl"]
