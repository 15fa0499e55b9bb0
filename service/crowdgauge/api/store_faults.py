"""Replies for a store that is reached, but is full or holds something damaged."""

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from crowdgauge.errors import StoreError, StoreUnavailableError
from crowdgauge.store.connection import NoRoomError


def explain_store_faults(app: FastAPI) -> None:
    """Unlike the message of a Redis that is away, theirs name no address."""
    as_problem = app.exception_handlers[HTTPException]

    async def answer(request: Request, error: Exception) -> Response:
        if isinstance(error, NoRoomError):
            error = HTTPException(507, str(error))
        elif not isinstance(error, StoreUnavailableError):
            error = HTTPException(500, str(error))
        reply: Response = await as_problem(request, error)  # type: ignore[misc]
        return reply

    app.add_exception_handler(StoreError, answer)
