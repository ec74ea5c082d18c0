"""From the data folder to the weights that ship. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from .batches import Batches
from .ensemble import Ensemble
from .export import save_weights
from .fit import Stage, fit
from .gather import gather
from .learner import Learner
from .network import Network
from .pool import load_pools
from .prepare import prepare
from .recipe import PUPILS, RENDERED_HOURS, SHIPPED, TAUGHT, TEACHERS
from .teach import teach


def is_finished(stage: Stage, work: Path) -> bool:
    return all((work / f"{name}.pt").exists() for name in stage.models)


def finished_models(stage: Stage, work: Path, device: torch.device) -> dict[str, Network]:
    networks = {}
    for name, shape in stage.models.items():
        learner = Learner(shape).to(device).eval()
        learner.load_state_dict(torch.load(work / f"{name}.pt", map_location=device))
        networks[name] = learner.network
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.chords", description=__doc__)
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

    def trained(stage: Stage, number: int) -> dict[str, Network]:
        if not is_finished(stage, work):
            fit(stage, training, validation, work, (1 + len(PUPILS)) * seed + number)
        return finished_models(stage, work, device)

    teachers = Ensemble(trained(TEACHERS, 0).values())
    if not all(is_finished(stage, work) for stage in PUPILS):
        for kind in TAUGHT:
            teach(teachers, training.pools[kind])
    pupils: dict[str, Network] = {}
    for number, stage in enumerate(PUPILS, 1):
        pupils |= trained(stage, number)
    arguments.weights.mkdir(parents=True, exist_ok=True)
    for model, names in SHIPPED.items():
        path = arguments.weights / f"{model}.safetensors"
        save_weights(Ensemble(pupils[name] for name in names), path)


if __name__ == "__main__":
    main()
