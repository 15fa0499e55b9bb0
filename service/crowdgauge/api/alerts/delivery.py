"""Handing events to a receiver: in order, and again until it takes them."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime

from crowdgauge.api.alerts import notification, webhook
from crowdgauge.errors import ReceiverError, StoreUnavailableError
from crowdgauge.readings.alerts.events import Event
from crowdgauge.readings.alerts.receiver import Receiver
from crowdgauge.store.alerts import Attempt
from crowdgauge.store.store import Store

SENDERS = {"apprise": notification, "webhook": webhook}
MOST_SEND_S = 20
IDLE_S, MOST_PAUSE_S = 1.0, 300.0
# Longer than a weekend.
GIVE_UP_S = 3 * 86400

logger = logging.getLogger(__name__)


async def deliver(store: Store, receiver_id: str, receiver: Receiver) -> None:
    """Work through one receiver's outbox, until cancelled."""
    outbox, pause_s = store.alerts.outbox(receiver_id), IDLE_S
    # A Redis that takes no writes keeps what was delivered, which must not be sent again.
    done = None
    while True:
        with suppress(StoreUnavailableError):
            while oldest := await outbox.oldest():
                cursor, event = oldest
                if event.id != done:
                    if (await attempt(store, receiver_id, receiver, event)).outcome == "failed":
                        pause_s = min(2 * pause_s, MOST_PAUSE_S)
                        break
                    done, pause_s = event.id, IDLE_S
                await outbox.remove(cursor)
        await asyncio.sleep(pause_s)


async def attempt(store: Store, receiver_id: str, receiver: Receiver, event: Event) -> Attempt:
    """Try once, and log how it went."""
    fault = await _send(receiver, event)
    at = datetime.fromtimestamp(store.connection.now(), UTC)
    too_old = (at - event.timestamp).total_seconds() > GIVE_UP_S
    tried = Attempt(
        at=at,
        receiver_id=receiver_id,
        event_id=event.id,
        outcome="delivered" if fault is None else "abandoned" if too_old else "failed",
        detail=fault,
    )
    if fault:
        logger.warning("receiver %s, event %s %s: %s", receiver_id, event.id, tried.outcome, fault)
    # A Redis that is too full for the log must not have a delivered event sent again and again.
    with suppress(StoreUnavailableError):
        await store.alerts.attempts.add(tried)
    return tried


async def _send(receiver: Receiver, event: Event) -> str | None:
    try:
        async with asyncio.timeout(MOST_SEND_S):
            await SENDERS[receiver.kind].send(receiver, event)
    except TimeoutError:
        return f"it took over {MOST_SEND_S} s to answer; check its server"
    except ReceiverError as error:
        return str(error)
    except Exception as error:  # noqa: BLE001 - It would stop the API, and may quote a secret.
        return f"sending failed ({type(error).__name__}); check its server, `url` and any proxy"
    return None
