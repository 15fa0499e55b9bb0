from dataclasses import replace

import pytest
from tests.rig.footage import CLOCK, DIM, NOBODY, SENSOR_NOISE, clip, hold

from crowdgauge.capture.freeze import FreezeWatch
from crowdgauge.capture.recording import read_frames


def frozen_at_s(path):
    watch = FreezeWatch()
    return next((each.taken_at for each in read_frames(path) if watch.is_frozen(each)), None)


@pytest.mark.parametrize("codec", ["h264", "h265"])
def test_frozen_picture_under_a_ticking_clock_is_seen_within_a_minute(codec):
    assert frozen_at_s(clip(range(1), f"{NOBODY},{hold(600)},{CLOCK}", codec, "-g 20")) < 60


@pytest.mark.parametrize("light", ["null", DIM])
def test_quiet_empty_room_is_not_frozen(light):
    room = f"{NOBODY},{light},{hold(600)},{SENSOR_NOISE},{CLOCK}"
    assert frozen_at_s(clip(range(1), room, options="-g 20 -crf 27")) is None


def test_quiet_room_with_a_sunlit_window_is_not_frozen():
    # Glass that is burnt out to white, between black bars, shows no noise.
    pane = "color=white:s=160x240:r=10,drawgrid=w=24:h=24:c=black[window]"
    room = f"scale=480:360,{hold(400)},{SENSOR_NOISE}[room]"
    scene = f"{room};{pane};[room][window]overlay=0:64:shortest=1"
    assert frozen_at_s(clip(range(1), scene, options="-g 20 -qp 27")) is None


def test_frozen_picture_is_seen_at_a_constant_bit_rate():
    constant = "-g 20 -threads 1 -b:v 500k -maxrate 500k -bufsize 1000k"
    assert frozen_at_s(clip(range(1), f"{hold(400)},{CLOCK}", options=constant))


def test_recording_of_a_quiet_room_that_plays_round_and_round_is_not_frozen():
    room = clip(range(1), f"{NOBODY},{hold(100)},{SENSOR_NOISE}", options="-g 20")
    keys, watch = [each for each in read_frames(room) if each.is_key] * 8, FreezeWatch()
    assert not any(watch.is_frozen(replace(each, taken_at=2 * n)) for n, each in enumerate(keys))
