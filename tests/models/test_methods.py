import shutil

import numpy as np
import pytest
import torch
from benchmarks import methods, tables
from benchmarks.methods_report import PLOT, read_results
from tests.models.spots import SET, keep_to_one_process, start, tiny, write_spots

from crowdgauge.errors import TrainingError
from crowdgauge.vision.model import Model
from crowdgauge_models.data.catalogue import read_set
from crowdgauge_models.evaluation import cases_of, estimates
from crowdgauge_models.export import Served, export
from crowdgauge_models.networks import NETWORKS
from crowdgauge_models.networks.sdcnet import CLASS_STEP, CLASSES
from crowdgauge_models.training import features, loop
from crowdgauge_models.training.checkpoint import load_checkpoint
from crowdgauge_models.training.class_crops import class_shares
from crowdgauge_models.training.lessons import Key
from crowdgauge_models.training.pictures import read_as_served
from crowdgauge_models.training.recipe import built_in_recipes, read_recipe
from crowdgauge_models.training.syllabus import read_lessons

BREEDING = {"population": 3, "offspring": 1, "judging_steps": 1, "descent_steps": 14}
SHORT_RUNS = {
    "mcnn": {"crops": 120, "learning_rate": 1e-3},
    "mcnn-ga": {"crops": 120, "learning_rate": 1e-3, "genetic": BREEDING},
    "msmcnn": {"crops": 120, "learning_rate": 1e-3},
    "crowdnet": {"crops": 60, "learning_rate": 1e-3, "frozen": "backbone"},
    "csrnet": {"crops": 40, "learning_rate": 2e-4},
    "sdcnet": {"crops": 50, "learning_rate": 1e-3, "frozen": "backbone"},
    "service-hall": {"crops": 50, "learning_rate": 1e-3, "frozen": "backbone", "augment": False},
}


@pytest.fixture(scope="module")
def spots(tmp_path_factory):
    return write_spots(tmp_path_factory.mktemp("spots"))


@pytest.fixture(autouse=True)
def in_one_process(monkeypatch):
    keep_to_one_process(monkeypatch)


@pytest.mark.parametrize("name", SHORT_RUNS)
def test_method_learns_and_is_served_with_the_same_counts(name, spots, tmp_path):
    run = start(tiny(name, validations=1, **SHORT_RUNS[name]), spots, tmp_path / "run")
    list(run.train())
    export(tmp_path / "run", path := tmp_path / "model.onnx")
    model, examples = Model(path), read_set(SET, spots, "test")
    served, true = np.array(list(estimates(model, cases_of(examples)))).T
    assert np.abs(served - true).mean() < 0.6 * np.abs(np.median(true) - true).mean()

    pictures = np.stack([read_as_served(each.path, lambda size: size) for each in examples[:4]])
    with torch.no_grad():
        [density] = Served(run.average).eval()(torch.from_numpy(pictures))
    np.testing.assert_allclose(served[:4], density.sum(dim=(1, 2)).clamp(min=0), atol=0.01)
    # Where the front end is frozen, this also compares its kept features with the served ones.
    errors = np.diff(list(estimates(model, cases_of(read_set(SET, spots, "val")))))
    assert run.best["mae"] == pytest.approx(np.abs(errors).mean(), abs=0.02)


def test_best_weights_on_validation_outlive_later_ones_and_a_stop(spots, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY_S", 0)
    recipe, maes = tiny("mcnn", crops=12, validations=3), iter([5.0, 2.0, 3.0])
    monkeypatch.setattr(type(read_lessons(recipe, spots)), "validate", lambda *_: next(maes))
    run = start(recipe, spots, tmp_path)
    next(each for each in run.train() if each.crops == 8)
    list(start(recipe, spots, tmp_path).train())
    saved = load_checkpoint(tmp_path)
    assert (saved["step"], saved["best"]["step"], saved["best"]["mae"]) == (6, 4, 2.0)
    torch.testing.assert_close(saved["best"]["average"], run.average.state_dict())
    with pytest.raises(TrainingError, match="another sets"):
        loop.Run(recipe.on_set("mall"), run.lessons, tmp_path, "cpu")


def test_checkpoint_without_the_optional_keys_goes_on(spots, tmp_path):
    list(start(tiny("mcnn", crops=2, validations=0), spots, tmp_path).train())
    saved = load_checkpoint(tmp_path)
    del saved["best"], saved["spent_s"], saved["generation"], saved["recipe"]["svm"]
    torch.save(saved, tmp_path / "checkpoint.pt")
    run = start(tiny("mcnn", crops=4, validations=0), spots, tmp_path)
    assert [each.crops for each in run.train()] == [4]


def test_run_goes_on_when_its_length_for_a_set_is_raised(spots, tmp_path):
    for crops in (2, 4):
        recipe = tiny("mcnn", validations=0, for_set={SET: {"crops": crops}}).on_set(SET)
        assert [each.crops for each in start(recipe, spots, tmp_path).train()] == [crops]


@pytest.mark.parametrize("clip", [True, False])
def test_long_gradient_is_shortened_only_if_the_recipe_clips(clip, spots, tmp_path):
    run = start(tiny("mcnn", crops=2, validations=0, clip=clip), spots, tmp_path)
    run.network.columns[0][-1].bias.data.fill_(100)
    list(run.train())
    length = torch.nn.utils.get_total_norm([each.grad for each in run.network.parameters()])
    assert (length < 1.001) == clip


def test_stopped_breeding_goes_on_as_if_it_had_not(spots, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY_S", 0)
    recipe = tiny("mcnn-ga", crops=16, genetic=BREEDING | {"judging_steps": 2, "descent_steps": 1})
    whole = []
    for step in start(recipe, spots, tmp_path / "whole").train():
        whole.append(step)
        if len(whole) == 4:
            shutil.copytree(tmp_path / "whole", tmp_path / "stopped")
    resumed = list(start(recipe, spots, tmp_path / "stopped").train())
    np.testing.assert_allclose(resumed, whole[4:], rtol=1e-4)


def test_breeding_alone_lowers_the_error(spots, tmp_path):
    rules = {"population": 4, "offspring": 2, "judging_steps": 1, "mutation_share": 0.1}
    recipe = tiny("mcnn-ga-alone", crops=160, batch=4, validations=1, genetic=rules)
    run = start(recipe, spots, tmp_path)
    errors = [each.loss for each in run.train()]
    assert np.mean(errors[-10:]) < 0.8 * np.mean(errors[:5])
    assert not run.optimiser.state


def test_each_picture_has_nine_quarter_crops_and_columns_start_alone(spots):
    recipe = tiny("mcnn", crops=100, columns_alone=0.3, working_side_px=128, augment=False)
    lessons = read_lessons(recipe, spots)
    places = {}
    for scene, box_xyxy in map(lessons._choose, range(1000)):
        places.setdefault(scene.path, set()).add(tuple(box_xyxy))
    assert max(map(len, places.values())) == 9
    (picture, early), (_, late) = lessons[Key(29)], lessons[Key(30)]
    assert (picture.shape, early.alone, late.alone) == ((64, 64, 3), True, False)

    # The columns' errors cancel when they are joined.
    answers, nobody = torch.tensor([0.0, 1, -1, 0]).view(1, 4, 1, 1), torch.zeros(1, 1, 1)
    alone, joined = (
        lessons.loss(None, answers, [nobody, torch.tensor([n > 0]), None]) for n in (1, 0)
    )
    assert alone > joined == 0


def test_crop_has_its_own_heads_and_features_which_are_computed_once(spots, tmp_path, monkeypatch):
    lessons = read_lessons(tiny("csrnet", working_side_px=128, crop_px=64, augment=True), spots)
    network = NETWORKS["csrnet"](pretrained=False)
    network.stem = torch.nn.Sequential(torch.nn.AvgPool2d(8), torch.nn.Conv2d(3, 1, 1))
    lessons.prepare(network, tmp_path / "one")
    monkeypatch.setattr(features, "as_batch", None)
    lessons.prepare(network, tmp_path / "another")
    for picture, (density, _, kept) in (lessons[Key(number)] for number in range(20)):
        expected = network.stem(torch.from_numpy(picture).permute(2, 0, 1).float())[0].detach()
        np.testing.assert_allclose(kept[..., 0], expected, rtol=1e-2, atol=0.1)
        redness = picture[..., 0].reshape(8, 8, 8, 8).mean(axis=(1, 3))
        assert ((density > 0.1) == (redness > 235)).all()


def test_classes_keep_a_cells_count_up_to_ten():
    shares = class_shares(torch.tensor([0, 0.2, 3.5, 14]).view(1, 1, 1, 4))[0, :, 0]
    torch.testing.assert_close(shares.sum(dim=0), torch.ones(4))
    counts = torch.arange(CLASSES) * CLASS_STEP @ shares
    torch.testing.assert_close(counts, torch.tensor([0, 0.2, 3.5, 10]))


def test_csrnet_can_have_batch_norms():
    network = NETWORKS["csrnet-bn"](pretrained=False)
    assert sum(isinstance(each, torch.nn.BatchNorm2d) for each in network.modules()) == 16
    assert network(torch.rand(1, 3, 32, 64)).shape == (1, 1, 4, 8)


def test_recipes_follow_the_set_they_are_pointed_at():
    for name in built_in_recipes():
        assert list(read_recipe(name, "ucf_cc_50:3").sets) == ["ucf_cc_50:3"]
    assert [read_recipe("msmcnn", each).quarters for each in (SET, "ucf_cc_50:3")] == [9, 25]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("network: mcn", "no such network; use one of"),
        ("validations: 3", "light has no use for `validations`"),
        ("network: light-state\ngenetic: {}", "no use for `genetic`"),
        ("genetic: {population: 3}", "two members must survive"),
        ("svm: {nu: 0.3}", "keep `nu` under 0.18"),
        ("network: mcnn", "has 0 `sets`"),
        (f"network: mcnn\nsets: {{{SET}: {{share: 1}}}}", "use `start_from: random`"),
    ],
)
def test_recipe_that_cannot_work_is_refused(keys, fault, spots, tmp_path):
    (path := tmp_path / "a.yaml").write_text(f"name: a\ncrops: 8\n{keys}")
    with pytest.raises(TrainingError, match=fault):
        start(read_recipe(str(path)), spots, tmp_path)


def test_benchmark_finishes_a_run_once_and_publishes_it(spots, tmp_path, monkeypatch):
    shutil.copytree(tables.ROOT / "docs", tmp_path / "docs")
    (tmp_path / "benchmarks" / "results").mkdir(parents=True)
    monkeypatch.setattr(tables, "ROOT", tmp_path)
    tables.write_results("methods", {("csrnet", "ucf_cc_50", "mae"): 300, ("a", SET, "old"): 1})
    recipe = tiny("mcnn", name="a", crops=4, validations=1)
    (tmp_path / "a").write_text(recipe.model_dump_json())
    list(start(recipe.model_copy(update={"crops": 2}), spots, tmp_path / f"a-{SET}").train())
    monkeypatch.chdir(tmp_path)
    methods.main(spots, ["a"], runs=tmp_path, device="cpu")
    for done in ("train_recipe", "export", "estimates"):
        monkeypatch.setattr(methods, done, None)
    methods.main(spots, ["a"], runs=tmp_path, device="cpu")

    ours = read_results("methods")["a", SET]
    mae = Model(tmp_path / f"a-{SET}" / "model.onnx").card.scores[f"{SET} test"].mae
    assert (float(ours["mae"]), ours["crops_seen"], "old" in ours) == (mae, "4", False)
    page = (tmp_path / "docs" / "methods.md").read_text()
    assert f"| `a --set {SET}` |  | {mae:.2f} |" in page
    assert "| `csrnet --set ucf_cc_50` | 266.1 | 300.00 |  |" in page
    assert (page.count(PLOT), (tmp_path / PLOT).exists()) == (1, True)
