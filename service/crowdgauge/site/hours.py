"""Opening hours, as people write them: `mon-fri: 09:00-12:00, 13:00-18:00`."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from itertools import pairwise

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_MINUTES = 24 * 60
_SPAN = re.compile(r"(\d\d?):([0-5]\d)\s*[-\N{EN DASH}]\s*(\d\d?):([0-5]\d)")

# For each weekday (Monday is 0), spans in minutes from its midnight. One may run past the next.
type Week = dict[int, list[tuple[int, int]]]


def parse_week(hours: Mapping[str, str]) -> Week:
    week: Week = {}
    for days, spans in hours.items():
        for day in _parse_days(days):
            if day in week:
                raise ValueError(f"{DAYS[day].title()} is given twice; give each day once")
            closed = spans.strip().lower() == "closed"
            week[day] = [] if closed else [_parse_span(span) for span in spans.split(",")]
    return week


def check_24_hour(hours: Mapping[str, str] | None) -> None:
    """Refuse newly typed hours like 9:00-5:00, which would keep a hall open all night."""
    for spans in (hours or {}).values():
        times = re.findall(r"(\d\d?):(\d\d)", spans)
        if any(int(hour) > 12 for hour, _ in times):
            continue
        for (before, _), (hour, minute) in pairwise(times):
            if len(hour) == 1 and 0 < int(hour) < int(before):
                raise ValueError(
                    f"{hour}:{minute} could be morning or afternoon; "
                    f"write {int(hour) + 12}:{minute}, or 0{hour}:{minute}"
                )


def is_open(week: Week | None, closed: tuple[date, ...], local: datetime) -> bool:
    if week is None:
        return local.date() not in closed
    minute = local.hour * 60 + local.minute
    return any(
        start <= minute + days_ago * DAY_MINUTES < end
        for days_ago in (0, 1)
        if (day := local.date() - timedelta(days_ago)) not in closed
        for start, end in week.get(day.weekday(), [])
    )


def _parse_days(text: str) -> list[int]:
    days = []
    for part in text.split(","):
        first, _, last = part.partition("-")
        start, end = _parse_day(first), _parse_day(last or first)
        days += [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    return days


def _parse_day(text: str) -> int:
    word = text.strip().lower()
    for number, day in enumerate(DAYS):
        if len(word) >= 3 and day.startswith(word):
            return number
    raise ValueError(f"{text!r} is not a day; write days like mon, or mon-fri")


def _parse_span(text: str) -> tuple[int, int]:
    if found := _SPAN.fullmatch(text.strip()):
        start, end = (int(found[i]) * 60 + int(found[i + 1]) for i in (1, 3))
        if start < DAY_MINUTES and end <= DAY_MINUTES:
            return start, end if end > start else end + DAY_MINUTES
    raise ValueError(f"{text.strip()!r} is not a span of time; write it like 09:00-18:00")
