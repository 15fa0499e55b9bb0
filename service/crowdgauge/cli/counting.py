"""Counting files on every core, with the results in order."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Any

import cv2

from crowdgauge.cli.files import HEATMAP_SUFFIX, VIDEO, save_new
from crowdgauge.cores import usable_cores
from crowdgauge.errors import CaptureError, CrowdgaugeError, PictureError
from crowdgauge.readings.picture import picture_count
from crowdgauge.site.location import Kind
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.heatmap import heatmap_jpeg
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo, Picture

type Row = dict[str, Any]


@dataclass
class Item:
    """A photo that is yet to be read, a video's frame, or the reason why there is neither."""

    # How many files come before it, with the share of its own video.
    done: float
    path: Path
    content: Picture | str | None = None
    place: Row = field(default_factory=dict)


@dataclass
class Counter:
    model: Model
    kind: Kind
    heatmaps: Path | None
    every_s: float

    def __post_init__(self) -> None:
        self.model.card.check_fits(self.kind)

    def rows(self, files: list[Path]) -> Iterator[tuple[float, Row]]:
        """Give each result, after how far through the files it is."""
        items = (item for number, path in enumerate(files) for item in self._items(number, path))
        cores = usable_cores()
        # Each core already has a picture of its own.
        cv2.setNumThreads(1)
        with ThreadPoolExecutor(cores) as pool:
            yield from pool.map(self._row, items, buffersize=2 * cores)

    def _items(self, number: int, path: Path) -> Iterator[Item]:
        if path.is_dir():
            yield Item(number, path, "the folder holds no photos or video files that can be read")
        elif not VIDEO.fullmatch(path.suffix):
            yield Item(number, path)
        else:
            try:
                yield from self._frames(number, path)
            except CaptureError as error:
                yield Item(number, path, str(error))

    def _frames(self, number: int, path: Path) -> Iterator[Item]:
        from crowdgauge.capture.recording import duration_s, read_frames

        last_s, length_s = None, duration_s(path) or inf

        def is_due(_number: int, time_s: float) -> bool:
            if last_s is None or not self.every_s:
                return True
            return (time_s + 1e-4) // self.every_s != (last_s + 1e-4) // self.every_s

        for frame in read_frames(path, is_due):
            if is_due(frame.number, frame.taken_at):
                last_s = frame.taken_at
                place = {"frame": frame.number, "time_s": round(last_s, 3)}
                content = "the video is damaged here" if frame.damaged else frame
                yield Item(number + frame.taken_at / length_s, path, content, place)

    def _row(self, item: Item) -> tuple[float, Row]:
        try:
            fields = self._count(item)
        except CrowdgaugeError as error:
            fields = {"error": str(error)}
        except OSError as error:
            fields = {"error": f"{error.strerror}; check the path {error.filename!r}"}
        return item.done, {"source": str(item.path), **item.place, **fields}

    def _count(self, item: Item) -> Row:
        if isinstance(item.content, str):
            raise PictureError(item.content)
        sight = look_at(self.model, item.content or Photo(item.path))
        row = picture_count(sight.figures, sight.view, self.kind, self.model.card.name).model_dump()
        if self.heatmaps:
            stem = f"{item.path.stem}-{item.place['frame']:06}" if item.place else item.path.stem
            row["heatmap"] = str(save_new(self.heatmaps, stem, HEATMAP_SUFFIX, heatmap_jpeg(sight)))
        return row
