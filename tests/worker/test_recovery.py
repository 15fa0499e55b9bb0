import time
from contextlib import ExitStack
from datetime import datetime

import pytest
from tests.rig.cameras import Recorder
from tests.rig.footage import FEW, FEW_PEOPLE, MANY, MANY_PEOPLE, clip
from tests.rig.processes import run, wait_for, watch
from tests.rig.service import Service, hall, hear, worker


def is_live(reading):
    return reading["status"] == "live"


def test_stalled_camera_is_out_within_ten_seconds_and_comes_back(recorder):
    recorder.play("a", clip(MANY))
    locations = {"stalling": hall(recorder.url("a"), fps=2), "other": hall(clip(FEW), fps=2)}
    with Service(locations=locations) as service, service.socket("?location=stalling") as socket:
        hear(socket, is_live)
        recorder.ps.suspend()
        stale = hear(socket, lambda reading: not is_live(reading), 10)
        assert stale["count"] is None
        assert "sends no video" in stale["cameras"][0]["reason"]
        statuses = watch(
            lambda: (service.reading("stalling")["status"], service.reading("other")["status"]), 6
        )
        assert set(statuses) == {("no_data", "live")}
        recorder.ps.resume()
        assert hear(socket, is_live)["count"] == pytest.approx(MANY_PEOPLE, abs=2)
        recorder.ps.suspend()
        assert service.stop(within_s=8) == 0


def test_restarted_camera_resumes_without_a_busy_loop(recorder):
    recorder.play("a", clip(MANY))
    with Service(locations={"a": hall(recorder.url("a"))}) as service, service.socket() as socket:
        hear(socket, is_live)
        recorder.kill()
        service.wait_out("a", "refused", 10)
        recorder.start()
        connections = watch(lambda: recorder.output.count("] opened"), 4)
        assert connections[-1] - connections[0] <= 3
        recorder.play("a", clip(FEW))
        hear(socket, lambda reading: not is_live(reading))
        assert hear(socket, is_live)["count"] == pytest.approx(FEW_PEOPLE, abs=1)
        assert is_live(service.reading("a"))


def test_paused_worker_never_shows_the_video_that_waited_for_it(recorder):
    recorder.play("a", clip())
    with Service(locations={"a": hall(recorder.url("a"))}) as service, service.socket() as socket:
        hear(socket, is_live)
        (paused := service.child("worker")).suspend()
        try:
            assert (
                "no worker"
                in hear(socket, lambda reading: not is_live(reading), 10)["cameras"][0]["reason"]
            )
            assert set(watch(lambda: service.reading("a")["status"], 3)) == {"no_data"}
        finally:
            resumed_at = time.time()
            paused.resume()
        assert (
            datetime.fromisoformat(hear(socket, is_live)["observed_at"]).timestamp()
            > resumed_at - 2.1
        )


def test_twenty_cameras_at_every_frame_all_stay_fresh(recorder):
    """They send 200 frames a second, more than the model can take."""
    recorder.play("a", clip(filters="scale=512:384"))
    with Service(
        locations={f"{n}": hall(recorder.url("a"), fps="all") for n in range(20)}
    ) as service:
        for number in range(20):
            service.wait_live(f"{number}")
        looks = []

        def look():
            """Give how many frames of each camera have been analysed since the first look."""
            looks.append(service.client.get("/v1/locations").json()["locations"])
            return [
                b["cameras"][0]["frames_analysed"] - a["cameras"][0]["frames_analysed"]
                for a, b in zip(looks[0], looks[-1], strict=True)
            ]

        watch(look, 12, 1)
        # Shares can be compared only after many turns, however long this machine takes over them.
        wait_for(lambda: max(look()) >= 10, 120, 1)
        frames = look()
    assert all(is_live(reading) for readings in looks for reading in readings)
    assert min(frames) > 0.7 * max(frames)


def test_another_worker_takes_over_and_pools_are_kept(redis_server):
    locations = {"a": hall(clip(FEW), fps=2), "far": hall(clip(FEW)) | {"pool": "north"}}
    with ExitStack() as stack:
        api = stack.enter_context(
            Service("--redis-url", redis_server.url, command="api", locations=locations)
        )
        first = stack.enter_context(worker(redis_server))
        api.wait_live("a")
        first.kill()
        api.wait_out("a", "no worker", 10)
        second = stack.enter_context(worker(redis_server))
        api.wait_live("a")
        api.wait_out("far", "--pool north")
        # A Redis that comes back empty gets the site again from the API.
        redis_server.kill()
        redis_server.start()
        stack.enter_context(worker(redis_server, "--pool", "north"))
        api.wait_live("far")
        api.wait_live("a")
        assert second.stop() == 0


def test_password_shows_nowhere():
    with Recorder(logins={"viewer": "CANARY!1", "other": "right"}) as recorder:
        sources = {
            "path": recorder.url("absent?key=CANARY!1", login="viewer:CANARY!1@"),
            "scheme": recorder.url("a", login="viewer:CANARY!1@").replace("rtsp", "https"),
            "login": recorder.url("a", login="other:CANARY!1@"),
        }
        with Service(locations={name: hall(url) for name, url in sources.items()}) as service:
            service.wait_out("path", "404")
            service.wait_out("login", r"\(401\).*next try in 5 min")
            service.wait_out("scheme", "check")
            said = service.client.get("/v1/locations").text + service.output
            said += str([child.cmdline() for child in service.ps.children()])
        doctor = run("doctor", *sources.values())
    said += doctor.stdout + doctor.stderr
    assert said.count("FAIL") == 3
    assert "CANARY" not in said
