"""Keys of the songs that training holds out, whole and in clips of 30 s.

cmake --build build --target form_probe
python -m bench.keys WORK
"""

from collections.abc import Iterator

import numpy as np

from training.form.billboard import Array
from training.form.command import data_from_arguments
from training.form.ear import Heard, sharpened
from training.form.probe import Input, chords_of, pitches_of, probe
from training.keys.material import MINOR, Keyed, billboard_song, excerpt, jazz_songs, pop_songs

CLIP_SECONDS = 30
LIKE_THE_CHORD_MODEL = 0.7


def longest_key(spans: Array) -> int:
    """-1 for none."""
    if not len(spans):
        return -1
    return int(np.bincount(spans[:, 2].astype(int), spans[:, 1] - spans[:, 0]).argmax())


def wholes(songs: list[tuple[Keyed, Heard]]) -> Iterator[tuple[Heard, int]]:
    return ((heard, longest_key(np.array(keyed.spans))) for keyed, heard in songs)


def clips(songs: list[tuple[Keyed, Heard]]) -> Iterator[tuple[Heard, int]]:
    for keyed, heard in songs:
        for start, end, key in keyed.spans:
            for first in np.arange(
                start + 10, min(end, heard.times[-1]) - CLIP_SECONDS, CLIP_SECONDS
            ):
                yield excerpt(heard, first, first + CLIP_SECONDS), key


def report(title: str, songs: list[tuple[Keyed, Heard]], evidence: bool) -> None:
    print(title)
    for kind, pieces in (("whole", list(wholes(songs))), ("clips", list(clips(songs)))):
        inputs = (
            Input(chords_of(heard), pitches=pitches_of(heard))
            if evidence
            else Input(chords_of(heard))
            for heard, _ in pieces
        )
        found = np.array([longest_key(spans) for (spans,) in probe(inputs, "keys")])
        wanted = np.array([key for _, key in pieces])
        right, minor = found == wanted, wanted >= MINOR
        tonic = (found >= 0) & (found % 12 == wanted % 12)
        print(
            f"  {len(pieces)} {kind}: right {right.mean():.1%}, major {right[~minor].mean():.1%}, "
            f"minor {right[minor].mean():.1%} of {minor.sum()}, tonic {tonic.mean():.1%}, "
            f"no key {(found < 0).mean():.1%}"
        )


def main() -> None:
    data = data_from_arguments(__doc__)
    charts = [
        (billboard_song(song), sharpened(heard, LIKE_THE_CHORD_MODEL))
        for song, heard in data.billboard
        if song.fold == data.measured_fold
    ]
    report("Billboard, from its chroma", charts, evidence=True)
    for title, keyed in (
        ("Billboard", (song for song, _ in charts)),
        ("POP909", pop_songs(data.folder)),
        ("Weimar Jazz", jazz_songs(data.folder)),
    ):
        written = [(song, song.written) for song in keyed if song.fold == data.measured_fold]
        report(f"{title}, from people's chords", written, evidence=False)


if __name__ == "__main__":
    main()
