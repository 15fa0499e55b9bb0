"""Taking in pictures: within limits, in memory only, and never at the cameras' expense."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser

from crowdgauge.api.options import refuse_unknown
from crowdgauge.cores import usable_cores

MOST_BYTES = 25 * 2**20
FORM_BYTES = 16 * 2**10
MOST_WAITING, MOST_WAITING_BYTES = 48, 256 * 2**20
MOST_SEND_S = 60
NICENESS = 5
TOO_LARGE = "the upload is over 25 MB, the limit; send a smaller picture"
NO_PICTURE = "no picture was sent; send a file in the form field `image`, or as the whole body"

BINARY = {"type": "string", "format": "binary"}
# The body is read by hand, so OpenAPI has to be told about it.
OPENAPI_BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "multipart/form-data": {
                "schema": {"type": "object", "required": ["image"], "properties": {"image": BINARY}}
            },
            "image/*": {"schema": BINARY},
        },
    }
}


class Uploads:
    def __init__(self) -> None:
        self.waiting = self.waiting_bytes = 0
        threads = max(1, usable_cores() // 2)
        self.pool = ThreadPoolExecutor(threads, "uploads", initializer=_give_way)

    @asynccontextmanager
    async def receive(self, request: Request, options: set[str]) -> AsyncIterator[bytes]:
        """Give the picture's bytes, and hold its place in the queue until the block ends."""
        refuse_unknown(request, options)
        size = min(int(request.headers.get("content-length", MOST_BYTES)), MOST_BYTES)
        if self.waiting >= MOST_WAITING or self.waiting_bytes + size > MOST_WAITING_BYTES:
            detail = "too many pictures are waiting; send this one again in a moment"
            raise HTTPException(429, detail, {"Retry-After": "1"})
        self.waiting += 1
        self.waiting_bytes += size
        try:
            yield await _read_picture(request, options)
        finally:
            self.waiting -= 1
            self.waiting_bytes -= size

    async def run[T](self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.pool, work)


def _give_way() -> None:
    # Only on Linux is this the calling thread's alone.
    if sys.platform == "linux":
        os.nice(NICENESS)


def is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


@asynccontextmanager
async def within(most_s: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(most_s):
            yield
    except TimeoutError:
        raise HTTPException(408, f"the upload took over {most_s} s; send it again") from None


async def capped(request: Request, most_bytes: int, too_large: str) -> AsyncGenerator[bytes]:
    """Give the body's pieces. One that says that it is too large is refused unread."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise HTTPException(413, too_large)
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most_bytes:
            raise HTTPException(413, too_large)
        yield chunk


async def _read_picture(request: Request, options: set[str]) -> bytes:
    async with within(MOST_SEND_S):
        chunks = capped(request, MOST_BYTES + FORM_BYTES, TOO_LARGE)
        data = (
            await _form_file(request, chunks, options)
            if is_form(request)
            else b"".join([c async for c in chunks])
        )
    if len(data) > MOST_BYTES:
        raise HTTPException(413, TOO_LARGE)
    if not data:
        raise HTTPException(422, NO_PICTURE)
    return data


async def _form_file(request: Request, chunks: AsyncGenerator[bytes], options: set[str]) -> bytes:
    parser = MultiPartParser(request.headers, chunks, max_files=1, max_fields=10)
    # Past this size Starlette would put the picture on the disk.
    parser.spool_max_size = 2 * MOST_BYTES
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise HTTPException(
            400, f"the form is not valid ({error}); send one file, as `image`"
        ) from None
    try:
        if strays := sorted(form.keys() & options):
            raise HTTPException(422, f"`{strays[0]}` is in the form; put it in the URL's query")
        return await image.read() if isinstance(image := form.get("image"), UploadFile) else b""
    finally:
        await form.close()
