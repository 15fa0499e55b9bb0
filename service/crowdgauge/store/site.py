"""The site, as workers and APIs learn it: what a site file gave, and the store's own locations."""

import asyncio
import hashlib
import json
import secrets
from collections.abc import Callable, Mapping
from typing import Any

from redis.asyncio.client import Pipeline

from crowdgauge.errors import SiteError, StoreFullError
from crowdgauge.site.location import Location, Site, check_vehicles
from crowdgauge.site.owned import OwnedElsewhereError, check_reaches_no_file
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.writes import replicated, transaction

# What a site file or the command line gave. It is replaced whole whenever that is given again.
FILE_KEY = "crowdgauge:site:file"
# A field of it, there from a restore until a site is next given.
RESTORED = "restored"
# The store's own locations by id; and the revision of each, so that only a changed one is read.
OWNED_KEY, INDEX_KEY = "crowdgauge:site:locations", "crowdgauge:site:index"
MOST_OWNED = 20_000

# By id, each location as it is to be, or None for one that is to go.
type Changes = Mapping[str, Location | None]
type Plan = Callable[[Site], Changes]


class StoredSite:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        # The whole site. A location that has not changed stays the same object.
        self.site = Site()
        self.from_file = Site()
        self.owned: dict[str, Location] = {}
        # Of each of the store's own locations. They are random, so they tell nothing of a password.
        self.revisions: dict[str, str] = {}
        self._file_revision = self._index_revision = None
        # An earlier read must not land after a later one.
        self._reading, self._writing = asyncio.Lock(), asyncio.Lock()

    async def replace(self, site: Site) -> None:
        text = site.model_dump_json(exclude_defaults=True)
        fields: Any = {"site": text, "revision": hashlib.sha256(text.encode()).hexdigest()}

        def write(pipe: Pipeline) -> None:
            self.check_room_for(site)
            pipe.hset(FILE_KEY, mapping=fields)
            pipe.hdel(FILE_KEY, RESTORED)

        await self._atomically(write)

    def check_room_for(self, site: Site) -> None:
        if shared := sorted(site.locations.keys() & self.owned.keys()):
            raise OwnedElsewhereError(
                f"location {shared[0]} was made in the dashboard or through the API, and a site "
                "file cannot take its place; give the file's another id, or start without it "
                "and remove the other first"
            )
        _check_vehicles(site.locations | self.owned)

    async def change(self, plan: Plan) -> Changes:
        """Apply what `plan` makes of the site as it then is, and give what differed.

        If another process changes the site meanwhile, the plan is drawn up again. If it raises
        an error, nothing changes.
        """

        def write(pipe: Pipeline) -> Changes:
            changes = self.checked(plan(self.site))
            revisions = dict(self.revisions)
            for location_id, location in changes.items():
                if location is None:
                    del revisions[location_id]
                    pipe.hdel(OWNED_KEY, location_id)
                else:
                    revisions[location_id] = secrets.token_hex(8)
                    text = location.model_dump_json(exclude_defaults=True)
                    pipe.hset(OWNED_KEY, location_id, text)
            if not revisions:
                pipe.unlink(INDEX_KEY)
            elif changes:
                index: Any = {"revision": secrets.token_hex(8), "locations": json.dumps(revisions)}
                pipe.hset(INDEX_KEY, mapping=index)
            return changes

        return await self._atomically(write)

    def checked(self, changes: Changes) -> Changes:
        """Give those changes that make a difference, if the store may make them all."""
        before = self.site.locations
        changes = {key: each for key, each in changes.items() if each != before.get(key)}
        for location_id, location in changes.items():
            self.check_not_from_file(location_id)
            for camera_id, camera in location.cameras.items() if location else ():
                try:
                    check_reaches_no_file(camera)
                except ValueError as error:
                    raise SiteError(f"camera {location_id}/{camera_id}: {error}") from None
        after = {key: each for key, each in (self.owned | dict(changes)).items() if each}
        if len(after) > MOST_OWNED:
            raise StoreFullError(f"the store has room for {MOST_OWNED} locations; remove some")
        _check_vehicles(self.from_file.locations | after)
        return changes

    def check_not_from_file(self, location_id: str) -> None:
        if location_id in self.from_file.locations:
            raise OwnedElsewhereError(
                f"location {location_id} belongs to the site file; change it there"
            )

    async def is_restored(self) -> bool:
        with explained():
            return await self.redis.hexists(FILE_KEY, RESTORED)

    async def refresh(self) -> bool:
        """Bring `site` up to date. If the store holds no file's, keep the last and give False."""
        # No transaction, which a Redis that is out of memory refuses even for reads.
        pipe = self.redis.pipeline(transaction=False)
        pipe.hget(FILE_KEY, "revision")
        pipe.hget(INDEX_KEY, "revision")
        async with self._reading:
            with explained():
                of_file, of_index = await pipe.execute()
                if of_file not in {None, self._file_revision} or of_index != self._index_revision:
                    await self._read(file_too=of_file not in {None, self._file_revision})
        return of_file is not None

    async def _read(self, *, file_too: bool) -> None:
        from_file, file_revision = self.from_file, self._file_revision
        if file_too:
            text, file_revision = await self._fields(FILE_KEY, ["site", "revision"])
            from_file = Site.model_validate_json(text or "{}")
        text, index_revision = await self._fields(INDEX_KEY, ["locations", "revision"])
        revisions: dict[str, str] = json.loads(text or "{}")
        stale = [key for key, each in revisions.items() if each != self.revisions.get(key)]
        # One that changes just now is read again next time, as its revision will have moved on.
        texts = zip(stale, await self._fields(OWNED_KEY, stale), strict=True)
        known = self.owned | {
            key: Location.model_validate_json(each) for key, each in texts if each
        }
        self.owned = {key: known[key] for key in revisions if key in known}
        self.revisions = {key: revisions[key] for key in self.owned}
        self.from_file = from_file
        self._file_revision, self._index_revision = file_revision, index_revision
        self.site = from_file.model_copy(update={"locations": from_file.locations | self.owned})

    async def _fields(self, key: str, names: list[str]) -> list[Any]:
        return await self.redis.hmget(key, names) if names else []

    async def _atomically[T](self, write: Callable[[Pipeline], T]) -> T:
        async def attempt(pipe: Pipeline) -> T:
            await self.refresh()
            pipe.multi()  # type: ignore[no-untyped-call]
            return write(pipe)

        async with self._writing, replicated(self.redis):
            result = await transaction(self.redis, attempt, FILE_KEY, INDEX_KEY)
            await self.refresh()
        return result


def _check_vehicles(locations: dict[str, Location]) -> None:
    try:
        check_vehicles(locations)
    except ValueError as error:
        raise SiteError(str(error)) from None
