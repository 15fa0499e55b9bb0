"""All that the user has stored, read out and put back. That is every key that does not expire."""

import uuid
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from itertools import batched, chain
from typing import Any

from crowdgauge.errors import BackupError, StoreError
from crowdgauge.store.archive import KeyType, Piece
from crowdgauge.store.connection import FORMAT_KEY, Connection, explained
from crowdgauge.store.models import NAMES_KEY
from crowdgauge.store.site import FILE_KEY, RESTORED

PREFIX = "crowdgauge:"
ADD = {"string": "SET", "hash": "HSET", "set": "SADD", "list": "RPUSH", "stream": "XADD"}
# A long history must not make a line too long to be read back.
FIELDS_A_PIECE = 100
STAGED_S = 24 * 3600
CHANGED = "a model was changed while the backup was being made; run the command again"


class Contents:
    """Keys are named without their prefix."""

    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis

    async def keys(self) -> list[str]:
        with explained():
            found = {key.decode() async for key in self.redis.scan_iter(f"{PREFIX}*", 1000)}
            pipe = self.redis.pipeline(transaction=False)
            for key in (keys := sorted(found - {FORMAT_KEY})):
                pipe.ttl(key)
            lives = zip(keys, await pipe.execute(), strict=True)
        return [key.removeprefix(PREFIX) for key, life_s in lives if life_s == -1]

    async def is_empty(self) -> bool:
        """A site with no locations is all that a first start leaves."""
        with explained():
            site = await self.redis.hget(FILE_KEY, "site")
        return {PREFIX + key for key in await self.keys()} <= {FILE_KEY} and site in {None, b"{}"}

    async def read(self) -> AsyncIterator[Piece]:
        with explained():
            models = await self.redis.hgetall(NAMES_KEY)
            for key in await self.keys():
                kind: Any = await self.redis.type(PREFIX + key)
                async for items in self._items(PREFIX + key, kind.decode()):
                    if items:
                        yield Piece(key=key, type=kind.decode(), items=items)
            # A model's name and its contents are two keys, which must agree.
            if models != await self.redis.hgetall(NAMES_KEY):
                raise BackupError(CHANGED)

    async def replace(self, pieces: Iterable[Piece]) -> None:
        """The pieces are gathered aside, and take the place of the rest in one step."""
        aside, staged = f"{PREFIX}restoring:{uuid.uuid4().hex}:", set()
        try:
            for piece in pieces:
                staged.add(piece.key)
                await self._stage(aside + piece.key, piece)
            await self._swap(aside, staged)
        except BaseException:
            with suppress(StoreError), explained():
                await self.redis.unlink(aside, *(aside + key for key in staged))
            raise

    async def _stage(self, key: str, piece: Piece) -> None:
        pipe = self.redis.pipeline()
        pipe.execute_command(ADD[piece.type], key, *piece.items)
        pipe.expire(key, STAGED_S)
        with explained():
            await pipe.execute()

    async def _swap(self, aside: str, staged: set[str]) -> None:
        pipe = self.redis.pipeline()
        for key in await self.keys():
            pipe.unlink(PREFIX + key)
        for key in staged:
            pipe.rename(aside + key, PREFIX + key)
            pipe.persist(PREFIX + key)
        if FILE_KEY.removeprefix(PREFIX) in staged:
            pipe.hset(FILE_KEY, RESTORED, 1)
        with explained():
            await pipe.execute()

    async def _items(self, key: str, kind: KeyType | str) -> AsyncIterator[list[Any]]:
        match kind:
            case "string":
                yield [each for each in await self.redis.mget(key) if each is not None]
            case "hash":
                pairs = (await self.redis.hgetall(key)).items()
                for some in batched(pairs, FIELDS_A_PIECE, strict=False):
                    yield list(chain.from_iterable(some))
            case "set":
                yield list(await self.redis.smembers(key))
            case "list":
                for index in range(await self.redis.llen(key)):
                    yield await self.redis.lrange(key, index, index)
            case "stream":
                entries: Any = await self.redis.xrange(key)
                for cursor, fields in entries:
                    yield [cursor, *chain.from_iterable(fields.items())]
            case other if other != "none":
                raise BackupError(f"{key} is a {other}, which this release cannot back up; upgrade")
