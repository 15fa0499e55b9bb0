"""COCO's people: heads and limbs, worked out from person boxes and pose keypoints."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from crowdgauge_models.data.example import Example, Floats, Split, hold_out
from crowdgauge_models.data.yolo import PERSON_CLASS, read_boxes, read_rows

FACE, EARS, SHOULDERS = slice(0, 5), slice(3, 5), slice(5, 7)
# Pairs of keypoints, and the width of the body between them, in heads.
BONES = {
    **dict.fromkeys([(5, 6), (11, 12), (5, 11), (6, 12), (5, 12), (6, 11)], 0.7),
    **dict.fromkeys([(11, 13), (12, 14), (13, 15), (14, 16)], 0.6),
    **dict.fromkeys([(5, 7), (6, 8), (7, 9), (8, 10)], 0.4),
}
# COCO gives no keypoints to small people. A box of this shape is someone standing.
UPRIGHT_RATIOS, UPRIGHT_LEAST_PX = (2.0, 4.5), 24
# COCO's labellers drew about this many people, and then one region around all the rest.
MOST_DRAWN = 10
LEAST_VISIBLE_HEAD_PX = 3.5


@dataclass
class _People:
    heads_xys: list[list[float]] = field(default_factory=list)
    unlabelled_xyxy: list[Floats] = field(default_factory=list)
    limbs_xyxyw: list[list[float]] = field(default_factory=list)

    def add_box(self, box_xyxy: Floats) -> None:
        left, top, right, bottom = box_xyxy
        x, width, height = (left + right) / 2, right - left, bottom - top
        lowest, highest = UPRIGHT_RATIOS
        if height >= UPRIGHT_LEAST_PX and lowest * width <= height <= highest * width:
            self.heads_xys.append([x, top + height * 0.08, height / 6])
            self.limbs_xyxyw.append([x, top + height * 0.15, x, bottom - height * 0.2, width / 2])
        else:
            self.unlabelled_xyxy.append(box_xyxy)

    def add_pose(self, box_xyxy: Floats, pose_xy: Floats) -> None:
        head_xy, size_px = _find_head(box_xyxy, pose_xy)
        if head_xy is not None:
            self.heads_xys.append([*head_xy, size_px])
            neck_xy = _middle(pose_xy[SHOULDERS])
            self.limbs_xyxyw.append([*head_xy, *(head_xy if neck_xy is None else neck_xy), size_px])
        self.limbs_xyxyw += [
            [*pose_xy[a], *pose_xy[b], width * size_px]
            for (a, b), width in BONES.items()
            if not np.isnan(pose_xy[[a, b]]).any()
        ]


def read_coco_people(folder: Path, split: Split) -> list[Example]:
    """Read images/ and labels/ (person boxes), with YOLO pose files in keypoints/."""
    paths = [] if split == "test" else hold_out(sorted(folder.glob("images/*/*.jpg")), split)
    return [_read_one(path, folder / "keypoints" / f"{path.stem}.txt") for path in paths]


def read_coco_small(folder: Path, split: Split) -> list[Example]:
    """Read reduced photos, with or without people, whose labels leave out COCO's crowd regions."""
    return [_as_reduced(each) for each in read_coco_people(folder, split)]


def _as_reduced(example: Example) -> Example:
    if len(example.reach_xyxy) >= MOST_DRAWN:
        example = example.with_others_anywhere()
    return example.without_heads_under(LEAST_VISIBLE_HEAD_PX)


def _read_one(path: Path, keypoints: Path) -> Example:
    boxes_xywh, size_wh = read_boxes(path, only=PERSON_CLASS)
    centres, halves = boxes_xywh[:, :2], boxes_xywh[:, 2:] / 2
    boxes_xyxy = np.hstack([centres - halves, centres + halves])
    poses = {}
    for row in read_rows(keypoints, columns=56) if keypoints.exists() else []:
        box = int(np.abs(boxes_xywh - row[1:5] * np.tile(size_wh, 2)).sum(axis=1).argmin())
        points = row[5:].reshape(17, 3)
        poses[box] = np.where(points[:, 2:] > 0, points[:, :2] * size_wh, np.nan)
    people = _People()
    for box, box_xyxy in enumerate(boxes_xyxy):
        if box in poses:
            people.add_pose(box_xyxy, poses[box])
        else:
            people.add_box(box_xyxy)
    heads_xys = np.reshape(people.heads_xys, (-1, 3))
    return Example(
        path,
        heads_xys[:, :2],
        heads_xys[:, 2],
        np.reshape(people.unlabelled_xyxy, (-1, 4)),
        boxes_xyxy,
        np.reshape(people.limbs_xyxyw, (-1, 5)),
    )


def _find_head(box_xyxy: Floats, pose_xy: Floats) -> tuple[Floats | None, float]:
    """Give the head's centre (None if it is out of sight) and its size."""
    size_px = float(max(box_xyxy[2:] - box_xyxy[:2])) / 7
    face_xy, neck_xy = _middle(pose_xy[FACE]), _middle(pose_xy[SHOULDERS])
    if face_xy is None:
        # Seen from behind: the head is what the box holds above the shoulders.
        if neck_xy is None or (room_px := neck_xy[1] - box_xyxy[1]) < size_px * 0.7:
            return None, size_px
        return neck_xy - [0, room_px * 0.6], float(room_px * 0.8)
    ears_xy = _middle(pose_xy[EARS])
    head_xy = face_xy if ears_xy is None else (face_xy + ears_xy) / 2
    spread_px = np.nanmax(np.linalg.norm(pose_xy[FACE] - face_xy, axis=1))
    neck_px = 0 if neck_xy is None else np.linalg.norm(head_xy - neck_xy)
    return head_xy, float(max(size_px, 2.2 * spread_px, neck_px))


def _middle(points_xy: Floats) -> Floats | None:
    known_xy = points_xy[~np.isnan(points_xy[:, 0])]
    return known_xy.mean(axis=0) if len(known_xy) else None
