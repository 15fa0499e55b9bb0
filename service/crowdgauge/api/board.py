"""The public board, by REST."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.history import usual_of
from crowdgauge.api.subjects import find_subject
from crowdgauge.readings.board import Notice, emptiest, notice, quiet_spans

# Anyone may ask, so each hall's eight weeks are read rarely, and only a few in one request.
QUIET_KEPT_S = 900
MOST_READ_AT_ONCE = 25

router = APIRouter(prefix="/board")


class Board(BaseModel):
    emptiest: str | None = Field(
        description="The hall to go to. Never one that is closed, about to close, or not `live`."
    )
    locations: list[Notice]


@router.get("")
async def read_board(
    service: Service,
    group: Annotated[str | None, Query(description="Only this group's locations.")] = None,
) -> Board:
    """The `public` locations, whoever asks. It needs no token."""
    shown = {
        key: each
        for key, each in service.locations.items()
        if each.public and group in {None, each.group}
    }
    await _learn_quiet_times(service, [key for key, each in shown.items() if each.kind == "hall"])
    readings, quiet = await service.store.readings(shown), service.queries.quiet
    now = datetime.fromtimestamp(service.store.connection.now(), UTC)
    notices = [notice(each, shown[each.id], quiet.get(each.id, []), now) for each in readings]
    return Board(emptiest=emptiest(notices), locations=notices)


async def _learn_quiet_times(service: Context, halls: list[str]) -> None:
    now, queries = time.monotonic(), service.queries
    for key in [key for key in halls if queries.quiet_due.get(key, 0) <= now][:MOST_READ_AT_ONCE]:
        # Another request may have taken it up meanwhile.
        if queries.quiet_due.get(key, 0) <= now:
            queries.quiet_due[key] = now + QUIET_KEPT_S
            # With too many queries waiting, the figures of now must still go out.
            with suppress(HTTPException):
                usual = await usual_of(service, await find_subject(service, key))
                queries.quiet[key] = quiet_spans(usual["quarters"])
