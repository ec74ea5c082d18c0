"""What is trained, in order: two generations of teachers, then the two models that ship."""

from .fit import Stage
from .network import Shape

RENDERED_HOURS = 40
TEACHER = Shape(hidden=48, channels=96, dilations=(1, 2, 4, 8, 16, 32, 1, 4, 1))
FILE_MODEL = Shape(hidden=32, channels=64, dilations=(1, 2, 4, 8, 16, 1))
LIVE_MODEL = Shape(hidden=32, channels=64, dilations=(1, 2, 4, 8, 1), causal=True)

# The pools that teachers label.
TAUGHT = ("labelled", "instrumental", "sung")
NOT_MUSIC = {"speech": 1, "noise": 1, "drums": 1}
LABELLED_CLIPS = {"rendered": 43, "labelled": 26, **NOT_MUSIC, "billboard": 24}
ALL_CLIPS = {
    "rendered": 35,
    "labelled": 16,
    "instrumental": 24,
    "sung": 2,
    **NOT_MUSIC,
    "billboard": 16,
}

STAGES = (
    Stage("first", {f"first-{n}": TEACHER for n in range(3)}, LABELLED_CLIPS, 3000, 0.1),
    Stage(
        "pupils",
        {"file": FILE_MODEL, "live": LIVE_MODEL, "alt": Shape(32, 48, (1, 2, 4, 8, 16, 32, 1, 4))},
        ALL_CLIPS,
        4000,
        0.0,
    ),
)
