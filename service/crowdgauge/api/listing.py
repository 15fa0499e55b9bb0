"""The list of all readings, kept as JSON, so that a request for thousands only joins them."""

import hashlib
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from crowdgauge.readings.records import Reading

# What changes with every frame.
RESTLESS: dict[str, Any] = {
    "estimate": True,
    "observed_at": True,
    "age_s": True,
    "zones": {"__all__": {"estimate"}},
    "cameras": {"__all__": {"count", "fps", "frames_analysed"}},
}
# No name can hold this, since JSON escapes its quotes.
AGE = b',"age_s":'
# For this long after a request, changes are written as they come, not all at the next request.
IN_USE_S = 30.0


class View(NamedTuple):
    brief: bool
    public: bool


class Entry(NamedTuple):
    """A reading's JSON, parted where its age goes, if it has one."""

    head: bytes
    observed_at: float | None = None
    tail: bytes = b""


class Listed(NamedTuple):
    body: bytes
    tag: str


def entry_of(reading: Reading, view: View) -> Entry:
    shown = reading.model_copy(update={"cameras": []}) if view.public else reading
    text = shown.__pydantic_serializer__.to_json(shown, exclude=RESTLESS if view.brief else None)
    if view.brief or reading.observed_at is None:
        return Entry(text)
    head, _, rest = text.partition(AGE)
    return Entry(head + AGE, reading.observed_at.timestamp(), rest[rest.index(b",") :])


def joined(entries: Iterable[Entry], now: float) -> Listed:
    texts = [
        head if at is None else b"%b%.3f%b" % (head, max(0.0, now - at), tail)
        for head, at, tail in entries
    ]
    body = b'{"locations":[%b]}' % b",".join(texts)
    return Listed(body, f'"{hashlib.sha256(body).hexdigest()[:32]}"')


class Listing:
    """`read` gives a location's reading, or None if this view leaves it out."""

    def __init__(self, view: View, read: Callable[[str], Reading | None]) -> None:
        self.view, self.read = view, read
        self.entries: dict[str, Entry | None] = {}
        self.last: Listed | None = None
        self.asked_at = float("-inf")

    def tell(self, location_id: str) -> None:
        if time.monotonic() - self.asked_at > IN_USE_S:
            self.forget()
        elif (entry := self._entry(location_id)) != self.entries.get(location_id):
            self.entries[location_id], self.last = entry, None

    def forget(self) -> None:
        self.entries, self.last = {}, None

    def listed(self, location_ids: Iterable[str], now: float) -> Listed:
        self.asked_at = time.monotonic()
        if self.last is None or not self.view.brief:
            known = self.entries
            self.entries = {k: known[k] if k in known else self._entry(k) for k in location_ids}
            self.last = joined(filter(None, self.entries.values()), now)
        return self.last

    def _entry(self, location_id: str) -> Entry | None:
        reading = self.read(location_id)
        return entry_of(reading, self.view) if reading else None
