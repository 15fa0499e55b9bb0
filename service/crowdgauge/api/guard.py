"""What holds for every request and reply: a cap on JSON bodies, and headers for browsers."""

import re

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_JSON_BYTES = 64 * 2**10
# Routes that take pictures or models hold them to a limit of their own.
UPLOAD_ROUTES = re.compile(r"/v1/(count|models/[^/]+|locations/[^/]+/cameras/[^/]+/frames)")
# These take shapes, which may have many corners.
SHAPE_ROUTES, MOST_SHAPE_BYTES = re.compile(r"/v1/(site/.*|locations/.*/picture)"), 2**20
SHEET_ROUTE, MOST_SHEET_BYTES = "/v1/site/cameras.csv", 8 * 2**20
HEADERS = {
    # A cached reading would be an old one that looks new.
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NO_STORE = {"Cache-Control": "no-store"}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        size, most_bytes = 0, _most_bytes(scope["path"])

        async def receive_capped() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > most_bytes:
                limit = f"{most_bytes >> 20} MB" if most_bytes >> 20 else f"{most_bytes >> 10} KB"
                raise HTTPException(413, f"the request's body is over {limit}, the limit")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A reply that holds a camera's picture must not reach the browser's disk.
                unstored = headers.get("Cache-Control") == NO_STORE["Cache-Control"]
                headers.update(HEADERS | NO_STORE if unstored else HEADERS)
            await send(message)

        return await self.app(scope, receive_capped if most_bytes else receive, send_with_headers)


def _most_bytes(path: str) -> int:
    """Give 0 for a route that has a limit of its own."""
    if SHAPE_ROUTES.fullmatch(path):
        return MOST_SHEET_BYTES if path == SHEET_ROUTE else MOST_SHAPE_BYTES
    return 0 if UPLOAD_ROUTES.fullmatch(path) else MOST_JSON_BYTES
