"""Many WebSocket messages in one write. By ASGI, each costs a task's turn and a system call."""

from typing import Any, cast

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

EXTENSION = "crowdgauge.outlet"
# RFC 6455's header for a whole text with a 16-bit length, as nearly every reading is.
USUAL_HEADER, USUAL_SIZES = b"\x81\x7e", range(126, 2**16)


class Outlet(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = cast("Any", self)
        await super().run_asgi()

    @property
    def is_ready(self) -> bool:
        """Not while the client leaves earlier messages unread, nor once the socket is closing."""
        return self.writable.is_set() and not (self.close_sent or self.transport.is_closing())

    def write(self, texts: list[bytes]) -> None:
        self.transport.write(b"".join(map(framed, texts)))


def outlet_of(socket: WebSocket) -> Outlet:
    outlet: Outlet = socket.scope["extensions"][EXTENSION]
    return outlet


def framed(text: bytes) -> bytes:
    if (size := len(text)) in USUAL_SIZES:
        return USUAL_HEADER + size.to_bytes(2) + text
    return Frame(Opcode.TEXT, text).serialize(mask=False)
