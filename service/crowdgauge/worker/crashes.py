"""Leaving the trace of a crash for the next worker, which rests the camera that caused it."""

import faulthandler
import logging
import os
import time
from collections.abc import Mapping
from pathlib import Path

from crowdgauge.capture.crashes import mark_of, marks_in, resting
from crowdgauge.site.location import Location
from crowdgauge.store.connection import Connection
from crowdgauge.store.crashes import Crashes

logger = logging.getLogger(__name__)


def trace_crashes(path: Path) -> set[str]:
    """From now on, to this file. Give the marks of the cameras in the traces that it held."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        traces = path.read_text(errors="replace")
        os.ftruncate(file, 0)
    except OSError:
        # The spool says what is wrong with the folder.
        faulthandler.enable(all_threads=False)
        return set()
    faulthandler.enable(file, all_threads=False)
    if traces:
        logger.warning("the last worker crashed:\n%s", traces.strip())
    return marks_in(traces)


class Rests:
    def __init__(self, connection: Connection, culprits: set[str]) -> None:
        self.crashes, self.culprits = Crashes(connection), culprits

    async def tell(self) -> None:
        for mark in list(self.culprits):
            await self.crashes.note(mark)
            self.culprits.remove(mark)

    async def learn(self, locations: Mapping[str, Location]) -> None:
        """Before their cameras are opened."""
        marks = [
            mark_of(f"{location_id}/{camera_id}", camera)
            for location_id, location in locations.items()
            for camera_id, camera in location.cameras.items()
        ]
        for mark, rest_s in (await self.crashes.rests_s(marks)).items():
            resting[mark] = time.monotonic() + rest_s
