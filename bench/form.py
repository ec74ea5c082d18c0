"""Sections of the held-out fifth of McGill Billboard, found from its chroma and beats.

cmake --build build --target form_probe
python -m bench.form WORK
"""

from collections import Counter

import mir_eval
import numpy as np
from scipy import linalg, ndimage, sparse

from training.form.billboard import (
    NAMES,
    Array,
    Song,
    means_between,
)
from training.form.command import data_from_arguments
from training.form.ear import beat_edges, labelled
from training.form.fit import name_shares
from training.form.probe import Input, chords_of, probe
from training.form.takes import plain_take

LAPLACIAN_GROUPS = 5


def scores(song: Song, found: Array) -> list[float]:
    """Boundary F at 3 s and at 0.5 s, and pairwise F. `found` has a start, an end and a group."""
    wanted = np.array([section[:2] for section in song.sections])
    start, end = wanted[0, 0], wanted[-1, 1]
    ours, groups = mir_eval.util.adjust_intervals(
        found[:, :2].astype(float), list(found[:, 2]), start, end
    )
    # The two files may differ by a rounding error at either end.
    kept = np.diff(ours)[:, 0] > 0.1
    ours, groups = ours[kept] - start, np.array(groups, str)[kept]
    wanted -= start
    ours[0, 0], ours[-1, 1] = 0, wanted[-1, 1]
    letters = [section.letter for section in song.sections]
    return [
        *(mir_eval.segment.detection(wanted, ours, window, trim=True)[2] for window in (3, 0.5)),
        mir_eval.segment.pairwise(wanted, letters, ours, list(groups), frame_size=0.25)[2],
    ]


def every_eight_bars(song: Song) -> Array:
    cuts = np.append(song.beats[song.beats[:, 1] == 1, 0][::8], beat_edges(song)[-1])
    return np.column_stack([cuts[:-1], cuts[1:], np.zeros(len(cuts) - 1)])


def laplacian(song: Song) -> Array:
    """McFee and Ellis (2014) with librosa's documented settings. Chroma stands in for timbre."""
    import librosa
    from sklearn.cluster import KMeans

    edges = beat_edges(song)
    beats = means_between(np.log1p(2 * song.chroma), edges).reshape(-1, 24)
    repeats = librosa.segment.recurrence_matrix(beats.T, width=3, mode="affinity", sym=True)
    repeats = librosa.segment.timelag_filter(ndimage.median_filter)(repeats, size=(1, 7))
    steps = np.square(np.diff(beats, axis=0)).sum(1)
    path = np.diag(np.exp(-steps / np.median(steps)), 1)
    path += path.T
    both = path.sum(1) + repeats.sum(1)
    share = path.sum(1) @ both / (both @ both)
    graph = sparse.csgraph.laplacian(share * repeats + (1 - share) * path, normed=True)
    vectors = ndimage.median_filter(linalg.eigh(graph)[1][:, :LAPLACIAN_GROUPS], size=(9, 1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    groups = KMeans(LAPLACIAN_GROUPS, n_init=3, random_state=0).fit_predict(vectors)
    firsts = np.append(0, 1 + np.flatnonzero(np.diff(groups)))
    return np.column_stack([edges[firsts], edges[np.append(firsts[1:], -1)], groups[firsts]])


def report(title: str, songs: list[Song], results: list[Array]) -> None:
    coarse, fine, pairwise = np.mean(list(map(scores, songs, results)), axis=0)
    print(
        f"{title}: boundary F {coarse:.3f} at 3 s and {fine:.3f} at 0.5 s, "
        f"pairwise F {pairwise:.3f}, {np.mean(list(map(len, results))):.1f} sections"
    )


def report_names(songs: list[Song], results: list[Array]) -> None:
    """A name is right if people gave it to more than half of the section."""
    given: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for song, found in zip(songs, results, strict=True):
        for name, shares in zip(
            found[:, 3].astype(int), name_shares(found[:, :2], song.sections), strict=True
        ):
            given[name] += 1
            right[name] += shares[name] > 0.5
    rows = (f"{NAMES[n]} {right[n] / given[n]:.0%} of {given[n]}" for n in sorted(given) if n)
    print(f"  names right: {', '.join(rows)}; {given[0]} without one")


def main() -> None:
    data = data_from_arguments(__doc__)
    material = [pair for pair in data.billboard if pair[0].fold == data.measured_fold]
    songs = [song for song, _ in material]
    print(f"{len(songs)} songs, {np.mean([len(song.sections) for song in songs]):.1f} sections")
    written = (Input(chords_of(labelled(s.path.with_suffix(".lab"))), s.beats) for s in songs)
    for title, inputs in (
        ("chordcl", (plain_take(*pair) for pair in material)),
        ("chordcl, from people's chords alone", written),
    ):
        results = [arrays[0] for arrays in probe(inputs, "sections")]
        report(title, songs, results)
        report_names(songs, results)
    report("every 8 bars, one letter", songs, list(map(every_eight_bars, songs)))
    report("Laplacian", songs, list(map(laplacian, songs)))


if __name__ == "__main__":
    main()
