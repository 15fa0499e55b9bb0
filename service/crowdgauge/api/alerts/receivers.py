"""Receivers of alerts, by REST."""

import asyncio
import uuid
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from pydantic import Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import require_admin
from crowdgauge.api.alerts.delivery import SENDERS, attempt
from crowdgauge.api.context import Context, Service
from crowdgauge.api.problems import documented
from crowdgauge.readings.alerts.events import Event
from crowdgauge.readings.alerts.receiver import Receiver, ShownReceiver
from crowdgauge.site.camera import Id
from crowdgauge.store.alerts import Attempt

router = APIRouter(
    prefix="/v1/alerts/receivers", tags=["alerts"], dependencies=[Depends(require_admin)]
)
NOT_FOUND = documented(not_found="There is no such receiver.")


class ListedReceiver(ShownReceiver):
    id: str
    waiting: int = Field(description="Events that it has yet to take.")


@router.get("")
async def list_receivers(service: Service) -> list[ListedReceiver]:
    receivers = await service.store.alerts.receivers.all()
    return [await _listed(service, *each) for each in receivers.items()]


@router.put("/{id}", responses=documented(insufficient_storage="There are 100 receivers already."))
async def put_receiver(
    id: Annotated[Id, Path()], receiver: Receiver, service: Service
) -> ListedReceiver:
    """Make a receiver, or change one. Nothing is sent to it."""
    receiver = receiver.replacing(await service.store.alerts.receivers.get(id))
    await asyncio.to_thread(SENDERS[receiver.kind].check, receiver)
    await service.store.alerts.receivers.put(id, receiver)
    return await _listed(service, id, receiver)


@router.delete(
    "/{id}", status_code=204, responses=NOT_FOUND | documented(conflict="A rule names it.")
)
async def delete_receiver(id: str, service: Service) -> None:
    """The events that it has yet to take go with it."""
    name = (await _find(service, id)).name or id
    for rule_id, rule in (await service.store.alerts.rules.all()).items():
        if id in rule.receivers:
            detail = f"rule {rule.name or rule_id} names receiver {name}; take it out there first"
            raise HTTPException(409, detail)
    await service.store.alerts.receivers.delete(id)
    await service.store.alerts.outbox(id).clear()


@router.post(
    "/{id}/test", responses=NOT_FOUND | documented(too_many_requests="It is being tested already.")
)
async def try_receiver(id: str, service: Service) -> Attempt:
    """Send it a test message, once. `outcome` says how that went."""
    receiver = await _find(service, id)
    if id in service.receivers_on_test:
        detail = f"receiver {id} is being tested already; wait for that test's outcome"
        raise HTTPException(429, detail, {"Retry-After": "5"})
    now = datetime.fromtimestamp(int(service.store.connection.now()), UTC)
    event = Event(id=f"{uuid.uuid4().hex}-test", type="alert.test", timestamp=now, data=None)
    service.receivers_on_test.add(id)
    try:
        return await attempt(service.store, id, receiver, event)
    finally:
        service.receivers_on_test.remove(id)


async def _find(service: Context, receiver_id: str) -> Receiver:
    if receiver := await service.store.alerts.receivers.get(receiver_id):
        return receiver
    raise HTTPException(404, f"there is no receiver {receiver_id}; /v1/alerts/receivers lists them")


async def _listed(service: Context, receiver_id: str, receiver: Receiver) -> ListedReceiver:
    shown = {key: getattr(receiver, key) for key in ShownReceiver.model_fields}
    waiting = await service.store.alerts.outbox(receiver_id).size()
    return ListedReceiver(**shown, id=receiver_id, waiting=waiting)
