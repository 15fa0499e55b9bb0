"""The Redis that `serve` runs for itself: on a Unix socket, with its files in the data folder."""

import asyncio
import logging
import shutil
import tempfile
import time
from asyncio.subprocess import DEVNULL, Process
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from redis import RedisError
from redis.asyncio import Redis

from crowdgauge.cli.running import kept_running, stop_process
from crowdgauge.errors import StoreError

FILES, SOCKET, LOG = "redis", "redis.sock", "redis.log"
NOT_INSTALLED = (
    "Redis is not installed; install Redis 7 or Valkey (`apt install redis-server`, "
    "`brew install redis`), or name a running one with --redis-url"
)
OTHER_VERSION = (
    ". If another version of Redis or Valkey last ran there, start once with that one on the PATH, "
    "which rewrites the files for any"
)

logger = logging.getLogger(__name__)


def find_server() -> str:
    if server := shutil.which("redis-server") or shutil.which("valkey-server"):
        return server
    raise StoreError(NOT_INSTALLED)


async def running_url(data_dir: Path) -> str | None:
    """The URL of the data folder's Redis, if that is running."""
    link = data_dir / SOCKET
    return _url(link.readlink()) if link.is_symlink() and await _listens(link.readlink()) else None


def is_private(data_dir: Path, url: str) -> bool:
    link = data_dir / SOCKET
    return link.is_symlink() and _url(link.readlink()) == url


@asynccontextmanager
async def private_redis(data_dir: Path) -> AsyncIterator[str]:
    """Give the URL of a running Redis. The caller holds the data folder's lock."""
    server, files, link = find_server(), data_dir / FILES, data_dir / SOCKET
    files.mkdir(mode=0o700, exist_ok=True)
    if link.is_symlink():
        await _stop_leftover(link.readlink())
        link.unlink()
    # A socket's path may be about 100 bytes long, and a data folder's can be longer.
    with tempfile.TemporaryDirectory(prefix="crowdgauge-") as folder, ExitStack() as stack:
        link.symlink_to(socket := Path(folder) / SOCKET)
        stack.callback(link.unlink, missing_ok=True)
        async with kept_running("Redis", lambda: _start(server, files, socket)):
            yield _url(socket)


async def _start(server: str, files: Path, socket: Path) -> Process:
    _repair(files)
    settings = {
        "port": 0,
        "unixsocket": socket,
        "unixsocketperm": 700,
        "appendonly": "yes",
        # As commands, which any Redis or Valkey reads. A snapshot is only for its own version.
        "aof-use-rdb-preamble": "no",
        "save": "",
        "logfile": LOG,
        "loglevel": "warning",
    }
    arguments = [text for name, value in settings.items() for text in (f"--{name}", str(value))]
    # In a group of its own, so that Ctrl-C does not stop it before those who write to it.
    process = await asyncio.create_subprocess_exec(
        server, *arguments, cwd=files, stdin=DEVNULL, start_new_session=True
    )
    try:
        while not await _answers(socket):
            if process.returncode is not None:
                cure = OTHER_VERSION if _has_snapshot(files) else ""
                raise StoreError(f"Redis did not start; the cause is in {files / LOG}{cure}")
            await asyncio.sleep(0.02)
        if _has_snapshot(files):
            await _rewrite_as_commands(socket)
    except BaseException:
        await stop_process(process)
        raise
    return process


def _has_snapshot(files: Path) -> bool:
    return any(files.glob("appendonlydir/*.base.rdb"))


async def _rewrite_as_commands(socket: Path) -> None:
    with suppress(RedisError):
        async with Redis.from_url(_url(socket)) as redis:
            await redis.bgrewriteaof()


async def _stop_leftover(socket: Path) -> None:
    """A `serve` that was killed leaves its Redis running, on the same files."""
    if await _listens(socket):
        logger.warning("stopping the Redis that an earlier `serve` left running")
        with suppress(RedisError):
            async with Redis.from_url(_url(socket)) as redis:
                await redis.shutdown()
        if await _listens(socket):
            raise StoreError(f"the Redis at {socket} does not stop; end it, and start again")
    with suppress(OSError):
        socket.parent.rmdir()


def _repair(files: Path) -> None:
    """A power cut can leave zero bytes at the end of the log, and Redis then refuses all of it."""
    for path in files.glob("appendonlydir/*.incr.aof"):
        if (data := path.read_bytes()).endswith(b"\0"):
            copy = shutil.copy(
                path, files / f"{path.name}.{time.strftime('%Y%m%d-%H%M%S')}.damaged"
            )
            with path.open("r+b") as file:
                file.truncate(len(data.rstrip(b"\0")))
            logger.warning(
                "repaired the end of %s, as after a power cut; a copy is in %s", path, copy
            )


async def _listens(socket: Path) -> bool:
    with suppress(OSError):
        _, writer = await asyncio.open_unix_connection(socket)
        writer.close()
        return True
    return False


async def _answers(socket: Path) -> bool:
    with suppress(RedisError):
        async with Redis.from_url(_url(socket)) as redis:
            return bool(await redis.ping())
    return False


def _url(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"
