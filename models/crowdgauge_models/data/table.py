"""A CSV table of labels, with each row's cells by their lower-case titles."""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

from crowdgauge.errors import SiteError, TrainingError
from crowdgauge.site import table


class Row(NamedTuple):
    place: str
    cells: dict[str, str]


def read_table(path: Path, columns: Sequence[str], aliases: Mapping[str, str] = {}) -> list[Row]:
    """Read the rows below the header that has these columns."""

    def titles_of(cells: list[str]) -> list[str]:
        titles = [cell.lower() for cell in cells]
        # A column that has its proper title keeps it from any alias.
        return [each if aliases.get(each, each) in titles else aliases[each] for each in titles]

    def is_header(cells: list[str]) -> bool:
        return all(titles_of(cells).count(column) == 1 for column in columns)

    try:
        text = table.decode(path.read_bytes(), cure=table.AS_UTF8)
        found = table.read_table(text, is_header, inf)
    except OSError as error:
        raise TrainingError(f"{path} cannot be read ({error.strerror}); check the path") from error
    except SiteError as error:
        raise TrainingError(f"{path}: {error}") from error
    if found is None:
        wanted = ", ".join(f"`{column}`" for column in columns)
        raise TrainingError(f"{path} needs a header row with the columns {wanted}, once each")
    return _rows(path, titles_of(found.header), found.rows)


def _rows(path: Path, titles: list[str], lines: list[table.Row]) -> list[Row]:
    if not lines:
        raise TrainingError(f"{path} has no rows below its header")
    width = max(index + 1 for index, title in enumerate(titles) if title)
    rows = []
    for number, cells in lines:
        place = f"{path}, line {number}, {cells}"
        if any(cells[width:]):
            cure = "give each column a title, and write decimals with a point"
            raise TrainingError(f"{place}: the row has more cells than the header; {cure}")
        rows.append(Row(place, dict(zip(titles, cells + [""] * len(titles), strict=False))))
    return rows
