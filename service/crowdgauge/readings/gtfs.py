"""Buses' readings as a GTFS-Realtime feed, alone or merged into the operator's own."""

import hashlib
from collections.abc import Sequence

from google.protobuf.message import DecodeError
from google.transit.gtfs_realtime_pb2 import FeedHeader, FeedMessage, VehiclePosition

from crowdgauge.errors import UpstreamError
from crowdgauge.readings.records import Reading
from crowdgauge.site.gtfs import Occupancies

# The specification's best practices allow no older data in a feed.
MOST_AGE_S = 90
MOST_AHEAD_S = 60
# A feed whose content holds is given a new timestamp this often.
RESTAMP_S = 10
# No camera can tell these, and such a bus looks like one with seats free.
TAKES_NOBODY = {VehiclePosition.NOT_ACCEPTING_PASSENGERS, VehiclePosition.NOT_BOARDABLE}
NOT_A_FEED = "gives no GTFS-Realtime feed; check that its `url` is of VehiclePositions, in protobuf"


def own_feed(buses: Sequence[Reading], occupancies: Occupancies) -> FeedMessage:
    feed = FeedMessage()
    feed.header.gtfs_realtime_version = "2.0"
    feed.header.incrementality = FeedHeader.FULL_DATASET
    for vehicle_id, bus in _in_service(buses).items():
        position = feed.entity.add(id=vehicle_id).vehicle
        position.vehicle.id = vehicle_id
        position.occupancy_status = _occupancy(bus, occupancies)
        if bus.route:
            position.trip.route_id = bus.route
    return feed


def merge(feed: FeedMessage, buses: Sequence[Reading], occupancies: Occupancies) -> FeedMessage:
    """Set the occupancy of these buses in the operator's feed, and leave the rest of it."""
    running = _in_service(buses)
    for position in (each.vehicle for each in feed.entity if each.HasField("vehicle")):
        # The header is about to be dated anew, which must not make an old position look new.
        if not position.HasField("timestamp"):
            position.timestamp = feed.header.timestamp
        bus = running.get(position.vehicle.id)
        if bus and position.occupancy_status not in TAKES_NOBODY:
            position.occupancy_status = _occupancy(bus, occupancies)
    return feed


def fingerprint(feed: FeedMessage) -> str:
    """Of a feed that is not yet stamped, so that time alone does not change it."""
    return hashlib.sha256(feed.SerializeToString(deterministic=True)).hexdigest()


def stamped(feed: FeedMessage, buses: Sequence[Reading], now: int) -> bytes:
    """Date the feed, and each of its undated vehicles by when its cameras saw it."""
    feed.header.timestamp = now
    seen = {bus.vehicle_id: bus.observed_at for bus in buses if _has_data(bus)}
    for position in (each.vehicle for each in feed.entity if each.HasField("vehicle")):
        if not position.HasField("timestamp"):
            at = seen.get(position.vehicle.id)
            position.timestamp = min(int(at.timestamp()), now) if at else now
    return feed.SerializeToString()


def read_upstream(content: bytes, now: float) -> FeedMessage:
    """Give the operator's feed, only if it is whole and fresh."""
    try:
        feed = FeedMessage.FromString(content)
    except DecodeError:
        raise UpstreamError(NOT_A_FEED) from None
    has_vehicles = not feed.entity or any(each.HasField("vehicle") for each in feed.entity)
    if not (feed.IsInitialized() and has_vehicles):
        raise UpstreamError(NOT_A_FEED)
    if feed.header.incrementality != FeedHeader.FULL_DATASET:
        raise UpstreamError("is differential; give the `url` of a FULL_DATASET feed")
    if not feed.header.timestamp:
        raise UpstreamError("has no timestamp, so its age is unknown; have its publisher add one")
    if now - feed.header.timestamp > MOST_AGE_S:
        raise UpstreamError(f"is over {MOST_AGE_S} s old; check its publisher, and both clocks")
    if feed.header.timestamp - now > MOST_AHEAD_S:
        raise UpstreamError("is dated in the future; check its publisher's clock, and this one")
    return feed


def routes_in(feed: FeedMessage) -> dict[str, str]:
    """By vehicle id. Text that is not UTF-8 is parsed as bytes, and passed over."""
    pairs = ((each.vehicle.vehicle.id, each.vehicle.trip.route_id) for each in feed.entity)
    return {vehicle: route for vehicle, route in pairs if route and isinstance(route, str)}


def _in_service(buses: Sequence[Reading]) -> dict[str, Reading]:
    return {bus.vehicle_id: bus for bus in buses if bus.vehicle_id and bus.open}


def _has_data(bus: Reading) -> bool:
    return bus.state is not None and (bus.age_s or 0) <= MOST_AGE_S - RESTAMP_S


def _occupancy(bus: Reading, occupancies: Occupancies) -> VehiclePosition.OccupancyStatus:
    # Never left unset, which consumers read as EMPTY.
    name = getattr(occupancies, str(bus.state)) if _has_data(bus) else "NO_DATA_AVAILABLE"
    status: VehiclePosition.OccupancyStatus = getattr(VehiclePosition, name)
    return status
