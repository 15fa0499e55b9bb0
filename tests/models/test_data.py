import cv2
import numpy as np
import pytest
from scipy.io import savemat
from tests.rig.footage import still

from crowdgauge.errors import TrainingError
from crowdgauge_models.data.catalogue import read_set
from crowdgauge_models.data.example import Example, from_heads
from crowdgauge_models.data.frame_counts import read_frame_counts
from crowdgauge_models.training.damage import through_h264
from crowdgauge_models.training.targets import draw_targets

TO_CELLS = np.array([[1, 0, 0], [0, 1, 0]]) / 8


def put(path, text=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text) if text is not None else still(0).resize((200, 100)).save(path)


def test_splits_are_apart_and_stray_points_are_kept(data_dir):
    train, val, test = (
        read_set("shanghaitech_b", data_dir, each) for each in ("train", "val", "test")
    )
    assert [len(each) for each in (train, val, test)] == [9, 1, 2]
    assert len({each.path for each in train + val + test}) == 12
    assert test[0].heads_xy.tolist() == [[40, 50], [100.5, 60], [159, 0]]


@pytest.mark.parametrize("heads", [[], [[5, 6]]])
def test_brt_frame_with_one_head_or_none_is_read(tmp_path, heads):
    put(tmp_path / "beijing_brt/test/frame/a.jpg")
    (labels := tmp_path / "beijing_brt/test/ground_truth").mkdir()
    savemat(labels / "a.mat", {"loc": np.array(heads)})
    [example] = read_set("beijing_brt", tmp_path, "test")
    assert example.heads_xy.tolist() == heads
    assert np.isfinite(example.head_sizes_px).all()


def test_augmented_copies_of_head_boxes_count_once(tmp_path):
    for copy in "ab":
        put(tmp_path / f"hard_hats/train/images/1_jpg.rf.{copy}.jpg")
        put(tmp_path / f"hard_hats/train/labels/1_jpg.rf.{copy}.txt", "1 0.5 0.2 0.1 0.2")
    [example] = read_set("hard_hats", tmp_path, "train")
    assert (example.heads_xy.tolist(), example.head_sizes_px.tolist()) == ([[100, 20]], [20])


def test_coco_gives_heads_where_it_can_and_masks_the_rest(tmp_path):
    posed, upright, crowd = "0 0.2 0.5 0.2 0.8", "0 0.5 0.5 0.1 0.5", "0 0.8 0.5 0.4 0.2"
    put(tmp_path / "coco_people/images/val2017/1.jpg")
    put(tmp_path / "coco_people/labels/val2017/1.txt", f"{upright}\n{posed}\n{crowd}")
    put(tmp_path / "coco_people/keypoints/1.txt", f"{posed} 0.2 0.2 2" + " 0 0 0" * 16)
    [example] = read_set("coco_people", tmp_path, "train")
    np.testing.assert_allclose(example.heads_xy, [[100, 29], [40, 20]])
    np.testing.assert_allclose(example.unlabelled_xyxy, [[120, 40, 200, 60]])


@pytest.mark.parametrize(("people", "masked"), [(0, 0), (2, 0), (10, 1)])
def test_reduced_coco_photo_with_many_people_may_hide_a_crowd(tmp_path, people, masked):
    chair, upright = "56 0.2 0.5 0.1 0.5\n", "0 0.5 0.5 0.1 0.5\n"
    put(tmp_path / "coco_small/images/train2017/1.jpg")
    put(tmp_path / "coco_small/labels/train2017/1.txt", chair + upright * people)
    [example] = read_set("coco_small", tmp_path, "train")
    assert len(example.heads_xy) == people
    assert example.unlabelled_xyxy.tolist() == [[0, 0, 200, 100]] * masked


def test_h264_keeps_a_crop_in_place_and_loses_detail_as_it_is_pressed():
    crop_rgb = np.asarray(still())[200:328, 300:428]
    gentle, harsh = (cv2.PSNR(through_h264(crop_rgb, each), crop_rgb) for each in (16, 40))
    assert gentle > harsh + 4 > 28


def test_missing_set_is_named(tmp_path):
    with pytest.raises(TrainingError, match="holds no test pictures of houses"):
        read_set("houses", tmp_path, "test")


def test_density_sums_to_the_heads_in_the_crop_even_at_its_edge():
    heads_xy, sizes_px = np.array([[0, 0], [60, 60], [127, 30], [140, 30]]), np.full(4, 30.0)
    targets = draw_targets(from_heads(None, heads_xy, sizes_px, sizes_px / 4), TO_CELLS, 16)
    assert targets.density.sum() == pytest.approx(3)
    assert (targets.cover[8, 7], targets.cover[15, 0], targets.cover_weight[15, 0]) == (1, 0, 1)


def test_unlabelled_people_are_left_out_of_both_losses():
    box = np.array([[0, 0, 60, 60]])
    targets = draw_targets(Example(None, unlabelled_xyxy=box, reach_xyxy=box), TO_CELLS, 16)
    for weight in (targets.density_weight, targets.cover_weight):
        assert (weight[3, 3], weight[12, 12]) == (0, 1)


@pytest.mark.parametrize(
    "text",
    [
        "frame,people\n0,3\n5,4",
        '\ufeffHall 2\r\n\r\n"People";"Frame"\r\n3,0;0\r\n;\r\n4;5\r\n',
        "x\tframe\tpeople\na\t0\t3\nb\t5\t4",
    ],
)
def test_frame_counts_are_read_as_people_save_them(tmp_path, text):
    put(path := tmp_path / "counts.csv", text)
    assert read_frame_counts(path) == {0: 3, 5: 4}


@pytest.mark.parametrize("row", ["1,", "1,many", "0,2", "1,2.5"])
def test_bad_frame_count_names_its_line(tmp_path, row):
    put(path := tmp_path / "counts.csv", f"frame,people\n0,3\n{row}")
    with pytest.raises(TrainingError, match="line 3"):
        read_frame_counts(path)
