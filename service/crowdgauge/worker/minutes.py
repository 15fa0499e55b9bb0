"""A worker's minutes: noted each second, closed, and spooled until the store is sure of them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from crowdgauge.errors import StoreError, StoreUnavailableError
from crowdgauge.readings.duty import with_duty
from crowdgauge.readings.history.minutes import MINUTE_S, Minute, OpenMinutes, second_of
from crowdgauge.readings.tally import Tally
from crowdgauge.store.store import Store
from crowdgauge.worker.spool import Row, Spool

SENT_AT_ONCE = 2000
NO_SPOOL = (
    "the spool %s cannot be used (%s), so minutes wait in memory and a crash could lose them; "
    "make room on its disk, or choose another --data-dir"
)
SPOOL_FULL = "the spool is full, and its oldest %d minutes are lost; bring Redis back"

logger = logging.getLogger(__name__)


class Minutes:
    def __init__(self, store: Store, path: Path | None = None) -> None:
        self.store, self.second = store, 0
        self.open: dict[str, OpenMinutes] = defaultdict(OpenMinutes)
        self.closed: list[tuple[str, Minute]] = []
        # The second takes what the first cannot, as when its disk is full.
        self.spools = self.file, self.memory = Spool(path), Spool(None)
        self.file_failed = False
        self.unsent: dict[Spool, int] = {}

    @property
    def waiting(self) -> int:
        return sum(self.unsent.values())

    def note(self, tallies: Iterable[Tally], now: float) -> None:
        """`now` is on the tallies' clock. Minutes are on Redis's."""
        to_epoch_s = self.store.connection.latest_s
        last, self.second = self.second, int(now + to_epoch_s)
        for tally in tallies if self.second != last else ():
            reading = tally.report(now, to_epoch_s).reading
            reading = with_duty(reading, tally.location, self.store.duties.current)
            self.open[tally.location_id].note(self.second, second_of(reading, tally.location))
        if self.second // MINUTE_S != last // MINUTE_S:
            self.close(self.second)

    def close(self, now: int | None = None) -> None:
        """With no time, the open minute too."""
        for location_id, seconds in list(self.open.items()):
            self.closed += [(location_id, each) for each in seconds.close(now)]
            if not seconds.seconds:
                del self.open[location_id]

    async def save(self) -> None:
        """Spool what has been closed. This never waits for Redis."""
        if closed := self.closed[:]:
            await asyncio.to_thread(self._save, closed)
            del self.closed[: len(closed)]

    async def send(self) -> None:
        """Send all that is spooled, and again what a restart or a failover may have lost."""
        connection = self.store.connection
        # Read first: if Redis is replaced meanwhile, these are marked as sent to the last one.
        life = await connection.read_life()
        for spool in self.spools:
            with self._minding(spool):
                await asyncio.to_thread(spool.review, life, connection.now())
            with self._minding(spool):
                while rows := await asyncio.to_thread(self._due, spool):
                    await self._write(rows)
                    await asyncio.to_thread(spool.mark_sent, rows, life, connection.now())

    def _save(self, closed: list[tuple[str, Minute]]) -> None:
        for spool in self.spools:
            with self._minding(spool):
                if dropped := spool.add(closed):
                    logger.warning(SPOOL_FULL, dropped)
                if spool is self.file and self.file_failed:
                    self.file_failed = False
                    logger.info("the spool is in use again")
                self.unsent[spool] = spool.waiting()
                return

    def _due(self, spool: Spool) -> list[Row]:
        self.unsent[spool] = spool.waiting()
        return spool.due(SENT_AT_ONCE)

    @contextmanager
    def _minding(self, spool: Spool) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if not self.file_failed:
                logger.warning(NO_SPOOL, spool.path, error)
            self.file_failed = True

    async def _write(self, rows: list[Row]) -> None:
        history = self.store.history
        minutes: dict[str, list[Minute]] = defaultdict(list)
        for row in rows:
            minutes[row.location_id] += row.minutes
        for location_id, own in minutes.items():
            deleted_at = await history.deleted_at(location_id)
            kept = [each for each in own if each.at + MINUTE_S > deleted_at]
            try:
                await history.write(location_id, kept, self.store.site.site)
            except StoreUnavailableError:
                raise
            except StoreError as error:
                # One bad block must not stop the counting, or other locations' history.
                logger.warning("location %s: %s", location_id, error)
