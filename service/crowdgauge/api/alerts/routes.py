"""The alerts that are on, their events, and their rules, by REST."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import require_admin, require_viewer
from crowdgauge.api.context import Context, Service
from crowdgauge.api.problems import documented
from crowdgauge.readings.alerts.events import Alert, Event
from crowdgauge.readings.alerts.rule import Rule
from crowdgauge.site.camera import Id
from crowdgauge.store.alerts import Attempt

router = APIRouter(prefix="/v1/alerts", tags=["alerts"], dependencies=[Depends(require_viewer)])
ADMIN_ONLY = [Depends(require_admin)]


class Page(BaseModel, extra="forbid"):
    limit: int = Field(default=100, ge=1, le=1000)
    before: str | None = Field(
        default=None, pattern=r"^[1-9][0-9]{0,14}-[0-9]{1,15}$", description="An entry's `cursor`."
    )


class ListedEvent(Event, frozen=True):
    cursor: str


class ListedAttempt(Attempt, frozen=True):
    cursor: str


class ListedRule(Rule):
    id: str
    fault: str | None = Field(description="Why it can raise no alert, since the site was changed.")


@router.get("")
async def list_alerts(service: Service) -> list[Alert]:
    """The alerts that have started and not cleared, newest first."""
    alerts = (await service.store.alerts.active()).values()
    return sorted(alerts, key=lambda each: each.started_at, reverse=True)


@router.get("/events")
async def list_events(page: Annotated[Page, Query()], service: Service) -> list[ListedEvent]:
    """Newest first."""
    events = await service.store.alerts.events.newest(page.limit, page.before)
    return [ListedEvent(**dict(each), cursor=cursor) for cursor, each in events.items()]


@router.get("/deliveries", dependencies=ADMIN_ONLY)
async def list_deliveries(page: Annotated[Page, Query()], service: Service) -> list[ListedAttempt]:
    """Each try at handing an event to a receiver, newest first."""
    attempts = await service.store.alerts.attempts.newest(page.limit, page.before)
    return [ListedAttempt(**dict(each), cursor=cursor) for cursor, each in attempts.items()]


@router.get("/rules", dependencies=ADMIN_ONLY)
async def list_rules(service: Service) -> list[ListedRule]:
    return [_listed(service, *each) for each in (await service.store.alerts.rules.all()).items()]


@router.put(
    "/rules/{id}",
    dependencies=ADMIN_ONLY,
    responses=documented(insufficient_storage="There are 1,000 rules already."),
)
async def put_rule(id: Annotated[Id, Path()], rule: Rule, service: Service) -> ListedRule:
    """Make a rule, or replace one. If its condition changes, its alerts are withdrawn."""
    listed = _listed(service, id, rule)
    if listed.fault:
        raise HTTPException(422, f"rule {rule.name or id}: {listed.fault}")
    if unknown := sorted(set(rule.receivers) - (await service.store.alerts.receivers.all()).keys()):
        raise HTTPException(422, f"there is no receiver {unknown[0]}; make it first")
    await service.store.alerts.rules.put(id, rule)
    return listed


@router.delete(
    "/rules/{id}",
    status_code=204,
    dependencies=ADMIN_ONLY,
    responses=documented(not_found="There is no such rule."),
)
async def delete_rule(id: str, service: Service) -> None:
    """Its alerts are withdrawn."""
    if not await service.store.alerts.rules.delete(id):
        raise HTTPException(404, f"there is no rule {id}; /v1/alerts/rules lists them")


def _listed(service: Context, rule_id: str, rule: Rule) -> ListedRule:
    return ListedRule(**dict(rule), id=rule_id, fault=rule.fault_on(service.locations))
