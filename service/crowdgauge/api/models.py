"""Uploading, listing and deleting models."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import require_admin
from crowdgauge.api.context import Context, Service
from crowdgauge.api.problems import documented
from crowdgauge.api.uploads import BINARY, capped, is_form, within
from crowdgauge.errors import ModelError
from crowdgauge.site.location import Kind
from crowdgauge.site.models import MOST_MODEL_BYTES, TOO_LARGE, is_model_name
from crowdgauge.store.models import ModelEntry, NewModel
from crowdgauge.vision.model import Model

MOST_SEND_S = 600
BAD_NAME = "a model's name is up to 64 letters, digits, '-' and '_'; leave out any `.onnx`"
NOT_RAW = "send the ONNX file as the whole body, not in a form (curl -T FILE)"
BODY = {"required": True, "content": {"application/octet-stream": {"schema": BINARY}}}

router = APIRouter(prefix="/v1/models", tags=["models"], dependencies=[Depends(require_admin)])


class ListedModel(ModelEntry, frozen=True):
    cameras: list[str] = Field(description="Those that name it, each as LOCATION/CAMERA.")


@router.get("")
async def list_models(service: Service) -> list[ListedModel]:
    return [_listed(service, each) for each in (await service.store.models.all()).values()]


@router.put(
    "/{name}",
    openapi_extra={"requestBody": BODY},
    responses=documented(
        content_too_large="The file is over 512 MB.",
        too_many_requests="Another model is being uploaded.",
        insufficient_storage="The store has no room for it.",
    ),
)
async def upload_model(name: str, request: Request, service: Service) -> ListedModel:
    """Store a model, or replace one. It is tried first: if it is refused, nothing changes.

    curl -H "Authorization: Bearer $ADMIN_TOKEN" -T lobby.onnx http://127.0.0.1:8000/v1/models/lobby
    """
    if not is_model_name(name):
        raise HTTPException(422, BAD_NAME)
    if service.uploading_model.locked():
        detail = "another model is being uploaded; send this one after it"
        raise HTTPException(429, detail, {"Retry-After": "5"})
    async with service.uploading_model:
        content = await _receive(name, request)
        await service.store.site.refresh()
        kinds = set(service.store.site.site.cameras_with_model(name).values())
        model = await service.uploads.run(lambda: _tried(name, content, kinds))
        await service.store.models.put(model)
    return _listed(service, model.entry)


@router.delete(
    "/{name}",
    status_code=204,
    responses=documented(
        not_found="There is no such model.", conflict="A camera names it, or a site file gave it."
    ),
)
async def delete_model(
    name: str,
    service: Service,
    force: Annotated[bool, Query(description="Even if cameras name it; they lose data.")] = False,
) -> None:
    if (entry := (await service.store.models.all()).get(name)) is None:
        raise HTTPException(404, f"there is no model {name}; /v1/models lists them")
    if entry.owner == "file":
        raise HTTPException(409, f"model {name} belongs to the site file; take it out there")
    # Another API may just have given it to a camera.
    await service.store.site.refresh()
    if (cameras := _listed(service, entry).cameras) and not force:
        cure = "give it another, or add `force=true` to leave it with no data"
        raise HTTPException(409, f"model {name} is used by camera {cameras[0]}; {cure}")
    await service.store.models.delete([name])


def _listed(service: Context, entry: ModelEntry) -> ListedModel:
    cameras = service.store.site.site.cameras_with_model(entry.name)
    return ListedModel(**dict(entry), cameras=list(cameras))


async def _receive(name: str, request: Request) -> bytes:
    if is_form(request):
        raise HTTPException(415, NOT_RAW)
    async with within(MOST_SEND_S):
        chunks = capped(request, MOST_MODEL_BYTES, f"model {name} {TOO_LARGE}")
        return b"".join([chunk async for chunk in chunks])


def _tried(name: str, content: bytes, kinds: set[Kind]) -> NewModel:
    try:
        model = Model(Path(name), content=content)
        model.try_out()
        for kind in kinds:
            model.card.check_fits(kind)
    except ModelError as error:
        raise HTTPException(422, str(error)) from None
    return NewModel.of(name, content, "api")
