import re

import pytest
from tests.rig.footage import MANY, clip
from tests.rig.processes import free_port, run

from crowdgauge.cli.capacity import Rates


def test_doctor_says_what_each_camera_sends_or_what_is_wrong(recorder, redis_server):
    recorder.play("a", clip(MANY, codec="h265", options="-g 6"))
    result = run("doctor", recorder.url("a"), recorder.url("b"), "--redis-url", redis_server.url)
    device, model, capacity, store, sound, absent = result.stdout.splitlines()
    assert all(line.startswith("ok") for line in (device, model, store, sound))
    assert re.match(r"ok +capacity: .* about \d+ with `fps: 5`, or \d+ with `fps: all`", capacity)
    found = re.search(r"hevc, 768x576, (\S+) frames a second, key frames (\S+) s apart", sound)
    assert [float(each) for each in found.groups()] == pytest.approx([10, 0.6], rel=0.2)
    assert absent.startswith("FAIL  camera camera-2/main: nothing is at that path (404)")
    assert result.returncode == 1


def test_doctor_passes_a_sound_machine_and_fails_an_absent_redis():
    assert run("doctor").returncode == 0
    assert "FAIL  Redis" in run("doctor", "--redis-url", f"redis://127.0.0.1:{free_port()}").stdout


def test_network_takes_from_the_cores_only_where_there_is_no_gpu():
    rates = Rates(decoding=1600, scaling=320, network=160)
    assert rates.cameras(5, on_gpu=False) == 12
    assert rates.cameras(5, on_gpu=True) == 24
