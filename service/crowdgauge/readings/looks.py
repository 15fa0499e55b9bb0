"""What an admin asks to see of a camera, and what a worker answers."""

from datetime import datetime

from pydantic import Field

from crowdgauge.readings.records import PictureCount, Record
from crowdgauge.site.camera import Camera, View
from crowdgauge.site.location import Kind

SIDE_PX = 1280


class Glance(Record, frozen=True):
    """Asks for the newest frame of a camera that is being counted."""

    # LOCATION/CAMERA.
    camera: str
    # In the place of the camera's own.
    view: View | None = None
    heatmap: bool = False
    # The longer side, at most.
    side_px: int = SIDE_PX


class Trial(Record, frozen=True):
    """Asks any one worker of a pool to connect to a camera."""

    camera: Camera
    kind: Kind
    pool: str | None


class Stream(Record, frozen=True):
    """What a camera that was tried sends."""

    codec: str
    size_wh: tuple[int, int]
    fps: float | None
    key_spacing_s: float | None = Field(description="Null if no two key frames came in time.")
    damaged_share: float


class Findings(Record, frozen=True):
    """What is known of a camera's picture."""

    size_wh: tuple[int, int]
    taken_at: datetime
    figures: PictureCount | None = Field(
        default=None, description="Of this frame alone, within the shapes, and the model's name."
    )
    heads_xy: list[tuple[float, float]] = Field(
        default=[], description="The heads found in the whole picture, in fractions of its size."
    )
    reason: str | None = Field(default=None, description="Why there are no figures.")
    moved: bool = Field(default=False, description="The camera no longer points where it did.")
    stream: Stream | None = Field(default=None, description="Only from a trial.")


class Look(Findings, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    # Upright: the view's `rotate` has been applied.
    jpeg: bytes = Field(repr=False)
