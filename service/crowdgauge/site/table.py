"""A CSV file as spreadsheets save it: any common separator, a title above, empty rows."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from crowdgauge.errors import SiteError

SEPARATORS = ",;\t|"
MOST_ROWS_ABOVE, MOST_COLUMNS = 50, 1000
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
AS_UTF8 = 'save it as "CSV UTF-8"'
UNKNOWN_TEXT = f"{AS_UTF8}, or give its `encoding`, like gb18030, big5 or cp1252"
# Python has these too. They are no file's encoding, and some take hours over a few megabytes.
NOT_ENCODINGS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}


class Row(NamedTuple):
    # As the spreadsheet numbers it.
    number: int
    cells: list[str]


class Table(NamedTuple):
    separator: str
    header: list[str]
    rows: list[Row]


def read_table(text: str, is_header: Callable[[list[str]], bool], most_rows: float) -> Table | None:
    """Read the rows below the first that is a header, if one is."""
    for separator in SEPARATORS:
        rows = _filled(text, separator)
        with suppress(csv.Error):
            for _, cells in islice(rows, MOST_ROWS_ABOVE + 1):
                if len(cells) <= MOST_COLUMNS and is_header(cells):
                    return Table(separator, cells, _listed(rows, most_rows))
    return None


def _filled(text: str, separator: str) -> Iterator[Row]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    lines, number, start = io.StringIO(text, newline=""), 1, 0
    try:
        for record in read(lines):
            written = text[start : (start := lines.tell())]
            # Read leniently, a quotation mark that is left open takes in all that follows it.
            if '"' in written and (written.count('"') % 2 or re.search(r"[\r\n]", "".join(record))):
                next(read(io.StringIO(written, newline=""), strict=True))
            if any(record) and any(cells := [each.strip() for each in record]):
                yield Row(number, cells)
            number += 1
    except csv.Error:
        raise csv.Error(f"row {number}: a cell never ends; close its quotation mark") from None


def _listed(rows: Iterator[Row], most_rows: float) -> list[Row]:
    listed: list[Row] = []
    try:
        for row in rows:
            if len(listed) == most_rows:
                raise SiteError(f"the file has over {most_rows} rows, the limit; split it")
            listed.append(row)
    except csv.Error as error:
        raise SiteError(str(error)) from None
    return listed


def decode(content: bytes, encoding: str | None = None, cure: str = UNKNOWN_TEXT) -> str:
    if content.startswith(WORKBOOKS):
        raise SiteError(f"this is a workbook; {AS_UTF8}")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    try:
        if codecs.lookup(encoding or "utf-8").name in NOT_ENCODINGS:
            raise LookupError
        text = content.decode(encoding or "utf-8")
    except UnicodeError:
        text = content.decode("gb18030", "replace")
        if encoding or not _is_chinese(text):
            raise SiteError(f"the file's text cannot be read; {cure}") from None
    except (LookupError, ValueError):
        raise SiteError(f"that encoding is not known; {cure}") from None
    return text.removeprefix("\ufeff")


def _is_chinese(text: str) -> bool:
    """Other code pages often pass for GB18030 too, but come out as rare characters."""
    beyond_ascii = re.sub(r"[\0-\x7f]+", "", text)
    common = len(beyond_ascii.encode("gb2312", "ignore")) / 2
    return "\ufffd" not in text and common >= 0.8 * len(beyond_ascii)
