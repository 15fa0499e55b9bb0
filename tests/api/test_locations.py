import json
from datetime import UTC, datetime

import pytest
from tests.rig.footage import MANY_PEOPLE
from tests.rig.processes import wait_for
from tests.rig.service import hear
from websockets import InvalidStatus


def test_reading_has_the_published_fields(service):
    reading = service.reading("lobby")
    assert reading["count"] == pytest.approx(MANY_PEOPLE, abs=2)
    assert (reading["occupancy"], reading["open"], reading["state"]) == (
        reading["count"] / 40,
        True,
        None,
    )
    assert (
        0
        <= (datetime.now(UTC) - datetime.fromisoformat(reading["observed_at"])).total_seconds()
        < 8
    )
    assert reading["zones"]["left"].keys() == {"count", "estimate"}
    assert reading["cameras"][0].keys() == {
        "id",
        "status",
        "reason",
        "count",
        "fps",
        "frames_analysed",
    }


def test_camera_is_analysed_at_the_rate_that_it_asks_for(service):
    reading = service.wait_until("lobby", lambda each: each["cameras"][0]["frames_analysed"] > 12)
    assert 0 < reading["cameras"][0]["fps"] < 2.5


def test_brief_view_has_an_etag_that_holds(service):
    def poll_twice():
        first = service.client.get("/v1/locations?view=brief")
        frames = service.reading("lobby")["cameras"][0]["frames_analysed"]
        service.wait_until("lobby", lambda each: each["cameras"][0]["frames_analysed"] > frames)
        again = service.client.get(first.url, headers={"If-None-Match": first.headers["etag"]})
        return again.status_code == 304 and first.json()["locations"]

    locations = wait_for(poll_twice)
    assert [each["name"] for each in locations] == ["lobby", "天府路 <b>", "bus"]
    assert "observed_at" not in locations[0]


@pytest.mark.parametrize(("view", "prefix"), [("full", ""), ("brief", "Brief")])
def test_each_view_has_the_fields_that_openapi_requires(service, view, prefix):
    schemas = service.client.get("/openapi.json").json()["components"]["schemas"]
    lobby = service.client.get(f"/v1/locations?view={view}").json()["locations"][0]
    parts = {"": lobby, "Camera": lobby["cameras"][0], "Zone": lobby["zones"]["left"]}
    for name, part in parts.items():
        assert [*part] == schemas[f"{prefix}{name}Reading"]["required"]
    assert f'/{prefix}Reading"' in json.dumps(schemas["Locations"])


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/v1/locations/x", 404), ("GET", "/x", 404), ("PUT", "/v1/locations", 405)],
)
def test_unknown_thing_gets_a_problem_document(service, method, path, status):
    assert service.client.request(method, path).json()["status"] == status


def test_socket_gives_every_reading_at_once(service):
    with service.socket() as socket:
        assert [json.loads(socket.recv(10))["id"] for _ in range(3)] == ["lobby", "office", "bus"]


def test_socket_gives_changes_of_the_locations_named(service):
    with service.socket("?location=lobby") as socket:
        readings = [hear(socket, bool) for _ in range(4)]
    assert {each["id"] for each in readings} == {"lobby"}
    assert readings[0]["observed_at"] < readings[-1]["observed_at"]


@pytest.mark.parametrize(("query", "status"), [("?location=x", "404"), ("?id=lobby", "422")])
def test_socket_for_an_unknown_location_is_refused(service, query, status):
    with pytest.raises(InvalidStatus, match=status), service.socket(query):
        pass
