"""The network as a run finds it: where its weights come from, and which of them may change."""

from pathlib import Path

import torch
from torch import nn

from crowdgauge.errors import TrainingError
from crowdgauge.vision.card import Card
from crowdgauge.vision.model import Model
from crowdgauge_models.networks import NETWORKS, on_body_of
from crowdgauge_models.networks.network import Network
from crowdgauge_models.onnx_file import read_weights
from crowdgauge_models.training.recipe import Recipe


def starting_network(recipe: Recipe, start_from: str) -> tuple[Network, Card | None]:
    """Give the network, and the card of the model that it starts from, if any."""
    if start_from in {"imagenet", "random"}:
        return NETWORKS[recipe.network](pretrained=start_from == "imagenet"), None
    model = Model(None if start_from == "shipped" else Path(start_from), precision="FP32")
    network = NETWORKS[on_body_of(recipe.network, model.card.network)](pretrained=False)
    weights = {name: torch.from_numpy(each) for name, each in read_weights(model.path).items()}
    # A state network adds its last layers to a counting one.
    added = {name: each for name, each in network.state_dict().items() if name.startswith("state.")}
    try:
        network.load_state_dict(added | weights)
    except RuntimeError as error:
        cure = f"start from a `{recipe.network}` model that Crowdgauge wrote"
        raise TrainingError(f"{model.path} lacks this network's weights; {cure}") from error
    return network, model.card


def freeze(network: Network, recipe: Recipe) -> None:
    parts = {"nothing": [], "stem": [network.stem], "backbone": [network.stem, network.backbone]}
    for part in parts[recipe.frozen]:
        part.requires_grad_(False).eval()
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d) and not recipe.learn_norms:
            layer.eval()
