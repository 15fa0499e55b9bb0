from datetime import UTC, datetime

import pytest
from tests.rig.service import hall

from crowdgauge.readings.board import emptiest, notice, quiet_spans
from crowdgauge.readings.history.usual import UsualQuarter
from crowdgauge.readings.records import Reading
from crowdgauge.site.location import Location

# 10:00 on a Wednesday, in Shanghai.
NOW = datetime(2027, 1, 6, 2, tzinfo=UTC)
QUIET = [[f"day {day}"] for day in range(7)]


def told(name, site=None, **figures):
    location = Location.model_validate(hall("push") | {"timezone": "Asia/Shanghai"} | (site or {}))
    fields = {"id": name, "name": name, "kind": "hall", "status": "live", "open": True, "count": 0}
    return notice(Reading(**fields | figures), location, QUIET, NOW)


@pytest.mark.parametrize(
    "unfit",
    [
        told("a", status="partial"),
        told("a", status="no_data", count=None),
        told("a", open=False),
        told("a", kind="bus"),
        told("a", {"hours": {"wed": "08:00-10:00"}}),
        told("a", {"hours": {"wed": "08:00-10:10"}}),
        told("a", {"closed": ["2027-01-06"]}),
    ],
)
def test_only_an_open_and_wholly_counted_hall_is_recommended(unfit):
    assert emptiest([unfit, told("busy", count=90)]) == "busy"
    assert emptiest([unfit]) is None


def test_halls_are_compared_by_a_measure_that_all_have():
    small, large = told("small", count=9, occupancy=0.9), told("large", count=20, occupancy=0.1)
    assert emptiest([small, large]) == "large"
    assert emptiest([small, large, told("unsized", count=15)]) == "small"


def test_today_is_the_halls_own():
    hours = {"tue": "09:00-12:00", "wed": "09:00-12:00, 22:00-02:00"}
    east, west = (told("a", {"hours": hours, "timezone": z}) for z in ("Asia/Tokyo", "US/Pacific"))
    assert (east.hours_today, east.quiet_today) == (["09:00-12:00", "22:00-02:00"], ["day 2"])
    assert (west.hours_today, west.open, west.count) == (["09:00-12:00"], False, None)
    holiday = told("a", {"hours": hours, "closed": ["2027-01-06"]})
    assert (holiday.hours_today, holiday.quiet_today, holiday.hours) == ([], [], east.hours)


def test_quiet_quarters_are_joined_and_the_longest_runs_kept():
    times = ["08:00", "09:00", "09:15", "12:45", "13:00", "13:15", "23:30", "23:45"]
    quarters = [
        UsualQuarter(weekday=1, time=each, count=1, state=None, weeks=2, quiet=each != "09:30")
        for each in sorted([*times, "09:30"])
    ]
    assert quiet_spans(quarters)[:2] == [[], ["09:00-09:30", "12:45-13:30", "23:30-24:00"]]
