"""Pictures: what vision needs of one, and photos as people really save them."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from crowdgauge.errors import PictureError, PictureTooLargeError
from crowdgauge.vision.jpeg import has_gap

MOST_MEGAPIXELS = 64
LEAST_SIDE_PX = 32
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF")
# What sets a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
SIDEWAYS = {TURNS[orientation] for orientation in (5, 6, 7, 8)}
DAMAGED = "the picture is damaged or cut short; save it again"

type Pixels = NDArray[np.uint8]

pillow_heif.register_heif_opener()
# The limit above is checked in its place, with a message that states it.
Image.MAX_IMAGE_PIXELS = None


class Picture(Protocol):
    """A photo or a video frame. Each knows the cheapest way to its pixels at a given size."""

    @property
    def size_wh(self) -> tuple[int, int]: ...

    def to_rgb(self, size_wh: tuple[int, int]) -> Pixels: ...


class Photo:
    """An encoded picture. Making one reads only its header."""

    def __init__(self, source: bytes | Path) -> None:
        self.source = source
        with self._open() as image:
            width, height = image.size
            _check_size(width, height)
            self.turn = _turn(image)
        self.sideways = self.turn in SIDEWAYS
        self.size_wh = (height, width) if self.sideways else (width, height)

    def to_rgb(self, size_wh: tuple[int, int]) -> Pixels:
        with self._open() as image:
            # A JPEG can be decoded at a half, a quarter or an eighth of its size, far quicker.
            image.draft(None, (size_wh[1], size_wh[0]) if self.sideways else size_wh)
            if image.format in {"JPEG", "MPO"}:
                data = self.source.read_bytes() if isinstance(self.source, Path) else self.source
                if has_gap(data, image):
                    raise PictureError(DAMAGED)
            upright = image if self.turn is None else image.transpose(self.turn)
            return resize(_eight_bit_rgb(upright), size_wh)

    @contextmanager
    def _open(self) -> Iterator[Image.Image]:
        file = self.source.open("rb") if isinstance(self.source, Path) else io.BytesIO(self.source)
        try:
            with file, Image.open(file, formats=FORMATS) as image:
                yield image
        except UnidentifiedImageError:
            kinds = "JPEG, PNG, WebP, HEIC, AVIF, BMP, TIFF or GIF"
            raise PictureError(f"this is not a picture; give a {kinds} file") from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error) as error:
            raise PictureError(DAMAGED) from error


def resize(pixels: Pixels, size_wh: tuple[int, int]) -> Pixels:
    """Shrink by area, as video is shrunk. A sharper way would count 2% more people."""
    ratios = np.divide(pixels.shape[1::-1], size_wh)
    method = cv2.INTER_AREA if ratios[0] > 1 else cv2.INTER_LINEAR
    if ((ratios > 1) & (ratios < 2)).all():
        # A blur of the same spread gives all but the same pixels, in a third of the time.
        across, down = (np.array([each, 1 - 2 * each, each]) for each in (ratios**2 - 1) / 24)
        pixels, method = np.asarray(cv2.sepFilter2D(pixels, -1, across, down)), cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size_wh, interpolation=method), np.uint8)


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        # Pillow turns a TIFF by itself.
        return (
            None
            if image.format == "TIFF"
            else TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
        )
    except (SyntaxError, struct.error):
        # Broken tags say nothing about the pixels.
        return None


def _check_size(width: int, height: int) -> None:
    size = f"the picture is {width}x{height}"
    if width * height > MOST_MEGAPIXELS * 1e6:
        raise PictureTooLargeError(f"{size}, over {MOST_MEGAPIXELS} megapixels; make it smaller")
    if min(width, height) < LEAST_SIDE_PX:
        raise PictureError(f"{size}, too small to count; each side needs {LEAST_SIDE_PX} pixels")


def _eight_bit_rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep grey to white. Sensors fill 10, 12 or all 16 of the bits.
        levels = np.nan_to_num(np.asarray(image), posinf=0, neginf=0)
        top = float(levels.max())
        full = next((each for each in (1, 255, 1023, 4095, 65535) if top <= each), top)
        image = Image.fromarray(cv2.convertScaleAbs(levels.astype(np.float32), alpha=255 / full))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
