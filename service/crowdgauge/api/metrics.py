"""/metrics, for Prometheus."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from fastapi import APIRouter, Depends, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from crowdgauge.api.access import require_viewer
from crowdgauge.api.context import Context, Service
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.bus import STATES
from crowdgauge.readings.records import Reading, Status
from crowdgauge.readings.whole import is_whole
from crowdgauge.site.location import Location

# Well inside Prometheus's usual 10 s, so that a stalled Redis is reported as such.
STORE_WITHIN_S = 5
# Each metric's labels and meaning.
METRICS = {
    "location_info": ("location name kind group route", "Always 1."),
    "location_status": ("location status", "1 for the location's status, and 0 for the others."),
    "location_open": ("location", "1 if it is open and in service."),
    "location_people": ("location status", "The count. With status=partial, a lower bound."),
    "location_occupancy_ratio": ("location status", "The count over the capacity."),
    "location_people_per_square_meter": ("location status", "The count over the area."),
    "location_state": ("location status", "A bus's crowding, from 0 to 3."),
    "location_age_seconds": ("location", "Time since the newest counted frame was taken."),
    "zone_people": ("location zone status", "A zone's count."),
    "camera_up": ("location camera", "1 if the camera is live."),
    "camera_frames_per_second": ("location camera", "Frames analysed a second, lately."),
    "camera_frames_analysed_total": ("location camera", "Since a worker took the camera."),
    "worker_frames_waiting": ("worker", "Frames in line to be analysed."),
    "worker_records_waiting": ("worker", "Minutes of history that are not stored yet."),
    "worker_cameras_slowed": ("worker", "Cameras counted at less than their fps, by overload."),
    "alerts_active": ("rule", "Alerts that have started and not cleared."),
    "receiver_events_waiting": ("receiver", "Events that the receiver has yet to take."),
    "receiver_delay_seconds": ("receiver", "The age of the oldest of those, or 0."),
    "api_requests_waiting": ("queue", "Photos, pushed frames and queries in hand at this API."),
    "api_websocket_clients": ("", "WebSocket clients of this API."),
    "store_up": ("", "1 if this API reaches Redis."),
}

# A metric's name, its value if there is one, and its labels' values.
type Sample = tuple[str, float | None, *tuple[str, ...]]

router = APIRouter(tags=["health"], dependencies=[Depends(require_viewer)])


class Exposition(Response):
    media_type = CONTENT_TYPE_PLAIN_0_0_4


class Samples:
    def __init__(self, samples: list[Sample]) -> None:
        self.samples = samples

    def collect(self) -> list[Metric]:
        families = {name: _family(name) for name in METRICS}
        for name, value, *labels in self.samples:
            if value is not None:
                families[name].add_metric(labels, value)
        return [*families.values(), *PROCESS_COLLECTOR.collect()]


@router.get("/metrics", response_class=Exposition)
async def read_metrics(service: Service) -> Response:
    """A figure that is not known is left out, and never given as 0."""
    try:
        async with asyncio.timeout(STORE_WITHIN_S):
            stored: list[Sample] = [*await _of_site(service), *await _of_alerts(service)]
        stored.append(("store_up", 1))
    except StoreUnavailableError, TimeoutError:
        stored = [("store_up", 0)]
    samples = Samples([*stored, *_of_api(service)])
    return Exposition(await asyncio.to_thread(generate_latest, samples))


def _family(name: str) -> CounterMetricFamily | GaugeMetricFamily:
    labels, meaning = METRICS[name]
    kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
    return kind(f"crowdgauge_{name}", meaning, labels=labels.split())


async def _of_site(service: Context) -> list[Sample]:
    await service.store.connection.read_clock()
    locations = service.locations
    samples: list[Sample] = []
    for reading in await service.store.readings(locations):
        samples += [*_of_location(reading, locations[reading.id]), *_of_cameras(reading)]
    reports = sorted(service.hub.reports.values(), key=lambda each: each.expires_at)
    backlogs = filter(None, (each.backlog for each in reports))
    for key, backlog in {each.worker_id: each for each in backlogs}.items():
        samples.append(("worker_frames_waiting", backlog.frames, key))
        samples.append(("worker_records_waiting", backlog.minutes, key))
        samples.append(("worker_cameras_slowed", backlog.slowed, key))
    return samples


def _of_location(reading: Reading, location: Location) -> Iterator[Sample]:
    key, status, state = reading.id, reading.status, reading.state
    described = (reading.name, reading.kind, location.group or "", reading.route or "")
    yield "location_info", 1, key, *described
    for each in get_args(Status.__value__):
        yield "location_status", status == each, key, each
    yield "location_open", reading.open, key
    yield "location_people", reading.count, key, status
    yield "location_occupancy_ratio", reading.occupancy, key, status
    yield "location_people_per_square_meter", reading.people_per_m2, key, status
    yield "location_state", STATES.index(state) if state else None, key, status
    yield "location_age_seconds", reading.age_s, key
    for name, zone in reading.zones.items():
        whole = is_whole(reading, location, name)
        yield "zone_people", zone.count, key, name, "live" if whole else "partial"


def _of_cameras(reading: Reading) -> Iterator[Sample]:
    for camera in reading.cameras:
        yield "camera_up", camera.status == "live", reading.id, camera.id
        yield "camera_frames_per_second", camera.fps, reading.id, camera.id
        # With no report it reads 0, which Prometheus would take for a restart of the total.
        yield "camera_frames_analysed_total", camera.frames_analysed or None, reading.id, camera.id


async def _of_alerts(service: Context) -> list[Sample]:
    alerts, now = service.store.alerts, service.store.connection.now()
    active = Counter(target.rule_id for target in await alerts.active())
    samples: list[Sample] = [
        ("alerts_active", active[key], key) for key in await alerts.rules.all()
    ]
    for key in await alerts.receivers.all():
        oldest = await alerts.outbox(key).peek()
        delay_s = now - oldest[1].timestamp.timestamp() if oldest else 0
        samples.append(("receiver_events_waiting", await alerts.outbox(key).size(), key))
        samples.append(("receiver_delay_seconds", delay_s, key))
    return samples


def _of_api(service: Context) -> Iterator[Sample]:
    yield "api_requests_waiting", service.uploads.waiting, "photos"
    yield "api_requests_waiting", service.frames.waiting, "frames"
    yield "api_requests_waiting", service.queries.waiting, "history"
    yield "api_websocket_clients", service.hub.followers.count
