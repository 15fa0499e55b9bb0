import pytest
from tests.models.label_files import (
    annotation,
    coco,
    cvat,
    draw,
    heads,
    keypoint,
    points,
    task,
    write,
)

from crowdgauge.errors import TrainingError
from crowdgauge_models.labels.reading import read_labels

HEAD = points("100,20")


def test_pictures_come_in_natural_order(tmp_path):
    names = ["frame10.jpg", "Frame2.jpg", "frame1.jpg"]
    draw(tmp_path / "elsewhere", *names)
    labels = cvat(tmp_path, dict.fromkeys(names, HEAD))
    assert list(heads(labels, tmp_path / "elsewhere")) == names[::-1]


def test_missing_picture_is_named_and_no_namesake_stands_in(tmp_path):
    draw(tmp_path, "door.jpg")
    with pytest.raises(TrainingError, match=r"20260105-door\.jpg: it was not found"):
        read_labels(cvat(tmp_path, {"20260105-door.jpg": HEAD}))


def test_pictures_of_one_name_are_told_apart_by_folder_or_refused(tmp_path):
    draw(tmp_path / "images", "east/a.jpg", "west/a.jpg")
    [example] = read_labels(cvat(tmp_path, {"site/west/a.jpg": HEAD}))
    assert example.path.parent.name == "west"
    with pytest.raises(TrainingError, match=r"both .*east.* and .*west.* have that name"):
        read_labels(cvat(tmp_path, {"a.jpg": HEAD}))


def test_another_cameras_frame_does_not_stand_in(tmp_path):
    draw(tmp_path / "images", "east/a.jpg", "west/b.jpg")
    with pytest.raises(TrainingError, match="it was not found"):
        read_labels(cvat(tmp_path, {"west/a.jpg": HEAD}), tmp_path / "images")


def test_picture_labelled_twice_is_refused(tmp_path):
    draw(tmp_path, "a.jpg")
    with pytest.raises(TrainingError, match=r"also labelled as east/a\.jpg"):
        read_labels(cvat(tmp_path, {"east/a.jpg": HEAD, "west/a.jpg": HEAD}))


def test_file_that_is_no_picture_is_named(tmp_path):
    write(tmp_path / "a.jpg", "text")
    with pytest.raises(TrainingError, match=r"a\.jpg cannot be used"):
        read_labels(cvat(tmp_path, {"a.jpg": HEAD}))


def test_resized_picture_suits_percentages_but_not_pixels(tmp_path):
    draw(tmp_path, "a.jpg", size_wh=(800, 400))
    percentages = write(tmp_path / "a.json", [task("a.jpg", annotation(keypoint(25, 10)))])
    assert heads(percentages) == {"a.jpg": [[200, 40]]}
    with pytest.raises(TrainingError, match="labelled at 400x200, but it is 800x400"):
        read_labels(cvat(tmp_path, {"a.jpg": HEAD}))
    draw(tmp_path, "a.jpg", size_wh=(400, 300))
    with pytest.raises(TrainingError, match="but it is 400x300"):
        read_labels(percentages)


def test_head_just_outside_is_kept_and_one_well_outside_is_refused(tmp_path):
    draw(tmp_path, "a.jpg")
    assert heads(cvat(tmp_path, {"a.jpg": points("404,-3")})) == {"a.jpg": [[399, 0]]}
    with pytest.raises(TrainingError, match="x=100, y=260 is outside its 400x200"):
        read_labels(cvat(tmp_path, {"a.jpg": points("100,260")}))


def test_turned_picture_is_read_upright_when_its_size_says_so(tmp_path):
    draw(tmp_path, "a.jpg", size_wh=(200, 400), orientation=6)
    assert heads(coco(tmp_path, {"point": [390, 20]})) == {"a.jpg": [[390, 20]]}
    with pytest.raises(TrainingError, match="EXIF"):
        read_labels(coco(tmp_path, {"point": [100, 20]}, size_wh=(200, 400)))


def test_upside_down_picture_needs_a_tool_that_turns_it(tmp_path):
    draw(tmp_path, "a.jpg", orientation=3)
    assert heads(cvat(tmp_path, {"a.jpg": HEAD})) == {"a.jpg": [[100, 20]]}
    with pytest.raises(TrainingError, match="EXIF"):
        read_labels(write(tmp_path / "a.csv", "picture,x,y\na.jpg,100,20"))


def test_class_typed_in_full_width_is_the_same_class(tmp_path):
    draw(tmp_path, "a.jpg")
    shapes = HEAD + points("5,6", "\uff28ead")
    assert heads(cvat(tmp_path, {"a.jpg": shapes})) == {"a.jpg": [[100, 20], [5, 6]]}


def test_other_classes_are_left_out_with_a_warning(tmp_path, caplog):
    draw(tmp_path, "a.jpg", "b.jpg")
    chair = points("5,6", "chair")
    assert heads(cvat(tmp_path, {"a.jpg": HEAD + chair, "b.jpg": chair})) == {"a.jpg": [[100, 20]]}
    assert "not ['chair']" in caplog.text


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (points("5,6", "chair") + points("9,9", "visitor"), "several classes"),
        (HEAD + points("5,6", "head_hidden"), "may mark heads too"),
        (HEAD + '<box label="head" xtl="90" ytl="10" xbr="110" ybr="30"/>', "a point and a box"),
        (HEAD + '<polygon label="head" points="1,2;3,4;5,9"/>', "drawn as a polygon"),
        (points("5;6"), r"a\.jpg: a shape is incomplete"),
    ],
)
def test_marks_that_give_no_sure_count_are_refused(tmp_path, shapes, cause):
    draw(tmp_path, "a.jpg")
    with pytest.raises(TrainingError, match=cause):
        read_labels(cvat(tmp_path, {"a.jpg": shapes}))
