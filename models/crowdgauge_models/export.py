"""From a training run to one self-describing ONNX file, checked against torch."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from torch import Tensor, nn

from crowdgauge.errors import TrainingError
from crowdgauge.vision.card import INPUT, Card
from crowdgauge.vision.model import Model
from crowdgauge_models.card import card_for
from crowdgauge_models.networks.network import Network
from crowdgauge_models.onnx_file import save_with_card
from crowdgauge_models.training.checkpoint import load_checkpoint, trained_network
from crowdgauge_models.training.recipe import Recipe

OPSET = 20
# Each batch, with its height and width as shares of the working side.
CHECKED = ((1, 0, 0), (2, 11 / 32, 5 / 8), (1, 9 / 16, 1), (1, 1, 3 / 4))
TOLERANCE = 2e-3
LEAST_PEAK = 1e-3


class Served(nn.Module):
    """A network as the service calls it: 8-bit RGB in, and its outputs out."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        return self.network.serve(pictures.permute(0, 3, 1, 2).float())


def export(run_dir: Path, path: Path) -> float:
    """Write the run's best or last averaged weights to path. Give their largest gap from torch."""
    saved = load_checkpoint(run_dir)
    recipe = Recipe.model_validate(saved["recipe"])
    chosen = saved.get("best") or saved
    crops_seen = saved["earlier_crops"] + chosen["step"] * recipe.batch
    card = card_for(recipe, saved["trained_on"], crops_seen)
    served = Served(trained_network(saved)).eval()
    graph = _convert(served, card)
    with tempfile.TemporaryDirectory() as folder:
        save_with_card(graph, card, trial := Path(folder) / "trial.onnx")
        gap = largest_gap(served, trial)
    if not gap < TOLERANCE:
        raise TrainingError(f"the ONNX file differs from torch by {gap:.2g}; it was not written")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_with_card(graph, card, path)
    return gap


def largest_gap(served: Served, path: Path) -> float:
    """Compare with the file as it is, whatever precision it is served in."""
    model = Model(path, precision="FP32")
    rng, gaps = np.random.default_rng(0), []
    for size in _checked_nhw(model.card):
        pictures = rng.integers(256, size=(*size, 3), dtype=np.uint8)
        with torch.inference_mode():
            expected = served(torch.from_numpy(pictures))
        answers = model.run(list(pictures))
        for name, wanted in zip(model.card.outputs, expected, strict=True):
            both = np.stack([[getattr(maps, name) for maps in answers], wanted.numpy()])
            # Density is compared by ratio: most of it is too near 0 for a difference to show.
            if name == "density" and served.network.log_density:
                both = np.log(both + 1e-12)
            elif name == "density":
                both /= max(np.abs(both).max(), LEAST_PEAK)
            gaps.append(np.abs(both[0] - both[1]).max())
    return float(np.max(gaps))


def _checked_nhw(card: Card) -> list[tuple[int, ...]]:
    if card.fixed_size_wh:
        return [(batch, *card.fixed_size_wh[::-1]) for batch in (1, 2)]
    multiples = card.working_side_px / card.multiple
    return [
        (batch, *(max(1, round(share * multiples)) * card.multiple for share in shares))
        for batch, *shares in CHECKED
    ]


def _convert(served: Served, card: Card) -> onnx.ModelProto:
    free = torch.export.Dim.DYNAMIC
    width, height = card.fixed_size_wh or (12 * card.multiple, 9 * card.multiple)
    program = torch.onnx.export(
        served,
        (torch.zeros(2, height, width, 3, dtype=torch.uint8),),
        input_names=[INPUT],
        output_names=card.outputs,
        dynamic_shapes=({0: free} if card.fixed_size_wh else {0: free, 1: free, 2: free},),
        opset_version=OPSET,
        # Batch norms stay unfolded, so that training can go on from this file alone.
        optimize=False,
        verbose=False,
    )
    assert program is not None
    onnxscript.optimizer.fold_constants(program.model)
    onnxscript.optimizer.remove_unused_nodes(program.model)
    graph: onnx.ModelProto = program.model_proto
    # The exporter notes the path of each source file on every node.
    inner = graph.graph
    for part in (inner, *inner.node, *inner.value_info, *inner.input, *inner.output):
        part.ClearField("metadata_props")
    return graph
