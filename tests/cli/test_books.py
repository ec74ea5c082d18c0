"""Several songs in one file, from arguments, a set list or a playlist."""

import re
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def songs(chordcl, song, in_empty_folder):
    Path("gig").mkdir()
    for name in ("Blue Moon", "Don't Stop"):
        shutil.copy(song, f"gig/{name}.wav")
    chordcl(song, "--title", "Saved", "-o", "gig/saved.json")


def index_of(book):
    return [re.split("  +", line.strip()) for line in book.split("\f")[0].splitlines()[2:]]


def test_each_line_of_a_set_has_its_own_options(chordcl):
    Path("gig/words.txt").write_text("La la\n")
    Path("gig/First_Night.txt").write_text(
        "\ufeff# First half\r\n"
        '"Blue Moon.wav" --to-key Bb --capo auto\r\n'
        "\r\n"
        "Don't Stop.wav --end 0:12 --title “Go On” --lyrics words.txt\r\n"
        "saved.json --transpose -2\r\n"
        "Blue Moon.wav\r\n"
    )
    book = chordcl("--set", "gig/First_Night.txt", "--to-key", "A")
    assert book.startswith("First Night\n") and book.count("\f") == 4
    assert index_of(book) == [
        ["1", "Blue Moon", "Bb major (capo 3)", "120 bpm", "0:24"],
        ["2", "Go On", "A major", "120 bpm", "0:12"],
        ["3", "Saved", "F major", "120 bpm", "0:24"],
        ["4", "Blue Moon", "A major", "120 bpm", "0:24"],
        ["In all", "1:24"],
    ]
    assert ["La la" in page for page in book.split("\f")] == [False, False, True, False, False]


def test_arguments_and_a_playlist_give_the_same_books(chordcl):
    Path("gig/book.m3u").write_text("#EXTM3U\nDon't Stop.wav\n#EXTINF:24,x\nBlue Moon.wav\n")
    names = ["book.txt", "book.cho", "book.html"]
    outputs = [part for name in names for part in ("-o", name)]
    chordcl("gig/Don't Stop.wav", "gig/Blue Moon.wav", *outputs)
    books = [Path(name).read_text() for name in names]
    # A book that differed would be kept, with a message.
    chordcl("--set", "gig/book.m3u", *outputs)
    assert [Path(name).read_text() for name in names] == books
    assert [row[1] for row in index_of(books[0])[:2]] == ["Don't Stop", "Blue Moon"]
    assert books[1].count("{new_song}") == 2
    assert "data:audio" not in books[2] and len(books[2]) < 200_000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("saved.json --capo 99", "--capo takes"),
        ("saved.json --cappo 2", "--cappo"),
        ('"saved.json --capo 2', "quote"),
        ("missing.mp3", "missing.mp3"),
        ("saved.json --lyrics missing.lrc", "missing.lrc"),
        ("saved.json --start 30", "--start"),
    ],
)
def test_an_error_names_its_line_and_leaves_no_book(attempt, line, cause):
    Path("gig/set.txt").write_text(f"saved.json\n\n{line}\n")
    done = attempt("--set", "gig/set.txt", "-o", "book.html")
    assert done.returncode == 1 and not Path("book.html").exists()
    assert "set.txt: line 3: " in done.stderr and cause in done.stderr


def test_a_book_never_replaces_its_list(refusal):
    Path("gig/set.txt").write_text("saved.json\n")
    assert "must not replace" in refusal("--set", "gig/set.txt", "-o", "gig/set.txt", "--force")
