"""The chart, and the options that change what it shows."""

import json
import os
import pty
import random
import re
import subprocess
import termios

import mir_eval
import pytest

IN_B_FLAT = ["A#:maj", "F:maj/3", "G:min7", "D#:maj", "A#:maj", "C:min", "F:7", "A#:maj"]


def bars_of(chart):
    lines = [line for line in chart.splitlines() if "|" in line]
    return [" ".join(bar.split()) for line in lines for bar in line.split("|")[1:-1]]


def on_terminal(program, arguments, columns, **environment):
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, columns))
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run([program, *arguments], stdout=writer, env=environment, check=True, timeout=240)
    os.write(writer, b"\0")
    text = b""
    while not text.endswith(b"\0"):
        text += os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    return text[:-1].decode().replace("\r\n", "\n")


def test_chart_has_title_facts_and_four_bars_a_line(chordcl, band):
    assert chordcl(*band, "--tuning", 440, "-f", "text") == (
        "band\n"
        "Key: G major   120 bpm   4/4   A = 440 Hz\n"
        "\n"
        "0:00   1  | G            | D/F#         | Em           | C            |\n"
        "0:08   5  | G            | Bm           | Am7          | D7           |\n"
        "0:16   9  | C            | G            | D            | G            |\n"
    )


@pytest.mark.parametrize(
    ("options", "facts", "bars"),
    [
        ("", "Key: Bb major", "Bb F/A Gm7 Eb"),
        ("--transpose -1", "Key: A major   Transposed -1", "A E/G# F#m7 D"),
        ("--capo 1", "Key: Bb major   Capo 1: A shapes", "A E/G# F#m7 D"),
        ("--capo auto", "Key: Bb major   Capo 3: G shapes", "G D/F# Em7 C"),
        ("--transpose 2 --capo auto", "Key: C major   Transposed +2", "C G/B Am7 F"),
        ("--simplify", "Key: Bb major", "Bb F Gm Eb"),
        ("--notation roman", "Key: Bb major", "I V/7 vi7 IV"),
        ("--notation nashville", "Key: Bb major", "1 5/7 6m7 4"),
        (
            "--key Gm --notation roman --transpose 2",
            "Key: A minor   Transposed +2",
            "III VII/2 i7 VI",
        ),
    ],
)
def test_options_change_the_names(chordcl, lab_file, options, facts, bars):
    chart = chordcl("--chords", lab_file(IN_B_FLAT), "--bpm", 120, "-f", "text", *options.split())
    assert chart.splitlines()[1] == f"{facts}   120 bpm   4/4"
    assert bars_of(chart)[:4] == bars.split()


@pytest.mark.parametrize("name", ["lab", "jams", "midi"])
def test_capo_and_notation_leave_the_sounding_chords(chordcl, lab_file, tmp_path, name):
    def written(*options):
        chordcl(
            "--chords", lab_file(IN_B_FLAT), "-o", tmp_path / f"out.{name}", "--force", *options
        )
        return (tmp_path / f"out.{name}").read_bytes()

    assert written("--capo", 3, "--notation", "roman") == written() != written("--transpose", 3)


def test_changes_inside_a_bar_show_their_beats(chordcl, lab_file):
    chart = chordcl("--chords", lab_file(IN_B_FLAT), "--bpm", 60, "--metre", "3/4", "-f", "text")
    assert bars_of(chart)[:3] == ["Bb . F/A", "F/A Gm7 .", "Eb . Bb"]


def test_a_change_of_key_is_announced_and_respells(chordcl, lab_file):
    labels = ["F:maj", "A#:maj", "C:7", "F:maj"] * 5 + ["B:maj", "Gb:maj/3", "Ab:min", "E:maj"] * 4
    chart = chordcl("--chords", lab_file(labels), "--bpm", 120, "--unfold", "-f", "text")
    before, after = chart.split("Key: B major\n")
    assert "Key: F major" in before
    assert bars_of(before) == ["F", "Bb", "C7", "F"] * 5
    assert bars_of(after) == ["B", "F#/A#", "G#m", "E"] * 4


def test_without_a_pulse_the_chart_says_so_and_gives_times(chordcl, clips, lab_file):
    chart = chordcl(clips / "noise.ogg", "--chords", lab_file(["C", "G"]), "-f", "text")
    assert "Key: unclear   No steady pulse" in chart
    assert "0:00.0  C\n0:02.0  G\n" in chart


def test_silence_has_no_chart(chordcl, clips):
    assert chordcl(clips / "silence.ogg", "-f", "text").endswith("No chords were heard.\n")


@pytest.mark.parametrize("columns", [40, 80])
def test_a_terminal_gets_the_chart_within_its_width(program, chordcl, lab_file, columns):
    labels = random.Random(6).choices(["C", "F#:hdim7/b3", "Bb:maj7", "G:7"], k=40)
    arguments = ["--chords", lab_file(labels), "--bpm", "80"]
    plain = on_terminal(program, arguments, columns, NO_COLOR="1")
    styled = on_terminal(program, arguments, columns)
    assert styled != plain == re.sub("\x1b\\[\\dm", "", styled)
    assert max(map(len, plain.splitlines())) <= columns
    assert bars_of(plain) == bars_of(chordcl(*arguments, "-f", "text"))


def test_keys_of_real_guitar_takes(chordcl, shared_data, tmp_path):
    references = sorted((shared_data / "eval/guitar").glob("*.key"))
    takes = [
        path
        for key in references
        for path in key.parent.glob(f"{key.stem}.*")
        if path.suffix not in (".key", ".lab", ".beats")
    ]
    chordcl(*takes, "-f", "json", "-o", f"{tmp_path}/")
    right = 0
    for path in references:
        heard = json.loads((tmp_path / f"{path.stem}.json").read_text())["key"]
        truth = path.read_text().strip().replace(":", " ")
        right += (
            bool(heard) and mir_eval.key.weighted_score(truth, heard.replace(":", " ") + "or") == 1
        )
    assert right >= 8
