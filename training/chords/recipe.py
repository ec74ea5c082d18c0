"""What is trained, in order: the teachers, then the networks that ship."""

from .fit import Stage
from .network import Shape
from .optimisers import muon_in_blocks

RENDERED_HOURS = 40
TEACHER = Shape(hidden=48, channels=96, dilations=(1, 2, 4, 8, 16, 32, 1, 4, 1))
FILE_MODEL = Shape(hidden=32, channels=48, dilations=(1, 2, 4, 8, 16, 32, 1, 4))
LIVE_MODEL = Shape(hidden=32, channels=64, dilations=(1, 2, 4, 8, 16, 1), causal=True)

# The pools that teachers label.
TAUGHT = ("labelled", "instrumental", "sung")
NOT_MUSIC = {"speech": 1, "noise": 1, "drums": 1}
TEACHER_CLIPS = {"rendered": 36, "labelled": 33, **NOT_MUSIC, "billboard": 24}
REAL_CLIPS = {"labelled": 22, "instrumental": 20, "sung": 3}
PUPIL_CLIPS = {"rendered": 32, **REAL_CLIPS, **NOT_MUSIC, "billboard": 16}
BAND_CLIPS = {"rendered": 28, "labelled": 26, "instrumental": 10, "sung": 5, **NOT_MUSIC}

TEACHERS = Stage("teachers", {f"teacher-{n}": TEACHER for n in range(3)}, TEACHER_CLIPS, 3000, 0.1)
PUPILS = (
    Stage("pupils", {"general": FILE_MODEL, "live": LIVE_MODEL}, PUPIL_CLIPS, 8000, 0.05),
    Stage(
        "band",
        {"band": FILE_MODEL},
        {**BAND_CLIPS, "billboard": 56},
        steps=7200,
        dropout=0.1,
        optimisers=muon_in_blocks,
        rough_chroma=True,
    ),
)
# The networks in each weights file.
SHIPPED = {"file": ("general", "band"), "live": ("live",)}
