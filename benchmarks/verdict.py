"""How often four frames name the better of two models: python -m benchmarks.verdict DATA ADAPTED"""

import sys
from pathlib import Path

import numpy as np

from crowdgauge.readings.teaching.outcome import compare_counts
from crowdgauge.vision.model import Model
from crowdgauge_models.cells import counted_cells, labelled_cells
from crowdgauge_models.data.catalogue import read_set

DRAWS = 1000


def main(data: Path, adapted: Path) -> None:
    examples = read_set("mall", data, "test")[::10]
    counted = (counted_cells(Model(path), examples) for path in (None, adapted))
    cells = np.stack([labelled_cells(examples), *counted])
    print("On all", len(examples), "frames:", compare_counts(*cells, trained_on=0))
    # Two runs of two, 40 frames apart, as `adapt` keeps back of every fortieth frame.
    starts = np.random.default_rng(0).integers(len(examples) - 4, size=(DRAWS, 2))
    draws = np.hstack([starts, starts + 4])
    for way, people in {"cell": cells, "whole frame": cells.sum(axis=2, keepdims=True)}.items():
        for name, order in {"adapted": [0, 1, 2], "shipped": [0, 2, 1]}.items():
            wins = [compare_counts(*people[order][:, draw], trained_on=0).better for draw in draws]
            print(f"By {way}, the {name} model is called better in {np.mean(wins):.1%}.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
