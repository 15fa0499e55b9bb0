"""A sheet with a row for each camera: writing one, and working out what one would change."""

import csv
import difflib
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from crowdgauge.errors import SiteError
from crowdgauge.readings.history.sheet import as_text
from crowdgauge.readings.records import Record
from crowdgauge.site import columns
from crowdgauge.site.camera import Camera, Id
from crowdgauge.site.file import cure_for
from crowdgauge.site.hiding import HIDDEN, hide, unhide_camera
from crowdgauge.site.location import Location
from crowdgauge.site.table import Row, Table, decode, read_table

MOST_ROWS = 50_000
ID: TypeAdapter[str] = TypeAdapter(Id)
GUARD = re.compile(r"(?:^|(?<=[;\t\r\n]))'")


class RowFault(Record, frozen=True):
    row: int = Field(description="As the spreadsheet numbers it.")
    detail: str


class Difference(Record, frozen=True):
    camera: str | None
    column: str
    before: str
    after: str


class LocationChange(Record, frozen=True):
    id: str
    name: str
    action: Literal["add", "change"]
    differences: list[Difference]


def as_csv(locations: Mapping[str, Location]) -> bytes:
    """The `password` column is there to be filled in. Excel needs the byte order mark."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns.ALL)
    writer.writeheader()
    for location_id, location in locations.items():
        own = {"location": location_id, **_cells(location, columns.LOCATION)}
        for camera_id, camera in hide(location).cameras.items():
            cells = own | {"camera": camera_id, **_cells(camera, columns.CAMERA), "password": ""}
            writer.writerow({key: _guarded(key, cell) for key, cell in cells.items()})
    return sheet.getvalue().encode("utf-8-sig")


def _cells(settings: Location | Camera | None, names: tuple[str, ...]) -> dict[str, str]:
    return {name: columns.cell_of(name, getattr(settings, name, None)) for name in names}


def _guarded(column: str, cell: str) -> str:
    is_value = column in columns.NUMBERS | columns.CHOICES
    return cell if is_value else as_text(cell)


def _unguarded(cell: str) -> str:
    return plain if as_text(plain := GUARD.sub("", cell)) == cell else cell


@dataclass
class Line:
    number: int
    cells: dict[str, str]


@dataclass
class Import:
    """What a sheet does to a site. It adds and changes, and never removes."""

    before: Mapping[str, Location]
    table: Table
    locations: dict[str, Location] = field(default_factory=dict)
    # The first row of each location in the sheet.
    rows: dict[str, int] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)
    faults: list[RowFault] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.columns = [columns.column_of(title) for title in self.table.header]
        self._check_header()
        self.places = {each: i for i, each in enumerate(self.columns) if each in columns.ALL}
        self.width = max(i for i, each in enumerate(self.columns) if each) + 1
        lines: dict[str, list[Line]] = {}
        for row in self.table.rows:
            with self.at(row.number):
                line = self._line(row)
                lines.setdefault(line.cells["location"], []).append(line)
        for location_id, own in lines.items():
            self.rows[location_id] = own[0].number
            self._take(location_id, own)

    @property
    def ignored(self) -> list[str]:
        titles = zip(self.table.header, self.columns, strict=True)
        return [title for title, column in titles if title and column not in columns.ALL]

    @contextmanager
    def at(self, row: int, column: str | None = None) -> Iterator[None]:
        """Note what is wrong with a row, and go on to the next."""
        try:
            yield
        except ValidationError as error:
            said = ((next(iter(each["loc"]), column), cure_for(each)) for each in error.errors())
            details = dict.fromkeys(f"{name}: {cure}" if name else cure for name, cure in said)
            self.faults += [RowFault(row=row, detail=each) for each in details]
        except (ValueError, SiteError) as error:
            self.faults.append(
                RowFault(row=row, detail=f"{column}: {error}" if column else f"{error}")
            )

    def describe(self, location_id: str) -> LocationChange:
        old, new = self.before.get(location_id), self.locations[location_id]
        shown, was = hide(new), hide(old).cameras if old else {}
        differences = _differences(None, old, new, columns.LOCATION)
        for key, camera in shown.cameras.items():
            differences += _differences(key, was.get(key), camera, columns.CAMERA)
            # What reads the same may differ in its secrets.
            differences += [
                Difference(camera=key, column=name, before=cell, after=cell)
                for name, cell in _cells(camera, ("source", "password")).items()
                if old and key in was and getattr(was[key], name) == getattr(camera, name)
                if getattr(old.cameras[key], name) != getattr(new.cameras[key], name)
            ]
        action: Any = "change" if old else "add"
        return LocationChange(
            id=location_id, name=new.name or location_id, action=action, differences=differences
        )

    def _check_header(self) -> None:
        absent = [each for each in columns.ALL if each not in self.columns]
        for title, column in zip(self.table.header, self.columns, strict=True):
            if column in columns.ALL and self.columns.count(column) > 1:
                raise SiteError(f"the header has `{column}` twice; keep one")
            near = difflib.get_close_matches(column[:100], absent, 1, 0.8)
            if column not in columns.ALL and near:
                raise SiteError(f"the column {title!r} is not known; did you mean `{near[0]}`?")
        if not self.table.rows:
            raise SiteError("the file has no rows below its header")

    def _line(self, row: Row) -> Line:
        if any(row.cells[self.width :]):
            raise ValueError("it has more cells than the header; put quotes round one with a comma")
        if len(row.cells) < 2:
            raise ValueError("it is not a camera's row; remove it, or fill in its cells")
        given = {key: row.cells[i] if i < len(row.cells) else "" for key, i in self.places.items()}
        cells = {
            key: cell if key == "password" else _unguarded(cell) for key, cell in given.items()
        }
        if not cells["location"]:
            raise ValueError("location: it is empty; give the location's id in every row")
        return Line(row.number, cells)

    def _take(self, location_id: str, lines: list[Line]) -> None:
        stored, known_faults = self.before.get(location_id), len(self.faults)
        shown = hide(stored) if stored else None
        with self.at(lines[0].number, "location"):
            ID.validate_python(columns.value_of("location", location_id, ""))
        fields = self._updated(shown, columns.LOCATION, lines)
        cameras = self._cameras(shown, lines)
        if len(self.faults) > known_faults:
            return
        given = (shown.cameras if shown else {}) | {key: each for key, (_, each) in cameras.items()}
        location = None
        with self.at(lines[0].number):
            location = Location.model_validate(fields | {"cameras": given})
        if location is None:
            return
        if location == shown:
            self.unchanged.append(location_id)
            return
        for key, camera in location.cameras.items():
            with self.at(cameras[key][0] if key in cameras else lines[0].number):
                given[key] = unhide_camera(location_id, key, camera, location.pool, stored)
        if (location := location.model_copy(update={"cameras": given})) == stored:
            self.unchanged.append(location_id)
        elif len(self.faults) == known_faults:
            self.locations[location_id] = location

    def _cameras(self, shown: Location | None, lines: list[Line]) -> dict[str, tuple[int, Camera]]:
        before = shown.cameras if shown else {}
        cameras: dict[str, tuple[int, Camera]] = {}
        for line in lines:
            with self.at(line.number):
                camera_id = line.cells.get("camera") or _only_camera(before)
                if camera_id in cameras:
                    raise ValueError(
                        f"camera {camera_id} is in row {cameras[camera_id][0]} too; "
                        "give each camera of a location its own id, under `camera`"
                    )
                with self.at(line.number, "camera"):
                    ID.validate_python(camera_id)
                fields = self._updated(before.get(camera_id), columns.CAMERA, [line])
                if not fields.get("username") and fields.get("password") == HIDDEN:
                    del fields["password"]
                camera = Camera.model_validate({"password": None} | fields)
                if old := before.get(camera_id):
                    camera = camera.with_shapes_turned(camera.rotate - old.rotate)
                cameras[camera_id] = line.number, camera
        return cameras

    def _updated(
        self, old: Location | Camera | None, names: tuple[str, ...], lines: list[Line]
    ) -> dict[str, Any]:
        """A column that is left out keeps its setting. An empty one clears it, but a password."""
        fields = {name: getattr(old, name) for name in type(old).model_fields} if old else {}
        for name, was in _cells(old, tuple(each for each in names if each in self.columns)).items():
            filled = [each for each in lines if each.cells[name]]
            if not filled and name != "password":
                fields.pop(name, None)
            for line in filled:
                with self.at(line.number, name):
                    value = self._value(name, line.cells[name], was, old)
                    if line is not filled[0] and value != fields.get(name, value):
                        first = filled[0].number
                        raise ValueError(f"it differs from row {first}; give a location's once")
                    fields[name] = value
        return fields

    def _value(self, name: str, cell: str, was: str, old: Location | Camera | None) -> Any:
        # A cell that is as it was exported changes nothing, whatever it lost on the way.
        if cell == _unguarded(as_text(was).strip()):
            return getattr(old, name)
        return columns.value_of(name, cell, self.table.separator)


def read_import(content: bytes, encoding: str | None, before: Mapping[str, Location]) -> Import:
    def is_header(cells: list[str]) -> bool:
        return "location" in map(columns.column_of, cells)

    if table := read_table(decode(content, encoding), is_header, MOST_ROWS):
        return Import(before, table)
    raise SiteError("the file needs a header row with `location`; export one to see the columns")


def _only_camera(cameras: Mapping[str, Camera]) -> str:
    if len(cameras) > 1:
        raise ValueError("camera: it is empty, and the location has several; say which")
    return next(iter(cameras), "main")


def _differences(
    camera_id: str | None,
    old: Location | Camera | None,
    new: Location | Camera,
    names: tuple[str, ...],
) -> list[Difference]:
    before, defaults = _cells(old, names), type(new).model_fields
    return [
        Difference(camera=camera_id, column=name, before=before[name], after=cell)
        for name, cell in _cells(new, names).items()
        if cell != before[name] and (old or getattr(new, name) != defaults[name].default)
    ]
