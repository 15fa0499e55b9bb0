"""The public board: which hall to go to now, and when each is usually quiet."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import groupby

from pydantic import Field

from crowdgauge.readings.history.blocks import QUARTER_S
from crowdgauge.readings.history.usual import UsualQuarter
from crowdgauge.readings.records import Reading, Record, State, Status
from crowdgauge.site.hours import DAY_MINUTES
from crowdgauge.site.location import Kind, Location

# A hall empties as it closes, and nobody could get there in time.
CLOSING_SOON = timedelta(minutes=15)
QUARTER_MINUTES = QUARTER_S // 60
MOST_QUIET_SPANS = 3


class Notice(Record, frozen=True):
    """What the public is told of a location. While it is closed, its figures are null."""

    id: str
    name: str
    kind: Kind
    address: str | None
    route: str | None
    status: Status
    open: bool
    closing_soon: bool = Field(description="It closes within 15 minutes.")
    count: int | None
    occupancy: float | None
    people_per_m2: float | None
    state: State | None
    hours_today: list[str] = Field(examples=[["09:00-12:00", "13:00-18:00"]])
    hours: list[list[str]] = Field(description="Of each weekday, from Monday.")
    quiet_today: list[str] = Field(description="When a hall is usually quiet, if that is known.")


def weekly_hours(location: Location) -> list[list[str]]:
    week = location.week or {day: [(0, DAY_MINUTES)] for day in range(7)}
    return [[_span(*each) for each in week.get(day, [])] for day in range(7)]


def notice(reading: Reading, location: Location, quiet: list[list[str]], now: datetime) -> Notice:
    today, hours = now.astimezone(location.timezone).date(), weekly_hours(location)
    is_holiday = today in location.closed
    # A report's own `open` may be seconds old.
    is_open = reading.open and location.is_open_at(now)
    figures = ("count", "occupancy", "people_per_m2", "state")
    return Notice(
        **{key: getattr(reading, key) for key in ("id", "name", "kind", "route", "status")},
        **{key: getattr(reading, key) if is_open else None for key in figures},
        address=location.address,
        open=is_open,
        closing_soon=is_open and not location.is_open_at(now + CLOSING_SOON),
        hours_today=[] if is_holiday else hours[today.weekday()],
        hours=hours,
        quiet_today=quiet[today.weekday()] if quiet and not is_holiday else [],
    )


def emptiest(notices: Iterable[Notice]) -> str | None:
    """Of the halls that are open and wholly counted, by the best measure that they all have."""
    halls = [
        each
        for each in notices
        if each.kind == "hall" and each.status == "live" and each.open and not each.closing_soon
    ]
    for measure in ("occupancy", "people_per_m2", "count"):
        figures: Mapping[str, float] = {each.id: getattr(each, measure) for each in halls}
        if figures and None not in figures.values():
            return min(figures, key=figures.__getitem__)
    return None


def quiet_spans(quarters: Sequence[UsualQuarter]) -> list[list[str]]:
    """For each weekday, its longest runs of quiet quarters, in the order of the day."""
    return [
        _longest([_minute(each.time) for each in quarters if each.quiet and each.weekday == day])
        for day in range(7)
    ]


def _longest(starts: list[int]) -> list[str]:
    grouped = groupby(enumerate(starts), lambda each: each[1] - each[0] * QUARTER_MINUTES)
    runs = [[start for _, start in run] for _, run in grouped]
    kept = sorted(runs, key=len, reverse=True)[:MOST_QUIET_SPANS]
    return [_span(run[0], run[-1] + QUARTER_MINUTES) for run in sorted(kept)]


def _minute(time: str) -> int:
    return int(time[:2]) * 60 + int(time[3:])


def _span(start: int, end: int) -> str:
    end = end - DAY_MINUTES if end > DAY_MINUTES else end
    return "-".join(f"{each // 60:02}:{each % 60:02}" for each in (start, end))
