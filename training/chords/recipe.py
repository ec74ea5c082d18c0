"""What is trained, in order: the teachers, then the networks that ship."""

from .fit import Design, Stage
from .network import Shape

RENDERED_HOURS = 40
TEACHER = Shape(hidden=48, channels=96, dilations=(1, 2, 4, 8, 16, 32, 1, 4, 1))
FILE_MODEL = Shape(hidden=32, channels=48, dilations=(1, 2, 4, 8, 16, 32, 1, 4, 2))
LIVE_MODEL = Shape(hidden=32, channels=64, dilations=(1, 2, 4, 8, 16, 1), causal=True)

# The pools that teachers label.
TAUGHT = ("labelled", "instrumental", "sung")
NOT_MUSIC = {"speech": 1, "noise": 1, "drums": 1}
REAL_CLIPS = {"labelled": 23, "instrumental": 14, "sung": 4}

TEACHERS = Stage(
    "teachers",
    {"teacher-1": Design(TEACHER, 0.2), "teacher-2": Design(TEACHER, 0.4)},
    {"rendered": 36, "labelled": 29, **NOT_MUSIC, "billboard": 28},
    steps=4700,
    dropout=0.1,
)
PUPILS = Stage(
    "pupils",
    {
        "file-1": Design(FILE_MODEL, 0.1),
        "file-2": Design(FILE_MODEL, 0.25),
        "live": Design(LIVE_MODEL, 0.15),
    },
    {"rendered": 40, **REAL_CLIPS, **NOT_MUSIC, "billboard": 28},
    steps=9000,
    dropout=0.05,
)
# The network in each weights file.
SHIPPED = {"file": "file-2", "live": "live"}
