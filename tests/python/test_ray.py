"""The Ray example, on two nodes that can reach nothing but each other."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

chordcl = pytest.importorskip("chordcl._core") and pytest.importorskip("chordcl")

# Only a loopback network, and every process ends with the first.
APART = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
APART += ["sh", "-c", 'ip link set lo up && "$@"', "-"]


def test_a_killed_worker_and_a_second_run_leave_each_file_once(
    clips, program, module_environment, tmp_path
):
    if subprocess.run([*APART, "true"], capture_output=True).returncode != 0:
        pytest.skip("needs unshare, ip and the right to make namespaces")
    music, output = tmp_path / "music", tmp_path / "chords"
    music.mkdir()
    for number in range(62):
        shutil.copy(clips / ("piano.ogg", "band.ogg")[number % 2], music / f"{number}.ogg")
    shutil.copy(clips / "silence.ogg", music / os.fsdecode(b"caf\xe9.ogg"))
    (music / "bad.mp3").write_text("not sound")
    # Without this file, Ray asks the clouds' metadata services where it is, statistics or not.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")

    # The paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory() as short:
        environment = module_environment | {
            "HOME": str(tmp_path),
            "RAY_TMPDIR": short,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            # A node allows its helpers 15 s to start, too little to compile Ray on a busy machine.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(program.parent / "pycache"),
        }
        driver = Path(__file__).with_name("ray_cluster.py")
        printed = subprocess.check_output(
            [*APART, sys.executable, driver, music, output], env=environment, timeout=580
        )
    seen = json.loads(printed.splitlines()[-1])
    assert (seen["status"], seen["nodes"], seen["restarts"]) == (0, 2, 1)
    assert "48 of 64 recordings are done already" in seen["resumed"]
    assert {name: (output / name).stat().st_mtime_ns for name in seen["kept"]} == seen["kept"]

    table = pq.read_table(output).to_pylist()
    rows = {row["file"]: row for row in table}
    assert len(table) == len(rows) == 64
    assert [name for name, row in rows.items() if row["error"]] == ["bad.mp3"]
    assert rows["caf\\xe9.ogg"]["chords"][0]["label"] == "N"
    expected = [chordcl.analyse(clips / name).labels for name in ("piano.ogg", "band.ogg")]
    for number in range(62):
        assert [chord["label"] for chord in rows[f"{number}.ogg"]["chords"]] == expected[number % 2]
