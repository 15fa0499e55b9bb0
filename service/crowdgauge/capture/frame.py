"""A decoded frame, whose pixels are converted only if someone asks for them."""

import io
import threading
from dataclasses import dataclass

import numpy as np
from av import VideoFrame
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from crowdgauge.readings.age import PATIENCE_S


class Scaler:
    """Slow to set up, so a stream's frames share one."""

    def __init__(self) -> None:
        self.resizer, self.converter = VideoReformatter(), VideoReformatter()
        self.lock = threading.Lock()

    def to_rgb(self, video: VideoFrame, size_wh: tuple[int, int]) -> NDArray[np.uint8]:
        # FFmpeg has fast code for each step alone: both in one call take three times as long.
        # It has none from a hardware decoder's NV12 to RGB.
        planar = "yuv420p" if video.format.name == "nv12" else None
        with self.lock:
            resized = self.resizer.reformat(
                video, *size_wh, format=planar, interpolation="AREA", threads=1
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
        return (height, width) if self._turns % 2 else (width, height)

    def to_rgb(self, size_wh: tuple[int, int]) -> NDArray[np.uint8]:
        stored_wh = (size_wh[1], size_wh[0]) if self._turns % 2 else size_wh
        return np.rot90(self.scaler.to_rgb(self.video, stored_wh), self._turns)

    def to_jpeg(self, side_px: int, quality: int) -> bytes:
        """Encode the frame with its longer side at most side_px."""
        scale = min(1, side_px / max(self.size_wh))
        width, height = (round(each * scale) for each in self.size_wh)
        file = io.BytesIO()
        Image.fromarray(self.to_rgb((width, height))).save(
            file, "JPEG", quality=quality, optimize=True
        )
        return file.getvalue()

    def brightness(self) -> NDArray[np.uint8]:
        """The frame in grey. For the usual formats this is the decoder's own plane, uncopied."""
        video = self.video
        if video.format.name not in {"yuv420p", "yuvj420p", "yuvj422p", "nv12", "gray"}:
            video = VideoReformatter().reformat(video, format="gray", threads=1)
        return plane_of(video, 0)

    @property
    def _turns(self) -> int:
        return round(self.video.rotation / 90)


def plane_of(video: VideoFrame, index: int) -> NDArray[np.uint8]:
    plane = video.planes[index]
    return np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
