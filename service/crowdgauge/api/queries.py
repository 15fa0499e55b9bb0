"""Running queries of history: a few at a time, and off the event loop."""

import asyncio
from collections.abc import Callable, Sequence

from starlette.exceptions import HTTPException

from crowdgauge.errors import QueryError
from crowdgauge.readings.history.span import Span
from crowdgauge.store.history import History

MOST_WAITING = 64
MOST_BLOCKS = 40_000


class BoardMemory:
    """What spares the public board from asking afresh for each visitor. Times are monotonic."""

    def __init__(self) -> None:
        # Each hall's quiet times by weekday, and when to read them again.
        self.quiet: dict[str, list[list[str]]] = {}
        self.quiet_due: dict[str, float] = {}
        # Each group's last reply, and until when it may be sent again.
        self.replies: dict[str | None, tuple[bytes, float]] = {}
        self.turn = asyncio.Lock()


class Queries:
    def __init__(self, history: History) -> None:
        self.history, self.waiting = history, 0
        self.turns = asyncio.Semaphore(2)
        self.board = BoardMemory()

    async def run[T](
        self, location_ids: Sequence[str], span: Span, answer: Callable[[list[bytes]], T]
    ) -> T:
        if len(location_ids) * len(span.blocks) > MOST_BLOCKS:
            raise QueryError(
                f"the range is too long for {len(location_ids)} buses; ask for a shorter one"
            )
        if self.waiting >= MOST_WAITING:
            detail = "too many queries of history are waiting; send this one again in a moment"
            raise HTTPException(429, detail, {"Retry-After": "1"})
        self.waiting += 1
        try:
            async with self.turns:
                blocks = []
                for location_id in location_ids:
                    blocks += await self.history.read(location_id, span.tier, span.blocks)
                return await asyncio.to_thread(answer, blocks)
        finally:
            self.waiting -= 1
