"""What cameras do to a picture, applied at random so that a network learns to ignore it."""

from typing import Any

import av
import cv2
import numpy as np
from numpy.typing import NDArray

H264_SHARE = 0.65

type Pixels = NDArray[Any]


def damage(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    chances = {_relight: 0.8, _recolour: 0.4, _blur: 0.15, _gloom: 0.08, _compress: 0.55}
    for spoil, chance in chances.items():
        if rng.random() < chance:
            crop_rgb = spoil(crop_rgb, rng)
    return crop_rgb


def _relight(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.2))
    gain = rng.uniform(0.25, 0.6) if rng.random() < 0.1 else rng.uniform(0.7, 1.2)
    curves = levels * gain * rng.uniform(0.92, 1.08, 3) + rng.uniform(-0.04, 0.1) * gain
    return cv2.LUT(crop_rgb, (curves.clip(0, 1) * 255).astype(np.uint8).reshape(256, 1, 3))


def _recolour(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    # No saturation at all is a camera in infrared.
    saturation = 0.0 if rng.random() < 0.35 else rng.uniform(0.4, 1.5)
    to_grey = np.tile([0.299, 0.587, 0.114], (3, 1))
    return cv2.transform(crop_rgb, saturation * np.eye(3) + (1 - saturation) * to_grey)


def _blur(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    """A soft lens, or movement if one way is blurred more. Cameras often sharpen that again."""
    across, down = rng.uniform(0.4, 1.8, 2)
    soft = cv2.GaussianBlur(crop_rgb, (0, 0), sigmaX=across, sigmaY=down)
    if rng.random() < 0.6:
        return soft
    sharpening = rng.uniform(0.5, 2)
    return cv2.addWeighted(soft, 1 + sharpening, cv2.blur(soft, (5, 5)), -sharpening, 0)


def _gloom(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    """Imitate a dim, noisy picture as it is once the service has brightened it."""
    gain, factor = rng.uniform(2, 10), rng.uniform(0.5, 1.0)
    small = cv2.resize(crop_rgb, None, fx=factor, fy=factor)
    noise = rng.standard_normal((*small.shape[:2], rng.choice([1, 3])), np.float32)
    dim = (small / np.float32(gain) + noise * rng.uniform(3, 26) / gain).clip(0).astype(np.uint8)
    dim = _encoded(dim, rng.uniform(0, 0.45), rng)
    return cv2.convertScaleAbs(cv2.resize(dim, crop_rgb.shape[1::-1]), alpha=gain)


def _compress(crop_rgb: Pixels, rng: np.random.Generator) -> Pixels:
    """Imitate a small, noisy, compressed stream that was enlarged to the working size."""
    factor = rng.uniform(0.4, 1.0)
    small: Pixels = cv2.resize(crop_rgb, None, fx=factor, fy=factor)
    if rng.random() < 0.3:
        noise = rng.standard_normal(small.shape[:2], np.float32)[..., None] * rng.uniform(2, 8)
        small = (small + noise).clip(0, 255).astype(np.uint8)
    return cv2.resize(_encoded(small, rng.uniform(0.2, 1), rng), crop_rgb.shape[1::-1])


def _encoded(crop_rgb: Pixels, harshness: float, rng: np.random.Generator) -> Pixels:
    """JPEG leaves blocks, where H.264 smooths small things away. Harshness is from 0 to 1."""
    if rng.random() < H264_SHARE:
        return through_h264(crop_rgb, round(16 + 24 * harshness))
    return _through_jpeg(crop_rgb, round(98 - 73 * harshness))


def through_h264(crop_rgb: Pixels, quantiser: int) -> Pixels:
    height, width = (each + each % 2 for each in crop_rgb.shape[:2])
    encoder, decoder = av.CodecContext.create("libx264", "w"), av.CodecContext.create("h264", "r")
    encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
    encoder.options = {"qp": str(quantiser), "preset": "superfast"}
    encoder.thread_count = decoder.thread_count = 1
    planes: Pixels = cv2.cvtColor(cv2.resize(crop_rgb, (width, height)), cv2.COLOR_RGB2YUV_I420)
    [packet] = encoder.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")) + encoder.encode(None)
    [frame] = decoder.decode(packet) + decoder.decode(None)
    return cv2.cvtColor(frame.to_ndarray(), cv2.COLOR_YUV2RGB_I420)


def _through_jpeg(crop_rgb: Pixels, quality: int) -> Pixels:
    _, jpeg = cv2.imencode(".jpg", crop_rgb, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
