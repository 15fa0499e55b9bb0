"""Sending an event as a Standard Webhook."""

import ssl
from datetime import UTC, datetime
from functools import cache

import certifi
import httpx
from standardwebhooks import Webhook

from crowdgauge.errors import ReceiverError
from crowdgauge.readings.alerts.events import Event
from crowdgauge.readings.alerts.receiver import BAD_SECRET, Receiver

BAD_URL = "a webhook's `url` is not valid; write it like https://example.org/hooks/crowdgauge"
REDIRECTS = "it redirects, which is not followed; give its final `url`"
UNTRUSTED = "its certificate is not trusted; for a private authority, set SSL_CERT_FILE at each API"


def check(receiver: Receiver) -> None:
    try:
        url = httpx.URL(receiver.url or "")
        valid = url.scheme in {"http", "https"} and url.host and 0 < (url.port or 80) < 2**16
    except httpx.InvalidURL, ValueError:
        valid = False
    if not valid:
        raise ReceiverError(BAD_URL)
    if not receiver.secret:
        raise ReceiverError(f"a webhook needs a `secret`; {BAD_SECRET}")


async def send(receiver: Receiver, event: Event) -> None:
    body, now = event.model_dump_json(), datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "webhook-id": event.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(receiver.secret or "").sign(event.id, now, body),
    }
    try:
        # The reply's body is not read, so its size does not matter.
        async with (
            httpx.AsyncClient(timeout=None, verify=_trust()) as client,
            client.stream("POST", receiver.url or "", content=body, headers=headers) as reply,
        ):
            if reply.is_redirect:
                raise ReceiverError(REDIRECTS)
            if not reply.is_success:
                raise ReceiverError(f"it answers {reply.status_code}; check its `url` and `secret`")
    except (httpx.HTTPError, ValueError) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise ReceiverError(UNTRUSTED) from None
        # The library's own words may hold the address.
        cause = type(error).__name__
        raise ReceiverError(f"it cannot be reached ({cause}); check its server and `url`") from None


@cache
def _trust() -> ssl.SSLContext:
    """httpx leaves out the machine's own authorities, or with SSL_CERT_FILE the public ones."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
