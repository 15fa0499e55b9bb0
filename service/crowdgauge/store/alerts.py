"""Rules, receivers, the alerts that are on, and their events on the way to receivers."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from pydantic import Field

from crowdgauge.readings.alerts.events import Alert, Event, Target
from crowdgauge.readings.alerts.receiver import Receiver
from crowdgauge.readings.alerts.rule import Rule
from crowdgauge.readings.records import Record
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.journal import MOST_ENTRIES, Journal
from crowdgauge.store.leases import lease_key
from crowdgauge.store.shelf import Shelf

MOST_RULES, MOST_RECEIVERS = 1000, 100
ACTIVE_KEY = "crowdgauge:alerts:active"
# No location's id has a colon.
LEASE = ":alerts"
# What it writes is capped, so alerts go on when Redis is out of memory.
ANNOUNCE = """#!lua flags=allow-oom
local api, target, alert_id, alert, event, most = unpack(ARGV)
if redis.call('GET', KEYS[1]) ~= api then return 0 end
local active = redis.call('HGET', KEYS[2], target)
if alert ~= '' then
    if active then return 0 end
    redis.call('HSET', KEYS[2], target, alert)
else
    if not active or cjson.decode(active).id ~= alert_id then return 0 end
    redis.call('HDEL', KEYS[2], target)
end
for i = 3, #KEYS do redis.call('XADD', KEYS[i], 'MAXLEN', '~', most, '*', 'json', event) end
return 1
"""


class Attempt(Record, frozen=True):
    """One try at handing an event to a receiver."""

    at: datetime
    receiver_id: str
    event_id: str
    outcome: Literal["delivered", "failed", "abandoned"]
    detail: str | None = Field(description="What went wrong.")


class Alerts:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self.rules = Shelf(connection, "rules", Rule, MOST_RULES)
        self.receivers = Shelf(connection, "receivers", Receiver, MOST_RECEIVERS)
        self.events = Journal(self.redis, "events", Event)
        self.attempts = Journal(self.redis, "attempts", Attempt)
        self._announce = self.redis.register_script(ANNOUNCE)

    def outbox(self, receiver_id: str) -> Journal[Event]:
        return Journal(self.redis, f"outbox:{receiver_id}", Event)

    async def active(self) -> dict[Target, Alert]:
        with explained():
            texts = await self.redis.hvals(ACTIVE_KEY)
        return {each.target: each for each in map(Alert.model_validate_json, texts)}

    async def announce(
        self, api_id: str, event: Event, alert: Alert, receiver_ids: Iterable[str]
    ) -> bool:
        """Start or clear an alert and queue its event, all or nothing, and only once."""
        outboxes = (self.outbox(each).key for each in receiver_ids)
        keys = [lease_key(LEASE), ACTIVE_KEY, self.events.key, *outboxes]
        target = "/".join(filter(None, alert.target))
        stored = "" if alert.cleared_at else alert.model_dump_json()
        with explained():
            values = [api_id, target, alert.id, stored, event.model_dump_json(), str(MOST_ENTRIES)]
            return bool(await self._announce(keys, values))
