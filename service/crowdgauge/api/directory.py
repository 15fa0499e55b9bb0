"""The directory of locations: what changes only when the site does."""

from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from crowdgauge.api.access import require_viewer
from crowdgauge.api.context import Service
from crowdgauge.site.camera import PUSH
from crowdgauge.site.location import Kind

router = APIRouter(prefix="/directory", dependencies=[Depends(require_viewer)])


class DirectoryEntry(BaseModel):
    id: str
    name: str
    kind: Kind
    group: str | None
    address: str | None
    public: bool
    capacity: int | None
    area_m2: float | None
    timezone: ZoneInfo | None = Field(description="Null for the server's own.")
    zones: list[str]
    pushed: list[str] = Field(description="Its cameras whose frames are pushed.")


@router.get("")
async def read_directory(service: Service) -> list[DirectoryEntry]:
    """Each location's group, address and size, which readings leave out."""
    plain = ("kind", "group", "address", "public", "capacity", "area_m2", "timezone")
    return [
        DirectoryEntry(
            **{field: getattr(each, field) for field in plain},
            id=key,
            name=each.name or key,
            zones=sorted(each.zones),
            pushed=[name for name, camera in each.cameras.items() if camera.source == PUSH],
        )
        for key, each in service.locations.items()
    ]
