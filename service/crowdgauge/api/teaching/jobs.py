"""Starting, following and ending the jobs that adapt a model."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.problems import documented
from crowdgauge.errors import TrainingError
from crowdgauge.readings.teaching.frames import lacking
from crowdgauge.readings.teaching.job import Job

NO_TRAINER = (
    "no worker has the `train` extra; install it (pip install '.[train]' in Crowdgauge's folder) "
    "where a worker runs, and start that worker again"
)

router = APIRouter(prefix="/jobs")


class Lesson(BaseModel, extra="forbid"):
    cameras: list[Annotated[str, Field(pattern="^[^/]+/[^/]+$")]] = Field(
        min_length=1,
        max_length=200,
        description="Each as LOCATION/CAMERA, all of one kind. It starts from the first's model.",
    )


async def _job(job_id: str, service: Service) -> Job:
    if (job := await service.store.teaching.jobs.get(job_id)) is None:
        raise HTTPException(404, f"there is no job {job_id}; /v1/teaching/jobs lists them")
    return job.as_of(service.store.teaching.now())


NamedJob = Annotated[Job, Depends(_job)]


@router.get("")
async def list_jobs(
    service: Service,
    camera: Annotated[str | None, Query(description="Only those of LOCATION/CAMERA.")] = None,
) -> list[Job]:
    """The newest first."""
    jobs, now = await service.store.teaching.jobs.all(), service.store.teaching.now()
    chosen = (job.as_of(now) for job in jobs.values() if camera in {None, *job.cameras})
    return sorted(chosen, key=lambda job: job.created_at, reverse=True)


@router.post(
    "",
    status_code=202,
    responses=documented(
        conflict="A camera is being taught already, or no worker has the `train` extra.",
        insufficient_storage="The store has no room for another job.",
    ),
)
async def start_job(lesson: Lesson, service: Service) -> Job:
    """Have a worker adapt a model to these cameras' labelled frames. No camera is changed."""
    teaching, names = service.store.teaching, list(dict.fromkeys(lesson.cameras))
    (location, first), *others = (service.find_camera(*name.split("/")) for name in names)
    if any(other.kind != location.kind for other, _ in others):
        raise HTTPException(422, "halls and buses are taught apart; choose cameras of one kind")
    if cause := lacking(await teaching.frames.labelled(names, location.kind), location.kind):
        raise HTTPException(422, cause)
    if not await teaching.jobs.has_trainer():
        raise HTTPException(409, NO_TRAINER)
    job_id, now = secrets.token_hex(4), teaching.now()
    job = Job(
        id=job_id,
        cameras=names,
        kind=location.kind,
        start_from=await _untaught(service, first.model),
        model=f"taught-{now:%Y%m%d}-{job_id}",
        created_at=now,
    )
    try:
        await teaching.jobs.submit(job)
    except TrainingError as error:
        raise HTTPException(409, str(error)) from None
    return job


@router.get("/{job_id}")
async def read_job(job: NamedJob) -> Job:
    return job


@router.post("/{job_id}/cancel")
async def cancel_job(job: NamedJob, service: Service) -> Job:
    """One that has ended stays as it is."""
    return await service.store.teaching.jobs.change(job.id, Job.cancelled) or job.cancelled()


@router.delete("/{job_id}", status_code=204, responses=documented(conflict="Its model is in use."))
async def delete_job(job: NamedJob, service: Service) -> None:
    """End a job, forget it, and delete the model that it made."""
    await service.store.site.refresh()
    if users := list(service.store.site.site.cameras_with_model(job.model)):
        detail = f"model {job.model} is used by camera {users[0]}; switch that back first"
        raise HTTPException(409, detail)
    await service.store.teaching.jobs.delete(job.id)
    await service.store.models.delete([job.model])


async def _untaught(service: Context, model: str | None) -> str | None:
    """A taught model has seen the kept frames, so its error on them would flatter it."""
    for job in (await service.store.teaching.jobs.all()).values():
        if job.model == model:
            usable = job.start_from is None or await service.store.models.digest(job.start_from)
            return job.start_from if usable else model
    return model
