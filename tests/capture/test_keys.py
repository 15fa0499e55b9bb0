import threading
import time
from contextlib import closing
from dataclasses import replace
from itertools import islice

import av
import numpy as np
import pytest
from tests.rig.footage import CLOCK, NOBODY, SENSOR_NOISE, clip, ffmpeg, hold

from crowdgauge.capture import feed
from crowdgauge.capture.decoding import Decoder, ffmpeg_log
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.freeze import FreezeWatch
from crowdgauge.capture.keys import KeyFrames
from crowdgauge.capture.recording import read_frames
from crowdgauge.site.camera import Camera

FRAMES, SMALL, FPS = range(100, 200), "scale=384:288", 10
LOST = (av.logging.WARNING, "rtsp", "RTP: missed 2 packets")


def arrivals(path, interval_s, lost_at=None):
    """Give each sound frame by its number, with the number of the packet that it came out at."""
    with ffmpeg_log() as log, av.open(path) as file:
        keys, found = KeyFrames(Decoder(file.streams.video[0].codec_context), interval_s), {}
        for number, packet in enumerate(each for each in file.demux(video=0) if each.size):
            log += [LOST] * (number == lost_at)
            for frame in keys.decode(packet, log, number / FPS):
                if not frame.damaged:
                    found[round(frame.video.time * FPS)] = frame, number
        return found


def assert_same_pictures(found, path):
    whole = list(read_frames(path))
    for number, (frame, _) in found.items():
        np.testing.assert_array_equal(frame.brightness(), whole[number].brightness())


@pytest.mark.parametrize(
    ("codec", "options"),
    [
        ("h264", "-g 10"),
        ("h264", "-g 10 -tune film -bf 3"),
        ("h264", "-g 10 -tune film -bf 3 -x264-params open-gop=1"),
        ("h265", "-g 10"),
    ],
)
def test_only_key_frames_are_decoded_and_none_waits(codec, options):
    found = arrivals(path := clip(FRAMES, SMALL, codec, options), 1.5)
    assert [each for each in found if each >= 30] == [*range(30, 100, 10)]
    assert all(at <= number for number, (_, at) in found.items() if number >= 30)
    assert_same_pictures(found, path)


@pytest.mark.parametrize("interval_s", [0, 0.5])
def test_every_frame_is_decoded_where_key_frames_are_too_few(interval_s):
    assert len(arrivals(clip(FRAMES, SMALL, "h264", "-g 10"), interval_s)) == len(FRAMES)


def test_camera_that_refreshes_bit_by_bit_has_every_frame_decoded():
    path = clip(FRAMES, SMALL, options="-g 10 -x264-params intra-refresh=1")
    assert len(arrivals(path, 2.0)) == len(FRAMES)


def test_camera_that_spaces_its_key_frames_out_leaves_no_gap():
    path = clip(FRAMES, SMALL, options="-g 1000 -force_key_frames 0,1,2,3,4")
    assert [each for each in arrivals(path, 1.0) if each >= 20] == [20, 30, 40, *range(52, 100)]
    assert_same_pictures(arrivals(path, 1.0), path)


@pytest.mark.parametrize(("lost_at", "is_sound"), [(45, True), (49, False), (50, False)])
def test_loss_spoils_only_a_key_frame_that_it_may_have_touched(lost_at, is_sound):
    found = arrivals(clip(FRAMES, SMALL, "h264", "-g 10"), 1.0, lost_at)
    assert (50 in found) == is_sound
    assert {40, 60, 90} <= found.keys()


def test_frames_after_a_lost_key_frame_are_distrusted(tmp_path):
    lose = "-c", "copy", "-bsf:v", r"noise=drop=eq(n\,50)"
    ffmpeg("-i", clip(FRAMES, SMALL, "h264", "-g 10"), *lose, tmp_path / "a.mp4")
    assert not arrivals(tmp_path / "a.mp4", 1.0).keys() & range(41, 60)


def test_key_frame_with_impossible_colours_spoils_all_until_the_next():
    """The patch stays for its whole group, as damage would."""
    patch = "[b]crop=48:48,lutyuv=y=0:u=0:v=0[c];[a][c]overlay=enable='between(n,50,59)'"
    filters = f"{SMALL},split[a][b];{patch}"
    found = arrivals(clip(FRAMES, filters, "h265", "-g 10"), 1.0)
    assert not found.keys() & range(41, 60)
    assert {40, 60} <= found.keys()


@pytest.mark.parametrize(("scene", "frozen"), [(CLOCK, True), (SENSOR_NOISE, False)])
def test_key_frames_alone_tell_a_freeze_from_a_quiet_room(scene, frozen):
    found = arrivals(clip(range(1), f"{NOBODY},{hold(400)},{scene}", options="-g 20"), 2.0)
    watch = FreezeWatch()
    verdicts = [watch.is_frozen(replace(each, taken_at=n / FPS)) for n, (each, _) in found.items()]
    assert len(found) < 60
    assert any(verdicts) == frozen


def test_live_camera_goes_over_to_key_frames_and_dates_them_truly(recorder):
    recorder.play("a", clip(FRAMES, SMALL, options="-g 10 -tune film -bf 3"))
    camera, ages_s = Camera(source=recorder.url("a")), []
    with closing(feed.arrivals(camera, 2.0, threading.Event(), wary=True)) as stream:
        for frame in islice((each for each in stream if isinstance(each, Frame)), 200):
            ages_s = [*ages_s, time.monotonic() - frame.taken_at] if frame.is_key else []
            if len(ages_s) == 4:
                break
    assert len(ages_s) == 4
    assert min(ages_s) < 1
