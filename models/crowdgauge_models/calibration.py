"""Scaling a finished run's density, so that it serves the number of heads that were labelled."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from crowdgauge_models.training.checkpoint import load_checkpoint, save_checkpoint, trained_network
from crowdgauge_models.training.features import as_batch
from crowdgauge_models.training.scenes import Scene

# Fewer heads say too little, and a larger gap is not one of scale.
LEAST_HEADS, MOST_RATIO = 100, 1.2


@torch.no_grad()
def calibrate(run_dir: Path, scenes: Sequence[Scene]) -> None:
    """Serving makes up for the heads that a strange camera loses. A learnt one loses far fewer."""
    if (labelled := sum(len(each.heads_xy) for each in scenes)) < LEAST_HEADS:
        return
    network = trained_network(saved := load_checkpoint(run_dir)).eval()
    found = sum(network.serve(as_batch(each.read_rgb(), network))[0].sum() for each in scenes)
    ratio = np.clip(labelled / max(float(found), 1), 1 / MOST_RATIO, MOST_RATIO)
    saved["average"]["maps.bias"][0] += float(np.log(ratio))
    save_checkpoint(run_dir, saved)
