"""Records of one kind, by id, in one hash."""

from collections.abc import Callable
from typing import cast

from pydantic import BaseModel
from redis.asyncio.client import Pipeline

from crowdgauge.errors import StoreFullError
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.writes import replicated, transaction

PUT = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 and redis.call('HLEN', KEYS[1]) >= 0 + ARGV[3] then
    return 0
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
"""


class Shelf[T: BaseModel]:
    def __init__(
        self, connection: Connection, name: str, kind: type[T], most: int, group: str = "alerts"
    ) -> None:
        self.redis, self.name, self.kind, self.most = connection.redis, name, kind, most
        self.key = f"crowdgauge:{group}:{name}"
        self._put = self.redis.register_script(PUT)

    async def all(self) -> dict[str, T]:
        with explained():
            return self._parse(await self.redis.hgetall(self.key))

    async def get(self, identity: str) -> T | None:
        with explained():
            text = await self.redis.hget(self.key, identity)
        return self.kind.model_validate_json(text) if text else None

    async def put(self, identity: str, value: T) -> None:
        async with replicated(self.redis):
            stored = await self._put([self.key], [identity, value.model_dump_json(), self.most])
        if not stored:
            raise self._full()

    async def delete(self, identity: str) -> bool:
        async with replicated(self.redis):
            return bool(await self.redis.hdel(self.key, identity))

    async def change(self, identity: str, change: Callable[[T], T]) -> T | None:
        """Replace a record with what `change` makes of it at that very moment, if it is there."""

        def edit(records: dict[str, T], _: Pipeline) -> T | None:
            if identity in records:
                records[identity] = change(records[identity])
            return records.get(identity)

        return await self.edit(edit, identity)

    async def swap(self, identity: str, old: T, new: T | None) -> None:
        """Replace a record, or with None delete it, unless it has changed since it was read."""

        def edit(records: dict[str, T], _: Pipeline) -> None:
            if records.get(identity) == old:
                del records[identity]
                records.update({} if new is None else {identity: new})

        await self.edit(edit, identity)

    async def edit[R](
        self, edit: Callable[[dict[str, T], Pipeline], R], only: str | None = None
    ) -> R:
        """Store what `edit` does to the records, and the commands that it adds, in one step.

        It is given all the records, or the `only` one, and called again if they change meanwhile.
        """

        async def write(pipe: Pipeline) -> R:
            if only is None:
                before = self._parse(await pipe.hgetall(self.key))
            else:
                text = await pipe.hget(self.key, only)
                before = self._parse({only.encode(): text} if text else {})
            room = self.most - await pipe.hlen(self.key)
            pipe.multi()  # type: ignore[no-untyped-call]
            result = edit(after := dict(before), pipe)
            if len(after) - len(before) > max(room, 0):
                raise self._full()
            for identity in before.keys() - after.keys():
                pipe.hdel(self.key, identity)
            for identity, value in after.items():
                if value is not before.get(identity):
                    pipe.hset(self.key, identity, value.model_dump_json())
            return result

        return await transaction(self.redis, write, self.key)

    def _parse(self, stored: object) -> dict[str, T]:
        texts = cast("dict[bytes, bytes]", stored)
        return {key.decode(): self.kind.model_validate_json(texts[key]) for key in sorted(texts)}

    def _full(self) -> StoreFullError:
        return StoreFullError(f"the store has room for {self.most} {self.name}; delete one")
