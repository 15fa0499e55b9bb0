"""What a label file says about one picture, before it is checked against that picture."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from crowdgauge.errors import TrainingError

HEAD_CLASSES = {"head", "heads"}
# The class, tag or flag that says a frame is empty.
NOBODY = "nobody"
# Converters write a point as a box up to this size.
POINT_PX = 2


class Mark(NamedTuple):
    """Something drawn, by its centre. Only a `point` or a `box` can be a head."""

    label: str
    shape: str
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0


@dataclass(frozen=True)
class Frame:
    """A frame with no marks is one that nobody labelled; an empty one has a NOBODY mark."""

    source: Path
    name: str
    marks: list[Mark]
    size_wh: tuple[int, int] | None = None
    # The tool is known to apply a picture's EXIF orientation.
    upright: bool = False
    in_percent: bool = False
    # The file labels a whole set, of which the user may hold a part.
    optional: bool = False

    def refusal(self, cause_and_cure: str) -> TrainingError:
        return TrainingError(f"{self.source}, picture {self.name}: {cause_and_cure}")


def box(label: str, left: float, top: float, right: float, bottom: float) -> Mark:
    centre_xy = (left + right) / 2, (top + bottom) / 2
    return Mark(label, "box", *centre_xy, abs(right - left), abs(bottom - top))


def saved_blank(tags: Collection[str] = ()) -> list[Mark]:
    """A frame saved with nothing drawn is empty, unless a tag such as `blurred` says why."""
    empty = not tags or NOBODY in map(str.casefold, tags)
    return [Mark(NOBODY, "tag")] if empty else []
