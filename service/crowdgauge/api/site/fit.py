"""Whether the models can read a location's cameras."""

from crowdgauge.api.context import Context
from crowdgauge.errors import ModelError, SiteError
from crowdgauge.site.location import Location
from crowdgauge.vision.figures import check_aisles


async def check_fit(service: Context, location_id: str, location: Location) -> None:
    check_aisles({location_id: location})
    before = service.locations.get(location_id)
    same_kind = before.cameras.values() if before and before.kind == location.kind else ()
    # A model that has gone missing since it was chosen must not block other changes.
    chosen = {camera.model for camera in same_kind}
    for camera_id, camera in location.cameras.items():
        if camera.model in chosen:
            continue
        if camera.model is not None:
            await service.models.update(camera.model, service.store.models)
        try:
            service.models.for_view(camera, location.kind)
        except ModelError as error:
            raise SiteError(f"camera {location_id}/{camera_id}: {error}") from None
