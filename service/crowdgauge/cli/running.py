"""Running until told to stop, and keeping child processes running meanwhile."""

import asyncio
import logging
import signal
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

import uvloop

from crowdgauge.errors import CrowdgaugeError

RESTART_AFTER_S = 1.0
STOP_WITHIN_S = 10.0

logger = logging.getLogger(__name__)


def run_until_signalled(job: Coroutine[None, None, None], *, with_parent: bool = False) -> None:
    """Run a job, and cancel it on SIGINT or SIGTERM, or else when a parent closes our input."""

    async def run() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(job)

        def stop() -> None:
            if with_parent:
                loop.remove_reader(sys.stdin)
            # A second signal must not cut the tidying short.
            if not task.cancelling():
                task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup, a hang-up is to be ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                loop.add_signal_handler(number, stop)
        if with_parent:
            loop.add_reader(sys.stdin, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        uvloop.run(run())
    except* CrowdgaugeError as errors:
        first: BaseException = errors
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None


@asynccontextmanager
async def kept_running(name: str, start: Callable[[], Awaitable[Process]]) -> AsyncIterator[None]:
    """Start a process, start it again whenever it dies, and stop it at the end of the block."""
    process = await start()

    async def keep() -> None:
        nonlocal process
        while True:
            logger.warning("%s stopped (%s); starting it again", name, await process.wait())
            await asyncio.sleep(RESTART_AFTER_S)
            try:
                process = await start()
            except (CrowdgaugeError, OSError) as error:
                logger.warning("%s", error)

    keeping = asyncio.create_task(keep())
    try:
        yield
    finally:
        keeping.cancel()
        await stop_process(process)


async def stop_process(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), STOP_WITHIN_S)
        except TimeoutError:
            process.kill()
            await process.wait()
