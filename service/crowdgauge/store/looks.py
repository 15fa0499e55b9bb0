"""Asking workers for cameras' pictures. All of it crosses by channels, so it reaches no disk."""

import asyncio
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing

from pydantic import BaseModel

from crowdgauge.errors import CaptureError
from crowdgauge.readings.age import NO_WORKER
from crowdgauge.readings.looks import Glance, Look, Trial
from crowdgauge.store.channels import channel, listen
from crowdgauge.store.connection import Connection, explained

TRIES, ASK_EVERY_S, ANSWERED_S = 4, 1.5, 45
# Each holds one of the process's connections while it waits.
GLANCES_AT_ONCE, TRIALS_AT_ONCE = 8, 4
SLOW = "the worker gave no picture in time; check its load, and try again"


class Question(BaseModel, frozen=True, hide_input_in_errors=True):
    id: str
    wish: Glance | Trial


class Answer(BaseModel, frozen=True):
    """With neither, it says that a worker has taken the question up."""

    look: Look | None = None
    cause: str | None = None


class Looks:
    def __init__(self, connection: Connection) -> None:
        self.redis, self.channel = connection.redis, channel(connection, "looks")
        self._glances = asyncio.Semaphore(GLANCES_AT_ONCE)
        self._trials = asyncio.Semaphore(TRIALS_AT_ONCE)

    async def glance(self, glance: Glance) -> Look:
        """Give a camera's current picture, or raise CaptureError with the cause."""
        async with self._glances:
            return await self._ask(glance, NO_WORKER)

    async def try_camera(self, trial: Trial) -> Look:
        """Give a frame of a camera that need not be in the site, or raise CaptureError."""
        pool = f", with --pool {trial.pool}" if trial.pool else ""
        nobody = f"no worker is there to try the camera; check that `crowdgauge worker` runs{pool}"
        async with self._trials:
            return await self._ask(trial, nobody)

    async def questions(self) -> AsyncGenerator[Question]:
        async with aclosing(listen(self.redis, self.channel)) as messages:
            async for message in messages:
                if message:
                    yield Question.model_validate_json(message)

    async def claim(self, question: Question) -> bool:
        """Say yes to one worker alone, so that a wrong password is tried once."""
        with explained():
            key = f"crowdgauge:trial:{question.id}"
            return bool(await self.redis.set(key, 1, nx=True, ex=ANSWERED_S))

    async def answer(self, question: Question, answer: Answer) -> None:
        with explained():
            await self.redis.publish(f"{self.channel}:{question.id}", answer.model_dump_json())

    async def _ask(self, wish: Glance | Trial, silence: str) -> Look:
        question = Question(id=uuid.uuid4().hex, wish=wish)
        async with aclosing(listen(self.redis, f"{self.channel}:{question.id}")) as answers:
            await anext(answers)
            waiting = asyncio.ensure_future(anext(answers))
            try:
                # Asked again, as a camera that has just been added is not yet with its worker.
                for _ in range(TRIES):
                    with explained():
                        await self.redis.publish(self.channel, question.model_dump_json())
                    if (await asyncio.wait([waiting], timeout=ASK_EVERY_S))[0]:
                        return await _outcome(waiting.result(), answers)
            finally:
                waiting.cancel()
                await asyncio.gather(waiting, return_exceptions=True)
        raise CaptureError(silence)


async def _outcome(message: bytes | None, answers: AsyncGenerator[bytes | None]) -> Look:
    try:
        async with asyncio.timeout(ANSWERED_S):
            while (answer := Answer.model_validate_json(message or "{}")) == Answer():
                message = await anext(answers)
    except TimeoutError:
        raise CaptureError(SLOW) from None
    if answer.look is None:
        raise CaptureError(answer.cause)
    return answer.look
