import json
from pathlib import Path

import pytest
from PIL import Image
from tests.rig.footage import WALKING, clip
from tests.rig.models import cabin, tiny_model
from tests.rig.processes import run
from tests.rig.service import write_site

from crowdgauge.errors import TrainingError
from crowdgauge.vision.model import Model
from crowdgauge_models.data.states import StateFrame, read_states, split_states
from crowdgauge_models.training.recipe import read_recipe
from crowdgauge_models.training.syllabus import read_lessons
from crowdgauge_models.trials import state_trial


def fill(folder, pictures_by_state, count=10):
    for state, picture in pictures_by_state.items():
        (folder / f"state{state}").mkdir(parents=True)
        for trip in range(count):
            picture.save(folder / f"state{state}/trip{trip}_front_{state:06}.png")
    return folder


def frames_named(pattern, trips=10):
    names = (
        (state, pattern.format(trip=trip, camera=camera, n=1000 * trip + 100 * state + n))
        for trip in range(trips)
        for camera in ("front", "rear")
        for state in range(4)
        for n in range(10)
    )
    return [StateFrame(Path(f"{state}/{name}"), state, name) for state, name in names]


@pytest.mark.parametrize(
    "pattern",
    [
        "trip{trip}x_{camera}_{n:06}.jpg",
        "TRIP{trip}x-{camera} frame{n}.JPG",
        "trip{trip}x/{camera}/{n}.jpg",
        "trip{trip}x_{n}_{camera}.png",
        "trip{trip}x Camera 2 {n:06}-2.png",
    ],
)
def test_no_trip_is_on_both_sides_of_the_split(pattern):
    split = split_states(frames_named(pattern))
    train, test = ({each.name.split("x")[0] for each in part} for part in split[:2])
    assert (len(train), len(test), train & test) == (8, 2, set())


def test_frames_of_one_clip_are_split_in_runs():
    frames = [StateFrame(Path(str(n)), n % 4, f"{n}.jpg") for n in range(200)]
    split = split_states(frames)
    assert "too few clips" in split.method
    assert len(split.test) == 40
    assert len({int(each.path.name) // 20 for each in split.test}) == 2


@pytest.mark.parametrize("name", ["{camera}_{n}.jpg", "{camera} 08h{n}m05s123.jpg"])
def test_front_and_rear_of_one_moment_stay_together_in_runs(name):
    frames = [
        StateFrame(Path(f"{camera}/{n}"), n % 4, name.format(camera=camera, n=n))
        for camera in ("cam_1", "cam_2")
        for n in range(100)
    ]
    moments = {int(each.path.name) for each in split_states(frames).test}
    assert (len(moments), len({each // 10 for each in moments})) == (20, 2)


def test_state_with_too_few_frames_is_named(tmp_path):
    fill(tmp_path, {state: cabin(state) for state in range(3)})
    with pytest.raises(TrainingError, match="state3 holds 0 pictures"):
        read_lessons(read_recipe("state"), tmp_path)


def test_folders_are_read_in_any_case_and_stray_files_are_passed_over(tmp_path):
    (fill(tmp_path, {1: cabin(1)}, 2) / "state1").rename(tmp_path / "State1")
    for stray in ("Thumbs.db", "._trip0.png"):
        (tmp_path / "State1" / stray).touch()
    assert [each.state for each in read_states(tmp_path)] == [1, 1]


def test_folders_may_be_spelt_apart_but_not_numbered_from_one(tmp_path):
    for name in ["State 1/a.jpg", "state_2/b.jpg", "state_2/.thumbnails/b.jpg", "state4/c.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [each[1:] for each in read_states(tmp_path)] == [(1, "a.jpg"), (2, "b.jpg")]
    (tmp_path / "state4/c.jpg").touch()
    with pytest.raises(TrainingError, match="no state4"):
        read_states(tmp_path)


def test_four_folders_give_a_model_that_tells_their_states(tmp_path):
    frames = fill(tmp_path / "frames", {state: cabin(state) for state in range(4)})
    recipe = read_recipe("state").model_dump() | {"crops": 160, "batch": 8, "augment": False}
    (path := tmp_path / "quick.yaml").write_text(json.dumps(recipe | {"learning_rate": 0.001}))
    for command in (["train", path, "--data", frames, "--out", tmp_path], ["export", tmp_path]):
        result = run(*command)
        assert result.returncode == 0, result.stderr
    model = tmp_path / "model.onnx"
    scores = json.loads(run("evaluate", frames, "--model", model, "--json").stdout)
    assert (scores["pictures"], scores["accuracy"]) == (8, 1)
    photo = frames / "state2/trip0_front_000002.png"
    row = json.loads(run("count", photo, "--kind", "bus", "--model", model, "--json").stdout)
    assert (row["state"], row["count"]) == ("state2", None)
    for each in frames.glob("*/trip[0-4]_*"):
        each.unlink()
    with pytest.raises(TrainingError, match="may hold its training frames"):
        state_trial(frames, "test", Model(model).card)
    assert "on other frames" in run("train", path, "--data", frames, "--out", tmp_path).stderr


def test_evaluate_prints_recall_and_the_confusion_matrix(tmp_path):
    frames = fill(tmp_path / "frames", {0: cabin(0), 2: cabin(3), 3: cabin(3)}, 2)
    (model := tmp_path / "cover.onnx").write_bytes(tiny_model("cover"))
    said = run("evaluate", frames, "--model", model, "--split", "all").stdout
    assert "Accuracy 66.7%" in said
    assert [" ".join(line.split()) for line in said.splitlines()[-4:]] == [
        "state0 2 0 0 0 100.0%",
        "state1 0 0 0 0 -",
        "state2 0 0 0 2 0.0%",
        "state3 0 0 0 2 100.0%",
    ]


def test_thresholds_are_fitted_with_the_cameras_own_aisle(tmp_path):
    frames = fill(tmp_path / "frames", {0: cabin(0), 2: cabin(1)}, 2)
    (model := tmp_path / "cover.onnx").write_bytes(tiny_model("cover"))
    # Bodies take 0.6 of this aisle, and none of the default one.
    camera = {"source": "push", "zones": {"aisle": [[0, 0], [0.35, 0], [0.35, 1], [0, 1]]}}
    site = write_site(tmp_path, {"bus": {"kind": "bus", "cameras": {"front": camera}}})
    options = [frames, "--model", model, "--site", site, "--camera"]
    assert (
        "100% of the 4 frames fitted to, and 50%" in run("thresholds", *options, "bus/front").stdout
    )
    assert "has no camera bus/rear" in run("thresholds", *options, "bus/rear").stderr


def test_frames_are_taken_from_recordings_and_named_for_their_trips(tmp_path):
    for trip in ("trip1", "trip2"):
        (tmp_path / "in" / trip).mkdir(parents=True)
        (tmp_path / "in" / trip / "front.mp4").symlink_to(clip(WALKING))
    (tmp_path / "in" / "broken.mp4").write_text("not a video")
    result = run("frames", tmp_path / "in", "--out", tmp_path / "out", "--one-in", 150)
    assert (result.returncode, "broken.mp4" in result.stderr) == (1, True)
    saved = sorted((tmp_path / "out").iterdir())
    assert [each.name for each in saved] == [
        f"in_trip{trip}_front_{number:06}.jpg" for trip in (1, 2) for number in (0, 150)
    ]
    assert Image.open(saved[0]).size == (768, 576)
