"""Jobs: their records, and the stream by which each reaches one worker."""

from typing import Any, NamedTuple

from redis.asyncio.client import Pipeline

from crowdgauge.errors import TrainingError
from crowdgauge.readings.teaching.job import LOST_S, Job
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.shelf import Shelf

QUEUE_KEY, TRAINER_KEY = "crowdgauge:teaching:queue", "crowdgauge:teaching:trainer"
MOST_JOBS = 500
# The group is made here because a backup restores the stream without it.
TAKE = """
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.pcall('XGROUP', 'CREATE', KEYS[1], 'workers', '0')
local lost = redis.call('XAUTOCLAIM', KEYS[1], 'workers', ARGV[1], ARGV[2], '0', 'COUNT', 1)[2][1]
if lost then return lost end
local new = redis.call(
    'XREADGROUP', 'GROUP', 'workers', ARGV[1], 'COUNT', 1, 'STREAMS', KEYS[1], '>')
return new and new[1][2][1]
"""
HOLD = """
redis.pcall('XCLAIM', KEYS[1], 'workers', ARGV[1], 0, ARGV[2], 'JUSTID')
"""
# An empty stream goes, and with it the names of workers that are long gone.
DROP = """
redis.call('XACK', KEYS[1], 'workers', ARGV[1])
redis.call('XDEL', KEYS[1], ARGV[1])
if redis.call('XLEN', KEYS[1]) == 0 then redis.call('DEL', KEYS[1]) end
"""


class Ticket(NamedTuple):
    cursor: bytes
    job_id: str


class Jobs(Shelf[Job]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, "jobs", Job, MOST_JOBS, "teaching")
        self._take, self._hold, self._drop = map(self.redis.register_script, (TAKE, HOLD, DROP))

    async def submit(self, job: Job) -> None:
        """It takes the place of its cameras' jobs that came to nothing."""

        def add(jobs: dict[str, Job], pipe: Pipeline) -> None:
            for other in list(jobs.values()):
                shared = sorted(set(job.cameras) & set(other.cameras))
                if shared and other.is_active:
                    cure = "wait for that job, or cancel it"
                    raise TrainingError(f"camera {shared[0]} is being taught already; {cure}")
                if shared and other.status != "done":
                    del jobs[other.id]
            jobs[job.id] = job
            pipe.xadd(QUEUE_KEY, {"job": job.id})

        await self.edit(add)

    async def take(self, worker_id: str) -> Ticket | None:
        """Give a job whose worker has gone silent, or else the next new one."""
        with explained():
            entry: Any = await self._take([QUEUE_KEY], [worker_id, LOST_S * 1000])
        return Ticket(entry[0], entry[1][1].decode()) if entry else None

    async def hold(self, worker_id: str, ticket: Ticket) -> None:
        with explained():
            await self._hold([QUEUE_KEY], [worker_id, ticket.cursor])

    async def drop(self, ticket: Ticket) -> None:
        with explained():
            await self._drop([QUEUE_KEY], [ticket.cursor])

    async def offer_to_train(self) -> None:
        with explained():
            await self.redis.set(TRAINER_KEY, 1, ex=LOST_S)

    async def has_trainer(self) -> bool:
        with explained():
            return bool(await self.redis.exists(TRAINER_KEY))
