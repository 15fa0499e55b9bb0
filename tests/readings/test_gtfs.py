import pytest
from google.transit.gtfs_realtime_pb2 import FeedMessage, VehiclePosition

from crowdgauge.errors import UpstreamError
from crowdgauge.readings.gtfs import merge, own_feed, read_upstream, stamped
from crowdgauge.readings.records import Reading
from crowdgauge.site.gtfs import Occupancies

NOW = 1_800_000_000


def bus(**fields):
    return Reading(
        **{"id": "a", "name": "a", "kind": "bus", "open": True, "vehicle_id": "a"} | fields
    )


def feed(entity=({"id": "1", "vehicle": {"vehicle": {"id": "a"}}},), **header):
    header = {"gtfs_realtime_version": "2.0", "timestamp": NOW} | header
    return FeedMessage(header=header, entity=entity)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"state": "state0"}, "MANY_SEATS_AVAILABLE"),
        ({"state": "state1"}, "FEW_SEATS_AVAILABLE"),
        ({"state": "state2", "status": "partial"}, "STANDING_ROOM_ONLY"),
        ({"state": "state3"}, "CRUSHED_STANDING_ROOM_ONLY"),
        ({}, "NO_DATA_AVAILABLE"),
        ({"state": "state0", "age_s": 91}, "NO_DATA_AVAILABLE"),
    ],
)
def test_occupancy_is_always_set(fields, status):
    [entity] = own_feed([bus(**fields)], Occupancies()).entity
    assert entity.vehicle.HasField("occupancy_status")
    assert VehiclePosition.OccupancyStatus.Name(entity.vehicle.occupancy_status) == status


@pytest.mark.parametrize("state", ["state0", None])
@pytest.mark.parametrize("theirs", ["NOT_ACCEPTING_PASSENGERS", "NOT_BOARDABLE"])
def test_bus_that_the_operator_says_takes_nobody_is_not_shown_with_seats(theirs, state):
    entity = {"id": "1", "vehicle": {"vehicle": {"id": "a"}, "occupancy_status": theirs}}
    [merged] = merge(feed([entity]), [bus(state=state)], Occupancies()).entity
    assert VehiclePosition.OccupancyStatus.Name(merged.vehicle.occupancy_status) == theirs


def test_position_with_no_time_of_its_own_keeps_its_feeds():
    buses = [bus(state="state1", observed_at=NOW)]
    merged = merge(feed(timestamp=NOW - 60), buses, Occupancies())
    served = FeedMessage.FromString(stamped(merged, buses, NOW))
    assert (served.header.timestamp, served.entity[0].vehicle.timestamp) == (NOW, NOW - 60)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no GTFS-Realtime feed"),
        (feed().SerializeToString()[:-2], "no GTFS-Realtime feed"),
        (feed(entity=[{"id": "1", "alert": {}}]).SerializeToString(), "of VehiclePositions"),
        (feed(incrementality="DIFFERENTIAL").SerializeToString(), "differential"),
        (feed(timestamp=None).SerializeToString(), "no timestamp"),
        (feed(timestamp=NOW - 91).SerializeToString(), "over 90 s old"),
        (feed(timestamp=NOW * 1000).SerializeToString(), "in the future"),
    ],
)
def test_upstream_that_is_not_whole_and_fresh_is_refused(content, cause):
    with pytest.raises(UpstreamError, match=cause):
        read_upstream(content, NOW)


def test_upstream_with_no_buses_out_is_sound():
    assert not read_upstream(feed(entity=[]).SerializeToString(), NOW).entity
