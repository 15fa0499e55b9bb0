"""Sending an event in words, by Apprise."""

import asyncio
import logging
import re
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING

from crowdgauge.api.alerts.webhook import REDIRECTS
from crowdgauge.errors import ReceiverError
from crowdgauge.readings.alerts.events import Event
from crowdgauge.readings.alerts.receiver import Receiver
from crowdgauge.readings.alerts.words import in_words

if TYPE_CHECKING:
    from apprise import Apprise

BAD_URL = (
    "Apprise cannot use this `url`; give one like mailtos://user:password@example.org or "
    "wecombot://KEY, that names no file"
)
TYPES = {"alert.started": "warning", "alert.cleared": "success", "alert.test": "info"}

# Their messages can quote an address, and so its secret.
for name in ("apprise", "urllib3"):
    logging.getLogger(name).propagate = False
    logging.getLogger(name).addHandler(logging.NullHandler())

# Calls that were given up on, by address. A thread cannot be stopped, so none is added to them.
_abandoned: dict[str | None, threading.Thread] = {}


def check(receiver: Receiver) -> Apprise:
    # It is slow to load, and many sites never use it.
    from apprise import Apprise, AppriseAsset

    asset = AppriseAsset(
        app_id="Crowdgauge",
        app_desc="Crowdgauge",
        async_mode=False,
        service_timeout=0,
        reject_path="*",
        # A redirected POST becomes a GET, whose 200 would pass for a delivery.
        http_redirects=False,
        # Its logo would be fetched from the internet.
        image_url_mask="",
        image_url_logo="",
    )
    if (service := Apprise.instantiate(receiver.url or "", asset)) is None:
        raise ReceiverError(BAD_URL)
    return Apprise(service, asset)


async def send(receiver: Receiver, event: Event) -> None:
    if (last := _abandoned.get(receiver.url)) and last.is_alive():
        raise ReceiverError("it is still busy with an earlier message; check its server")
    _abandoned.pop(receiver.url, None)
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()
    # A thread of its own, so that a service that hangs holds up neither a pool nor the exit.
    thread = threading.Thread(target=_run, args=(receiver, event, done), daemon=True)
    thread.start()
    try:
        await asyncio.wrap_future(done)
    except asyncio.CancelledError:
        _abandoned[receiver.url] = thread
        raise


def _run(receiver: Receiver, event: Event, done: Future[None]) -> None:
    try:
        _notify(receiver, event)
        done.set_result(None)
    except Exception as error:  # noqa: BLE001 - `send` raises it.
        done.set_exception(error)


def _notify(receiver: Receiver, event: Event) -> None:
    title, body = in_words(event, receiver.language)
    result = check(receiver).notify(body, title, TYPES[event.type], body_format="text")
    if not result:
        code = re.search(r"error=(\d{3,6})\b", " ".join(each.message for each in result.logs()))
        if code and re.fullmatch(r"30\d", code[1]):
            raise ReceiverError(REDIRECTS)
        fault = f"answers {code[1]}" if code else "cannot be reached, or refuses the message"
        raise ReceiverError(f"it {fault}; check its server and `url`")
