"""Runs the Ray example on two nodes: with a worker that is killed, and again after files are lost.

    ray_cluster.py MUSIC OUTPUT

It is meant for a network and a list of processes of its own, and prints what it saw as JSON.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/ray_collection.py"


def analysers():
    actors = ray._private.state.actors().values()
    return [actor for actor in actors if "Analyser" in actor["ActorClassName"]]


def kill_a_busy_worker(run):
    """It is inside a batch once it has loaded the decoder. Returns it as it was."""
    while run.poll() is None:
        for actor in analysers():
            if actor["Pid"] and "libavformat" in Path(f"/proc/{actor['Pid']}/maps").read_text():
                os.kill(actor["Pid"], signal.SIGKILL)
                return actor
        time.sleep(0.05)
    sys.exit("the run ended before a worker could be killed")


def main():
    music, output = map(Path, sys.argv[1:])
    node = {"num_cpus": 1, "object_store_memory": 80_000_000}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    cluster.add_node(**node)
    ray.init(cluster.address, log_to_driver=False)
    command = [sys.executable, EXAMPLE, music, output, "--address", cluster.address, "--batch", "8"]

    run = subprocess.Popen(command, stdout=sys.stderr)
    killed = kill_a_busy_worker(run)
    seen = {
        "status": run.wait(),
        # It may be started again beside the other worker.
        "nodes": len({actor["Address"]["NodeID"] for actor in (killed, *analysers())}),
        "restarts": sum(int(actor["NumRestarts"]) for actor in analysers()),
    }

    # What a run leaves when it is itself killed.
    lost, cut, *kept = sorted(output.glob("*.parquet"))
    lost.unlink()
    cut.write_bytes(cut.read_bytes()[:100])
    seen["kept"] = {part.name: part.stat().st_mtime_ns for part in kept}
    seen["resumed"] = subprocess.check_output(command, text=True)
    print(json.dumps(seen))
    # A driver that outlives its node exits with a failure.
    ray.shutdown()


if __name__ == "__main__":
    main()
