"""`chordcl eval`: its figures against mir_eval's, and the files that it reads."""

import json
import random
from collections import Counter
from pathlib import Path

import mir_eval
import numpy as np
import pytest
from mir_eval import chord as measures

LABEL_METRICS = [
    *("root", "mirex"),
    *(
        name + variant
        for name in ("majmin", "thirds", "triads", "sevenths", "tetrads")
        for variant in ("", "_inv")
    ),
]
CLEAN = "0.0\t1.5\tN\n1.5\t3.25\tC#:min7\n3.25\t5.0\tBb:maj/3\n5.0\t8.0\tF:(1,b3,5)\n"


def mir_eval_scores(references, estimates):
    right, comparable = Counter(), Counter()
    for path in references.glob("*.lab"):
        times, labels = mir_eval.io.load_labeled_intervals(str(path))
        other_times, other_labels = mir_eval.util.adjust_intervals(
            *mir_eval.io.load_labeled_intervals(str(estimates / path.name)),
            *(times.min(), times.max(), "N", "N"),
        )
        pieces, truths, guesses = mir_eval.util.merge_labeled_intervals(
            times, labels, other_times, other_labels
        )
        seconds = pieces[:, 1] - pieces[:, 0]
        for name in LABEL_METRICS:
            marks = getattr(measures, name)(truths, guesses)
            right[name] += seconds[marks > 0].sum()
            comparable[name] += seconds[marks >= 0].sum()
        right["segmentation"] += seconds.sum() * measures.seg(
            measures.merge_chord_intervals(times, labels),
            measures.merge_chord_intervals(other_times, other_labels),
        )
        comparable["segmentation"] += seconds.sum()
    return {name: 100 * right[name] / comparable[name] for name in comparable}


def assert_agrees_with_mir_eval(chordcl, references, estimates):
    scores = json.loads(chordcl("eval", references, estimates, "--json"))
    expected = mir_eval_scores(references, estimates)
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=0.001)


def random_lab(generator):
    qualities = ["maj", "min", "7"] * 4 + ["maj7", "min7", "dim", "aug", "sus2", "sus4", "maj6"]
    qualities += ["min6", "dim7", "hdim7", "minmaj7"]
    qualities += ["9", "min9", "13", "5", "1", "(1,4,b7)", "maj(*5)", "7(#9)"]
    time, lines = generator.choice([0, 0, 0.7]), []
    for _ in range(generator.randrange(5, 80)):
        label = generator.choice(["C", "C", "B#", "Eb", "G"]) + ":" + generator.choice(qualities)
        label += generator.choice([""] * 8 + ["/3", "/b3", "/5", "/b7", "/2", "/9"])
        end = time + generator.uniform(0.05, 3)
        lines.append(f"{time:.3f}\t{end:.3f}\t{generator.choice([label] * 12 + ['N', 'X'])}\n")
        # Some leave a gap.
        time = end + generator.choice([0] * 9 + [generator.uniform(0.03, 2)])
    return "".join(lines)


def test_random_transcriptions_score_as_in_mir_eval(chordcl):
    generator = random.Random(3)
    for folder in Path("truth"), Path("guess"):
        folder.mkdir()
        for index in range(25):
            (folder / f"{index}.lab").write_text(random_lab(generator))
    assert_agrees_with_mir_eval(chordcl, Path("truth"), Path("guess"))


@pytest.mark.parametrize("name", ["guitar", "lieder", "songs"])
def test_real_recordings_score_as_in_mir_eval(chordcl, shared_data, name):
    chordcl(shared_data / "eval" / name, "-o", "heard/")
    assert_agrees_with_mir_eval(chordcl, shared_data / "eval" / name, Path("heard"))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\t", " "),
        CLEAN.replace("\t", "  \t "),
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", ", "),
        CLEAN.replace("\t", ";").replace(".", ","),
        CLEAN.replace("\t", ",").replace("F:(1,b3,5)", '"F:(1,b3,5)"'),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\t0.9\n"),
        CLEAN.rstrip(),
        "\ufeff" + CLEAN,
        "My song\nstart\tend\tchord\n" + CLEAN,
        "# 1 2 C\n" + CLEAN,
        CLEAN.replace("1.5\tN", "1.49\tN"),
        CLEAN.replace("1.5\tN", "1.52\tN"),
        CLEAN.replace("C#", "C♯").replace("Bb", "B♭").replace("b3", "♭3"),
        CLEAN.replace("C#:min7", "C#m7").replace("Bb:maj/3", "Bb/D").replace("N", "N.C."),
        CLEAN.replace("3.25", "0:03.25"),
        "".join(reversed(CLEAN.splitlines(keepends=True))),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(chordcl, text):
    Path("clean.lab").write_text(CLEAN)
    Path("saved.lab").write_bytes(text.encode())
    for pair in ("clean.lab", "saved.lab"), ("saved.lab", "clean.lab"):
        assert set(chordcl("eval", *pair).split()[1::2]) == {"100.00"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("C#:min7", "H:min7").encode(), 'line 2: "H:min7" is not a chord'),
        (CLEAN.replace("C#:min7", "C#:minor").encode(), 'line 2: "C#:minor" is not a chord'),
        (b"0 1 C\n1 2 C min\n", 'line 2: "C min" is not a chord'),
        (b"0 1 C\n1 D\n", "line 2: expected a start time, an end time and a chord"),
        (b"0 1 C\n1 2\n", "line 2: the chord is missing"),
        (b"0 2 C\n2 1e9 G\n", "line 2: 1e+09 seconds is over the limit of 100 hours"),
        (b"0 1 C\n1 nan D\n", "line 2: expected a start time"),
        (b"#REF!,1,C\n1,2,D\n", "line 1: expected a start time"),
        (b"0 1 C\n3 2 D\n", "line 2: the chord ends before it starts"),
        (b"0 5 C\n2 6 D\n", "line 2: starts 3.000 s before the previous chord ends"),
        (CLEAN.encode("utf-16"), "line 1: not UTF-8 text"),
        (b"", "no line has"),
    ],
)
def test_a_faulty_file_is_named_with_its_line_and_cause(refusal, text, cause):
    Path("clean.lab").write_text(CLEAN)
    Path("faulty.lab").write_bytes(text)
    assert f"faulty.lab: {cause}" in refusal("eval", "clean.lab", "faulty.lab")


def test_a_missing_estimate_gives_no_score(refusal):
    for path in map(Path, ["truth/a.lab", "truth/b.lab", "guess/a.lab"]):
        path.parent.mkdir(exist_ok=True)
        path.write_text(CLEAN)
    assert "guess/b.lab: No such file" in refusal("eval", "truth", "guess")


def write_files(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def scores_of(chordcl, reference, estimate):
    return json.loads(chordcl("eval", reference, estimate, "--json"))


def test_a_linked_folder_is_scored_once(chordcl):
    write_files(dict.fromkeys(["truth/a.lab", "guess/a.lab", "guess/linked/b.lab"], "0 2 C"))
    write_files({"elsewhere/b.lab": "0 2 G"})
    Path("truth/linked").symlink_to("../elsewhere")
    Path("elsewhere/loop").symlink_to("../truth")
    assert scores_of(chordcl, "truth", "guess")["majmin"] == 50


def test_a_broken_link_gives_no_score(refusal):
    write_files(dict.fromkeys(["truth/a.lab", "guess/a.lab"], "0 2 C"))
    Path("truth/linked").symlink_to("../unmounted")
    assert "truth/linked: No such file" in refusal("eval", "truth", "guess")


@pytest.mark.parametrize(
    ("estimate", "majmin"), [("0 5 C\n5 10 G\n", 100), ("0 0 N\n", 0), ("0,C\n5,G\n", 100)]
)
def test_a_chord_goes_on_through_a_gap(chordcl, estimate, majmin):
    write_files({"gap.lab": "0 4 C\n5 10 G\n", "other.lab": estimate})
    assert scores_of(chordcl, "gap.lab", "other.lab")["majmin"] == majmin


def random_beats(generator, period):
    times = np.arange(generator.uniform(0, 1), 30, period)
    jitter = generator.choice([0.005, 0.04])
    kept = [abs(time + generator.gauss(0, jitter)) for time in times if generator.random() < 0.95]
    return "".join(f"{time:.3f}\t{i % 4 + 1}\n" for i, time in enumerate(sorted(kept)))


def beats_by_mir_eval(reference, estimate):
    truth, guess = (np.loadtxt(path) for path in (reference, estimate))
    scores = mir_eval.beat.evaluate(truth[:, 0], guess[:, 0])
    downbeats = [mir_eval.beat.trim_beats(each[each[:, 1] == 1, 0]) for each in (truth, guess)]
    return {
        "beat_f": scores["F-measure"],
        "beat_cmlt": scores["Correct Metric Level Total"],
        "beat_amlt": scores["Any Metric Level Total"],
        "downbeat_f": mir_eval.beat.f_measure(*downbeats),
    }


def random_sections(generator):
    time, lines = generator.choice([0, 0, 1.3]), []
    for _ in range(generator.randrange(1, 9)):
        end = time + round(generator.uniform(1, 9), generator.choice([1, 3]))
        lines.append(
            f"{time:.3f}\t{end:.3f}\t{generator.choice(['A', 'a', 'B', 'verse 2', '1'])}\n"
        )
        time = end + generator.choice([0] * 9 + [1.05])
    return "".join(lines)


def sections_by_mir_eval(reference, estimate):
    times, labels = mir_eval.util.adjust_intervals(
        *mir_eval.io.load_labeled_intervals(str(reference))
    )
    other_times, other_labels = mir_eval.util.adjust_intervals(
        *mir_eval.io.load_labeled_intervals(str(estimate)), t_max=times.max()
    )
    return {
        "boundary_0.5s": mir_eval.segment.detection(times, other_times, 0.5, trim=True)[2],
        "boundary_3s": mir_eval.segment.detection(times, other_times, 3, trim=True)[2],
        "pairwise": mir_eval.segment.pairwise(times, labels, other_times, other_labels)[2],
    }


def key_by_mir_eval(reference, estimate):
    score = mir_eval.key.weighted_score(reference.read_text(), estimate.read_text())
    return {"key": score == 1, "key_weighted": score}


@pytest.mark.filterwarnings("ignore:.*are empty")
def test_beats_keys_and_sections_score_as_in_mir_eval(chordcl):
    generator = random.Random(5)
    for index in range(40):
        period = generator.uniform(0.3, 0.9)
        for folder, level in ("truth", 1), ("guess", generator.choice([1, 1, 1, 0.5, 2, 1.03])):
            write_files({f"{folder}/{index}.beats": random_beats(generator, level * period)})
            write_files({f"{folder}/{index}.sections": random_sections(generator)})
    tonics = ["C", "G", "A", "Eb", "d#"]
    keys = ["X", *(f"{tonic} {mode}" for tonic in tonics for mode in ("major", "minor", "other"))]
    for index, (truth, guess) in enumerate((a, b) for a in keys for b in keys):
        write_files({f"truth/{index}.key": truth, f"guess/{index}.key": guess})

    peers = {
        ".beats": beats_by_mir_eval,
        ".key": key_by_mir_eval,
        ".sections": sections_by_mir_eval,
    }
    scores, all_files = scores_of(chordcl, "truth", "guess"), {}
    assert len(scores["files"]) == 80 + len(keys) ** 2
    for own in scores["files"]:
        path = Path(own.pop("file"))
        expected = peers[path.suffix](path, "guess" / Path(path.name))
        assert own == pytest.approx({k: 100 * v for k, v in expected.items()}, abs=0.001), path
        for name, value in own.items():
            all_files.setdefault(name, []).append(value)
    for name, values in all_files.items():
        assert scores[name] == pytest.approx(np.mean(values), abs=0.001)
        assert min(values) < max(values)


def test_only_the_kinds_that_were_estimated_are_scored(chordcl, refusal):
    write_files({"truth/a.lab": "0 2 C", "truth/a.key": "Eb:major", "guess/a.key": "D# major\n"})
    assert chordcl("eval", "truth", "guess").split() == ["key", "100.00", "key_weighted", "100.00"]
    write_files({"truth/b.key": "X"})
    assert "guess/b.key: No such file" in refusal("eval", "truth", "guess")


def test_beats_may_lack_positions_or_be_none(chordcl):
    write_files({"times.beats": "6\n7\n8\n", "bars.beats": "6,1\n7,2\n8,3\n", "none.beats": ""})
    scores = scores_of(chordcl, "times.beats", "bars.beats")
    assert (scores["beat_f"], scores["downbeat_f"]) == (100, None)
    scores = scores_of(chordcl, "bars.beats", "none.beats")
    assert (scores["beat_f"], scores["downbeat_f"]) == (0, 0)


def test_sections_may_be_a_list_of_starts(chordcl):
    write_files({"list.txt": "0 Intro\n8 Verse one\n20 End\n", "own.sections": "0 8 A\n8 20 B\n"})
    assert set(chordcl("eval", "list.txt", "own.sections").split()[1::2]) == {"100.00"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.beats", "1\t1\n2\tx\n", "line 2: expected the beat's position"),
        ("a.beats", "1\t1\nsoon\t2\n", 'line 2: expected a time, but found "soon"'),
        ("a.key", "G lydian", "line 1: expected a key"),
        ("a.sections", "0 9 A\n5 12 B\n", "the section at 5.000 s starts before"),
        ("a.sections", "", "it holds no sections"),
    ],
)
def test_a_faulty_file_of_another_kind_is_named_too(refusal, name, text, cause):
    write_files({name: text})
    assert f"{name}: {cause}" in refusal("eval", name, name)
