"""Kept frames: a small record of each in one hash, and its picture and marks by its own hash."""

import hashlib
from collections.abc import AsyncIterator, Collection, Mapping
from typing import cast

from redis.asyncio.client import Pipeline

from crowdgauge.errors import StoreFullError
from crowdgauge.readings.looks import Look
from crowdgauge.readings.teaching import layout
from crowdgauge.readings.teaching.frames import KeptFrame, Label, Marks
from crowdgauge.site.camera import View
from crowdgauge.site.location import Kind
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.shelf import Shelf
from crowdgauge.store.writes import replicated

MOST_FRAMES, MOST_OF_A_CAMERA, MOST_BYTES = 4000, 500, 512 * 2**20
FULL = (
    f"the store has room for {MOST_OF_A_CAMERA} kept frames of a camera, and {MOST_FRAMES} "
    "or 512 MB in all; delete some"
)


class KeptFrames:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self.shelf = Shelf(connection, "frames", KeptFrame, MOST_FRAMES, "teaching")

    async def all(self) -> list[KeptFrame]:
        return sorted((await self.shelf.all()).values(), key=lambda frame: frame.kept_at)

    async def of(self, *cameras: str) -> list[KeptFrame]:
        return [frame for frame in await self.all() if frame.camera in cameras]

    async def labelled(self, cameras: Collection[str], kind: Kind) -> list[KeptFrame]:
        return [each for each in await self.of(*cameras) if each.is_labelled and each.kind == kind]

    async def get(self, frame_id: str) -> KeptFrame | None:
        return await self.shelf.get(frame_id)

    async def picture(self, frame_id: str) -> bytes | None:
        with explained():
            return cast("bytes | None", await self.redis.hget(_key(frame_id), "jpeg"))

    async def marks(self, frame_id: str) -> Marks:
        with explained():
            texts = await self.redis.hmget(_key(frame_id), ["guess", "label"])
        guess, label = (Label.model_validate_json(text) if text else None for text in texts)
        return Marks(guess=guess, label=label)

    async def keep(self, camera: str, kind: Kind, look: Look) -> KeptFrame | None:
        """Give None if this very picture is kept already."""
        frame = KeptFrame(
            id=hashlib.sha256(camera.encode() + look.jpeg).hexdigest(),
            camera=camera,
            kind=kind,
            kept_at=look.taken_at,
            size_wh=look.size_wh,
            size_bytes=len(look.jpeg),
        )

        def add(frames: dict[str, KeptFrame], pipe: Pipeline) -> KeptFrame | None:
            if frame.id in frames:
                return None
            check_room(frames.values(), camera, 1, frame.size_bytes)
            frames[frame.id] = frame
            pipe.hset(_key(frame.id), "jpeg", look.jpeg)
            if guess := Label.guessed(look, kind):
                pipe.hset(_key(frame.id), "guess", guess.model_dump_json())
            return frame

        return await self.shelf.edit(add)

    async def label(self, frame_id: str, label: Label) -> KeptFrame | None:
        def put(frames: dict[str, KeptFrame], pipe: Pipeline) -> KeptFrame | None:
            if frame_id in frames:
                frames[frame_id] = frames[frame_id].labelled(label)
                pipe.hset(_key(frame_id), "label", label.model_dump_json())
            return frames.get(frame_id)

        async with replicated(self.redis):
            return await self.shelf.edit(put, frame_id)

    async def delete(self, camera: str, only: str | None = None) -> int:
        def remove(frames: dict[str, KeptFrame], pipe: Pipeline) -> int:
            gone = [frame.id for frame in frames.values() if frame.camera == camera]
            for frame_id in gone:
                del frames[frame_id]
                pipe.unlink(_key(frame_id))
            return len(gone)

        async with replicated(self.redis):
            return await self.shelf.edit(remove, only)

    async def files(
        self, frames: Collection[KeptFrame], cameras: Mapping[str, View]
    ) -> AsyncIterator[tuple[str, bytes]]:
        """Give each file's path and contents. A frame that is deleted meanwhile is left out."""
        clicked = []
        for listed in frames:
            label = (await self.marks(listed.id)).label
            if jpeg := await self.picture(listed.id):
                yield layout.path_of(frame := listed.labelled(label)), jpeg
                if label and label.kind == "hall":
                    clicked.append((frame, label))
        if clicked:
            yield layout.HEADS_FILE, layout.heads_csv(clicked)
        if buses := {frame.camera for frame in frames if frame.kind == "bus"} & cameras.keys():
            yield layout.VIEWS_FILE, layout.views_json({name: cameras[name] for name in buses})


def check_room(frames: Collection[KeptFrame], camera: str, more: int, size_bytes: int = 0) -> None:
    if (
        len(frames) + more > MOST_FRAMES
        or sum(frame.camera == camera for frame in frames) + more > MOST_OF_A_CAMERA
        or sum(frame.size_bytes for frame in frames) + size_bytes > MOST_BYTES
    ):
        raise StoreFullError(FULL)


def _key(frame_id: str) -> str:
    return f"crowdgauge:teaching:frame:{frame_id}"
