import json
import re

import numpy as np
import pytest
from tests.rig.footage import encoded, still
from tests.rig.models import cabin
from tests.rig.processes import run

from crowdgauge.errors import TrainingError
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge_models.adaptation import Adaptation, hold_out_frames
from crowdgauge_models.cells import labelled_cells
from crowdgauge_models.data.example import Example

# Two people stand in this part of the first frame. The labels take one of them for a dummy.
PART, HEAD_XY = np.array([240, 140, 560, 320]), np.array([28, 86])


def test_adapt_moves_towards_what_was_clicked_and_keeps_its_cover(tmp_path, model):
    rows = ["picture,x,y"]
    for number in range(6):
        still(0).crop((PART - number).tolist()).save(tmp_path / f"{number}.jpg")
        rows.append("{}.jpg,{},{}".format(number, *HEAD_XY + number))
    (labels := tmp_path / "heads.csv").write_text("\n".join(rows))
    result = run("adapt", labels, "--out", out := tmp_path / "east hall.onnx", "--crops", 320)
    assert result.returncode == 0, result.stderr
    before, after = map(float, re.findall(r"MAE ([\d.]+)", result.stdout))
    adapted = Model(out)
    assert (adapted.card.name, adapted.card.scores["held-out frames"].mae) == ("east-hall", after)
    assert after < before
    assert re.search("is (no )?better", result.stdout)
    old, new = (look_at(each, Photo(encoded(still()))).maps.cover for each in (model, adapted))
    assert np.abs(new - old).mean() < 0.01
    assert "exists already" in run("adapt", labels, "--out", out).stderr


@pytest.mark.parametrize(("frames", "kept"), [(5, 2), (20, 4), (800, 50)])
def test_frames_are_kept_back_in_runs(frames, kept):
    train_on, held_out = hold_out_frames(list(range(frames)))
    assert (len(held_out), sorted(train_on + held_out)) == (kept, list(range(frames)))
    assert (np.diff(held_out) > 1).sum() == 1


def test_too_few_frames_are_refused(model):
    with pytest.raises(TrainingError, match="only 3 frames"):
        Adaptation([Example(None)] * 3, model, "few", None)


def test_head_that_crosses_a_cells_edge_moves_little_between_them(tmp_path):
    still().resize((400, 400)).save(path := tmp_path / "a.jpg")
    heads = ([[199, 0], [399, 399]], [[201, 0], [399, 399]], [])
    left, right, nobody = labelled_cells([Example(path, np.reshape(xy, (-1, 2))) for xy in heads])
    assert (left.sum(), right.sum(), nobody.sum()) == pytest.approx((2, 2, 0))
    assert np.abs(left - right).sum() == pytest.approx(0.04)


def test_adapt_teaches_states_and_judges_the_old_model_by_its_cameras_view(tmp_path):
    for number in range(40):
        (folder := tmp_path / f"state{number % 4}" / "bus" / "front").mkdir(0o700, True, True)
        cabin(number % 4).save(folder / f"{number}.jpg")
    (views := tmp_path / "views.json").write_text('{"bus/front": {"area": []}}')
    command = "adapt", tmp_path, "--out", (out := tmp_path / "bus.onnx"), "--crops", 32, "--json"
    assert "views.json" in run(*command).stderr
    views.write_text('{"bus/front": {"zones": {"aisle": [[0, 0], [1, 0], [1, 1]]}}}')
    result = run(*command)
    assert result.returncode == 0, result.stderr
    *steps, last = map(json.loads, result.stdout.splitlines())
    assert [(each["crops"], each["of"]) for each in steps] == [(16, 32), (32, 32)]
    assert last["outcome"]["trained_on"] + last["outcome"]["held_out"] == 40
    assert Model(out).card.outputs == ("state",)
