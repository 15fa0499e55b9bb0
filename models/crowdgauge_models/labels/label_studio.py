"""Label Studio's JSON and JSON-MIN exports, which give places in percent."""

import cmath
import math
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote

from pydantic import BaseModel, Field

from crowdgauge.errors import TrainingError
from crowdgauge.vision.suffixes import is_picture
from crowdgauge_models.labels.frame import HEAD_CLASSES, Frame, Mark, saved_blank

# A result with one of these keys is drawn on the picture.
DRAWN = {"x", "points", "rle", "vertices", "imageDataURL"}
MOST_SIDE_PX = 1_000_000
# What JSON-MIN adds to a task's data and results.
OWN_FIELDS = {"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time"}


class Region(BaseModel, extra="allow"):
    x: float | None = None
    y: float | None = None
    width: float = 0
    height: float | None = None
    rotation: float = 0
    radius_x: float = Field(0, alias="radiusX")
    radius_y: float = Field(0, alias="radiusY")
    original_width: int = Field(gt=0, lt=MOST_SIDE_PX)
    original_height: int = Field(gt=0, lt=MOST_SIDE_PX)


class Result(BaseModel):
    value: dict[str, Any] = {}
    original_width: int | None = None
    original_height: int | None = None


class Annotation(BaseModel):
    result: list[Result]
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


class Task(BaseModel):
    data: dict[str, Any]
    annotations: list[Annotation] = []


def read_label_studio(path: Path, content: list[dict[str, Any]]) -> list[Frame]:
    full = all(isinstance(each.get("data"), dict) for each in content)
    tasks = map(Task.model_validate, content) if full else _from_json_min(content)
    return [_frame(path, task) for task in tasks]


def _from_json_min(rows: list[dict[str, Any]]) -> list[Task]:
    """JSON-MIN has a row for each annotation, and one with no id for a task that has none."""
    tasks: dict[object, Task] = {}
    for row in rows:
        task = tasks.setdefault(row.get("id", id(row)), Task(data=row))
        lists = (value for value in row.values() if isinstance(value, list))
        drawn = [each for values in lists for each in values if isinstance(each, dict)]
        if drawn or row.get("annotation_id"):
            result = [Result(value=each) for each in [*drawn, {"choices": _choices_in(row)}]]
            task.annotations.append(Annotation(result=result, updated_at=row.get("updated_at")))
    return list(tasks.values())


def _choices_in(row: dict[str, Any]) -> list[str]:
    """One choice is plain text under its control's name, so any text may be one."""
    choices = []
    for key, value in row.items():
        match value:
            case {"choices": [*several]}:
                choices += several
            case str() if value and key not in OWN_FIELDS and not is_picture(Path(_path_in(value))):
                choices.append(value)
    return choices


def _frame(path: Path, task: Task) -> Frame:
    name = _picture_name(path, task.data)
    submitted = [each for each in task.annotations if not each.was_cancelled]
    if not submitted:
        return Frame(path, name, [])
    chosen = max(submitted, key=lambda each: (each.ground_truth, each.updated_at or ""))
    values = [each.model_dump(exclude={"value"}) | each.value for each in chosen.result]
    regions = [Region.model_validate(each) for each in values if each.keys() & DRAWN]
    tags = [choice for each in values for choice in each.get("choices", [])]
    size_wh = (regions[0].original_width, regions[0].original_height) if regions else None
    marks = _marks(regions) or saved_blank(tags)
    return Frame(path, name, marks, size_wh, upright=True, in_percent=True)


def _picture_name(path: Path, data: dict[str, Any]) -> str:
    names = {key: _path_in(value) for key, value in data.items() if isinstance(value, str)}
    pictures = {key: name for key, name in names.items() if is_picture(Path(name))}
    if "image" in pictures or len(pictures) == 1:
        return pictures.get("image") or next(iter(pictures.values()))
    cause = f"a task with the fields {list(data)} names {len(pictures)} pictures"
    raise TrainingError(f"{path}: {cause}; export from a project with one Image, `$image`")


def _path_in(address: str) -> str:
    path, _, query = address.partition("?")
    fields = parse_qs(query.replace("+", "%2B"))
    return (fields.get("d") or fields.get("filepath") or [unquote(path)])[0]


def _marks(regions: list[Region]) -> list[Mark]:
    # A region is written again for each control that says something of it; one gives its class.
    marks = list(dict.fromkeys(map(_mark, regions)))
    named = {mark._replace(label="") for mark in marks if mark.label}
    return [mark for mark in marks if mark not in named]


def _mark(region: Region) -> Mark:
    extra = region.model_extra or {}
    names = [name for key in extra if key.endswith("labels") for name in extra[key]]
    # A head may also be labelled as seated, say.
    label = "head" if HEAD_CLASSES & set(map(str.casefold, names)) else "+".join(names)
    if region.x is None or region.y is None:
        return Mark(label, "polygon or brush stroke")
    if region.radius_x:
        return Mark(label, "box", region.x, region.y, 2 * region.radius_x, 2 * region.radius_y)
    # A keypoint has a width too: that of its dot on the screen.
    if region.height is None:
        return Mark(label, "point", region.x, region.y)
    # A rectangle turns about its first corner, in pixels.
    aspect = region.original_width / region.original_height
    half = complex(region.width * aspect, region.height) / 2
    half *= cmath.rect(1, math.radians(region.rotation))
    centre_xy = region.x + half.real / aspect, region.y + half.imag
    return Mark(label, "box", *centre_xy, region.width, region.height)
