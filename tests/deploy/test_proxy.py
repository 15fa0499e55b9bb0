"""deploy/proxy's files, in the real proxies, in front of the service as systemd runs it."""

import json
import re
import shutil
import ssl
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from tests.rig import tap
from tests.rig.footage import encoded, still
from tests.rig.processes import Process, free_port, listens, wait_for
from tests.rig.service import ADMIN_TOKEN, Service, bearer, hall
from websockets.sync.client import connect

FILES = Path(__file__).parents[2] / "deploy/proxy"
# By the cookie alone.
FIRST_MESSAGE = """new Promise((resolve, reject) => Object.assign(new WebSocket("v1/live"), {
    onmessage: (message) => resolve(JSON.parse(message.data)), onclose: reject }))"""


def caddy(folder, port, upstream, prefix, certificate):
    site = (FILES / "Caddyfile").read_text()
    site = site.replace("} {\n", f"}} {{\n\tbind 127.0.0.1\n\ttls {' '.join(certificate)}\n", 1)
    (folder / "Caddyfile").write_text(f"{{\n\tadmin off\n\tauto_https off\n}}\n{site}")
    env = {
        "CROWDGAUGE_DOMAIN": f"127.0.0.1:{port}",
        "CROWDGAUGE_UPSTREAM": upstream,
        "CROWDGAUGE_PREFIX": prefix,
        **dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)),
    }
    return Process("caddy", "run", env=env, cwd=folder)


def nginx(folder, port, upstream, prefix, certificate):
    site = (FILES / "nginx.conf").read_text()
    for pattern, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000;": f"{upstream};",
        r"\S+fullchain.pem": certificate[0],
        r"\S+privkey.pem": certificate[1],
        r"/(\S*(;| \{)  # path)": rf"{prefix}/\1",
    }.items():
        site = re.sub(pattern, ours, site)
    # The first is later removed, so that keeping an upload on a disk is an error.
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    folders = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {folders}\n{site}}}"
    )
    return Process("nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf")


@pytest.fixture
def service():
    with Service("--require-token", locations={"大厅": hall("push")}) as service:
        yield service


@pytest.fixture(params=[caddy, nginx])
def proxy(request, prefix, service, tmp_path):
    """Its address, and what trusts its certificate."""
    if not shutil.which(request.param.__name__):
        pytest.skip(f"{request.param.__name__} is not installed")
    folder, port = tmp_path, free_port()
    certificate, upstream = tap.self_signed(folder), service.url.removeprefix("http://")
    with request.param(folder, port, upstream, prefix, certificate) as process:
        wait_for(lambda: listens(port), explain=lambda: process.output)
        for each in folder.glob("client_body"):
            each.rmdir()
        yield f"https://127.0.0.1:{port}{prefix}", ssl.create_default_context(cafile=certificate[0])


@pytest.mark.parametrize("prefix", ["", "/crowds"])
def test_everything_works_through_the_proxy(proxy, prefix, service, browser):
    url, trust = proxy
    for each in (url, service.url):
        assert httpx.get(f"{each}/v1/locations", verify=trust).status_code == 401
    use_the_api(url, trust)
    use_the_dashboard(url, prefix, service, browser)


def use_the_api(url, trust):
    with httpx.Client(base_url=url, verify=trust, headers=bearer(), timeout=60) as client:
        large = encoded(still()) + bytes(5_000_000)
        assert client.post("v1/count", content=large).raise_for_status().json()["count"] >= 0
        assert client.get("v1/locations/大厅").json()["id"] == "大厅"
        assert client.get("v1/locations/", follow_redirects=True).url == f"{url}/v1/locations"
    live = f"{url.replace('https', 'wss')}/v1/live"
    with connect(live, ssl=trust, subprotocols=["bearer", ADMIN_TOKEN]) as socket:
        assert json.loads(socket.recv(30))["id"] == "大厅"


def use_the_dashboard(url, prefix, service, browser):
    failed = []
    with browser.new_context(ignore_https_errors=True, locale="zh-CN") as context:
        page = context.new_page()
        page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
        # As people type it, with no slash at the end.
        page.goto(f"{url}?lang=en#token={ADMIN_TOKEN}")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        card = page.get_by_role("article", name="大厅")

        def is_live():
            service.push("大厅/main", encoded(still()))
            return "Live" in card.inner_text()

        wait_for(is_live, 60, 0.3, explain=card.inner_text)
        assert page.evaluate(FIRST_MESSAGE)["id"] == "大厅"
        [cookie] = context.cookies()
        assert (cookie["secure"], cookie["path"]) == (True, f"{prefix}/")
        assert failed == []
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_text("Sign in to see")).to_be_visible()
        assert context.cookies() == []
