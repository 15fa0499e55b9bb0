"""The columns of a sheet of cameras, and the cells that stand for each setting."""

import re
import unicodedata
from typing import Any

from crowdgauge.site.hours import DAYS, check_24_hour

LOCATION = (
    *("name", "kind", "group", "pool", "public", "address", "capacity", "area_m2", "timezone"),
    *("hours", "closed", "vehicle_id", "route", "combine"),
)
CAMERA = (
    *("source", "username", "password", "fps", "transport", "verify_tls", "timestamps", "rotate"),
    "model",
)
ALL = ("location", *LOCATION, "camera", *CAMERA)
NUMBERS = {"capacity", "area_m2", "fps", "rotate"}
CHOICES = {"kind", "combine", "transport", "public", "verify_tls", "timestamps", "fps"}
TITLES = {
    "location": "location_id 场所 场所编号",
    "name": "location_name 名称 场所名称",
    "kind": "类型",
    "group": "分组",
    "pool": "节点池",
    "public": "公开",
    "address": "地址",
    "capacity": "容量",
    "area_m2": "面积",
    "timezone": "time_zone 时区",
    "hours": "营业时间",
    "closed": "休息日",
    "vehicle_id": "车辆编号",
    "route": "线路",
    "combine": "合并方式",
    "camera": "camera_id 摄像头 摄像头编号",
    "source": "url 视频地址",
    "username": "user user_name 用户名",
    "password": "密码",
    "fps": "帧率",
    "rotate": "旋转",
    "model": "模型",
}
ALIASES = {alias: column for column, aliases in TITLES.items() for alias in aliases.split()}
WORDS = {
    "大厅": "hall",
    "营业厅": "hall",
    "公交": "bus",
    "公交车": "bus",
    "是": "true",
    "否": "false",
}
SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d\d")
FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")
CHINESE_DAYS = dict(zip("一二三四五六日", (day[:3] for day in DAYS), strict=True))
HOURS_FORM = "write them like mon-fri 09:00-18:00; sat 10:00-12:00"


def column_of(title: str) -> str:
    plain = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", title).strip().lower())
    return ALIASES.get(plain, plain)


def cell_of(column: str, value: Any) -> str:
    if value is None:
        return ""
    if column == "hours":
        return "; ".join(f"{days} {spans}" for days, spans in value.items())
    if column == "closed":
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def value_of(column: str, cell: str, separator: str) -> Any:
    """Give what a filled cell says, for the setting's own field to check."""
    if column not in NUMBERS and SHORTENED.fullmatch(cell):
        raise ValueError("the spreadsheet has cut this number short; format the column as text")
    if FORMULA_ERROR.fullmatch(cell):
        raise ValueError("a formula here has failed; put it right, or type the value")
    plain = unicodedata.normalize("NFKC", cell)
    if column == "hours":
        return _hours(plain)
    if column == "closed":
        return _dates(plain)
    if column in NUMBERS:
        return _number(plain.lower(), separator, whole=column == "capacity")
    return WORDS.get(plain, plain.lower()) if column in CHOICES else cell


def _number(cell: str, separator: str, *, whole: bool) -> str:
    grouped = re.fullmatch(r"([1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", cell)
    if not grouped:
        return cell.replace(",", ".")
    digits, mark, fraction = grouped.groups("")
    if whole or fraction or mark not in ",." or digits.count(mark) > 1:
        return digits.replace(mark, "") + fraction.replace(",", ".")
    # Where cells are parted by commas, a point is a decimal point.
    if (mark, separator) == (".", ","):
        return cell
    raise ValueError(f"{cell} could be thousands or a decimal; write it like 1234 or 1.5")


def _hours(cell: str) -> dict[str, str]:
    cell = re.sub("(?:周|星期)(.)", lambda day: CHINESE_DAYS.get(day[1], day[0]), cell)
    cell = re.sub("[~至到\N{EN DASH}\N{EM DASH}]", "-", cell)
    parts = [each.strip() for each in re.split(r"[;\n]", cell) if each.strip()]
    found = [
        re.fullmatch(r"(\D*?[^\d\s:])[\s:]++(\d.*|closed)", each, re.IGNORECASE) for each in parts
    ]
    hours = {each[1]: each[2] for each in found if each}
    if len(hours) != len(parts):
        raise ValueError(HOURS_FORM)
    check_24_hour(hours)
    return hours


def _dates(cell: str) -> list[str]:
    """Only with the year first is a date the same in every country."""
    found = [
        re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", each)
        for each in re.findall(r"[^\s,;]+", cell)
    ]
    if not all(found):
        raise ValueError("write dates with the year first, like 2027-01-01 2027-02-06")
    return [f"{each[1]}-{each[2]:0>2}-{each[3]:0>2}" for each in found if each]
