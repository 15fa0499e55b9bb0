"""Giving a job's cameras its model, and giving them back the ones that they had."""

from collections.abc import Mapping
from functools import partial

from fastapi import APIRouter
from pydantic import Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.problems import documented
from crowdgauge.api.teaching.jobs import NamedJob
from crowdgauge.readings.records import Record
from crowdgauge.site.location import Location, Site

router = APIRouter(
    prefix="/jobs/{job_id}/switch",
    responses=documented(conflict="A model is missing, or only a site file can change the camera."),
)


class Switched(Record, frozen=True):
    models: dict[str, str | None] = Field(description="Each changed camera's model, as it is now.")
    from_file: list[str] = Field(
        description="These stay as they are until their site file changes."
    )


@router.put("")
async def switch_to_new_model(job: NamedJob, service: Service) -> Switched:
    if job.status != "done":
        raise HTTPException(409, f"job {job.id} is {job.status}, so it has no model to switch to")
    had = {
        name: model
        for name, model in (await _models_now(service, job.cameras)).items()
        if model != job.model and service.locations[name.partition("/")[0]].kind == job.kind
    }
    # Noted first, so that there is always a way back.
    await service.store.teaching.jobs.change(
        job.id, lambda stored: stored.changed(replaced=stored.replaced | had)
    )
    return await _give(service, dict.fromkeys(had, job.model))


@router.delete("")
async def switch_back(job: NamedJob, service: Service) -> Switched:
    """A camera that has since been given yet another model keeps that."""
    now = await _models_now(service, job.cameras)
    users = (name for name, model in now.items() if model == job.model)
    return await _give(service, {name: job.replaced.get(name, job.start_from) for name in users})


async def _models_now(service: Context, names: list[str]) -> dict[str, str | None]:
    await service.store.site.refresh()
    cameras = service.store.site.site.cameras
    return {name: cameras[name].model for name in names if name in cameras}


async def _give(service: Context, wanted: Mapping[str, str | None]) -> Switched:
    from_file = sorted(wanted.keys() & service.store.site.from_file.cameras.keys())
    models = {name: model for name, model in wanted.items() if name not in from_file}
    if from_file and not models:
        line = wanted[from_file[0]]
        cure = f"give it `model: {line}` there" if line else "remove its `model` there"
        raise HTTPException(409, f"camera {from_file[0]} belongs to the site file; {cure}")
    if missing := set(models.values()) - {None, *await service.store.models.all()}:
        cure = "upload it again, or choose the camera's model in its settings"
        raise HTTPException(409, f"model {missing.pop()} has been deleted; {cure}")
    await service.store.change_locations(partial(_with_models, models))
    return Switched(models=models, from_file=from_file)


def _with_models(models: Mapping[str, str | None], site: Site) -> dict[str, Location]:
    changed: dict[str, Location] = {}
    for name in models.keys() & site.cameras.keys():
        location_id, camera_id = name.split("/")
        location = changed.get(location_id, site.locations[location_id])
        changed[location_id] = location.with_camera(camera_id, model=models[name])
    return changed
