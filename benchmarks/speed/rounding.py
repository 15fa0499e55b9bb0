"""What INT8 costs in accuracy, on validation pictures only."""

import numpy as np

from crowdgauge.vision.model import Model
from crowdgauge_models.data.catalogue import read_set
from crowdgauge_models.evaluation import cases_of, estimates

SETS = (
    *("shanghaitech_a", "shanghaitech_b", "beijing_brt", "mall"),
    *("bus_doors", "hard_hats", "houses", "coco_nobody"),
)
MOST_PICTURES = 120


def compare(data_dir):
    """Give a row of the table for each set."""
    models = Model(precision="FP32"), Model()
    assert models[1].precision == "INT8", "INT8 is not chosen on this machine"
    for name in SETS:
        examples = read_set(name, data_dir, "val")
        examples = examples[:: max(1, len(examples) // MOST_PICTURES)][:MOST_PICTURES]
        (exact, true), (rounded, _) = (
            np.array(list(estimates(model, cases_of(examples)))).T for model in models
        )
        before, after = (np.abs(each - true).mean() for each in (exact, rounded))
        gap = np.abs(rounded - exact).mean()
        cells = f"{before:.3f}", f"{after:.3f}", f"{after / before - 1:+.1%}", f"{gap:.3f}"
        yield f"`{name}`", str(len(examples)), *cells
