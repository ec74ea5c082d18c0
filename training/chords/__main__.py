"""From the upstream sources to the weights that ship. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from training.gather.audio import gather_music, gather_sounds
from training.gather.sets import gather_labels, gather_sets

from .batches import Batches
from .ensemble import Ensemble
from .export import save_weights
from .fit import Stage, fit
from .learner import Learner
from .network import Network
from .pool import load_pools
from .prepare import prepare_billboard, prepare_recordings, render_pieces
from .recipe import PUPILS, RENDERED_HOURS, SHIPPED, TAUGHT, TEACHERS
from .teach import teach


def is_finished(stage: Stage, work: Path) -> bool:
    return all((work / f"{name}.pt").exists() for name in stage.models)


def finished_models(stage: Stage, work: Path, device: torch.device) -> dict[str, Network]:
    networks = {}
    for name, design in stage.models.items():
        learner = Learner(design.shape).to(device).eval()
        learner.load_state_dict(torch.load(work / f"{name}.pt", map_location=device))
        networks[name] = learner.network
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.chords", description=__doc__)
    parser.add_argument("work", type=Path, help="for audio and checkpoints: about 25 GB")
    parser.add_argument("weights", type=Path, help="the folder that gets the weights")
    parser.add_argument("--cache", type=Path, help="has archives of data sets that are built")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="has the soundfonts")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    work, seed = arguments.work, arguments.seed

    gather_sets(work, arguments.cache)
    sounds = gather_sounds(work)
    gather_music(work)
    gather_labels(work, arguments.cache)
    render_pieces(work, arguments.share, RENDERED_HOURS, seed)
    prepare_billboard(work)
    prepare_recordings(work)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(seed)
    training, validation = (
        Batches(load_pools(work / "tracks" / split, device), sounds, device)
        for split in ("training", "validation")
    )

    def trained(stage: Stage, number: int) -> dict[str, Network]:
        if not is_finished(stage, work):
            fit(stage, training, validation, work, 2 * seed + number)
        return finished_models(stage, work, device)

    if not is_finished(PUPILS, work):
        teachers = Ensemble(trained(TEACHERS, 0).values())
        for kind in TAUGHT:
            teach(teachers, training.pools[kind])
    pupils = trained(PUPILS, 1)
    arguments.weights.mkdir(parents=True, exist_ok=True)
    for model, name in SHIPPED.items():
        save_weights(Ensemble([pupils[name]]), arguments.weights / f"{model}.safetensors")


if __name__ == "__main__":
    main()
