"""Reading a site file, so that each mistake names its line and its cure."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from crowdgauge.errors import SiteError
from crowdgauge.site.camera import Camera
from crowdgauge.site.document import Document
from crowdgauge.site.gtfs import Gtfs, Occupancies, Upstream
from crowdgauge.site.hours import check_24_hour
from crowdgauge.site.location import Location, Site
from crowdgauge.site.retention import Retention
from crowdgauge.site.thresholds import Thresholds

MOST_FAULTS_SHOWN = 20
CURES = {
    "string_pattern_mismatch": "an id may hold only letters, digits, '-', '_' and '.'",
    "zoneinfo_str": "this time zone is not known; write it like Asia/Shanghai",
    "model_type": "this needs `key: value` lines, indented under it",
    "dict_type": "list these by id: an `id:` line for each, indented, with no dash",
    "string_type": "this needs plain text; put it in quotes",
}
VALUE_CURES = {
    **{kind: CURES[kind] for kind in ("string_pattern_mismatch", "zoneinfo_str")},
    "missing": "it is missing; fill it in",
    "int_parsing": "give a whole number",
    "float_parsing": "give a number",
    "greater_than": "give a number above 0",
    "bool_parsing": "give true or false",
}
SHAPE = "[[0, 0], [1, 0], [1, 1]]"
# The form of each key that has several ways to be wrong.
FORMS = {
    "fps": "give frames a second, from 0.001 to 240, or `all`",
    "rotate": "give 0, 90, 180 or 270 (degrees clockwise)",
    "closed": "list dates like [2027-01-01, 2027-02-06]",
    "hours": 'write it like {mon-fri: "09:00-12:00, 13:00-18:00"}, or leave it out for always',
    "area": f"give 3 to 200 corners, like {SHAPE}",
    "ignore": f"give a list of shapes (up to 50), like [{SHAPE}]",
    "url": "give an address like https://transit.example/vehicle-positions",
    "headers": 'give them by name, like {x-api-key: "${KEY}"}',
    "thresholds": "give shares above 0 and below 1, like {aisle_part: 0.4, seats_full: 0.3}",
    "zones": f"give shapes by name (up to 50), like {{queue: {SHAPE}}}",
}
# What holds a key: by how deep the key is, or outside `locations` by the key above it.
HOLDERS: dict[int | str, type[BaseModel]] = {
    1: Site,
    3: Location,
    6: Thresholds,
    "gtfs": Gtfs,
    "history": Retention,
    "occupancy": Occupancies,
    "upstream": Upstream,
}


def read_site(path: Path) -> Site:
    document = Document(path)
    try:
        site = Site.model_validate(document.values)
    except ValidationError as error:
        faults = dict.fromkeys(_explain(document, each) for each in error.errors())
        raise SiteError("\n".join(list(faults)[:MOST_FAULTS_SHOWN])) from None
    for location_id, location in site.locations.items():
        try:
            check_24_hour(location.hours)
        except ValueError as error:
            place = ("locations", location_id, "hours")
            raise SiteError(document.fault(place, str(error))) from None
    return site


def cure_for(error: Mapping[str, Any]) -> str:
    """Word a fault in a location that did not come from a site file."""
    message: str = error["msg"].removeprefix("Value error, ")
    forms = (FORMS[each] for each in error["loc"] if each in {"fps", "rotate", "closed"})
    cure = next(forms, VALUE_CURES.get(error["type"], message))
    return message if error["type"] == "value_error" else cure


def _explain(document: Document, error: ErrorDetails) -> str:
    place, key = error["loc"], str(error["loc"][-1]) if error["loc"] else ""
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        in_gtfs = place[0] == "gtfs"
        by_name = len(place) > 1 and place[0] != "locations"
        known = HOLDERS.get(place[-2] if by_name else len(place), Camera).model_fields
        near = difflib.get_close_matches(key.lower(), known, n=1)
        cure = f"did you mean `{near[0]}`?" if near else f"use one of: {', '.join(known)}"
        # What looks like a key may be the tail of a password that holds a comma.
        shown = place if near or not (in_gtfs or "cameras" in place) else place[:-1]
        return document.fault(place, f"this key is not known here; {cure}", shown)
    if error["type"] == "missing" and isinstance(place[-1], str):
        return document.fault(place[:-1], f"`{key}` is missing; add it")
    field = next((str(each) for each in place[4 if place[2:3] == ("cameras",) else 2 :]), "")
    if error["type"] != "value_error" and field in FORMS:
        return document.fault(place[: 5 if place[2] == "cameras" else 3], FORMS[field])
    return document.fault(place, CURES.get(error["type"], message))
