import asyncio

import pytest
from tests.rig.cameras import HttpCamera

from crowdgauge.cli.relaying import Relay
from crowdgauge.cli.site_transfer import Admin


@pytest.mark.parametrize(
    "call",
    [
        lambda url, folder: Admin(url, "secret", folder).call("GET", "readyz"),
        lambda url, _: asyncio.run(Relay(url, "secret", 320, 50).client.get("readyz")),
    ],
    ids=["site", "relay"],
)
def test_token_for_this_machine_does_not_go_to_the_environments_proxy(call, tmp_path, monkeypatch):
    with HttpCamera() as api, HttpCamera() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url(""))
        monkeypatch.setenv("no_proxy", "")
        api.replies["/crowd/readyz"] = 200, {}, b"{}"
        assert call(api.url("crowd"), tmp_path).is_success
        assert (api.last_headers["Authorization"], proxy.requests) == ("Bearer secret", 0)
