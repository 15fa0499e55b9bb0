"""The frame loop: threads that take frames from the line and turn them into figures."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from crowdgauge.capture.frame import Frame
from crowdgauge.cores import usable_cores
from crowdgauge.errors import CrowdgaugeError
from crowdgauge.readings.records import Figures
from crowdgauge.site.camera import View
from crowdgauge.site.location import Kind
from crowdgauge.vision.figures import measure
from crowdgauge.vision.loaded import Models
from crowdgauge.vision.model import Model
from crowdgauge.vision.outline import Outline, outline_of
from crowdgauge.vision.pictures import Pixels
from crowdgauge.worker.line import Line

GPU_BATCH = 8
OUTLINE_EVERY_S = 2.0

logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    figures: Figures
    outline: Outline | None


@dataclass(eq=False)
class Client:
    """A camera, and where to send what each frame shows, or the reason why it shows nothing."""

    view: View
    kind: Kind
    deliver: Callable[[Frame, Outcome | str], None]
    wants_outlines: bool
    outlined_at: float = -inf


type Job = tuple[Client, Frame]


class Analysis:
    def __init__(self, models: Models) -> None:
        self.models = models
        self.on_gpu = models.default.device != "cpu"
        self.batch = GPU_BATCH if self.on_gpu else 1
        self.line: Line[Client, Frame] = Line()
        # Beside a GPU, a few threads keep it fed; more would only leave each with a batch of one.
        cores = usable_cores()
        self.threads = [
            threading.Thread(target=self._run, name=f"analysis {number}")
            for number in range(min(cores, 4) if self.on_gpu else cores)
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        self.line.close()
        for thread in self.threads:
            thread.join()

    def analyse(self, jobs: list[Job]) -> None:
        """Frames that share a model and a working size go through it together."""
        batches: dict[tuple[Model, tuple[int, ...]], dict[int, Pixels]] = defaultdict(dict)
        for index, (client, frame) in enumerate(jobs):
            try:
                model = self.models.for_view(client.view, client.kind)
                picture_rgb = model.prepare(frame, client.view, live=True)
                batches[model, picture_rgb.shape][index] = picture_rgb
            except CrowdgaugeError as error:
                client.deliver(frame, str(error))
        for (model, _), pictures in batches.items():
            _run_batch(model, list(pictures.values()), [jobs[index] for index in pictures])

    def _run(self) -> None:
        while jobs := self.line.take(self.batch):
            try:
                self.analyse(jobs)
            except Exception:
                # The cameras concerned go stale by themselves; the others must keep this thread.
                logger.exception("a frame could not be analysed")


def _run_batch(model: Model, pictures_rgb: list[Pixels], jobs: list[Job]) -> None:
    try:
        batch = model.run(pictures_rgb)
    except CrowdgaugeError as error:
        for client, frame in jobs:
            client.deliver(frame, str(error))
        return
    for (client, frame), picture_rgb, maps in zip(jobs, pictures_rgb, batch, strict=True):
        outline = None
        due = client.wants_outlines and frame.taken_at - client.outlined_at >= OUTLINE_EVERY_S
        # Without `cover`, a crowd could not be told from a new view.
        if due and maps.cover is not None:
            client.outlined_at, outline = frame.taken_at, outline_of(picture_rgb, maps.cover)
        client.deliver(frame, Outcome(measure(maps, client.view), outline))
