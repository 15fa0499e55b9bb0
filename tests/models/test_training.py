import json
import shutil

import numpy as np
import pytest
import torch
from tests.rig.footage import FEW, FEW_PEOPLE, clip
from tests.rig.processes import run

from crowdgauge.errors import TrainingError
from crowdgauge.vision.card import SHIPPED
from crowdgauge.vision.model import Model
from crowdgauge_models.evaluation import score
from crowdgauge_models.export import TOLERANCE, Served, largest_gap
from crowdgauge_models.training import loop, precision
from crowdgauge_models.training.recipe import Recipe, read_recipe
from crowdgauge_models.training.retries import MOST_LOOKS, WAIT_STEPS, Retries
from crowdgauge_models.training.syllabus import read_lessons

RECIPE = Recipe(
    name="tiny",
    start_from="shipped",
    crop_px=64,
    batch=2,
    crops=8,
    sets={"shanghaitech_b": {"share": 1}},
)


def test_train_export_and_evaluate_commands(data_dir, tmp_path, model):
    (recipe := tmp_path / "tiny.yaml").write_text(RECIPE.model_dump_json())
    for command in (["train", recipe, "--data", data_dir, "--out", tmp_path], ["export", tmp_path]):
        result = run(*command)
        assert result.returncode == 0, result.stderr
    file = tmp_path / "model.onnx"
    scores = json.loads(
        run(
            "evaluate", "shanghaitech_b", "--data", data_dir, "--model", file, "--json", "--record"
        ).stdout
    )
    assert (scores["model"], scores["pictures"], scores["mean_count"]) == ("tiny", 2, 3)
    card = Model(file).card
    assert card.scores["shanghaitech_b test"].mae == scores["mae"]
    assert (card.crops_seen, set(card.trained_on)) == (
        model.card.crops_seen + 8,
        set(model.card.trained_on),
    )


def test_stopped_run_goes_on_as_if_it_had_not(data_dir, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY_S", 0)
    monkeypatch.setattr(precision, "choose_bfloat16", lambda *_: False)
    whole = []
    for step in loop.Run(RECIPE, read_lessons(RECIPE, data_dir), tmp_path / "whole", "cpu").train():
        whole.append(step)
        if len(whole) == 2:
            shutil.copytree(tmp_path / "whole", tmp_path / "stopped")
    resumed = list(
        loop.Run(RECIPE, read_lessons(RECIPE, data_dir), tmp_path / "stopped", "cpu").train()
    )
    np.testing.assert_allclose(resumed, whole[2:], rtol=1e-4)
    with pytest.raises(TrainingError, match="another seed"):
        loop.Run(
            RECIPE.model_copy(update={"seed": 1}),
            read_lessons(RECIPE, data_dir),
            tmp_path / "whole",
            "cpu",
        )


def test_shipped_file_holds_whole_weights_and_the_export_check_sees_a_change(data_dir, tmp_path):
    served = Served(
        loop.Run(RECIPE, read_lessons(RECIPE, data_dir), tmp_path, "cpu").average
    ).eval()
    assert largest_gap(served, SHIPPED) < TOLERANCE
    with torch.no_grad():
        served.network.maps.bias += 0.01
    assert largest_gap(served, SHIPPED) > TOLERANCE


def test_shipped_model_was_made_by_the_shipped_recipe(model):
    recipe = read_recipe("light")
    assert (model.card.crops_seen, set(model.card.trained_on)) == (recipe.crops, set(recipe.sets))
    assert "mall" not in recipe.sets


def test_crop_with_a_phantom_is_seen_again_a_few_times():
    retries, looks = Retries(batch=8), []
    for step, keys in enumerate(retries.batches(range(10 * WAIT_STEPS))):
        looks += [key.look for key in keys if key.number == 3]
        retries.note(step, [float(key.number == 3) for key in keys])
    assert looks == list(range(MOST_LOOKS))


def test_mistake_in_a_recipe_is_named(tmp_path):
    (path := tmp_path / "a.yaml").write_text("name: a\ncrops: 8\nsets: {houses: {shares: 1}}")
    with pytest.raises(TrainingError, match=r"sets\.houses\.shares"):
        read_recipe(str(path))


def test_video_is_scored_against_its_counts(tmp_path):
    (counts := tmp_path / "counts.csv").write_text(
        f"frame,people\n0,{FEW_PEOPLE}\n15,{FEW_PEOPLE + 10}"
    )
    scores = json.loads(run("evaluate", clip(FEW), "--counts", counts, "--json").stdout)
    assert (scores["pictures"], scores["within_1"], scores["bias"]) == (
        2,
        0.5,
        pytest.approx(-5, abs=1),
    )
    counts.write_text("frame,people\n16,3")
    assert "frames 0 to 15" in run("evaluate", clip(FEW), "--counts", counts).stderr


def test_scores():
    scores = score([(4.0, 1), (1.0, 5), (2.4, 1)])
    assert (scores.mae, scores.rmse, scores.bias, scores.within_1) == (2.8, 3.0, 0.13, 0.333)
