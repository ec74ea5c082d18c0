"""`chordcl eval`: its figures against mir_eval's, and the .lab files that it reads."""

import json
import random
from collections import Counter
from pathlib import Path

import mir_eval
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
        time = end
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
