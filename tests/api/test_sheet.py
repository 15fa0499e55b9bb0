import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdgauge.api.site.sheet import as_csv, read_import
from crowdgauge.errors import SiteError
from crowdgauge.site.location import Location

SHEET = """location,name,kind,area_m2,hours,closed,combine,camera,source,username,password
tianfu,天府路营业厅,hall,140.5,mon-fri 09:00-18:00; sat 10:00-12:00,2027-01-01,sum,door,rtsp://a.example/1,viewer,0123
tianfu,,,,,,,floor,rtsp://viewer:p@ss@a.example/2,,
1042,,bus,,,,,,push,,
"""
SHAPE = ((0, 0), (1, 0), (1, 1))


def imported(text, before=None, encoding="utf-8"):
    sheet = read_import(text.encode(encoding), None, before or {})
    assert sheet.faults == []
    return sheet.locations


def faults(text, before=None):
    return [f"{f.row} {f.detail}" for f in read_import(text.encode(), None, before or {}).faults]


def test_rows_become_locations_and_cameras():
    tianfu, bus = imported(SHEET).values()
    assert (tianfu.name, tianfu.area_m2, bus.kind) == ("天府路营业厅", 140.5, "bus")
    assert tianfu.hours == {"mon-fri": "09:00-18:00", "sat": "10:00-12:00"}
    assert [each.password for each in tianfu.cameras.values()] == ["0123", "p@ss"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_sheet_reads_the_same_however_it_was_saved(encoding, separator):
    header, *rows = csv.reader(io.StringIO(SHEET))
    rows[0][2:6] = ["营业厅", "140,5", rows[0][4], "2027/1/1"]
    saved = io.StringIO()
    titles = ["场所", *(each.upper() for each in header[1:]), "Notes"]
    csv.writer(saved, delimiter=separator).writerows([["摄像头清单"], [], titles, *rows, [""] * 5])
    assert imported(saved.getvalue(), encoding=encoding) == imported(SHEET)


@pytest.mark.parametrize("area", ["1400.5", "1,400.5", "1.400,5", "1 400,5", "1.4005E+03"])
def test_a_number_is_read_in_any_spelling_that_has_one_meaning(area):
    text = f"location;kind;camera;source;capacity;area_m2\na;bus;1;push;1,200;{area}\n"
    [bus] = imported(text + "a;Bus;2;push;1200;").values()
    assert (bus.capacity, bus.area_m2) == (1200, 1400.5)


def test_another_code_page_is_not_taken_for_chinese():
    content = "location,kind,name,source\na,hall,Gérard,push".encode("cp1252")
    with pytest.raises(SiteError, match="give its `encoding`"):
        read_import(content, None, {})
    assert read_import(content, "cp1252", {}).locations["a"].name == "Gérard"


def test_each_bad_row_is_named_and_no_password_is_quoted():
    said = faults(
        "location,kind,area_m2,source,username,password\n"
        "a,hall,many,push,,\n\n"
        "b,hall,,/srv/clip.mp4,,\n"
        "c,hall,,ftp://u:CANARY@a.example/,,\n"
        'd,hall,"1,200",push,,\n'
        "e,hall,,rtsp://a.example/,u,1.23457E+11\n"
        "f,hall,,push,,\nf,bus,,push,,\n"
        "g,hall,,rtsp://a.example/,u,CAN,ARY\n"
    )
    assert sorted({int(each.split()[0]) for each in said}) == [2, 4, 5, 6, 7, 9, 10]
    assert "CAN" not in str(said)


@pytest.mark.parametrize(
    "rest", ["\nb,hall,rtsp://u:CANARY@a.example/,B\n", '\nb,hall,push,"B"\nc,hall,push,C', ""]
)
def test_an_open_quotation_mark_swallows_no_rows(rest):
    with pytest.raises(SiteError, match=r"row 3: .* quotation mark"):
        imported(f'location,kind,source,name\n\na,hall,push,"A{rest}')


@pytest.mark.parametrize(
    ("cell", "name"), [('"A" ', "A"), ('5" screen', '5" screen'), ('"A\r\n""B"""', 'A\r\n"B"')]
)
def test_quotation_marks_that_have_one_meaning_are_read(cell, name):
    assert imported(f"location,name,kind,source\na, {cell},hall,push")["a"].name == name


def test_a_formulas_error_is_no_setting():
    said = faults("location,kind,source,vehicle_id,route\na,bus,push,#N/A,#7\nb,bus,push,,#REF!")
    assert [each.partition(": a formula")[0] for each in said] == ["2 vehicle_id", "3 route"]


@pytest.mark.parametrize(
    "hours",
    ["mon\N{EN DASH}fri 09:00-17:00", "周一至周五 09:00~17:00", "星期一到星期五 09:00至17:00"],
)
def test_hours_are_read_as_people_type_them(hours):
    [hall] = imported(f"location,kind,source,hours\na,hall,push,{hours}").values()
    assert hall.hours == {"mon-fri": "09:00-17:00"}


def test_a_misspelt_column_is_refused():
    with pytest.raises(SiteError, match="did you mean `password`"):
        imported("location,kind,source,pasword\na,hall,push,x")


def test_what_a_sheet_leaves_out_is_kept():
    before = imported(SHEET)
    before["tianfu"] = before["tianfu"].with_camera("door", area=SHAPE)
    assert imported(as_csv(before).decode(), before) == {}
    after = imported("location,camera,fps,password,name\ntianfu,door,2,,", before)["tianfu"]
    assert after == before["tianfu"].with_camera("door", fps=2).model_copy(update={"name": None})
    moved = faults("location,camera,source\ntianfu,door,rtsp://b.example/1", before)
    assert "type the password again" in moved[0]


@given(st.text("=+-@'\";,\t\n 01a年E", min_size=1).filter(lambda name: name == name.strip()))
def test_names_stay_text_and_come_back_the_same(name):
    before = {"007": Location(kind="hall", name=name, cameras={"main": {"source": "push"}})}
    text = as_csv(before).decode()
    _, row = csv.reader(io.StringIO(text, newline=""))
    assert row[0] == "'007"
    assert not row[1].startswith(tuple("=+-@"))
    assert imported(text, before) == {}
    if "'" not in name:
        assert imported(text) == before


@pytest.mark.parametrize(
    ("rotate", "corners"),
    [(90, ((1, 0), (1, 1), (0, 1))), (-90, ((0, 1), (0, 0), (1, 0))), (0, SHAPE)],
)
def test_shapes_turn_with_their_picture(rotate, corners):
    camera = {"source": "push", "area": SHAPE, "ignore": [SHAPE], "zones": {"queue": SHAPE}}
    before = {"a": Location.model_validate({"kind": "hall", "cameras": {"main": camera}})}
    after = imported(f"location,name,rotate\na,A,{rotate}\n", before)["a"].cameras["main"]
    assert (after.area, *after.ignore, after.zones["queue"]) == (corners,) * 3
