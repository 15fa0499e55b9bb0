"""From a URL to a pool of connections: to one Redis, or to whichever its Sentinels name."""

import asyncio
import logging
import re
import socket
from contextlib import suppress
from itertools import chain
from typing import Any
from urllib.parse import unquote, urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from crowdgauge.errors import StoreError

# Long enough to sit out a stall. Nothing is retried, so nothing can be applied twice.
TIMEOUT_S = 20
CONNECT_TIMEOUT_S = 3
CONNECTIONS = 32
# A stalled Redis's machine still acknowledges packets. One that does not is given up sooner.
DEAD_LINK = {"TCP_KEEPIDLE": 3, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 6000}
# A URL that is shared with another program may ask for replies in another form.
REPLIES = {"protocol": 2, "decode_responses": False}
SENTINEL_PORT = 26379
ASK_SENTINEL_EVERY_S = SENTINEL_TIMEOUT_S = 1.0
SLOWEST_NOTICE_MS = 5000
SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>[^/?#]*@)?(?P<hosts>[^/?#@]+)"
    r"/(?P<name>[^/?#]+)(?P<rest>(/\d*)?(\?.*)?)",
    re.IGNORECASE,
)
NOT_VALID = (
    "--redis-url is not valid; write it like redis://:password@host:6379/0, rediss://… for TLS, or "
    "redis+sentinel://one,two,three/NAME/0, with any of @ / ? # in a password percent-encoded"
)

logger = logging.getLogger(__name__)


class FailoverPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    sentinel_manager: Sentinel
    following: asyncio.Task[None] | None = None

    async def get_master_address(self) -> tuple[str, int]:
        self.following = self.following or asyncio.create_task(self._follow())
        try:
            address: tuple[str, int] = await super().get_master_address()  # type: ignore[no-untyped-call]
        except exceptions.ConnectionError as error:
            refused = "AuthenticationError" in str(error)
            raise exceptions.ConnectionError(
                "its Sentinels refused the password, which goes in ?sentinel_password="
                if refused
                else f"no Sentinel knows a working master named {self.service_name}"
            ) from None
        return address

    async def aclose(self) -> None:
        if self.following:
            self.following.cancel()
            await asyncio.wait([self.following])
        await self.sentinel_manager.aclose()
        await super().aclose()

    async def _follow(self) -> None:
        """A deposed master may hang, or go on taking writes that will be thrown away."""
        checked = False
        while True:
            await asyncio.sleep(ASK_SENTINEL_EVERY_S)
            with suppress(exceptions.RedisError):
                await self.get_master_address()
                for each in chain(self._get_free_connections(), self._get_in_use_connections()):
                    self._cut_if_deposed(each)
                checked = checked or await self._check_notice()

    def _cut_if_deposed(self, connection: AbstractConnection) -> None:
        if connection._writer and not self.owns_connection(connection):  # type: ignore[arg-type]
            # An orderly close would wait for the other end.
            connection._writer.transport.abort()

    async def _check_notice(self) -> bool:
        state: Any = await self.sentinel_manager.sentinels[0].sentinel_masters()
        notice_ms = state.get(self.service_name, {}).get("down-after-milliseconds", 0)
        if notice_ms > SLOWEST_NOTICE_MS:
            logger.warning(
                "Sentinel takes %g s to notice a dead Redis, and there is no data meanwhile; "
                "set its down-after-milliseconds to 3000",
                notice_ms / 1000,
            )
        return True


def open_pool(url: str) -> BlockingConnectionPool:
    url = re.sub(r"^valkey", "redis", url.strip(), flags=re.IGNORECASE)
    settings: dict[str, Any] = {
        "max_connections": CONNECTIONS,
        "timeout": TIMEOUT_S,
        "socket_timeout": TIMEOUT_S,
        "socket_connect_timeout": CONNECT_TIMEOUT_S,
        "retry": Retry(NoBackoff(), 0),
    }
    if not url.lower().startswith("unix:"):
        settings["socket_keepalive_options"] = {
            getattr(socket, name): value
            for name, value in DEAD_LINK.items()
            if hasattr(socket, name)
        }
    try:
        parts = SENTINEL_URL.fullmatch(url)
        pool = _behind(parts, settings) if parts else _direct(url, settings)
        # A misspelt option would otherwise show only at the first call.
        pool.make_connection()  # type: ignore[no-untyped-call]
    except TypeError, ValueError, exceptions.RedisError:
        raise StoreError(NOT_VALID) from None
    return pool


def without_secrets(url: str) -> str:
    """What tells one store from another, and stays the same when a password changes."""
    database = re.search(r"[?&]db=\d+|$", url)
    return re.sub(r"^.*?://([^/]*@)?|\?.*", "", url.strip()) + (database[0] if database else "")


def _direct(url: str, settings: dict[str, Any]) -> BlockingConnectionPool:
    parts = urlsplit(url)
    # A raw / or # in a password makes a host of what stands before it, which errors would quote.
    if parts.scheme != "unix" and (parts.fragment or not re.fullmatch(r"/?\d*/?", parts.path)):
        raise ValueError
    return BlockingConnectionPool(**{**settings, **parse_url(url), **REPLIES})


def _behind(parts: re.Match[str], settings: dict[str, Any]) -> FailoverPool:
    given: dict[str, Any] = {**parse_url(f"redis://{parts['login'] or ''}master{parts['rest']}")}
    del given["host"]
    tls = {"ssl": True} if parts["scheme"].lower() == "rediss" else {}
    own = {
        **{key: value for key, value in (given | tls).items() if key.startswith("ssl")},
        **{key: given.pop(f"sentinel_{key}", None) for key in ("username", "password")},
        **dict.fromkeys(["socket_timeout", "socket_connect_timeout"], SENTINEL_TIMEOUT_S),
        **REPLIES,
    }
    hosts = [urlsplit(f"//{each}") for each in parts["hosts"].split(",")]
    if not all(each.hostname for each in hosts):
        raise ValueError
    addresses = [(str(each.hostname), each.port or SENTINEL_PORT) for each in hosts]
    sentinels = Sentinel(addresses, sentinel_kwargs=own)
    return FailoverPool(unquote(parts["name"]), sentinels, **settings | given | tls | REPLIES)  # type: ignore[no-untyped-call]
