"""A decoded frame, whose pixels are converted only if someone asks for them."""

import io
import threading
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from av import VideoFrame
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from crowdgauge.readings.age import PATIENCE_S

# FFmpeg has no fast code from a hardware decoder's NV12 to RGB, and none that writes a palette.
RESIZED_AS = {"nv12": "yuv420p", "pal8": "rgb24"}


class Orientation(NamedTuple):
    """What sets a frame upright: swapping its axes, and then reversing either."""

    sideways: bool = False
    step_x: int = 1
    step_y: int = 1


class Scaler:
    """Slow to set up, so a stream's frames share one."""

    def __init__(self) -> None:
        self.resizer, self.converter = VideoReformatter(), VideoReformatter()
        self.lock = threading.Lock()

    def to_rgb(self, video: VideoFrame, size_wh: tuple[int, int]) -> NDArray[np.uint8]:
        # FFmpeg has fast code for each step alone: both in one call take three times as long.
        between = RESIZED_AS.get(video.format.name)
        with self.lock:
            resized = self.resizer.reformat(
                video, *size_wh, format=between, interpolation="AREA", threads=1
            )
            converted = self.converter.reformat(resized, format="rgb24", threads=1)
        return np.asarray(converted.to_ndarray(), np.uint8)


@dataclass
class Frame:
    video: VideoFrame
    scaler: Scaler
    codec: str
    pixel_aspect: float = 1.0
    damaged: bool = False
    is_key: bool = False
    # On the monotonic clock.
    taken_at: float = 0.0
    # How long after that the next frame may be without the camera being out.
    patience_s: float = PATIENCE_S
    # In a file, how many frames come before it.
    number: int = 0

    @property
    def stands_alone(self) -> bool:
        """A camera that refreshes bit by bit marks key frames too, and a field is half a frame."""
        video = self.video
        is_whole = video.pict_type == PictureType.I and not video.interlaced_frame
        return video.key_frame and is_whole and not self.damaged

    @property
    def stale_at(self) -> float:
        return self.taken_at + self.patience_s

    @property
    def size_wh(self) -> tuple[int, int]:
        """The size as a player would show it: with square pixels, and upright."""
        width, height = round(self.video.width * self.pixel_aspect), self.video.height
        return (height, width) if self._orientation.sideways else (width, height)

    def size_within(self, side_px: int) -> tuple[int, int]:
        scale = min(1, side_px / max(self.size_wh))
        width, height = (max(1, round(each * scale)) for each in self.size_wh)
        return width, height

    def to_rgb(self, size_wh: tuple[int, int]) -> NDArray[np.uint8]:
        sideways, step_x, step_y = self._orientation
        pixels = self.scaler.to_rgb(self.video, size_wh[::-1] if sideways else size_wh)
        return (pixels.swapaxes(0, 1) if sideways else pixels)[::step_y, ::step_x]

    def to_jpeg(self, side_px: int, quality: int) -> bytes:
        """Encode the frame with its longer side at most side_px."""
        image, file = Image.fromarray(self.to_rgb(self.size_within(side_px))), io.BytesIO()
        image.save(file, "JPEG", quality=quality, optimize=True)
        return file.getvalue()

    def brightness(self) -> NDArray[np.uint8]:
        """The frame in grey. For the usual formats this is the decoder's own plane, uncopied."""
        video = self.video
        if video.format.name not in {"yuv420p", "yuvj420p", "yuvj422p", "nv12", "gray"}:
            video = VideoReformatter().reformat(video, format="gray", threads=1)
        return plane_of(video, 0)

    @property
    def _orientation(self) -> Orientation:
        """PyAV's `rotation` takes a mirrored picture for one that is upside down."""
        if (matrix := self.video.side_data.get("DISPLAYMATRIX")) is None:
            return Orientation()
        (a, b, _), (c, d, _), _ = np.frombuffer(matrix, np.int32).reshape(3, 3).tolist()
        sideways = abs(b) > abs(a)
        step_x, step_y = (-1 if each < 0 else 1 for each in ((c, b) if sideways else (a, d)))
        return Orientation(sideways, step_x, step_y)


def plane_of(video: VideoFrame, index: int) -> NDArray[np.uint8]:
    plane = video.planes[index]
    return np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
