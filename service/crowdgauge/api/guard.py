"""What holds for every request and reply: a cap on JSON bodies, and headers for browsers."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_JSON_BYTES = 64 * 2**10
# Routes that take pictures or models hold them to a limit of their own.
PICTURE_ROUTES = ("/v1/count", "/frames")
MODEL_ROUTES = "/v1/models/"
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
        size = 0

        async def receive_capped() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > MOST_JSON_BYTES:
                raise HTTPException(413, "the request's body is over 64 KB, the limit")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A reply that holds a camera's picture must not reach the browser's disk.
                unstored = headers.get("Cache-Control") == NO_STORE["Cache-Control"]
                headers.update(HEADERS | NO_STORE if unstored else HEADERS)
            await send(message)

        path = scope["path"]
        takes_file = path.endswith(PICTURE_ROUTES) or path.startswith(MODEL_ROUTES)
        return await self.app(scope, receive if takes_file else receive_capped, send_with_headers)
