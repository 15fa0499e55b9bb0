"""The site as files: a sheet of cameras in and out, and a site file out."""

import asyncio
import hashlib
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from pydantic import Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import require_admin
from crowdgauge.api.context import Context, Service
from crowdgauge.api.options import refuse_unknown
from crowdgauge.api.problems import documented
from crowdgauge.api.site.fit import check_fit
from crowdgauge.api.site.sheet import Import, LocationChange, RowFault, as_csv, read_import
from crowdgauge.api.uploads import BINARY, MOST_SEND_S, is_form, within
from crowdgauge.errors import SiteError
from crowdgauge.readings.records import Record
from crowdgauge.site.export import as_yaml
from crowdgauge.site.location import Site
from crowdgauge.site.owned import ChangedMeanwhileError
from crowdgauge.store.site import Changes

MOST_FAULTS, MOST_DESCRIBED = 100, 200
MOVED_ON = "a location in the file has been changed meanwhile, so nothing was imported; try again"
BODY = {"requestBody": {"required": True, "content": {"text/csv": {"schema": BINARY}}}}

router = APIRouter(prefix="/v1/site", tags=["setup"], dependencies=[Depends(require_admin)])


class ImportReport(Record, frozen=True):
    applied: bool
    added: int
    changed: int
    unchanged: int
    changes: list[LocationChange] = Field(description="The first 200; changed ones come first.")
    faults: list[RowFault] = Field(description="The first 100. With any, nothing is applied.")
    ignored_columns: list[str]
    etag: str = Field(description="For `If-Match`, so that just what was previewed is applied.")


@router.get("/cameras.csv", response_class=Response)
async def export_cameras(service: Service) -> Response:
    """A row for each camera, with no password and no shapes."""
    await service.store.site.refresh()
    return _file("cameras.csv", "text/csv", await asyncio.to_thread(as_csv, service.locations))


@router.get("/site.yaml", response_class=Response)
async def export_site(service: Service) -> Response:
    """The whole site as a site file, with a `${VARIABLE}` in the place of each secret."""
    await service.store.site.refresh()
    text = await asyncio.to_thread(as_yaml, service.store.site.site)
    return _file("site.yaml", "application/yaml", text.encode())


@router.post(
    "/cameras.csv",
    openapi_extra=BODY,
    responses=documented(
        precondition_failed="One of its locations has changed since the preview.",
        content_too_large="The file is over 8 MB.",
    ),
)
async def import_cameras(
    request: Request,
    service: Service,
    preview: Annotated[bool, Query(description="Only say what would change.")] = False,
    encoding: Annotated[str | None, Query(description="If not UTF-8, UTF-16 or GB18030.")] = None,
    if_match: Annotated[str | None, Header(description="The preview's `etag`.")] = None,
) -> ImportReport:
    """Add and change the locations in a sheet, all or none. None is removed.

    curl -H "Authorization: Bearer $ADMIN_TOKEN" --data-binary @cameras.csv \\
        'http://127.0.0.1:8000/v1/site/cameras.csv?preview=true'
    """
    content = await _receive(request)
    await service.store.site.refresh()
    revisions = service.store.site.revisions
    sheet = await asyncio.to_thread(read_import, content, encoding, service.locations)
    await _check(service, sheet)
    report = _report(sheet, etag := _etag(sheet, revisions))
    if preview:
        return report
    if report.faults:
        faults = "\n".join(f"row {each.row}: {each.detail}" for each in report.faults)
        raise SiteError(f"nothing was imported; put these right first:\n{faults}")

    def plan(_: Site) -> Changes:
        if _etag(sheet, service.store.site.revisions) != etag or etag not in (if_match or etag):
            raise ChangedMeanwhileError(MOVED_ON)
        return sheet.locations

    await service.store.change_locations(plan)
    return report.model_copy(update={"applied": True})


async def _receive(request: Request) -> bytes:
    refuse_unknown(request, {"preview", "encoding"})
    if is_form(request):
        raise HTTPException(415, "send the file as the whole body (curl --data-binary @FILE)")
    async with within(MOST_SEND_S):
        return await request.body()


async def _check(service: Context, sheet: Import) -> None:
    """Note what only the store and the models can tell."""
    vehicles = {
        vehicle: key
        for vehicle, key in service.store.site.site.buses.items()
        if key not in sheet.locations
    }
    for key, location in sheet.locations.items():
        with sheet.at(sheet.rows[key]):
            service.store.site.check_not_from_file(key)
            await check_fit(service, key, location)
            vehicle = location.vehicle_id or key
            if location.kind == "bus" and (other := vehicles.setdefault(vehicle, key)) != key:
                raise SiteError(f"vehicle_id: bus {other} has it too; give each its own")


def _etag(sheet: Import, revisions: dict[str, str]) -> str:
    text = " ".join(f"{key} {revisions.get(key)}" for key in sheet.rows)
    return f'"{hashlib.sha256(text.encode()).hexdigest()[:32]}"'


def _report(sheet: Import, etag: str) -> ImportReport:
    added = [key for key in sheet.locations if key not in sheet.before]
    changed = [key for key in sheet.locations if key in sheet.before]
    return ImportReport(
        applied=False,
        added=len(added),
        changed=len(changed),
        unchanged=len(sheet.unchanged),
        changes=[sheet.describe(key) for key in (changed + added)[:MOST_DESCRIBED]],
        faults=sorted(sheet.faults, key=lambda each: each.row)[:MOST_FAULTS],
        ignored_columns=sheet.ignored,
        etag=etag,
    )


def _file(name: str, media_type: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)
