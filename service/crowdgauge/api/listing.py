"""Readings, kept as JSON: each is written once, however many clients and lists it goes to."""

import asyncio
import gzip
import hashlib
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from crowdgauge.api.brief import RESTLESS
from crowdgauge.readings.records import Reading

# No name can hold this, since JSON escapes its quotes.
AGE = b',"age_s":'
# For this long after a request, changes are written as they come, not all at the next request.
IN_USE_S = 30.0
# Newer reports wait while a list is shared, for a time that follows what it cost to make.
SHARED_TIMES_COST, MOST_SHARED_S = 50, 0.1


class View(NamedTuple):
    brief: bool
    public: bool


class Entry(NamedTuple):
    """A reading's JSON, parted where its age goes, if it has one."""

    head: bytes
    observed_at: float | None = None
    tail: bytes = b""

    def at(self, now: float) -> bytes:
        head, observed_at, tail = self
        if observed_at is None:
            return head
        return b"%b%.3f%b" % (head, now - observed_at if now > observed_at else 0, tail)


class Listed:
    def __init__(self, texts: list[bytes]) -> None:
        self.body = b'{"locations":[%b]}' % b",".join(texts)
        self.tag = f'"{hashlib.sha256(self.body).hexdigest()[:32]}"'

    @cached_property
    def gzipped(self) -> asyncio.Task[bytes]:
        return asyncio.create_task(asyncio.to_thread(gzip.compress, self.body, 1))


def entry_of(reading: Reading, view: View) -> Entry:
    shown = reading.model_copy(update={"cameras": []}) if view.public else reading
    text = shown.__pydantic_serializer__.to_json(shown, exclude=RESTLESS if view.brief else None)
    if view.brief or reading.observed_at is None:
        return Entry(text)
    head, _, rest = text.partition(AGE)
    return Entry(head + AGE, reading.observed_at.timestamp(), rest[rest.index(b",") :])


class Listing:
    """`read` gives a location's reading, or None if this view leaves it out."""

    def __init__(self, view: View, read: Callable[[str], Reading | None]) -> None:
        self.view, self.read = view, read
        self.entries: dict[str, Entry | None] = {}
        self.last: Listed | None = None
        self.has_changed = False
        self.asked_at = self.shared_until = float("-inf")

    def tell(self, location_id: str, *, can_wait: bool) -> None:
        was_used, before = location_id in self.entries, self.entries.pop(location_id, None)
        if not was_used or time.monotonic() - self.asked_at > IN_USE_S:
            self.last = None
        elif self.entry(location_id) != before:
            self.has_changed, self.last = True, self.last if can_wait else None

    def forget(self) -> None:
        self.entries, self.last = {}, None

    def listed(self, location_ids: Iterable[str], now: float) -> Listed:
        self.asked_at = began = time.monotonic()
        is_old = self.has_changed or not self.view.brief
        if self.last is None or (is_old and began >= self.shared_until):
            self.last = Listed(self.texts(location_ids, now))
            shared_s = min(MOST_SHARED_S, SHARED_TIMES_COST * (time.monotonic() - began))
            self.has_changed, self.shared_until = False, time.monotonic() + shared_s
        return self.last

    def texts(self, location_ids: Iterable[str], now: float) -> list[bytes]:
        self.asked_at = time.monotonic()
        return [each.at(now) for each in map(self.entry, location_ids) if each]

    def entry(self, location_id: str) -> Entry | None:
        try:
            return self.entries[location_id]
        except KeyError:
            reading = self.read(location_id)
            entry = self.entries[location_id] = entry_of(reading, self.view) if reading else None
            return entry
