"""Each camera's spot checks, and the model's answers to those that are still being counted."""

from pydantic import RootModel
from redis.asyncio.client import Pipeline

from crowdgauge.readings.teaching.checks import SpotCheck
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.shelf import Shelf

MOST_CAMERAS, MOST_OF_A_CAMERA = 20_000, 60
OPEN_S = 3600


class CheckList(RootModel[list[SpotCheck]]):
    pass


class SpotChecks:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self.shelf = Shelf(connection, "checks", CheckList, MOST_CAMERAS, "teaching")

    async def all(self) -> dict[str, list[SpotCheck]]:
        return {camera: each.root for camera, each in (await self.shelf.all()).items()}

    async def of(self, camera: str) -> list[SpotCheck]:
        return checks.root if (checks := await self.shelf.get(camera)) else []

    async def open(self, camera: str, check: SpotCheck) -> None:
        with explained():
            await self.redis.set(_open_key(camera, check.id), check.model_dump_json(), ex=OPEN_S)

    async def opened(self, camera: str, check_id: str) -> SpotCheck | None:
        with explained():
            text = await self.redis.get(_open_key(camera, check_id))
        return SpotCheck.model_validate_json(text) if text else None

    async def put(self, camera: str, check_id: str, check: SpotCheck | None) -> None:
        """Add a check or correct it; or, with None, take it out."""

        def edit(lists: dict[str, CheckList], _: Pipeline) -> None:
            others = [each for each in lists.pop(camera, CheckList([])).root if each.id != check_id]
            if checks := others + ([check] if check else []):
                lists[camera] = CheckList(checks[-MOST_OF_A_CAMERA:])

        await self.shelf.edit(edit, camera)


def _open_key(camera: str, check_id: str) -> str:
    return f"crowdgauge:teaching:check:{camera}:{check_id}"
