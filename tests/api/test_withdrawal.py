import pytest
from tests.rig.service import Service, hall, hear
from websockets import ConnectionClosed


def test_public_follower_is_cut_off_from_a_location_that_is_made_private(redis_server):
    path = "/v1/site/locations/a"
    with Service("--redis-url", redis_server.url, command="api") as api:
        api.client.put(path, json=hall("push") | {"public": True}).raise_for_status()
        with api.socket(headers={}) as socket:
            hear(socket, lambda reading: reading["id"] == "a")
            api.client.put(path, json=hall("push"), headers={"If-Match": "*"}).raise_for_status()
            with pytest.raises(ConnectionClosed, match="no longer public"):
                hear(socket, lambda _: False)
