"""Errors, as RFC 9457 problem documents."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from crowdgauge.errors import (
    CaptureError,
    ModelError,
    PictureError,
    PictureTooLargeError,
    QueryError,
    ReceiverError,
    SiteError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
    UnfitModelError,
    UpstreamError,
)
from crowdgauge.site.file import cure_for
from crowdgauge.site.owned import ChangedMeanwhileError, OwnedElsewhereError
from crowdgauge.store.connection import NoRoomError

MEDIA_TYPE = "application/problem+json"
STATUSES: dict[type, int] = {
    PictureTooLargeError: 413,
    PictureError: 422,
    UnfitModelError: 422,
    QueryError: 422,
    ReceiverError: 422,
    SiteError: 422,
    OwnedElsewhereError: 409,
    ChangedMeanwhileError: 412,
    CaptureError: 503,
    ModelError: 503,
    UpstreamError: 503,
    StoreFullError: 507,
    NoRoomError: 507,
    StoreError: 500,
}
JSON_FAULTS = ("json_invalid", "model_attributes_type")
NOT_JSON = "the body must be a JSON object, sent with `Content-Type: application/json`"
NO_STORE = "the store cannot be reached; try again shortly, and see the API's log for the cause"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def documented(**meanings: str) -> dict[int | str, dict[str, Any]]:
    """Describe a route's errors for OpenAPI, by the names of their statuses."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {
        HTTPStatus[name.upper()].value: {"description": meaning, "content": content}
        for name, meaning in meanings.items()
    }


def answer_errors_with_problems(app: FastAPI) -> None:
    # Starlette goes on to log only what reaches the handler of `Exception`.
    for kind in (HTTPException, RequestValidationError, ClientDisconnect, *STATUSES, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(_: HTTPConnection, error: Exception) -> Response:
    match error:
        case HTTPException():
            return _problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return _problem(422, "; ".join(dict.fromkeys(map(_fault, error.errors()))))
        case ClientDisconnect():
            return _problem(400, "the request was cut short; send it again")
        case StoreUnavailableError() if not isinstance(error, NoRoomError):
            # Its own message names Redis's address, which is not for every caller.
            return _problem(503, NO_STORE, {"Retry-After": "1"})
    for kind in type(error).__mro__:
        if kind in STATUSES:
            return _problem(STATUSES[kind], str(error))
    return _problem(500, "the server failed unexpectedly; see its log")


def _fault(error: Mapping[str, Any]) -> str:
    if error["type"] in JSON_FAULTS:
        return NOT_JSON
    message, place = error["msg"].removeprefix("Value error, "), error["loc"]
    if place[1:2] in {("cameras",), ("camera",)} and len(place) > 2:
        return f"{'.'.join(map(str, place[1:4]))}: {cure_for(error)}"
    whole_body = place == ("body",) and error["type"] == "value_error"
    return message if whole_body else f"{place[-1]}: {message}"


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return Response(problem.model_dump_json(), status, headers, MEDIA_TYPE)
