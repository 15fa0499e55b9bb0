"""The checks that `doctor` makes."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crowdgauge.capture import causes
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.trial import try_camera
from crowdgauge.cli.capacity import describe_capacity
from crowdgauge.cli.private_redis import find_server
from crowdgauge.errors import CaptureError, CrowdgaugeError
from crowdgauge.readings.bus import bus_state
from crowdgauge.site.camera import PUSH, Camera
from crowdgauge.site.location import Kind, Site
from crowdgauge.site.models import is_model_name
from crowdgauge.site.sources import gather_site
from crowdgauge.store.store import open_store
from crowdgauge.vision.figures import check_aisles, look_at
from crowdgauge.vision.loaded import Loaded, Models
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import Device, DeviceChoice, choose_device

CAMERAS_AT_ONCE = 8
LONGEST_GOOD_KEY_SPACING_S = 4.5


class Check(NamedTuple):
    subject: str
    passed: bool
    finding: str


class Doctor:
    """Each check leaves what it found for the next, or else what works everywhere."""

    def __init__(self, site: Site | None) -> None:
        self.site = site
        self.device: Device = "cpu"

    def try_device(self, choice: DeviceChoice) -> str:
        self.device, where = choose_device(choice)
        return where

    def try_model(self, path: Path | None) -> str:
        try:
            self.models = Models(Model(path, self.device))
        except CrowdgaugeError:
            self.models = Models(Model(None, self.device))
            raise
        return _time_model(self.models.default)

    def try_redis(self, url: str | None) -> str:
        return asyncio.run(self._reach(url)) if url else f"`serve` will start {find_server()}"

    async def _reach(self, url: str) -> str:
        async with open_store(url) as store:
            server = await store.connection.describe()
            await store.refresh()
            self.site = self.site or store.site.site
            for name in self.site.models:
                await self.models.update(name, store.models)
        return f"{server}, with {len(store.site.site.locations)} locations"

    def try_model_file(self, path: str) -> str:
        model = Model(Path(path), self.device)
        self.models.named[path] = Loaded(None, model)
        return _time_model(model)

    def try_camera(self, camera: Camera, kind: Kind) -> str:
        unloaded = camera.model and camera.model not in self.models.named
        model = None if unloaded else self.models.for_view(camera, kind)
        if camera.source == PUSH:
            return "its frames are pushed to the API, so there is nothing to try from here"
        found = try_camera(camera)
        video, spacing_s = found.frame.video, found.key_spacing_s
        facts = [
            found.frame.codec,
            f"{video.width}x{video.height}",
            f"{found.fps:.3g} frames a second" if found.fps else "one frame",
            f"key frames {spacing_s:.2g} s apart" if spacing_s else "key frames far apart",
            _shown(model, found.frame, camera, kind) if model else "its model was not tried",
        ]
        finding = ", ".join(facts)
        if found.damaged_share:
            raise CaptureError(
                f"{finding}, but in {found.damaged_share:.0%} of frames {causes.DAMAGED}"
            )
        if not camera.is_file and (spacing_s is None or spacing_s > LONGEST_GOOD_KEY_SPACING_S):
            return f"{finding}; an I-frame interval of 2 s would bring it back sooner after a fault"
        return finding


def run_checks(
    sources: list[str],
    site_file: Path | None,
    redis_url: str | None,
    device: DeviceChoice,
    model: Path | None,
) -> Iterator[Check]:
    doctor = Doctor(given := gather_site(site_file, sources))
    check_aisles(given.locations if given else {})
    yield _check("device", partial(doctor.try_device, device))
    yield _check("model", partial(doctor.try_model, model))
    yield _check("capacity", partial(describe_capacity, doctor.models.default))
    yield _check("Redis", partial(doctor.try_redis, redis_url))
    for path in given.models if given else ():
        if not is_model_name(path):
            yield _check(f"model {Path(path).name}", partial(doctor.try_model_file, path))
    cameras = {
        f"camera {location_id}/{camera_id}": partial(doctor.try_camera, camera, location.kind)
        for location_id, location in (doctor.site or Site()).locations.items()
        for camera_id, camera in location.cameras.items()
    }
    with ThreadPoolExecutor(CAMERAS_AT_ONCE) as pool:
        yield from pool.map(_check, cameras, cameras.values())


def _check(subject: str, find: Callable[[], str]) -> Check:
    try:
        return Check(subject, True, find())
    except CrowdgaugeError as error:
        return Check(subject, False, str(error))


def _time_model(model: Model) -> str:
    times_s = []
    for _ in range(5):
        started = time.perf_counter()
        model.try_out()
        times_s.append(time.perf_counter() - started)
    where = f"in {model.precision}" + (" on one thread" if model.device == "cpu" else "")
    return f"{model.card.name}, {1000 * min(times_s):.0f} ms for a 1080p frame {where}"


def _shown(model: Model, frame: Frame, camera: Camera, kind: Kind) -> str:
    figures = look_at(model, frame, camera, live=True).figures
    if kind == "bus":
        return bus_state(figures, camera.thresholds)
    return f"{figures.estimate:.0f} people in view"
