"""Checking a frame's heads against its picture, and making the example."""

from pathlib import Path

import numpy as np

from crowdgauge.errors import PictureError
from crowdgauge.vision.pictures import Photo
from crowdgauge_models.data.example import Example, Floats, from_heads, from_points
from crowdgauge_models.labels.frame import POINT_PX, Frame

# How far outside a head may lie, as a share of the side. Published sets have many just outside.
MOST_OUTSIDE = 0.05
MOST_PX = 1e9


def fit(frame: Frame, path: Path) -> Example:
    photo = _open(frame, path)
    _check_turn(frame, photo)
    _check_size(frame, photo)
    heads_xy, sizes_wh = np.hsplit(_marks_px(frame, photo), 2)
    _check_inside(frame, photo, heads_xy)
    boxed = sizes_wh.max(axis=1) > POINT_PX
    _check_marked_once(frame, heads_xy[~boxed], heads_xy[boxed], sizes_wh[boxed])
    if not boxed.all():
        return from_points(path, heads_xy)
    heads_xy, sizes_px = np.clip(heads_xy, 0, np.subtract(photo.size_wh, 1)), sizes_wh.mean(axis=1)
    return from_heads(path, heads_xy, sizes_px, sizes_px)


def _open(frame: Frame, path: Path) -> Photo:
    try:
        return Photo(path)
    except (PictureError, OSError) as error:
        raise frame.refusal(f"{path} cannot be used: {error}") from error


def _check_turn(frame: Frame, photo: Photo) -> None:
    if photo.turn is None or not frame.marks:
        return
    stored_wh = photo.size_wh[::-1] if photo.sideways else photo.size_wh
    # Only a size that differs between the two tells which way the picture was labelled.
    if frame.size_wh and stored_wh != photo.size_wh:
        upright = frame.size_wh != stored_wh
    else:
        upright = frame.upright
    if not upright:
        raise frame.refusal(
            "its EXIF tag turns it, and the labels may be for the unturned picture; "
            "save it without the tag, the way up that it was labelled"
        )


def _check_size(frame: Frame, photo: Photo) -> None:
    if frame.size_wh is None or frame.size_wh == photo.size_wh:
        return
    (said_width, said_height), (width, height) = frame.size_wh, photo.size_wh
    # Percentages hold for a resized copy too.
    if frame.in_percent and np.isclose(said_width / said_height, width / height, rtol=0.01):
        return
    cause = f"it was labelled at {said_width}x{said_height}, but it is {width}x{height}"
    raise frame.refusal(f"{cause}; use the picture that was labelled")


def _marks_px(frame: Frame, photo: Photo) -> Floats:
    for mark in frame.marks:
        if mark.shape not in {"point", "box"}:
            cause = f"`{mark.label}` is drawn as a {mark.shape}"
            raise frame.refusal(f"{cause}; mark each head with one point or one box")
    xywh = np.reshape([(each.x, each.y, each.width, each.height) for each in frame.marks], (-1, 4))
    if not (np.abs(xywh) < MOST_PX).all():
        raise frame.refusal("a head's place or size is not a number; mark that head again")
    return np.asarray(xywh * (np.tile(photo.size_wh, 2) / 100 if frame.in_percent else 1.0))


def _check_inside(frame: Frame, photo: Photo, heads_xy: Floats) -> None:
    outside = (np.abs(heads_xy / photo.size_wh - 0.5) > 0.5 + MOST_OUTSIDE).any(axis=1)
    if outside.any():
        (x, y), (width, height) = heads_xy[outside][0], photo.size_wh
        cause = f"a head at x={x:g}, y={y:g} is outside its {width}x{height} pixels"
        raise frame.refusal(f"{cause}; use the picture that was labelled, and check x and y")


def _check_marked_once(frame: Frame, points_xy: Floats, boxes_xy: Floats, sizes_wh: Floats) -> None:
    (boxes_x, boxes_y), (reach_x, reach_y) = boxes_xy.T.copy(), sizes_wh.T / 4
    for x, y in points_xy if len(boxes_xy) else ():
        if ((np.abs(boxes_x - x) < reach_x) & (np.abs(boxes_y - y) < reach_y)).any():
            raise frame.refusal(f"the head at x={x:g}, y={y:g} has a point and a box; remove one")
