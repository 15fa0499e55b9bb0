"""One service with a sound camera of every kind, so that the waits are shared."""

from contextlib import ExitStack

import pytest
from tests.rig.cameras import HttpCamera, Player, Recorder
from tests.rig.footage import (
    FEW,
    FEW_PEOPLE,
    MANY,
    MANY_PEOPLE,
    clip,
    encoded,
    ffmpeg,
    still,
)
from tests.rig.processes import free_port
from tests.rig.service import Service, hall

SOUND = ["h264", "h265", "udp", "rtmp", "hls", "flv", "mjpeg", "snapshot"]
# All of them together must be well within what two slow cores can count.
FPS = 0.4
# In a loop of under two seconds, the look for a freeze could meet the same key frame every time.
THERE_AND_BACK = "split[there][copy];[copy]reverse[back];[there][back]concat"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    many, flv_port = tmp_path_factory.mktemp("sound") / "many.mp4", free_port()
    # Many cameras send sound as well.
    silence = "-f lavfi -i anullsrc=r=8000:cl=mono -c:v copy -t 300"
    ffmpeg("-stream_loop", "-1", "-i", clip(MANY, THERE_AND_BACK), *silence.split(), many)
    with ExitStack() as stack:
        recorder = stack.enter_context(Recorder())
        recorder.play("h264", many)
        recorder.play("h265", clip(MANY, THERE_AND_BACK, "h265"))
        flv = f"http://127.0.0.1:{flv_port}/live.flv"
        stack.enter_context(Player(many, "-f", "flv", "-listen", "1", flv))
        web = stack.enter_context(HttpCamera([encoded(still(number)) for number in MANY]))
        sources = {
            "h264": recorder.url("h264"),
            "h265": recorder.url("h265"),
            "rtmp": recorder.url("h264", "rtmp"),
            "hls": recorder.url("h264", "hls"),
            "flv": flv,
            "mjpeg": web.url("video.mjpg"),
            "snapshot": web.url("snapshot.jpg"),
        }
        locations = {name: hall(source, fps=FPS) for name, source in sources.items()}
        locations["udp"] = hall(sources["h264"], fps=FPS, transport="udp")
        refused = f"rtsp://127.0.0.1:{free_port()}/a"
        for name, second in {"pair": clip(FEW), "half": refused}.items():
            cameras = {
                "a": {"source": str(many), "fps": FPS},
                "b": {"source": str(second), "fps": FPS},
            }
            locations[name] = {"kind": "hall", "combine": "sum", "cameras": cameras}
        yield (running := stack.enter_context(Service(locations=locations)))
        assert "Traceback" not in running.output


@pytest.mark.parametrize("kind", SOUND)
def test_every_kind_of_source_is_counted(service, kind):
    assert service.wait_live(kind)["count"] == pytest.approx(MANY_PEOPLE, abs=2)


def test_two_cameras_are_summed_and_one_of_two_is_partial(service):
    assert service.wait_live("pair")["count"] == pytest.approx(MANY_PEOPLE + FEW_PEOPLE, abs=3)
    half = service.wait_until("half", lambda reading: reading["status"] == "partial")
    assert half["count"] == half["cameras"][0]["count"] == pytest.approx(MANY_PEOPLE, abs=2)


def test_no_camera_was_called_out_meanwhile(service):
    def is_long_running(reading):
        return reading["cameras"][0]["frames_analysed"] > 25 * FPS

    for name in SOUND:
        service.wait_until(name, is_long_running, 90)
    for name in SOUND:
        assert service.said_since_live(name) == []
