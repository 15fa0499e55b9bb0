"""Kept frames as the files that `crowdgauge adapt` reads."""

import csv
import io
from collections.abc import Iterable, Mapping

from pydantic import TypeAdapter

from crowdgauge.readings.teaching.frames import KeptFrame, Label
from crowdgauge.site.camera import View

HEADS_FILE, VIEWS_FILE = "heads.csv", "views.json"
VIEWS = TypeAdapter(dict[str, View])


def path_of(frame: KeptFrame) -> str:
    """Names are in the order of time, by which `adapt` keeps neighbouring frames together."""
    top = frame.state or ("frames" if frame.is_labelled else "unlabelled")
    return f"{top}/{frame.camera}/{frame.kept_at:%Y%m%d-%H%M%S-%f}.jpg"


def heads_csv(labelled: Iterable[tuple[KeptFrame, Label]]) -> bytes:
    table = csv.writer(text := io.StringIO())
    table.writerow(["picture", "x", "y"])
    for frame, label in labelled:
        (width, height), path = frame.size_wh, path_of(frame)
        rows = [[path, f"{x * width:.1f}", f"{y * height:.1f}"] for x, y in label.heads or []]
        table.writerows(rows or [[path, "", ""]])
    return text.getvalue().encode()


def views_json(cameras: Mapping[str, View]) -> bytes:
    """Only what decides a state: kept frames are upright, and a camera's login is no part of it."""
    views = {
        name: View(area=each.area, ignore=each.ignore, zones=each.zones, thresholds=each.thresholds)
        for name, each in cameras.items()
    }
    return VIEWS.dump_json(views, exclude_defaults=True)
