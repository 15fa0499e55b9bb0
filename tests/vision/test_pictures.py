import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps
from tests.rig.footage import encoded, still

from crowdgauge.errors import PictureError, PictureTooLargeError
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.pictures import Photo, resize


def turned(image, kind, orientation=6):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return encoded(
        image.rotate({3: 180, 6: 90, 8: 270}[orientation], expand=True), kind, exif=exif.tobytes()
    )


def deep(image, bits):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) << (bits - 8))


def see_through(image):
    image = image.copy()
    image.putalpha(200)
    return image


SAME_PIXELS = {
    "EXIF, upside down": lambda image: turned(image, "JPEG", 3),
    "EXIF, left": lambda image: turned(image, "JPEG", 6),
    "EXIF, right": lambda image: turned(image, "JPEG", 8),
    "EXIF in PNG": lambda image: turned(image, "PNG"),
    "EXIF in TIFF": lambda image: turned(image, "TIFF"),
    "EXIF in HEIC": lambda image: turned(image, "HEIF"),
    "CMYK": lambda image: encoded(image.convert("CMYK")),
    "progressive": lambda image: encoded(image, progressive=True),
    "alpha": lambda image: encoded(see_through(image), "PNG"),
    "palette": lambda image: encoded(image.quantize(256), "PNG"),
    "WebP": lambda image: encoded(image, "WEBP"),
    "HEIC": lambda image: encoded(image, "HEIF"),
    "BMP": lambda image: encoded(image, "BMP"),
}
GREY = {
    "greyscale": lambda image: encoded(image.convert("L")),
    "16-bit": lambda image: encoded(deep(image, 16), "PNG"),
    "12 bits in 16": lambda image: encoded(deep(image, 12), "PNG"),
    # Near infrared: no colour, and foliage glows.
    "infrared": lambda image: encoded(image.convert("L", (0.1, 1.0, 0, 15)).convert("RGB")),
}


@pytest.fixture
def estimate(model):
    return lambda data: look_at(model, Photo(data)).figures.estimate


@pytest.mark.parametrize("form", SAME_PIXELS | GREY)
def test_every_form_of_a_picture_gives_the_same_count(estimate, form):
    data, plain = (SAME_PIXELS | GREY)[form](still()), estimate(encoded(still(), "PNG"))
    assert Photo(data).size_wh == still().size
    # Grey and a palette of 256 lose colours.
    gap = 1.5 if form in GREY else 0.7 if form == "palette" else 0.5
    assert estimate(data) == pytest.approx(plain, abs=gap)


def test_dim_picture_is_not_undercounted(estimate):
    dim = still().point(lambda level: level // 10)
    assert estimate(encoded(dim, "PNG")) == pytest.approx(estimate(encoded(still())), abs=0.7)


def dimmed(times, noise):
    levels = np.asarray(still()) / times + np.random.default_rng(0).normal(0, noise, (576, 768, 1))
    return Photo(encoded(Image.fromarray(levels.clip(0, 255).astype(np.uint8)), "PNG"))


@pytest.mark.parametrize(("times", "noise", "cause"), [(20, 0, "too dark"), (8, 6, "too noisy")])
def test_picture_whose_people_are_lost_is_refused(model, times, noise, cause):
    with pytest.raises(PictureError, match=cause):
        look_at(model, dimmed(times, noise))


def test_bright_noise_puts_a_camera_out_and_a_rough_photo_is_counted(model):
    assert look_at(model, dimmed(1, 45)).figures.estimate >= 0
    with pytest.raises(PictureError, match="too noisy"):
        look_at(model, dimmed(1, 45), live=True)


@pytest.mark.parametrize("size_wh", [(641, 481), (1920, 1440), (8000, 6000)])
def test_resolution_does_not_change_the_count(estimate, size_wh):
    resized = estimate(encoded(still().resize(size_wh)))
    assert resized == pytest.approx(estimate(encoded(still())), rel=0.1)


@pytest.mark.parametrize("size_wh", [(641, 361), (32, 32), (33, 9000), (9000, 33)])
def test_odd_size_is_counted(estimate, size_wh):
    assert 0 <= estimate(encoded(still().resize(size_wh))) < 20


@pytest.mark.parametrize("levels", [np.arange(256), np.array([0, 255])], ids=["noise", "saturated"])
@pytest.mark.parametrize("grain", [1, 24])
def test_noise_is_never_negative_or_nan(model, levels, grain):
    pixels = (
        np.random.default_rng(0).choice(levels, (480 // grain, 720 // grain, 3)).astype(np.uint8)
    )
    image = Image.fromarray(pixels).resize((720, 480), Image.Resampling.NEAREST)
    sight = look_at(model, Photo(encoded(image, "PNG")))
    assert sight.maps.density.min() >= 0
    assert 0 <= sight.figures.estimate < float("inf")
    assert 0 <= sight.figures.cover <= 1


@pytest.mark.parametrize("colour", ["black", "white", "grey", "#00ff00", "#ff0000"])
def test_flat_colour_is_refused(estimate, colour):
    with pytest.raises(PictureError, match="one flat colour"):
        estimate(encoded(Image.new("RGB", (640, 480), colour)))


def test_tiny_picture_is_refused():
    with pytest.raises(PictureError, match="8x8, too small"):
        Photo(encoded(still().resize((8, 8))))


def test_small_file_that_claims_a_huge_size_is_refused_from_its_header():
    png = bytearray(encoded(still().resize((64, 64)), "PNG"))
    png[16:24] = struct.pack(">II", 50_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(PictureTooLargeError, match="64 megapixels"):
        Photo(bytes(png))


@pytest.mark.parametrize(
    "ending", [b"", b"\xff\xd9", bytes(20_000) + b"\xff\xd9"], ids=["none", "marker", "zeros"]
)
def test_picture_cut_short_is_refused(estimate, ending):
    with pytest.raises(PictureError, match="cut short"):
        estimate(encoded(still())[:30_000] + ending)


def test_grey_border_padding_and_broken_tags_are_not_damage():
    bordered = ImageOps.expand(still(), 400, (128, 128, 128))
    for data in (
        encoded(bordered, optimize=True),
        encoded(bordered, progressive=True),
        encoded(still())[:-2] + bytes(2000) + b"\xff\xd9" + bytes(2000) + b"more",
        encoded(bordered, "WEBP", exif=b"Exif\0\0II*\0\x08"),
    ):
        assert Photo(data).to_rgb((64, 64)).shape == (64, 64, 3)


@pytest.mark.filterwarnings("ignore")
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP"]),
    st.integers(0, 200),
    st.binary(max_size=4),
)
def test_damaged_file_gives_pixels_or_a_picture_error(kind, at, junk):
    data = encoded(still().resize((64, 48)), kind)
    try:
        pixels = Photo(data[:at] + junk + data[at + len(junk) :]).to_rgb((64, 64))
    except PictureError:
        return
    assert (pixels.shape, pixels.dtype) == ((64, 64, 3), np.uint8)


@pytest.mark.parametrize("size_wh", [(640, 480), (410, 308), (390, 292)])
def test_shrunk_photo_is_as_sharp_as_one_shrunk_by_area(size_wh):
    pixels = np.asarray(still())
    found, wanted = resize(pixels, size_wh), cv2.resize(pixels, size_wh, None, 0, 0, cv2.INTER_AREA)
    sharpness = [np.abs(np.diff(each.astype(int), axis=1)).mean() for each in (found, wanted)]
    assert sharpness[0] == pytest.approx(sharpness[1], rel=0.03)
    assert np.abs(found.astype(int) - wanted).mean() < 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"progressive": True, "quality": 75},
        {"kind": "MPO", "save_all": True, "append_images": [Image.new("RGB", (64, 64))]},
    ],
    ids=["plain", "progressive", "with a second picture"],
)
def test_hole_in_the_middle_of_a_jpeg_is_found(options):
    data = encoded(still(), **options)
    assert Photo(data).to_rgb((64, 64)).any()
    with pytest.raises(PictureError, match="damaged"):
        Photo(data[:2000] + bytes(4096) + data[6096:]).to_rgb((64, 64))


def test_pixel_that_is_no_number_does_not_whiten_the_rest():
    levels = np.full((64, 64), 100, np.float32)
    levels[0, 0] = np.nan
    assert (
        Photo(encoded(Image.fromarray(levels), "TIFF", quality=None)).to_rgb((64, 64)).max() == 100
    )
