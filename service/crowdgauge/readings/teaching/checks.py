"""Spot checks: an admin's count of a frame beside the model's, and what a camera's add up to."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import Literal

from pydantic import Field

from crowdgauge.readings.bus import AISLE_ZONE
from crowdgauge.readings.records import Record, State
from crowdgauge.site.camera import Camera
from crowdgauge.site.hiding import hide_camera

LEAST_CHECKS, LATEST_CHECKS = 5, 20
# A camera needs teaching past both of these, or past this share of wrong states.
MOST_PEOPLE_OFF, MOST_SHARE_OFF = 1.0, 0.1
MOST_WRONG_STATES = 0.2


class SpotCheck(Record, frozen=True):
    id: str
    taken_at: datetime
    setting: str = Field(description="Stands for the source, model and shapes that gave `found`.")
    found: int | State = Field(description="The model's count, or a bus's state.")
    true: int | State = Field(description="The admin's.")


class Trust(Record, frozen=True):
    """From a camera's latest spot checks with the source, model and shapes that it has now."""

    verdict: Literal["too_few", "good", "needs_teaching"] = "too_few"
    checks: int = 0
    error: float | None = Field(
        default=None, description="People, on average; for a bus, the share of wrong states."
    )
    bias: float | None = Field(default=None, description="Above 0, it counts too many.")
    mean_count: float | None = None


def setting_of(camera: Camera, kind: str, model_digest: str | None) -> str:
    """A check says nothing of another address, model or shapes. Going back brings it back."""
    aisle, thresholds = camera.zones.get(AISLE_ZONE), dict(camera.thresholds)
    shapes = camera.rotate, camera.area, camera.ignore, aisle, thresholds
    parts = kind, hide_camera(camera).source, model_digest, shapes
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def in_force(checks: Sequence[SpotCheck], setting: str) -> list[SpotCheck]:
    return [each for each in checks if each.setting == setting][-LATEST_CHECKS:]


def trust_from(checks: Sequence[SpotCheck]) -> Trust:
    if not checks:
        return Trust()
    if isinstance(checks[0].true, str):
        error, bias, mean = fmean(each.found != each.true for each in checks), None, None
        poor = error > MOST_WRONG_STATES
    else:
        errors = [int(each.found) - int(each.true) for each in checks]
        error, bias = fmean(map(abs, errors)), round(fmean(errors), 2)
        mean = round(fmean(int(each.true) for each in checks), 2)
        poor = error > max(MOST_PEOPLE_OFF, MOST_SHARE_OFF * mean)
    return Trust(
        verdict="too_few" if len(checks) < LEAST_CHECKS else "needs_teaching" if poor else "good",
        checks=len(checks),
        error=round(error, 2),
        bias=bias,
        mean_count=mean,
    )
