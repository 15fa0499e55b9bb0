"""A ZIP file that is sent as it is made, so that only one of its files is in memory."""

import io
import zipfile
from collections.abc import AsyncIterable, AsyncIterator, Buffer


class Unseekable(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Buffer) -> int:
        self.pieces.append(bytes(data))
        return len(self.pieces[-1])

    def drain(self) -> bytes:
        written, self.pieces = b"".join(self.pieces), []
        return written


async def zipped(files: AsyncIterable[tuple[str, bytes]]) -> AsyncIterator[bytes]:
    with zipfile.ZipFile(sink := Unseekable(), "w") as archive:
        async for name, content in files:
            archive.writestr(name, content)
            yield sink.drain()
    yield sink.drain()
