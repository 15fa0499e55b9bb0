"""A run's state on disk, from which training goes on and a model is exported."""

import pickle
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import torch

from crowdgauge.errors import TrainingError
from crowdgauge_models.networks import NETWORKS
from crowdgauge_models.networks.network import Network

FILE_NAME = "checkpoint.pt"


class Best(TypedDict):
    """The averaged weights that have done best on the validation split."""

    mae: float
    step: int
    average: dict[str, Any]


class Checkpoint(TypedDict):
    recipe: dict[str, Any]
    step: int
    trained_on: list[str]
    # What the model that the run started from had already seen.
    earlier_crops: int
    retries: dict[int, list[tuple[int, int]]]
    network: dict[str, Any]
    average: dict[str, Any]
    optimiser: dict[str, Any]
    # Seconds of one core under "cpu", and of the clock under "cuda".
    spent_s: NotRequired[dict[str, float]]
    best: NotRequired[Best | None]
    generation: NotRequired[Any]


def save_checkpoint(run_dir: Path, checkpoint: Checkpoint) -> None:
    run_dir.mkdir(parents=True, exist_ok=True)
    # Written aside first, so that a kill in mid-write leaves the last one whole.
    partial = run_dir / f"{FILE_NAME}.partial"
    torch.save(checkpoint, partial)
    partial.replace(run_dir / FILE_NAME)


def load_checkpoint(run_dir: Path) -> Checkpoint:
    try:
        checkpoint: Checkpoint = torch.load(run_dir / FILE_NAME, "cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
        cure = "name the folder that `crowdgauge train` wrote"
        raise TrainingError(f"{run_dir} holds no readable {FILE_NAME}; {cure}") from error
    return checkpoint


def trained_network(saved: Checkpoint) -> Network:
    """Give the network with the run's best averaged weights, or else its last."""
    network = NETWORKS[saved["recipe"]["network"]](pretrained=False)
    network.load_state_dict((saved.get("best") or saved)["average"])
    return network
