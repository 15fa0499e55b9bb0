"""Showing an admin what a camera sees."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future
from contextlib import aclosing, suppress
from datetime import UTC, datetime

import cv2
import numpy as np

from crowdgauge.capture.frame import Frame
from crowdgauge.capture.trial import try_camera
from crowdgauge.errors import CaptureError, CrowdgaugeError, StoreUnavailableError
from crowdgauge.readings.looks import SIDE_PX, Glance, Look, Stream, Trial
from crowdgauge.readings.picture import picture_count
from crowdgauge.site.camera import View
from crowdgauge.site.location import Kind
from crowdgauge.store.looks import Answer, Question
from crowdgauge.store.store import Store
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.heads import head_points
from crowdgauge.vision.heatmap import heatmap_jpeg
from crowdgauge.vision.model import Model
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera

RETRY_S = 0.5
QUALITY = 90
FAILED = "the worker failed unexpectedly; see its log"

logger = logging.getLogger(__name__)


async def answer_looks(
    store: Store,
    pools: Collection[str | None],
    cameras: Callable[[], Iterable[WatchedCamera]],
    analysis: Analysis,
) -> None:
    """Run until cancelled, through Redis's outages."""
    viewer = Viewer(store, pools, cameras, analysis)
    async with asyncio.TaskGroup() as tasks:
        while True:
            with suppress(StoreUnavailableError):
                async with aclosing(store.looks.questions()) as questions:
                    async for question in questions:
                        tasks.create_task(viewer.consider(question))
            await asyncio.sleep(RETRY_S)


class Viewer:
    def __init__(
        self,
        store: Store,
        pools: Collection[str | None],
        cameras: Callable[[], Iterable[WatchedCamera]],
        analysis: Analysis,
    ) -> None:
        self.store, self.pools, self.cameras, self.models = store, pools, cameras, analysis.models
        # However many admins look, counting loses one thread's work at most.
        self.drawing = asyncio.Lock()

    async def consider(self, question: Question) -> None:
        with suppress(StoreUnavailableError):
            if await self._is_mine(question):
                await self.store.looks.answer(question, Answer())
                await self.store.looks.answer(question, await self._answer(question.wish))

    async def _is_mine(self, question: Question) -> bool:
        if isinstance(wish := question.wish, Glance):
            return self._find(wish.camera) is not None
        return wish.pool in self.pools and await self.store.looks.claim(question)

    def _find(self, name: str) -> WatchedCamera | None:
        return next((each for each in self.cameras() if each.name == name), None)

    async def _answer(self, wish: Glance | Trial) -> Answer:
        try:
            return Answer(
                look=await (self._glance(wish) if isinstance(wish, Glance) else self._try(wish))
            )
        except CaptureError as error:
            return Answer(cause=str(error))
        except Exception:
            # Whatever one picture does, the worker's cameras must go on.
            logger.exception("a camera's picture could not be shown")
            return Answer(cause=FAILED)

    async def _glance(self, glance: Glance) -> Look:
        if (watched := self._find(glance.camera)) is None:
            raise CaptureError("the camera has just been changed; ask again")
        if (fault := watched.feed.check(time.monotonic())) or watched.newest is None:
            raise CaptureError(fault or watched.feed.reason)
        location = watched.tally.location
        view = glance.view or location.cameras[watched.id]
        look = await self._look(watched.newest, view, location.kind, glance.side_px, glance.heatmap)
        return look.model_copy(update={"moved": watched.aim.moved})

    async def _try(self, trial: Trial) -> Look:
        found = await _on_daemon(lambda: try_camera(trial.camera))
        stream = Stream(
            codec=found.frame.codec,
            size_wh=found.frame.size_wh,
            fps=found.fps and round(found.fps, 1),
            key_spacing_s=found.key_spacing_s and round(found.key_spacing_s, 1),
            damaged_share=round(found.damaged_share, 3),
        )
        look = await self._look(found.frame, trial.camera, trial.kind, SIDE_PX, heatmap=False)
        return look.model_copy(update={"stream": stream})

    async def _look(
        self, frame: Frame, view: View, kind: Kind, side_px: int, heatmap: bool
    ) -> Look:
        async with self.drawing:
            if view.model is not None:
                await self.models.update(view.model, self.store.models)
            try:
                model: Model | str = self.models.for_view(view, kind)
            except CrowdgaugeError as error:
                model = str(error)
            taken_at = datetime.fromtimestamp(
                frame.taken_at + self.store.connection.earliest_s, UTC
            )
            return await asyncio.to_thread(
                _draw, frame, taken_at, view, kind, model, side_px, heatmap
            )


def _draw(
    frame: Frame,
    taken_at: datetime,
    view: View,
    kind: Kind,
    model: Model | str,
    side_px: int,
    heatmap: bool,
) -> Look:
    """A picture that cannot be counted is still shown, with the reason."""
    picture_rgb = np.rot90(frame.to_rgb(frame.size_within(side_px)), -view.rotate // 90)
    jpeg = cv2.imencode(".jpg", picture_rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1]
    height, width = picture_rgb.shape[:2]
    look = Look(jpeg=jpeg.tobytes(), size_wh=(width, height), taken_at=taken_at)
    if isinstance(model, str):
        return look.model_copy(update={"reason": model})
    try:
        sight = look_at(model, frame, view, live=True)
    except CrowdgaugeError as error:
        return look.model_copy(update={"reason": str(error)})
    found: dict[str, object] = {
        "figures": picture_count(sight.figures, view, kind, model.card.name)
    }
    if sight.maps.density is not None:
        found["heads_xy"] = head_points(sight.maps.density)
        if heatmap:
            found["jpeg"] = heatmap_jpeg(sight._replace(picture_rgb=picture_rgb))
    return look.model_copy(update=found)


async def _on_daemon[T](work: Callable[[], T]) -> T:
    """A thread inside a network read cannot be woken, and must not hold up the worker's exit."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:  # noqa: BLE001
                result.set_exception(error)

    threading.Thread(target=run, name="trial", daemon=True).start()
    return await asyncio.wrap_future(result)
