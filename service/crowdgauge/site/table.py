"""A CSV file as spreadsheets save it: any common separator, a title above, empty rows."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from crowdgauge.errors import SiteError

SEPARATORS = ",;\t|"
MOST_ROWS, MOST_ROWS_ABOVE = 50_000, 50
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UNKNOWN_TEXT = 'save it as "CSV UTF-8", or give its `encoding`, like gb18030, big5 or cp1252'


class Row(NamedTuple):
    # As the spreadsheet numbers it.
    number: int
    cells: list[str]


class Table(NamedTuple):
    separator: str
    header: list[str]
    rows: list[Row]


def read_table(
    content: bytes, encoding: str | None, column_of: Callable[[str], str], needed: Collection[str]
) -> Table:
    """Read the rows below the first that has the columns needed."""
    text = _decode(content, encoding)
    for separator in SEPARATORS:
        records = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        rows = (Row(n, [cell.strip() for cell in each]) for n, each in enumerate(records, 1))
        try:
            for number, cells in rows:
                if set(needed) <= set(map(column_of, cells)):
                    return Table(separator, cells, _filled(rows))
                if number > MOST_ROWS_ABOVE:
                    break
        except csv.Error:
            continue
    wanted = " and ".join(f"`{each}`" for each in needed)
    raise SiteError(f"the file needs a header row with {wanted}; export one to see the columns")


def _filled(rows: Iterator[Row]) -> list[Row]:
    filled: list[Row] = []
    try:
        for row in rows:
            if any(row.cells) and len(filled) == MOST_ROWS:
                raise SiteError(f"the file has over {MOST_ROWS} rows, the limit; split it")
            filled += [row] * any(row.cells)
    except csv.Error:
        raise SiteError("a cell of the file never ends; close its quotation mark") from None
    return filled


def _decode(content: bytes, encoding: str | None) -> str:
    if content.startswith(WORKBOOKS):
        raise SiteError('this is a workbook; save it as "CSV UTF-8"')
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    try:
        text = content.decode(encoding or "utf-8")
    except LookupError:
        raise SiteError(f"that encoding is not known; {UNKNOWN_TEXT}") from None
    except UnicodeError:
        text = content.decode("gb18030", "replace")
        if encoding or not _is_chinese(text):
            raise SiteError(f"the file's text cannot be read; {UNKNOWN_TEXT}") from None
    return text.removeprefix("\ufeff")


def _is_chinese(text: str) -> bool:
    """Other code pages often pass for GB18030 too, but come out as rare characters."""
    beyond_ascii = re.sub(r"[\0-\x7f]+", "", text)
    common = len(beyond_ascii.encode("gb2312", "ignore")) / 2
    return "\ufffd" not in text and common >= 0.8 * len(beyond_ascii)
