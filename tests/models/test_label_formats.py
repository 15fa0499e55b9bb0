import math

import numpy as np
import pytest
from scipy.io import savemat
from tests.models.label_files import (
    ORIGINAL,
    annotation,
    coco,
    cvat,
    draw,
    heads,
    keypoint,
    labelme,
    points,
    task,
    write,
)

from crowdgauge.errors import TrainingError
from crowdgauge_models.labels.reading import read_labels


@pytest.fixture
def folder(tmp_path):
    draw(tmp_path, "a.jpg", "b.jpg", "c.jpg")
    return tmp_path


def test_cvat_element_holds_several_heads(folder):
    labels = cvat(folder, {"a.jpg": points("10.5,20;30,40") + points("50,60")})
    assert heads(labels) == {"a.jpg": [[10.5, 20], [30, 40], [50, 60]]}


def test_cvat_boxes_and_ellipses_give_sizes(folder):
    box = '<box label="head" xtl="10" ytl="20" xbr="30" ybr="44"/>'
    ellipse = '<ellipse label="head" cx="90" cy="80" rx="5" ry="6"/>'
    [example] = read_labels(cvat(folder, {"a.jpg": box + ellipse}))
    assert example.heads_xy.tolist() == [[20, 32], [90, 80]]
    assert example.head_sizes_px.tolist() == [22, 11]


def test_cvat_frame_is_empty_only_when_tagged_so(folder, caplog):
    shapes = {"a.jpg": '<tag label="Nobody"/>', "b.jpg": "", "c.jpg": '<tag label="night"/>'}
    assert heads(cvat(folder, shapes)) == {"a.jpg": []}
    assert "2 of 3 pictures, such as b.jpg" in caplog.text


def test_cvat_video_frames_are_found_without_an_extension(tmp_path):
    draw(tmp_path, "images/frame_000003.PNG")
    assert heads(cvat(tmp_path, {"frame_000003": points("5,6")})) == {"frame_000003.PNG": [[5, 6]]}


def test_cvat_tracks_are_refused_with_the_export_to_use(folder):
    labels = write(folder / "a.xml", '<annotations><track id="0" label="head"/></annotations>')
    with pytest.raises(TrainingError, match="CVAT for images"):
        read_labels(labels)


def test_xml_cannot_pull_in_another_file(folder):
    other = write(folder / "other.txt", points("5,6"))
    labels = cvat(folder, {"a.jpg": "&other;"})
    write(labels, f'<!DOCTYPE a [<!ENTITY other SYSTEM "{other.as_uri()}">]>{labels.read_text()}')
    with pytest.raises(TrainingError, match="undefined entity"):
        read_labels(labels)


def test_xml_cannot_expand_without_limit(folder):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(5))
    text = f'<!DOCTYPE a [<!ENTITY e0 "{"x" * 200}">{entities}]><annotations>&e5;</annotations>'
    with pytest.raises(TrainingError, match="amplification"):
        read_labels(write(folder / "a.xml", text))


@pytest.mark.parametrize(
    "address",
    [
        "/data/upload/3/0a1b2c3d-hall_1.jpg",
        "/data/local-files/?d=site%5Chall%201.jpg",
        "/storage-data/uploaded/?filepath=upload/3/0a1b2c3d-hall_1.jpg",
        "https://bucket.example/site/hall%201.jpg?Expires=1",
    ],
)
def test_label_studio_address_leads_to_the_local_picture(tmp_path, address):
    draw(tmp_path, "hall 1.jpg")
    labels = write(tmp_path / "a.json", [task(address, annotation(keypoint(25, 10)))])
    assert heads(labels) == {"hall 1.jpg": [[100, 20]]}


def test_label_studio_takes_only_submitted_work(folder):
    guess = annotation(keypoint(5, 5))
    tasks = [
        task("a.jpg", annotation()),
        task("b.jpg", annotation(was_cancelled=True)),
        task("c.jpg", predictions=[guess], drafts=[guess]),
        task("d.jpg", annotation({"choices": ["blurred"]})),
    ]
    assert heads(write(folder / "a.json", tasks)) == {"a.jpg": []}


@pytest.mark.parametrize(("ground_truth", "x"), [(False, 200), (True, 100)])
def test_label_studio_takes_ground_truth_or_else_the_newest(folder, ground_truth, x):
    new = annotation(keypoint(50, 10), updated_at="2026-02-01T00:00:00Z")
    old = annotation(keypoint(25, 10), updated_at="2026-01-01T00:00:00Z", ground_truth=ground_truth)
    assert heads(write(folder / "a.json", [task("a.jpg", new, old)])) == {"a.jpg": [[x, 20]]}


def test_label_studio_region_with_a_separate_class_counts_once(folder):
    dot = {"x": 25, "y": 10, "width": 0.3}
    both = annotation(dot, dot | {"labels": ["Head"]}, dot | {"choices": ["seated"]})
    assert heads(write(folder / "a.json", [task("a.jpg", both)])) == {"a.jpg": [[100, 20]]}


@pytest.mark.parametrize(("rotation", "centre"), [(0, [110, 110]), (90, [90, 110])])
def test_label_studio_rectangle_turns_about_its_corner(folder, rotation, centre):
    box = {"x": 25, "y": 50, "width": 5, "height": 10, "rotation": rotation}
    labels = write(folder / "a.json", [task("a.jpg", annotation(box))])
    assert heads(labels) == {"a.jpg": [centre]}
    assert read_labels(labels)[0].head_sizes_px.tolist() == [20]


def test_json_min_tells_empty_from_unlabelled_and_sums_no_annotators(folder):
    old, new = ([keypoint(x, 10) | ORIGINAL] for x in (25, 50))
    rows = [
        {"img": "a.jpg", "id": 1, "kp": new, "annotation_id": 8, "updated_at": "2026-02-01"},
        {"img": "a.jpg", "id": 1, "kp": old, "annotation_id": 7, "updated_at": "2026-01-01"},
        {"img": "b.jpg", "id": 2, "annotation_id": 9},
        {"img": "c.jpg", "id": 3, "annotation_id": None, "updated_at": None},
        {"img": "d.jpg", "id": 4, "annotation_id": 10, "quality": "blurred"},
        {"img": "e.jpg", "id": 5, "annotation_id": 11, "quality": {"choices": ["dark", "blurred"]}},
    ]
    assert heads(write(folder / "a.json", rows)) == {"a.jpg": [[200, 20]], "b.jpg": []}


def test_label_studio_head_with_a_second_label_is_a_head(folder):
    seated = keypoint(50, 10) | {"keypointlabels": ["Head", "Seated"]}
    labels = write(folder / "a.json", [task("a.jpg", annotation(keypoint(25, 10), seated))])
    assert heads(labels) == {"a.jpg": [[100, 20], [200, 20]]}


def test_labelme_folder_gives_points_rectangles_and_circles(folder):
    shapes = (
        ("point", [[5, 6]]),
        ("rectangle", [[60, 60], [40, 40]]),
        ("circle", [[90, 9], [93, 13]]),
    )
    labelme(folder / "labels/a.json", "..\\a.jpg", *shapes)
    labelme(folder / "labels/b.json", "..\\b.jpg", flags={"blurred": False})
    labelme(folder / "labels/c.json", "..\\c.jpg", flags={"blurred": True})
    assert heads(folder / "labels") == {"a.jpg": [[5, 6], [50, 50], [90, 9]], "b.jpg": []}


def test_labelme_path_from_another_machine_is_found_by_name(folder):
    labels = labelme(folder / "a.json", "D:\\hall\\A.JPG", ("circle", [[90, 9], [93, 13]]))
    [example] = read_labels(labels)
    assert (example.path.name, example.head_sizes_px.tolist()) == ("a.jpg", [10])


@pytest.mark.parametrize(
    ("head", "category"),
    [
        ({"point": [20, 30]}, "person"),
        ({"keypoints": [20, 30, 2], "bbox": [0, 0, 40, 150]}, "person"),
        ({"bbox": [19.5, 29.5, 1, 1]}, "person"),
        ({"bbox": [10, 18, 20, 24], "keypoints": []}, "head"),
    ],
)
def test_coco_gives_heads_and_leaves_out_pictures_with_no_annotation(folder, head, category):
    assert heads(coco(folder, head, category=category)) == {"a.jpg": [[20, 30]]}


@pytest.mark.parametrize(
    ("mark", "category", "cause"),
    [
        ({"bbox": [10, 10, 40, 110]}, "visitor", "like whole bodies"),
        ({"bbox": [10, 10, 80, 90]}, "person", "may be whole bodies"),
        ({"keypoints": [20, 30, 2] * 17}, "person", "pose of 17 keypoints"),
        ({"bbox": [10, 10, 80, 90], "iscrowd": 1}, "head", "crowd region"),
        ({"keypoints": [0, 0, 0], "bbox": [0, 0, 0, 0]}, "head", "no point or box"),
        ({"point": [math.nan, 3]}, "head", "a.jpg: .* not a number"),
        ({"point": [20, 30], "image_id": 7}, "head", "image 7"),
        ({"point": "here"}, "head", "annotations.0.point"),
    ],
)
def test_coco_mark_that_is_no_head_is_refused(folder, mark, category, cause):
    with pytest.raises(TrainingError, match=cause):
        read_labels(coco(folder, mark, category=category))


def test_shanghaitech_folder_finds_its_pictures(data_dir):
    found = heads(data_dir / "shanghaitech_b/test_data/ground-truth")
    assert found == {f"IMG_{i}.jpg": [[40, 50], [100.5, 60], [159, 0]] for i in range(2)}


@pytest.mark.parametrize("loc", [[], [[5, 6]], [[5, 6], [7, 8]]])
def test_brt_file_is_read_with_any_number_of_heads(folder, loc):
    savemat(folder / "a.mat", {"loc": np.array(loc)})
    assert heads(folder / "a.mat") == {"a.jpg": loc}


def test_mall_file_labels_only_the_frames_that_are_there(tmp_path):
    frames = [{"loc": np.array([[10.0 * number, 20]])} for number in range(1, 6)]
    savemat(labels := tmp_path / "mall_gt.mat", {"frame": frames})
    with pytest.raises(TrainingError, match="seq_000001: it was not found"):
        read_labels(labels)
    draw(tmp_path / "frames", "seq_000002.jpg", "seq_000005.jpg")
    assert heads(labels) == {"seq_000002.jpg": [[20, 20]], "seq_000005.jpg": [[50, 20]]}


@pytest.mark.parametrize("variables", [{"roi": [1, 2]}, {"loc": np.ones((2, 3))}])
def test_mat_file_of_another_layout_is_refused(folder, variables):
    savemat(folder / "a.mat", variables)
    with pytest.raises(TrainingError, match="gives no head points"):
        read_labels(folder / "a.mat")


@pytest.mark.parametrize(
    "text",
    [
        "picture,x,y\na.jpg,10.5,20\nb.jpg,,\na.jpg,1.125,40",
        '\ufeffHall\r\n\r\n"Y";"X";"Image"\r\n20;10,5;a.jpg\r\n;;\r\n40;1,125;a.jpg\r\n;;b.jpg\r\n',
        "frame\tpicture\tx\ty\n1\ta.jpg\t10.5\t20\n1\ta.jpg\t1.125\t40\n2\tb.jpg",
    ],
)
def test_csv_is_read_as_people_save_it(folder, text):
    assert heads(write(folder / "a.csv", text)) == {"a.jpg": [[10.5, 20], [1.12, 40]], "b.jpg": []}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a.jpg,10,", "line 2.*not a plain number"),
        ("a.jpg,NaN,5", "line 2.*not a plain number"),
        ("a.jpg,10,5,20,5", "line 2.*more cells"),
        ('a.jpg,"1,234",50', "line 2.*decimal or thousands"),
        (",10,20", "line 2.*picture is missing"),
        ("a.jpg,0.25,0.5\na.jpg,1,0.75", "fractions"),
        ("".join(f"a.jpg,{x},99\n" for x in range(50)), "percentages"),
        ("a.jpg,10,20\na.jpg,,", "also marked as empty"),
    ],
)
def test_doubtful_csv_is_refused(folder, rows, cause):
    with pytest.raises(TrainingError, match=cause):
        read_labels(write(folder / "a.csv", f"picture,x,y\n{rows}"))


def test_csv_row_with_no_class_takes_the_only_one(folder):
    text = (
        "picture,x,y,class\na.jpg,200,20,visitor\na.jpg,100,20,\nb.jpg,,,blurred\nc.jpg,,,Visitor"
    )
    assert heads(write(folder / "a.csv", text)) == {"a.jpg": [[200, 20], [100, 20]], "c.jpg": []}
    with pytest.raises(TrainingError, match=r"line 3.*class is missing"):
        read_labels(write(folder / "a.csv", f"{text}\na.jpg,50,20,head"))


def test_repeated_csv_row_is_one_head(folder):
    assert heads(write(folder / "a.csv", "picture,x,y" + "\na.jpg,200,20" * 2)) == {
        "a.jpg": [[200, 20]]
    }


def test_csv_of_box_corners_is_refused(folder):
    with pytest.raises(TrainingError, match="corner of a box"):
        read_labels(write(folder / "a.csv", "picture,x,y,w,h\na.jpg,10,20,8,8"))


@pytest.mark.parametrize("name", ["a.xml", "a.json", "a.mat", "a.csv", "a.zip"])
@pytest.mark.parametrize("text", ["", "{}", "[]", "[{}]", "<annotations><image/></annotations>"])
def test_file_that_holds_no_labels_is_named(folder, name, text):
    with pytest.raises(TrainingError, match=name):
        read_labels(write(folder / name, text))
