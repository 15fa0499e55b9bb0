"""The list is served from memory, and must say what the store does."""

import httpx
from tests.rig.city import Reporter, fleet
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall

ODD = hall("push", zones={"age_s": [[0, 0], [1, 0], [1, 1]]}) | {"name": ',"age_s":1,'}
LOCATIONS = fleet(200) | {"odd": ODD | {"public": True}}


def test_list_follows_reports_duties_a_dead_worker_and_a_dead_store(redis_server):
    people = {f"{key}/main": 5 for key in LOCATIONS}
    with Service("--redis-url", redis_server.url, command="api", locations=LOCATIONS) as api:

        def listed(view):
            reply = api.client.get("/v1/locations", params={"view": view}).raise_for_status()
            assert reply.headers["content-encoding"] == "gzip"
            return {each["id"]: each for each in reply.json()["locations"]}

        def wait_for_counts(*counts):
            for view in ("full", "brief"):
                wait_for(lambda v=view: {e["count"] for e in listed(v).values()} == {*counts}, 60)

        with Reporter(redis_server, people):
            wait_for_counts(5)
            odd, alone = listed("full")["odd"], api.reading("odd")
            restless = dict.fromkeys(["age_s", "observed_at", "cameras"])
            assert (odd | restless, 0 <= odd["age_s"] < 8) == (alone | restless, True)
            [public] = httpx.get(f"{api.url}/v1/locations").json()["locations"]
            assert (public["id"], public["cameras"]) == ("odd", [])
            api.client.patch("/v1/locations/bus-1/duty", json={"route": "X"})
            assert listed("brief")["bus-1"]["route"] == "X"
            people["hall-0/main"] = 25
            wait_for_counts(5, 25)
        wait_for_counts(None)
        assert [*listed("full")] == [*LOCATIONS]
        redis_server.kill()
        assert api.client.get("/v1/locations").status_code == 503
