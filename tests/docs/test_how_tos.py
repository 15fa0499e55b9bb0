"""Each how-to's own commands, against the real service."""

import csv
import json
import re
import time
from contextlib import ExitStack

import pytest
from google.transit.gtfs_realtime_pb2 import FeedMessage, VehiclePosition
from tests.rig.cameras import HttpCamera, Recorder
from tests.rig.footage import clip, encoded
from tests.rig.history import minutes, record, write_history
from tests.rig.how_to import Reader, blocks
from tests.rig.models import cabin, tiny_model, write_labelled_frames
from tests.rig.processes import free_port, wait_for
from tests.rig.receivers import Inbox
from tests.rig.service import ADMIN_TOKEN, Service, hall

SMALL = "scale=160:120"


@pytest.fixture
def tiny(tmp_path):
    """With this model, twenty cameras cost little."""
    (path := tmp_path / "tiny.onnx").write_bytes(tiny_model("density", "cover"))
    return path


def as_admin(service):
    return {"CROWDGAUGE_API_URL": service.url, "CROWDGAUGE_ADMIN_TOKEN": ADMIN_TOKEN}


def script(found):
    return "\n".join(code for _, code in found)


def test_three_halls(tmp_path, tiny, redis_server):
    write_labelled_frames(tmp_path / "station")
    with (
        Recorder({"viewer": "secret"}) as recorder,
        Inbox() as inbox,
        Service("--model", tiny, "--redis-url", redis_server.url) as service,
    ):
        for path in ("door", "floor", "main"):
            recorder.play(path, clip(filters=SMALL))
        yesterday = int(time.time()) // 3600 * 3600 - 24 * 3600
        write_history(redis_server.url, "river-road", minutes(yesterday, 60, record(12)))
        ours = {
            r"rtsp://192\.0\.2\.\d+/": recorder.url(""),
            r"json://192\.0\.2\.40/desk": inbox.apprise("desk")["url"],
        }
        env = as_admin(service) | {"CROWDGAUGE_CROPS": "32"}
        with Reader("sh", script(blocks("halls.md", ours)), tmp_path, env) as reader:
            reader.finish()
            river_road = service.wait_until(
                "river-road", lambda each: each["status"] == "live" and each["zones"], 90
            )
            assert (river_road["count"], river_road["zones"]["queue"]["count"]) == (13, 3)
            assert service.wait_live("airport", 90)["count"] == 7
            service.wait_live("station", 90)
        [model] = service.client.get("/v1/models").json()
        assert (model["name"], model["cameras"]) == ("station", ["station/main"])
        assert len(inbox.messages("desk")) == 1
        assert "long-queue" in service.client.get("/v1/alerts/rules").text
        assert len(service.client.get("/v1/board").json()["locations"]) == 3
    first_hour = list(csv.reader((tmp_path / "last-week.csv").read_text().splitlines()))[1]
    assert float(first_hour[1]) == 12


def test_twenty_buses(tmp_path, tiny, recorder):
    recorder.play("cabin", clip(filters=SMALL))
    (tmp_path / "cabin.jpg").write_bytes(encoded(cabin(3)))
    rows, feed = ["location,kind,vehicle_id,route,source,fps"], FeedMessage()
    for number in range(1, 21):
        source = f"{recorder.url('cabin')},1" if number <= 10 else "push,"
        rows.append(f"bus-{number},bus,{1000 + number},7,{source}")
        feed.entity.add(id=str(number)).vehicle.vehicle.id = str(1000 + number)
    (tmp_path / "buses.csv").write_text("\n".join(rows))
    with HttpCamera() as operator:

        def publish():
            feed.header.gtfs_realtime_version, feed.header.timestamp = "2.0", int(time.time())
            operator.replies["/feed"] = (200, {}, feed.SerializeToString())

        def all_are_live():
            publish()
            readings = service.client.get("/v1/locations").json()["locations"]
            return [each["status"] for each in readings] == ["live"] * 20

        publish()
        site, *steps = blocks(
            "buses.md", {r"https://transit\.example/[\w-]+": operator.url("feed")}
        )
        with Reader(*site, tmp_path, {}) as reader:
            reader.finish()
        with (
            Service("--model", tiny, "--site", tmp_path / "site.yaml") as service,
            Reader("sh", script(steps[:-2]), tmp_path, as_admin(service)) as adding,
        ):
            adding.finish()
            wait_for(all_are_live, 120, 1, explain=lambda: service.output)
            with Reader("sh", script(steps[-2:]), tmp_path, as_admin(service)) as reader:
                assert "1020\tlive\tstate3" in reader.finish()
    merged = FeedMessage.FromString((tmp_path / "vehicle-positions.pb").read_bytes())
    assert [each.vehicle.occupancy_status for each in merged.entity] == [
        *[VehiclePosition.MANY_SEATS_AVAILABLE] * 10,
        *[VehiclePosition.CRUSHED_STANDING_ROOM_ONLY] * 10,
    ]


def test_integration_in_three_languages(tmp_path, tiny):
    (tmp_path / "hall.jpg").write_bytes(encoded(cabin(1)))
    found, locations = blocks("integrate.md"), {"river-road": hall(clip(filters=SMALL))}
    with (
        Service("--model", tiny, locations=locations, port=free_port()) as service,
        ExitStack() as stack,
    ):
        env = {"API": service.url, "TOKEN": service.make_token()["token"]}
        readers = [stack.enter_context(Reader(*each, tmp_path, env)) for each in found]
        by_curl, *others = (each.finish() for each in readers[:3])
        assert [json.loads(by_curl)["count"], *map(int, others)] == [7, 7, 7]
        followers = dict(zip(readers[3:], ["live 7"] * 2 + ["304"] * 3, strict=True))

        def hear(before):
            for reader, said in followers.items():
                heard = re.compile(f"{before}.*{said}", re.DOTALL)
                wait_for(
                    lambda r=reader, h=heard: h.search(r.output),
                    120,
                    explain=lambda r=reader: r.output,
                )

        hear("")
        service.stop()
        wait_for(lambda: all("cut off" in each.output for each in followers))
        service.start()
        hear("cut off")
