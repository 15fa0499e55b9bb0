import httpx
import pytest
from tests.rig.service import ADMIN_TOKEN, Service, bearer, hall, hear
from websockets import ConnectionClosedError, InvalidStatus

OUTSIDER = {"X-Forwarded-For": "192.0.2.1"}


def status(service, path, headers, method="GET"):
    return httpx.request(method, service.url + path, headers=headers).status_code


def test_local_user_reads_without_a_token_and_changes_nothing(service):
    assert status(service, "/v1/locations/office", {}) == 200
    assert status(service, "/v1/tokens", {}) == 401
    assert status(service, "/v1/locations/bus/cameras/main/frames", {}, "POST") == 401


@pytest.mark.parametrize(
    "headers",
    [
        OUTSIDER,
        {"Forwarded": "for=192.0.2.1"},
        {"Host": "rebound.example"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        bearer("wrong"),
    ],
)
def test_request_that_is_not_local_needs_a_token(service, headers):
    assert status(service, "/v1/locations/office", headers) == 401
    assert status(service, "/v1/count", headers, "POST") == 401
    assert status(service, "/healthz", headers) == status(service, "/readyz", headers) == 200


def test_outsider_sees_only_the_numbers_of_public_locations(service):
    [reading] = httpx.get(f"{service.url}/v1/locations", headers=OUTSIDER).json()["locations"]
    assert (reading["id"], reading["status"], reading["cameras"]) == ("lobby", "live", [])
    assert status(service, "/v1/locations/nowhere", OUTSIDER) == 401
    with service.socket(headers=OUTSIDER) as socket:
        heard = [hear(socket, bool) for _ in range(4)]
    assert {(each["id"], len(each["cameras"])) for each in heard} == {("lobby", 0)}
    with pytest.raises(InvalidStatus, match="401"), service.socket("?location=office", OUTSIDER):
        pass


def test_viewer_token_reads_until_it_is_revoked(service):
    made = service.make_token()
    headers = OUTSIDER | bearer(made["token"])
    assert status(service, "/v1/locations/office", headers) == 200
    assert status(service, "/v1/tokens", headers) == 403
    assert made["token"] not in service.client.get("/v1/tokens").text
    with service.socket("?location=office", headers) as socket:
        service.client.delete(f"/v1/tokens/{made['id']}").raise_for_status()
        with pytest.raises(ConnectionClosedError, match="revoked"):
            hear(socket, lambda _: False)
    assert status(service, "/v1/locations/office", headers) == 401


def test_cookie_serves_this_site_alone_until_sign_out(service):
    reply = service.client.post("/v1/session")
    service.client.cookies.clear()
    cookie = {"Cookie": reply.headers["set-cookie"].partition(";")[0]}
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert ADMIN_TOKEN not in reply.headers["set-cookie"]
    assert status(service, "/v1/tokens", cookie) == 200
    assert status(service, "/v1/tokens", cookie | {"Origin": "http://127.0.0.1:1"}) == 401
    assert status(service, "/v1/session", cookie, "DELETE") == 204
    assert status(service, "/v1/tokens", cookie) == 401


def test_allowed_page_opens_the_socket_with_no_token_in_the_url(service):
    offer = {"headers": {}, "subprotocols": ["bearer", service.make_token()["token"]]}
    with service.socket("?location=office", origin="https://board.example", **offer) as socket:
        assert (socket.subprotocol, hear(socket, bool)["id"]) == ("bearer", "office")
    with (
        pytest.raises(InvalidStatus, match="403"),
        service.socket(origin="https://x.example", **offer),
    ):
        pass


@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/v1/tokens"), ("PUT", "/v1/alerts/rules/frames")]
)
def test_large_json_body_is_refused(service, method, path):
    assert service.client.request(method, path, json={"name": "x" * 10**6}).status_code == 413


def test_api_alone_always_asks_for_the_token(redis_server):
    with Service(
        "--redis-url", redis_server.url, command="api", locations={"a": hall("push")}
    ) as api:
        assert status(api, "/readyz", {}) == 200
        assert status(api, "/v1/locations", {}) == 401
        assert "no worker" in api.reading("a")["cameras"][0]["reason"]
