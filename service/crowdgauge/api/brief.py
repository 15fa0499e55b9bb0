"""A reading without what changes with every frame: what is left out, and the schema of the rest."""

from collections.abc import Collection
from typing import Any

from pydantic import create_model

from crowdgauge.readings.records import CameraReading, Reading, Record, ZoneReading

OF_A_LOCATION = ("estimate", "observed_at", "age_s")
OF_A_ZONE = ("estimate",)
OF_A_CAMERA = ("count", "fps", "frames_analysed")
# As Pydantic's `exclude` takes it.
RESTLESS: dict[str, Any] = {
    **dict.fromkeys(OF_A_LOCATION, True),
    "zones": {"__all__": set(OF_A_ZONE)},
    "cameras": {"__all__": set(OF_A_CAMERA)},
}


def _brief(whole: type[Record], left_out: Collection[str], **replaced: Any) -> Any:
    kept = {k: (v.annotation, v) for k, v in whole.model_fields.items() if k not in left_out}
    fields: dict[str, Any] = kept | replaced
    return create_model(f"Brief{whole.__name__}", __base__=Record, **fields)


_ZONE, _CAMERA = _brief(ZoneReading, OF_A_ZONE), _brief(CameraReading, OF_A_CAMERA)
BriefReading = _brief(Reading, OF_A_LOCATION, zones=dict[str, _ZONE], cameras=list[_CAMERA])  # type: ignore[valid-type]
