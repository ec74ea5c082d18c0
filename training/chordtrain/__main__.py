"""From the data folder to the weights that ship. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from .batches import Batches
from .export import save_weights
from .fit import Stage, fit
from .gather import gather
from .learner import Learner
from .network import Network
from .pool import load_pools
from .prepare import prepare
from .recipe import RENDERED_HOURS, STAGES, TAUGHT
from .teach import teach


def finished_models(stage: Stage, work: Path, device: torch.device) -> dict[str, Network]:
    networks = {}
    for name, shape in stage.models.items():
        learner = Learner(shape).to(device).eval()
        learner.load_state_dict(torch.load(work / f"{name}.pt", map_location=device))
        networks[name] = learner.network
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m chordtrain", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("work", type=Path, help="for audio and checkpoints: about 25 GB")
    parser.add_argument("weights", type=Path, help="the folder that gets the weights")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    work, seed = arguments.work, arguments.seed

    data = gather(arguments.data, work)
    prepare(data, work, arguments.share, RENDERED_HOURS, seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(seed)
    training, validation = (
        Batches(load_pools(work / "tracks" / split, device), device)
        for split in ("training", "validation")
    )
    models: dict[str, Network] = {}
    for number, stage in enumerate(STAGES):
        if not all((work / f"{name}.pt").exists() for name in stage.models):
            for kind in TAUGHT if models else ():
                teach(list(models.values()), training.pools[kind])
            fit(stage, training, validation, work, len(STAGES) * seed + number)
        models = finished_models(stage, work, device)
    arguments.weights.mkdir(parents=True, exist_ok=True)
    for name, network in models.items():
        save_weights(network, arguments.weights / f"{name}.safetensors")


if __name__ == "__main__":
    main()
