"""A plain table with a row for each head: picture, x, y."""

import re
from pathlib import Path

from crowdgauge.errors import TrainingError
from crowdgauge_models.data.table import Row, read_table
from crowdgauge_models.labels.frame import Frame, Mark, saved_blank

ALIASES = {
    **dict.fromkeys(["image", "file", "filename", "file_name", "frame"], "picture"),
    **dict.fromkeys(["class", "category"], "label"),
}
BOX_COLUMNS = {"w", "h", "width", "height"}
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
# No picture is 10,000 pixels wide, so only these could be thousands as well as decimals.
THOUSANDS = re.compile(r"[1-9][.,]\d{3}")


def read_plain_csv(path: Path) -> list[Frame]:
    rows = read_table(path, ["picture", "x", "y"], ALIASES)
    if sizes := sorted(BOX_COLUMNS & rows[0].cells.keys()):
        cause = f"with the columns {sizes}, x and y may be the corner of a box"
        raise TrainingError(f"{path}: {cause}; give each head's centre, and remove those columns")
    numbers = (row.cells[axis] for row in rows for axis in "xy")
    decimal_marks = set("".join(each for each in numbers if not THOUSANDS.fullmatch(each)))
    classes = {_label(row) for row in rows if row.cells["x"]} - {""}
    marks: dict[str, list[Mark]] = {}
    for row in rows:
        if not (name := row.cells["picture"]):
            raise TrainingError(f"{row.place}: the picture is missing; name it in every row")
        marks.setdefault(name, []).extend(_marks(row, classes, decimal_marks))
    # No two heads share a point, so a repeated row is one head.
    return [Frame(path, name, list(dict.fromkeys(each))) for name, each in marks.items()]


def _label(row: Row) -> str:
    return row.cells.get("label", "").casefold()


def _marks(row: Row, classes: set[str], decimal_marks: set[str]) -> list[Mark]:
    label = _label(row)
    if not row.cells["x"] and not row.cells["y"]:
        return saved_blank({label} - classes - {""})
    if not label and len(classes) > 1:
        raise TrainingError(f"{row.place}: the class is missing; name it in every row")
    x, y = (_number(row.place, row.cells[axis], decimal_marks) for axis in "xy")
    return [Mark(label or min(classes, default="head"), "point", x, y)]


def _number(place: str, cell: str, decimal_marks: set[str]) -> float:
    if not NUMBER.fullmatch(cell):
        cure = "write x and y in pixels, as in 1234.5, or leave both empty for a frame with nobody"
        raise TrainingError(f"{place}: {cell!r} is not a plain number; {cure}")
    if THOUSANDS.fullmatch(cell) and cell[1] not in decimal_marks:
        cause = f"{cell} could be a decimal or thousands"
        raise TrainingError(f"{place}: {cause}; write {cell[0]}{cell[2:]} or {cell}0")
    return float(cell.replace(",", "."))
