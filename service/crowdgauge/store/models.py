"""Users' models: their contents by hash, and the names that cameras know them by."""

import asyncio
import hashlib
import uuid
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, Self, cast

from pydantic import BaseModel, Field
from redis.asyncio.client import Pipeline

from crowdgauge.errors import StoreFullError
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.writes import replicated, transaction

NAMES_KEY = "crowdgauge:models"
MOST_MODELS, MOST_TOTAL_BYTES = 500, 2 * 2**30
# Redis serves nobody else while it handles one piece.
PIECE_BYTES = 2**20
UNFINISHED_S = 600

type Owner = Literal["file", "api"]


class ModelEntry(BaseModel, frozen=True):
    name: str = Field(description="What a camera's `model` says.")
    sha256: str
    size_bytes: int
    owner: Owner = Field(description="`file` if a site file gave it, and `api` if it was uploaded.")


class NewModel(NamedTuple):
    entry: ModelEntry
    content: bytes

    @classmethod
    def of(cls, name: str, content: bytes, owner: Owner) -> Self:
        """A file's name takes on its hash, so that a stored site means one model for good."""
        sha256 = _digest(content)
        name = f"{name}@{sha256[:16]}" if owner == "file" else name
        entry = ModelEntry(name=name, sha256=sha256, size_bytes=len(content), owner=owner)
        return cls(entry, content)


class StoredModels:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis

    async def all(self) -> dict[str, ModelEntry]:
        with explained():
            texts = await self.redis.hvals(NAMES_KEY)
        entries = map(ModelEntry.model_validate_json, texts)
        return {each.name: each for each in sorted(entries, key=lambda each: each.name)}

    async def digest(self, name: str) -> str | None:
        with explained():
            text = await self.redis.hget(NAMES_KEY, name)
        return ModelEntry.model_validate_json(text).sha256 if text else None

    async def read(self, sha256: str) -> bytes | None:
        """Give a model's contents, only if they are all there."""
        pieces: list[bytes] = []
        with explained():
            while piece := await self.redis.lindex(_key(sha256), len(pieces)):
                pieces.append(cast("bytes", piece))
        content = b"".join(pieces)
        return content if await asyncio.to_thread(_digest, content) == sha256 else None

    async def put(self, model: NewModel) -> None:
        """The name moves to the new contents in one step, once they have all arrived."""
        entry, content = model
        _check_room(await self.all() | {entry.name: entry})
        unfinished = f"crowdgauge:model-upload:{uuid.uuid4().hex}"
        for start in range(0, len(content), PIECE_BYTES):
            pipe = self.redis.pipeline()
            pipe.rpush(unfinished, content[start : start + PIECE_BYTES])
            pipe.expire(unfinished, UNFINISHED_S)
            # Or a replica would be left too far behind to take the last step in time.
            async with replicated(self.redis):
                await pipe.execute()
        await self._change({entry.name: (entry, unfinished)}, ())

    async def delete(self, names: Collection[str]) -> None:
        if names:
            await self._change({}, names)

    async def keep_files(self, names: Collection[str]) -> None:
        """Delete what site files gave, but for these."""
        from_files = {name for name, each in (await self.all()).items() if each.owner == "file"}
        await self.delete(from_files.difference(names))

    async def _change(
        self, added: Mapping[str, tuple[ModelEntry, str]], removed: Collection[str]
    ) -> None:
        async def change(pipe: Pipeline) -> None:
            before = await self.all()
            after = {name: each for name, each in before.items() if name not in removed}
            pipe.multi()  # type: ignore[no-untyped-call]
            for name, (entry, unfinished) in added.items():
                _check_room(after := after | {name: entry})
                pipe.rename(unfinished, _key(entry.sha256))
                pipe.persist(_key(entry.sha256))
                pipe.hset(NAMES_KEY, name, entry.model_dump_json())
            for name in removed:
                pipe.hdel(NAMES_KEY, name)
            for sha256 in _sizes(before).keys() - _sizes(after).keys():
                pipe.unlink(_key(sha256))

        async with replicated(self.redis):
            await transaction(self.redis, change, NAMES_KEY)


def _key(sha256: str) -> str:
    return f"crowdgauge:model:{sha256}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _sizes(entries: Mapping[str, ModelEntry]) -> dict[str, int]:
    return {each.sha256: each.size_bytes for each in entries.values()}


def _check_room(entries: Mapping[str, ModelEntry]) -> None:
    if len(entries) > MOST_MODELS or sum(_sizes(entries).values()) > MOST_TOTAL_BYTES:
        raise StoreFullError(
            f"the store has room for {MOST_MODELS} models and 2 GB; delete one from /v1/models"
        )
