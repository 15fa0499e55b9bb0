"""Telling, from the trace of a crash, which camera's video caused it."""

import hashlib
import re
from collections.abc import Callable

from crowdgauge.site.camera import Camera

# By mark, the time on the monotonic clock until which a camera is left alone.
resting: dict[str, float] = {}


def mark_of(name: str, camera: Camera) -> str:
    """It changes with the camera's settings."""
    return hashlib.sha256(f"{name} {camera.model_dump_json()}".encode()).hexdigest()[:16]


def marked(mark: str, work: Callable[[], None]) -> Callable[[], None]:
    """A trace holds nothing but the names of functions, so one is named for the camera."""

    def call() -> None:
        work()

    call.__code__ = call.__code__.replace(co_name=f"camera_{mark}")
    return call


def marks_in(traces: str) -> set[str]:
    return set(re.findall(r" in camera_([0-9a-f]{16})$", traces, re.MULTILINE))
