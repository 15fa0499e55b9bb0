"""The overview, a location's page, the charts and the board, over a made-up city."""

import csv
import io
import re
import time
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect
from tests.rig.browser import check, check_in_chinese_on_a_phone, visit
from tests.rig.city import Reporter, fill_past, fleet
from tests.rig.history import minutes, record, write_history
from tests.rig.service import RedisServer, Service, hall

NAME = "<script>alert(1)</script> <img src=x onerror=alert(2)>"
QUEUE = {"queue": [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]}
TODAY = datetime.now(UTC).date()
HALL = hall("push") | {"timezone": "UTC", "capacity": 40, "public": True, "group": "Tianhe"}
BUS = hall("push") | {"kind": "bus", "timezone": "UTC", "route": "7/快"}
TWO_CAMERAS = {"combine": "sum", "cameras": {key: {"source": "push"} for key in ("main", "door")}}
LOCATIONS = {
    "river": HALL | hall("push", zones=QUEUE) | {"name": "River Road", "area_m2": 120},
    "tianfu": HALL | {"name": "天府路营业厅", "address": "天府路 18 号", "group": "Yuexiu"},
    "half": HALL | TWO_CAMERAS | {"name": NAME},
    "dark": HALL | {"name": "Dark"},
    "shut": HALL | {"name": "Shut", "closed": [str(TODAY + timedelta(n)) for n in (0, 1)]},
    "private": HALL | {"name": "=1+1", "public": False},
    "bus-1": BUS | {"public": True},
    "bus-2": BUS | {"route": "12"},
}
PEOPLE = {"river": 30, "tianfu": 12, "half": 2, "shut": 0, "private": 0, "bus-1": 35, "bus-2": 15}


@pytest.fixture(scope="module")
def city():
    with (
        RedisServer() as redis,
        Service("--redis-url", redis.url, command="api", locations=LOCATIONS) as api,
        Reporter(redis, {f"{key}/main": count for key, count in PEOPLE.items()}),
    ):
        fill_past(redis, "river", 36, zone="queue")
        fill_past(redis, "tianfu", 20)
        fill_past(redis, "private", 10)
        fill_past(redis, "bus-1", 40, route="7/快")
        midnight = int(time.time()) // 86400 * 86400
        day = [
            *minutes(midnight, 5, record(17)),
            *minutes(midnight + 600, 5, record(4, 60, "partial")),
        ]
        write_history(redis.url, "river", day)
        write_history(redis.url, "half", minutes(midnight, 5, record(3)))
        write_history(redis.url, "bus-1", minutes(midnight, 5, record(9, route="7/快", state=1)))
        api.wait_live("river")
        yield api


def names(place):
    return place.get_by_role("article").get_by_role("heading")


def card(place, name):
    return place.get_by_role("article", name=name, exact=True)


def table_of(panel):
    panel.get_by_text("Show as a table").click()
    return panel.locator("details").get_by_role("table")


def test_overview_is_fullest_first_and_tells_no_data_from_empty(city, page):
    visit(page, city)
    expect(names(page)).to_have_text(
        ["bus-1", "River Road", "bus-2", "天府路营业厅", NAME, "=1+1", "Dark", "Shut"]
    )
    expect(card(page, "=1+1").get_by_test_id("figure")).to_have_text("0")
    expect(card(page, "Dark")).to_contain_text("The camera sends no video")
    expect(card(page, "Dark").get_by_test_id("figure")).to_have_count(0)
    expect(card(page, NAME)).to_contain_text("at least2")
    check_in_chinese_on_a_phone(page, "overview")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.get_by_role("link", name="Wall screen").click()
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(names(page)).to_have_count(8)
    check(page, "wall")


def test_filters_narrow_the_overview_and_outlast_a_reload(city, page):
    visit(page, city)
    for label, choice, left in [
        ("Kind", "Bus", ["bus-1", "bus-2"]),
        ("Route", "Route 7/快", ["bus-1"]),
        ("Group", "Yuexiu", ["天府路营业厅"]),
    ]:
        page.get_by_role("combobox", name=label).select_option(label=choice)
        expect(names(page)).to_have_text(left)
        page.get_by_role("combobox", name=label).select_option(index=0)
    page.get_by_role("button", name="1 No data").click()
    expect(names(page)).to_have_text(["Dark"])
    page.get_by_role("button", name="8 All").click()
    page.get_by_role("searchbox").press_sequentially("天府 \uff11\uff18")
    expect(page).to_have_url(re.compile("%EF%BC%98$"))
    page.reload()
    expect(names(page)).to_have_text(["天府路营业厅"])


def test_location_is_reached_by_keyboard_and_shows_today_against_the_usual(city, page):
    visit(page, city, "/?search=river")
    expect(names(page)).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    for _ in range(10):
        page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="River Road")).to_be_focused()
    page.keyboard.press("Enter")
    now = page.get_by_role("region", name="Now", exact=True)
    expect(now).to_contain_text("30people75% full")
    expect(now.get_by_role("definition")).to_have_text(["40", "0.25", "10"])
    expect(page.get_by_role("region", name="The usual week").get_by_role("cell")).to_have_count(168)
    today = page.get_by_role("region", name="Today against the usual")
    expect(today).to_contain_text("Usual")
    check_in_chinese_on_a_phone(page, "location")
    rows = table_of(today).get_by_role("row")
    for moment, cells in [("00:00", r"17\d"), ("00:05", "———"), ("00:10", "——4")]:
        expect(rows.filter(has_text=moment)).to_contain_text(re.compile(moment + cells))


def test_camera_health_is_given_in_either_language(city, page):
    visit(page, city, "/locations/half")
    expect(page.get_by_role("region", name="Now", exact=True)).to_contain_text("may be fuller")
    expect(page.get_by_role("region", name="Cameras")).to_contain_text("check its power")
    check_in_chinese_on_a_phone(page, "partial")
    page.get_by_role("button", name="中文").click()
    page.reload()
    expect(page.get_by_role("region", name="摄像头", exact=True)).to_contain_text("请检查其电源")


def test_history_by_day_week_and_range_side_by_side_and_as_csv(city, page):
    yesterday = datetime.now(UTC).date() - timedelta(1)
    visit(page, city, "/history")
    page.get_by_role("button", name="Earlier").click()
    expect(page.get_by_label("Date")).to_have_value(str(yesterday))
    panel = page.get_by_role("region", name="People", exact=True)
    expect(panel.get_by_role("cell", name="24", exact=True)).to_be_visible()
    check_in_chinese_on_a_phone(page, "history")
    for name in ("天府", "=1"):
        page.get_by_role("combobox", name="Locations").fill(name)
        page.get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    page.get_by_text("Week", exact=True).click()
    expect(panel.get_by_role("cell", name="168", exact=True)).to_have_count(3)
    check_in_chinese_on_a_phone(page, "side-by-side")
    page.get_by_text("Range", exact=True).click()
    page.get_by_label("From").fill(str(yesterday - timedelta(2)))
    expect(panel.get_by_role("cell", name="72", exact=True)).to_have_count(3)
    with page.expect_download() as saved:
        page.get_by_role("link", name="CSV of =1+1").click()
    rows = [*csv.DictReader(io.StringIO(saved.value.path().read_text(encoding="utf-8-sig")))]
    assert (len(rows), rows[-1]["time"], rows[0]["name"]) == (72, f"{yesterday} 23:00", "'=1+1")


def test_name_stays_text_in_a_chart(city, page):
    visit(page, city, "/history?location=half&location=river")
    chart = page.get_by_role("img", name="People")
    chart.hover(position={"x": 40, "y": 150})
    expect(chart.locator("span", has_text=NAME)).to_be_visible()


def test_route_by_hour(city, page):
    visit(page, city, "/routes")
    panel = page.get_by_role("region", name="Crowding by hour")
    expect(panel).to_contain_text("Standing room")
    expect(page.get_by_role("region", name="The usual week").get_by_role("img")).to_have_count(168)
    check_in_chinese_on_a_phone(page, "route")
    expect(table_of(panel).get_by_role("row", name="03:00")).to_have_text("03:00100%0%0%0%")
    visit(page, city, "/locations/bus-1")
    expect(page.get_by_role("img", name="Today against")).to_contain_text("Few seats")
    check(page, "bus")


def test_board_needs_no_sign_in_and_recommends_only_a_whole_count(city, page):
    visit(page, city, "/board", token=None)
    best = page.get_by_role("region", name="Emptiest now")
    expect(names(best)).to_have_text(["天府路营业厅"])
    expect(best).to_contain_text(
        re.compile("天府路 18 号.*open all day.*Usually quiet today: 00:00")
    )
    expect(names(page.get_by_role("region", name="Halls"))).to_have_count(5)
    expect(card(page, "Shut")).to_contain_text("Today: closed")
    expect(card(page, "Shut").get_by_test_id("figure")).to_have_count(0)
    expect(card(page, "bus-1")).to_have_text("bus-1Route 7/快Full")
    check_in_chinese_on_a_phone(page, "board")
    for reply in (httpx.get(f"{city.url}/v1/board"), city.client.get("/v1/board")):
        assert not re.search("camera|private|Tianhe", reply.raise_for_status().text)
    assert httpx.get(f"{city.url}/v1/directory").status_code == 401
    assert httpx.get(f"{city.url}/v1/board?group=Tianhe").json()["emptiest"] == "river"

    city.ps.suspend()
    try:
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        expect(best).to_contain_text("No hall can be recommended")
        expect(page.get_by_test_id("figure")).to_have_count(0)
        check(page, "board-lost")
    finally:
        city.ps.resume()
    expect(names(best)).to_have_count(1)


def test_two_thousand_locations_are_drawn_a_screen_at_a_time(page, redis_server):
    with Service("--redis-url", redis_server.url, command="api", locations=fleet(2000)) as api:
        visit(page, api)
        expect(page.get_by_role("button", name="2000 All")).to_be_visible()
        expect(card(page, "hall-0")).to_be_visible()
        assert page.get_by_role("article").count() < 50
        # Chromium drops a scrolling key that comes before the long page has been painted.
        for _ in range(4):
            page.evaluate("new Promise(requestAnimationFrame)")
        page.keyboard.press("End")
        expect(card(page, "bus-1999")).to_be_in_viewport()
        page.get_by_role("searchbox").fill("1234")
        expect(names(page)).to_have_text(["bus-1234"])
