"""Upstream sources, each at the version that its name pins."""

import hashlib
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def fetch(source: str, folder: Path) -> None:
    """A GitHub repository as owner/name@commit, a ZIP file as URL#SHA-256, or a Debian package as
    name=version."""
    if "#" in source:
        url, checksum = source.split("#")
        archive = Path(urllib.request.urlretrieve(url, folder / "download.zip")[0])
        if hashlib.sha256(archive.read_bytes()).hexdigest() != checksum:
            raise ValueError(f"{url} is not the pinned file")
        shutil.unpack_archive(archive, folder)
        return
    if "@" in source:
        repository, commit = source.split("@")
        download = ("fetch", "--depth=1", f"https://github.com/{repository}", commit)
        for command in (("init",), download, ("checkout", commit)):
            subprocess.run(["git", *command, "--quiet"], cwd=folder, check=True)
        return
    subprocess.run(["apt-get", "download", "-qq", source], cwd=folder, check=True)
    subprocess.run(["dpkg", "--extract", next(folder.glob("*.deb")), folder], check=True)
    for archive in sorted(folder.rglob("*.pk3")):
        shutil.unpack_archive(archive, folder / "z", "zip")


@contextmanager
def fetched(source: str, work: Path) -> Iterator[Path]:
    """A folder with the source's files, which is removed afterwards."""
    with tempfile.TemporaryDirectory(dir=work) as folder:
        fetch(source, Path(folder).resolve())
        yield Path(folder)
