"""What INT8 costs in accuracy, on validation pictures only."""

import numpy as np

from crowdgauge.vision.model import Model
from crowdgauge_models.data.catalogue import read_set
from crowdgauge_models.evaluation import cases_of, measure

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
        (exact, exact_cover, true), (rounded, cover, _) = (
            np.array([(f.estimate, f.cover, n) for f, n in measure(model, cases_of(examples))]).T
            for model in models
        )
        before, after = (np.abs(each - true).mean() for each in (exact, rounded))
        gaps, cover_gap = np.abs(rounded - exact), np.abs(cover - exact_cover).mean()
        errors = f"{before:.3f}", f"{after:.3f}", f"{after / before - 1:+.1%}"
        apart = f"{gaps.mean():.2f}", f"{gaps.max():.2f}", f"{cover_gap:.4f}"
        yield f"`{name}`", str(len(examples)), *errors, *apart
