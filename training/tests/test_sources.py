"""The list of recordings, and fetching them."""

import re
import subprocess

from training.gather.audio import SOURCES
from training.gather.fetch import fetch
from training.gather.sounds import SOUNDS
from training.tables import read_table


def test_every_recording_has_a_credit_and_an_open_licence():
    rows = read_table(SOURCES) + read_table(SOUNDS)
    assert len({row["name"] for row in rows}) == len(rows) > 0
    for row in rows:
        assert row["author"] and row["licence"], row["name"]
        assert not re.search(r"\b(NC|ND)\b", row["licence"]), row["name"]
        assert re.fullmatch(r"\S+@[0-9a-f]{40}|\S+=\S+", row["source"]), row["name"]


def test_a_repository_is_fetched_at_the_listed_commit(tmp_path, monkeypatch):
    origin, copy = tmp_path / "owner/music", tmp_path / "copy"
    origin.mkdir(parents=True)
    copy.mkdir()
    settings = {
        f"url.file://{tmp_path}/.insteadOf": "https://github.com/",
        "user.name": "test",
        "user.email": "test@example.invalid",
    }
    monkeypatch.setenv("GIT_CONFIG_COUNT", str(len(settings)))
    for number, (key, value) in enumerate(settings.items()):
        monkeypatch.setenv(f"GIT_CONFIG_KEY_{number}", key)
        monkeypatch.setenv(f"GIT_CONFIG_VALUE_{number}", value)

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=origin, text=True).strip()

    git("init")
    for take in ("first", "second"):
        (origin / "song").write_text(take)
        git("add", "song")
        git("commit", "-m", take)
    fetch(f"owner/music@{git('rev-parse', 'HEAD~')}", copy)
    assert (copy / "song").read_text() == "first"
