import numpy as np
import pytest
from tests.rig.footage import clip, ffmpeg

from crowdgauge.capture.decoding import Decoder
from crowdgauge.capture.recording import read_frames

FRAMES, SMALL = range(100, 200), "scale=384:288"


def is_wanted(_number, time_s):
    return round(time_s * 10) % 23 == 0


def wanted_frames(*arguments):
    return [each for each in read_frames(*arguments) if is_wanted(each.number, each.taken_at)]


@pytest.mark.parametrize(
    ("codec", "options", "suffix", "skips"),
    [
        ("h264", "-g 10", ".mp4", True),
        ("h264", "-g 10", ".ts", True),
        ("h265", "-g 10", ".mp4", True),
        ("h264", "-g 10 -tune film -bf 3 -x264-params open-gop=1", ".mp4", False),
        ("h264", "-g 10 -x264-params intra-refresh=1", ".mp4", False),
    ],
)
def test_skimming_gives_the_frames_of_a_full_read(codec, options, suffix, skips, monkeypatch):
    whole = wanted_frames(path := clip(FRAMES, SMALL, codec, options, suffix))
    decoded, decode = [], Decoder.decode
    monkeypatch.setattr(Decoder, "decode", lambda *given: decoded.append(1) or decode(*given))
    skimmed = wanted_frames(path, is_wanted)
    assert (len(decoded) < len(FRAMES) / 2) == skips
    assert [(each.number, each.damaged) for each in skimmed] == [
        (n, False) for n in range(0, 100, 23)
    ]
    for found, wanted in zip(skimmed, whole, strict=True):
        np.testing.assert_array_equal(found.brightness(), wanted.brightness())


@pytest.mark.parametrize("change", [r"drop=eq(n\,43)", r"drop=eq(n\,40)", r"amount=eq(n\,43)*50"])
def test_damage_before_a_wanted_frame_is_still_found(change, tmp_path):
    path = tmp_path / "a.mp4"
    harm = "-c", "copy", "-bsf:v", f"noise={change}"
    ffmpeg("-i", clip(FRAMES, SMALL, "h264", "-g 10", ".mp4"), *harm, path)
    sound = [each.taken_at for each in wanted_frames(path, is_wanted) if not each.damaged]
    assert sound == pytest.approx([0, 2.3, 6.9, 9.2])


def test_frames_can_be_wanted_by_number():
    path = clip(FRAMES, SMALL, "h264", "-g 10", ".mp4")
    frames = list(read_frames(path, lambda number, _: number % 23 == 0))
    assert [each.number for each in frames if each.number > 11] == [23, 46, 69, 92]
    assert all(each.number == round(10 * each.taken_at) for each in frames)
