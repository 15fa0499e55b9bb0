"""Taking a job from the queue, and seeing it through."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from crowdgauge.errors import CrowdgaugeError, StoreUnavailableError, TrainingError
from crowdgauge.readings.teaching.frames import lacking
from crowdgauge.readings.teaching.job import Job
from crowdgauge.readings.teaching.layout import HEADS_FILE
from crowdgauge.readings.teaching.outcome import Outcome, Step
from crowdgauge.store.models import NewModel
from crowdgauge.store.store import Store
from crowdgauge.store.teaching.jobs import Ticket
from crowdgauge.vision.model import Model
from crowdgauge.worker.teaching.adapting import adapt
from crowdgauge.worker.teaching.folders import work_folder

REPORT_EVERY_S = 2.0

logger = logging.getLogger(__name__)


class Trainer:
    """It runs one job at a time."""

    def __init__(self, store: Store, worker_id: str, default_model: Model) -> None:
        self.store, self.jobs, self.worker_id = store, store.teaching.jobs, worker_id
        self.default_model, self.progress = default_model, 0.0

    async def work(self) -> None:
        if (ticket := await self.jobs.take(self.worker_id)) is None:
            return
        job = await self.jobs.change(ticket.job_id, lambda it: it.taken(self.store.teaching.now()))
        if job and job.is_active:
            logger.info("teaching %s, for %s", job.model, ", ".join(job.cameras))
            self.progress = 0
            async with asyncio.TaskGroup() as tasks:
                attempt = tasks.create_task(self._attempt(job))
                while not attempt.done() and await self._is_still_mine(job, ticket):
                    await asyncio.wait([attempt], timeout=REPORT_EVERY_S)
                attempt.cancel()
            job = await self.jobs.get(job.id)
        if job is None or not job.is_active:
            await self.jobs.drop(ticket)

    async def _is_still_mine(self, job: Job, ticket: Ticket) -> bool:
        """Training goes on while Redis is away."""
        with suppress(StoreUnavailableError):
            if not await self._note(job, progress=self.progress):
                return False
            await self.jobs.hold(self.worker_id, ticket)
        return True

    async def _note(self, job: Job, **fields: object) -> bool:
        """Change the job, unless it was cancelled or has passed to another worker."""
        fields["heard_at"], mine = self.store.teaching.now(), False

        def change(stored: Job) -> Job:
            nonlocal mine
            mine = stored.is_run_by(job.attempt)
            return stored.changed(**fields) if mine else stored

        return bool(await self.jobs.change(job.id, change)) and mine

    async def _attempt(self, job: Job) -> None:
        # An attempt that ends with no verdict stays in the queue, and is made again.
        with suppress(StoreUnavailableError):
            try:
                await self._train(job)
            except StoreUnavailableError:
                raise
            except (CrowdgaugeError, OSError) as error:
                logger.warning("teaching %s failed: %s", job.model, error)
                await self._note(job, status="failed", reason=str(error))

    async def _train(self, job: Job) -> None:
        with work_folder() as folder:
            labels = await self._write_frames(job, folder / "kept")
            start, out = await self._write_start(job, folder), folder / f"{job.model}.onnx"
            on_gpu = self.default_model.device != "cpu"
            if (outcome := await adapt(labels, start, out, self._on_step, on_gpu=on_gpu)) is None:
                return
            model = NewModel.of(job.model, out.read_bytes(), "api")
        while True:
            with suppress(StoreUnavailableError):
                # Once begun, this must not be left half done by a cancel.
                await asyncio.shield(self._deliver(job, model, outcome))
                return
            await asyncio.sleep(REPORT_EVERY_S)

    async def _deliver(self, job: Job, model: NewModel, outcome: Outcome) -> None:
        if not await self._note(job, progress=1):
            return
        await self.store.models.put(model)
        if await self._note(job, status="done", progress=1, outcome=outcome):
            logger.info("taught %s", job.model)
        elif (stored := await self.jobs.get(job.id)) is None or stored.status == "cancelled":
            await self.store.models.delete([job.model])

    def _on_step(self, step: Step) -> None:
        self.progress = round(step.crops / step.of, 3)

    async def _write_frames(self, job: Job, folder: Path) -> Path:
        kept = self.store.teaching.frames
        if cause := lacking(frames := await kept.labelled(job.cameras, job.kind), job.kind):
            raise TrainingError(cause)
        async for name, content in kept.files(frames, self.store.site.site.cameras):
            await asyncio.to_thread(_write, folder / name, content)
        return folder / HEADS_FILE if job.kind == "hall" else folder

    async def _write_start(self, job: Job, folder: Path) -> Path:
        if job.start_from is None:
            return self.default_model.path
        digest = await self.store.models.digest(job.start_from)
        if not digest or (content := await self.store.models.read(digest)) is None:
            raise TrainingError(f"model {job.start_from} is no longer in the store; start again")
        await asyncio.to_thread(_write, path := folder / "start" / job.start_from, content)
        return path


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
