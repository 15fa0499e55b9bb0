"""What the two kinds of receiver make of a server that is not as it should be."""

from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler

import pytest
from tests.rig.receivers import KEY, SECRET, Inbox
from tests.rig.tap import Tap, self_signed

from crowdgauge.api.alerts.delivery import SENDERS
from crowdgauge.errors import ReceiverError
from crowdgauge.readings.alerts.events import Event
from crowdgauge.readings.alerts.receiver import Receiver

pytestmark = pytest.mark.anyio
EVENT = Event(id="1-test", type="alert.test", timestamp=datetime.now(UTC), data=None)


class SignInPage(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(302)
        self.send_header("Location", "/sign-in")
        self.end_headers()

    def do_GET(self):
        self.send_response(200)
        self.end_headers()


@pytest.mark.parametrize("kind", SENDERS)
async def test_redirect_is_no_delivery(kind):
    with Inbox() as inbox:
        inbox.RequestHandlerClass = SignInPage
        with pytest.raises(ReceiverError, match="redirects"):
            await SENDERS[kind].send(Receiver(**getattr(inbox, kind)("desk")), EVENT)


async def test_untrusted_certificate_is_named(tmp_path):
    with Inbox() as inbox:
        url = f"https://127.0.0.1:{Tap(inbox.server_port, self_signed(tmp_path)).port}/{KEY}"
        with pytest.raises(ReceiverError, match="certificate is not trusted"):
            await SENDERS["webhook"].send(Receiver(kind="webhook", url=url, secret=SECRET), EVENT)
