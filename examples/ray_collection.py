"""Analyses a folder of recordings on a Ray cluster, into a folder of Parquet files.

    python ray_collection.py /music /chords --address auto

Each recording gives one row; one that cannot be analysed has only its `file` and an `error`. Run
it again, and it goes on with the files that have no row. Every node needs chordcl, and must see
both folders under the same names.
"""

import argparse
import os
import warnings
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import ray

import chordcl

STRETCH = [("start", pa.float64()), ("end", pa.float64()), ("label", pa.string())]
CHORD = pa.struct([*STRETCH, ("name", pa.string()), ("confidence", pa.float64())])
SCHEMA = pa.schema(
    [
        ("file", pa.string()),
        ("error", pa.string()),
        ("warnings", pa.list_(pa.string())),
        ("duration", pa.float64()),
        ("key", pa.string()),
        ("tempo", pa.float64()),
        ("metre", pa.string()),
        ("tuning", pa.float64()),
        ("chords", pa.list_(CHORD)),
        ("beats", pa.list_(pa.float64())),
        ("downbeats", pa.list_(pa.float64())),
        ("sections", pa.list_(pa.struct([*STRETCH, ("name", pa.string())]))),
        ("model_version", pa.string()),
    ]
)


def file_name(path: Path, music: Path) -> str:
    """Within the collection, so that it may move. Parquet's text must be UTF-8."""
    return os.fsencode(path.relative_to(music)).decode(errors="backslashreplace")


def columns(song: chordcl.Song) -> dict[str, Any]:
    return {
        "warnings": song.warnings,
        "duration": song.duration,
        "key": song.key,
        "tempo": song.tempo,
        "metre": song.metre,
        "tuning": song.tuning,
        "chords": [chord._asdict() for chord in song.chords],
        "beats": song.beat_times,
        "downbeats": song.downbeat_times,
        "sections": [section._asdict() for section in song.sections],
        "model_version": chordcl.MODEL_VERSION,
    }


class Analyser:
    """One for each worker, whose device then starts only once."""

    def __init__(self, music: Path, device: str) -> None:
        self.music = music
        self.device = device
        # They are in the rows.
        warnings.simplefilter("ignore", chordcl.ChordclWarning)

    def __call__(self, batch: pa.Table) -> pa.Table:
        # Otherwise a node without the folder would record all its files as failures.
        if not self.music.is_dir():
            raise FileNotFoundError(f"this node does not see {self.music}")
        results = chordcl.analyse_many(
            batch["path"].to_pylist(), device=self.device, progress=False
        )
        rows = [
            {"file": file_name(path, self.music), "error": error} | (columns(song) if song else {})
            for path, song, error in results
        ]
        return pa.Table.from_pylist(rows, SCHEMA)


def finished_files(output: Path) -> set[str]:
    finished: set[str] = set()
    for part in output.glob("[!_.]*.parquet"):
        try:
            finished.update(pq.read_table(part, columns=["file"])["file"].to_pylist())
        except pa.ArrowInvalid:
            if not part.name.startswith("chords-"):
                raise
            # Its writer was killed. Readers of Parquet pass over a name with this beginning.
            part.rename(part.with_name("_" + part.name))
    return finished


def analyse_collection(music: Path, output: Path, workers: int | None, batch: int) -> None:
    finished = finished_files(output)
    found = chordcl.find_recordings(music)
    paths = [os.fsencode(path) for path in found if file_name(path, music) not in finished]
    print(f"{len(found) - len(paths)} of {len(found)} recordings are done already", flush=True)
    if not paths:
        return

    # An analyser keeps a whole node or a GPU busy by itself.
    gpus = int(ray.cluster_resources().get("GPU", 0))
    nodes = sum(node["Alive"] and "CPU" in node["Resources"] for node in ray.nodes())
    blocks = [pa.table({"path": paths[at : at + batch]}) for at in range(0, len(paths), batch)]
    songs = ray.data.from_arrow(blocks).map_batches(
        Analyser,
        fn_constructor_args=(music, "gpu" if gpus else "cpu"),
        batch_size=None,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=workers or gpus or nodes),
        num_cpus=0.5,
        num_gpus=1 if gpus else 0,
    )
    songs.write_parquet(
        str(output),
        filename_provider=PartNames(),
        ray_remote_args={"num_cpus": 0.5},
    )


class PartNames(ray.data.datasource.FilenameProvider):
    def get_filename_for_task(self, write_uuid: str, task_index: int) -> str:
        return f"chords-{write_uuid}-{task_index:06}.parquet"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("music", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--address", help="the cluster's, or auto (default: as for ray.init)")
    parser.add_argument("--workers", type=int, help="default: one for each GPU, or else each node")
    parser.add_argument("--batch", type=int, default=256, help="recordings in a Parquet file")
    arguments = parser.parse_args()
    if not arguments.music.is_dir():
        parser.error(f"{arguments.music} is no folder")
    ray.init(arguments.address, include_dashboard=False)
    analyse_collection(
        arguments.music.resolve(), arguments.output.resolve(), arguments.workers, arguments.batch
    )


if __name__ == "__main__":
    main()
