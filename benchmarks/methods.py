"""Trains the published methods that are not yet trained, scores them, and rewrites their results.

python -m benchmarks.methods DATA [METHOD...] [--set SET] [--runs FOLDER] [--counts VTEST.csv]
"""

import json
import logging
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import Annotated

import typer
from tests.rig.footage import SAMPLE, encoded, still

from benchmarks.methods_report import DEFAULT_SETS, publish
from crowdgauge.cli.options import Device
from crowdgauge.cli.progress import tracked
from crowdgauge.cli.train import train_recipe
from crowdgauge.errors import CrowdgaugeError
from crowdgauge.vision.card import SHIPPED
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge.vision.runtime import choose_device
from crowdgauge_models.data.points import UCF_FOLDS
from crowdgauge_models.evaluation import estimates, score
from crowdgauge_models.export import export
from crowdgauge_models.onnx_file import record_scores
from crowdgauge_models.training.checkpoint import FILE_NAME, load_checkpoint
from crowdgauge_models.training.detector import SEARCHES_FILE
from crowdgauge_models.training.recipe import read_recipe
from crowdgauge_models.trials import set_trial, video_trial

TIMED_WH, TIMED_FRAMES = (1024, 768), 3
HOURS = {"cpu": "core_hours", "cuda": "gpu_hours"}


def trained(method, set_name, data, runs, device):
    """Give the method's model file, after whatever training and export it still lacks."""
    recipe = read_recipe(method, set_name)
    run_dir = runs / recipe.run_name(set_name)
    saved, path = run_dir / FILE_NAME, run_dir / "model.onnx"
    # The detector is saved only when it is finished.
    steps = 0 if recipe.network == "cs-svm" else recipe.steps
    if not saved.exists() or load_checkpoint(run_dir)["step"] < steps:
        train_recipe(recipe, data, run_dir, device)
    if not path.exists() or path.stat().st_mtime < saved.stat().st_mtime:
        export(run_dir, path)
    return path


def scored(path, trial, device):
    """A trained model keeps its scores in its file, as scoring one can take half an hour."""
    model = Model(path, choose_device(device)[0])
    if trial.name in model.card.scores:
        return model.card.scores[trial.name]
    scores = score(tracked(estimates(model, trial.cases), trial.size, "Scoring"))
    if path != SHIPPED:
        record_scores(model, trial.name, scores)
    return scores


def errors(folds):
    """Give the figures over the pictures of all folds."""
    sizes = [each.pictures for each in folds]
    return {
        "pictures": sum(sizes),
        "mae": round(fmean([each.mae for each in folds], sizes), 2),
        "rmse": round(fmean([each.rmse**2 for each in folds], sizes) ** 0.5, 2),
        "within_1": round(fmean([each.within_1 for each in folds], sizes), 4),
    }


def costs(paths):
    """Give one model's size and speed on a core, and the training that all the folds got."""
    model, photo, times_s = Model(paths[0]), Photo(encoded(still().resize(TIMED_WH))), []
    for _ in range(TIMED_FRAMES):
        started_at = time.thread_time()
        look_at(model, photo)
        times_s.append(time.thread_time() - started_at)
    runs = [load_checkpoint(path.parent) for path in paths if path != SHIPPED]
    spent_s = sum((Counter(each["spent_s"]) for each in runs), Counter())
    crops = sum(each["step"] * each["recipe"]["batch"] for each in runs)
    chosen = [each["best"]["mae"] for each in runs if each.get("best")]
    return {
        **({"val_mae": round(fmean(chosen), 1)} if chosen else {}),
        "ms_per_frame": round(1000 * median(times_s), 1),
        "size_mb": round(paths[0].stat().st_size / 1e6, 1),
        "crops_seen": crops or model.card.crops_seen,
        **{HOURS[kind]: round(seconds / 3600, 2) for kind, seconds in spent_s.items()},
    }


def counter_results(method, dataset, data, runs, device):
    names = [f"{dataset}:{fold}" for fold in UCF_FOLDS] if dataset == "ucf_cc_50" else [dataset]
    # Read first, so that a missing test part does not come to light after hours of training.
    trials = [set_trial(name, data, "test") for name in names]
    paths = [
        SHIPPED if method == "light" else trained(method, name, data, runs, device)
        for name in names
    ]
    folds = [scored(path, trial, device) for path, trial in zip(paths, trials, strict=True)]
    return {(method, dataset): errors(folds) | costs(paths)}


def detector_results(dataset, counts, data, runs, device):
    path = trained("cs-svm", dataset, data, runs, device)
    searches = json.loads(path.with_name(SEARCHES_FILE).read_text())
    on_video = errors([scored(path, video_trial(SAMPLE, counts), device)]) if counts else {}
    return {("cs-svm", "vtest"): on_video | costs([path])} | {
        (f"cs-svm/{way}", dataset): {name: round(value, 4) for name, value in found.items()}
        for way, found in searches.items()
    }


def main(
    data: Path,
    methods: Annotated[list[str] | None, typer.Argument(help="Recipes. By default, all.")] = None,
    dataset: Annotated[str | None, typer.Option("--set", help="The counters' data set.")] = None,
    runs: Path = Path("runs"),
    counts: Annotated[Path | None, typer.Option(help="People in each frame of vtest.avi.")] = None,
    device: Device = "auto",
):
    for method in methods or DEFAULT_SETS:
        if method == "cs-svm":
            results = detector_results(DEFAULT_SETS[method], counts, data, runs, device)
        else:
            chosen = dataset or DEFAULT_SETS.get(method, "shanghaitech_b")
            results = counter_results(method, chosen, data, runs, device)
        for key, figures in results.items():
            print(*key, figures, flush=True)
        publish(results)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("crowdgauge").setLevel(logging.INFO)
    try:
        typer.run(main)
    except CrowdgaugeError as error:
        sys.exit(f"error: {error}")
