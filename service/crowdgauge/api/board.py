"""The public board, by REST."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.history import usual_of
from crowdgauge.api.subjects import find_subject
from crowdgauge.readings.board import Notice, emptiest, notice, quiet_spans
from crowdgauge.site.location import Location

# Anyone may ask, so each hall's eight weeks are read rarely, and only a few in one request.
QUIET_KEPT_S = 900
MOST_READ_AT_ONCE = 25
# A reply is shared for ten times as long as it took to make, so a crowd of visitors costs little.
KEPT_TIMES_COST, MOST_KEPT_S = 10, 1.0

router = APIRouter(prefix="/board")


class Board(BaseModel):
    emptiest: str | None = Field(
        description="The hall to go to. Never one that is closed, about to close, or not `live`."
    )
    locations: list[Notice]


@router.get("", response_model=Board)
async def read_board(
    service: Service,
    group: Annotated[str | None, Query(description="Only this group's locations.")] = None,
) -> Response:
    """The `public` locations, whoever asks. It needs no token."""
    shown = {
        key: each
        for key, each in service.locations.items()
        if each.public and group in {None, each.group}
    }
    await _learn_quiet_times(service, [key for key, each in shown.items() if each.kind == "hall"])
    memory = service.queries.board
    async with memory.turn:
        body, until = memory.replies.get(group, (b"", 0.0))
        if (began := time.monotonic()) >= until:
            body = (await _board(service, shown)).model_dump_json().encode()
            kept_s = min(MOST_KEPT_S, KEPT_TIMES_COST * (time.monotonic() - began))
            if shown:
                memory.replies[group] = body, began + kept_s
    return Response(body, media_type="application/json")


async def _board(service: Context, shown: dict[str, Location]) -> Board:
    readings, quiet = await service.store.readings(shown), service.queries.board.quiet
    now = datetime.fromtimestamp(service.store.connection.now(), UTC)
    notices = [notice(each, shown[each.id], quiet.get(each.id, []), now) for each in readings]
    return Board(emptiest=emptiest(notices), locations=notices)


async def _learn_quiet_times(service: Context, halls: list[str]) -> None:
    now, memory = time.monotonic(), service.queries.board
    for key in [key for key in halls if memory.quiet_due.get(key, 0) <= now][:MOST_READ_AT_ONCE]:
        # Another request may have taken it up meanwhile.
        if memory.quiet_due.get(key, 0) <= now:
            memory.quiet_due[key] = now + QUIET_KEPT_S
            # With too many queries waiting, the figures of now must still go out.
            with suppress(HTTPException):
                usual = await usual_of(service, await find_subject(service, key))
                memory.quiet[key] = quiet_spans(usual["quarters"])
