from datetime import date

import pytest

from crowdgauge.errors import SiteError
from crowdgauge.site.file import read_site
from crowdgauge.site.location import Site
from crowdgauge.site.sources import gather_site

FULL = """\
locations:
  river-road:
    name: 天府路营业厅
    kind: hall
    group: Tianhe
    public: true
    capacity: 80
    area_m2: 140
    timezone: Asia/Shanghai
    hours: {mon-fri: 09:00-18:00, sat-sun: 10:00-17:00}
    closed: [2027-02-06]
    cameras:
      floor:
        source: rtsp://camera1.example/Streaming/Channels/101
        username: viewer
        password: ${FLOOR_PASSWORD}
        fps: 5
        rotate: 0
        area: [[0, 0.2], [1, 0.2], [1, 1], [0, 1]]
        ignore: [[[0.8, 0.2], [1, 0.2], [1, 0.5], [0.8, 0.5]]]
        zones:
          queue: [[0.1, 0.5], [0.5, 0.5], [0.5, 1], [0.1, 1]]
gtfs:
  occupancy: {state3: FULL}
  upstream:
    url: https://transit.example/vehicles?key=CANARY
    headers: {x-api-key: CANARY}
"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setenv("FLOOR_PASSWORD", "CANARY!1")

    def read(text, encoding="utf-8"):
        (path := tmp_path / "site.yaml").write_bytes(text.encode(encoding))
        return read_site(path)

    return read


def test_full_file_is_read_and_survives_the_store(read):
    site = read(FULL)
    hall = site.locations["river-road"]
    assert (hall.name, hall.capacity, hall.closed) == ("天府路营业厅", 80, (date(2027, 2, 6),))
    assert hall.cameras["floor"].address.password == "CANARY!1"
    assert hall.cameras["floor"].zones["queue"][1] == (0.5, 0.5)
    assert Site.model_validate_json(site.model_dump_json(exclude_defaults=True)) == site
    assert "CANARY" not in repr(site)


def test_two_buses_cannot_be_one_vehicle(read):
    bus = "kind: bus, cameras: {front: {source: push}}"
    with pytest.raises(SiteError, match="buses a and b have the same `vehicle_id`"):
        read(f"locations: {{a: {{{bus}}}, b: {{{bus}, vehicle_id: a}}}}")


def test_file_saved_on_windows_reads_the_same(read):
    assert read(FULL.replace("\n", "\r\n"), "utf-8-sig") == read(FULL)


def test_file_in_another_encoding_is_refused_by_name(read):
    with pytest.raises(SiteError, match="save it as UTF-8"):
        read(FULL, "gbk")


def test_text_that_looks_like_a_number_stays_as_written(read):
    camera = "{source: 'rtsp://a.example', username: no, password: 0123}"
    bus = read(
        f"locations:\n  007: {{kind: bus, route: 1.10, cameras: {{1: {camera}}}}}"
    ).locations["007"]
    assert (bus.route, bus.cameras["1"].username, bus.cameras["1"].password) == (
        "1.10",
        "no",
        "0123",
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ("capacity", "capcity", 7, "did you mean `capacity`"),
        ("kind: hall", "kind: shop", 4, "'hall' or 'bus'"),
        ("    kind: hall\n", "", 2, "`kind` is missing"),
        ("Asia/Shanghai", "Beijing", 9, "like Asia/Shanghai"),
        ("09:00-18:00", "9am-6pm", 10, "like 09:00-18:00"),
        ("09:00-18:00", "9:00-5:00", 10, "write 17:00, or 05:00"),
        ("09:00-18:00", '"9:00-12:00, 1:00-4:30"', 10, "write 13:00, or 01:00"),
        ("sat-sun", "fri-sun", 10, "Friday is given twice"),
        ("2027-02-06", "6/2/2027", 11, "dates like"),
        ("rtsp://camera1", "rtps://viewer:CANARY@camera1", 13, "starts with one of rtsp://"),
        ("rtsp://camera1.example", "videos", 14, "no such file"),
        ("FLOOR_PASSWORD", "UNSET", 16, "UNSET is not set"),
        ("${FLOOR_PASSWORD}", "@CANARY", 16, "in quotes"),
        ("${FLOOR_PASSWORD}", "!CANARY", 16, "needs quotes"),
        ("${FLOOR_PASSWORD}", "#CANARY", 16, "quotes"),
        ("${FLOOR_PASSWORD}", "CANARY #1", 16, "quotes"),
        ("${FLOOR_PASSWORD}", "&CANARY 1", 16, "quotes"),
        ("${FLOOR_PASSWORD}", "${A:-CANARY}", 16, "as ${NAME}"),
        ("password: ${FLOOR_PASSWORD}", "password:CANARY", 16, "space after"),
        ("kind: hall", "kind\N{FULLWIDTH COLON}hall", 4, "space after"),
        ("      floor:", "      a: {source: push, password:CANARY}\n      b:", 13, "`password`"),
        ("09:00-18:00,", "09:00-12:00, 13:00-18:00,", 10, '"09:00-12:00, 13:00-18:00"'),
        ("[[0, 0.2], [1, 0.2]", "[[0], [1, 0.2]", 19, "corners, like"),
        ("fps: 5", "model: lobby.onnx", 17, "an uploaded model's name"),
        ("fps: 5", "thresholds: {seats_full: 0.2}", 2, "for a bus's cameras"),
        ("fps: 5", "thresholds: {seats_full: 20}", 17, "below 1"),
        ("fps: 5", "thresholds: {aisle_mots: 0.7}", 17, "did you mean `aisle_most`"),
        ("fps: 5", "thresholds: {aisle_most: 0.3}", 17, "each is above the last"),
        ("state3: FULL", "state3: PACKED", 24, "'FULL'"),
        ("state3: FULL", "state_3: FULL", 24, "did you mean `state3`"),
        ("https://transit", "transit", 26, "an address like https://"),
        ("x-api-key: CANARY", "x-api-key: CANARY密", 27, "in ASCII"),
        ("x-api-key: CANARY", "x-api-key CANARY", 27, "by name"),
        ("fps: 5", "fps: fast", 17, "or `all`"),
        ("rotate: 0", "rotate: 45", 18, "0, 90, 180 or 270"),
        ("rotate: 0", "fps: 2", 18, "here twice"),
        ("        rotate", "\trotate", 18, "indent with spaces"),
        ("[1, 1], [0, 1]]", "[1920, 1080], [0, 1]]", 19, "fractions from 0 to 1"),
        ("[1, 1], [0, 1]]", "[0, 1], [1, 1]]", 19, "crosses itself"),
        (
            "[[[0.8, 0.2], [1, 0.2], [1, 0.5], [0.8, 0.5]]]",
            "[[0, 0], [1, 0], [1, 1]]",
            20,
            "list of shapes",
        ),
        ("      floor:", "      door: {source: push}\n      floor:", 2, "`combine: sum`"),
        ("river-road", "river road", 2, "only letters, digits"),
    ],
)
def test_mistake_names_its_line_and_cure(read, old, new, line, cure):
    with pytest.raises(SiteError) as raised:
        read(FULL.replace(old, new))
    assert f"site.yaml, line {line}:" in str(raised.value)
    assert cure in str(raised.value)
    assert "CANARY" not in str(raised.value)


@pytest.mark.parametrize(
    "text", ["", "[1]", "a: &a [*a]", "[" * 5000, "a: &a {<<: *a}", "locations: 3", "\0"]
)
def test_nonsense_is_refused(read, text):
    with pytest.raises(SiteError, match="line 1"):
        read(text)


def test_cameras_can_share_settings(read):
    cameras = "{a: &usual {source: push, fps: 1}, b: {<<: *usual, rotate: 90}}"
    camera = read(f"locations: {{x: {{kind: bus, cameras: {cameras}}}}}").cameras["x/b"]
    assert (camera.fps, camera.rotate) == (1, 90)


def test_shared_settings_may_be_several_and_may_name_a_file(read, tmp_path):
    (tmp_path / "a.mp4").touch()
    first = "a: &a {source: a.mp4, fps: 1}, b: &b {source: push, fps: 2, rotate: 90}"
    cameras = f"{{{first}, c: {{<<: *a}}, d: {{<<: [*a, *b]}}}}"
    site = read(f"locations: {{x: &x {{kind: bus, cameras: {cameras}}}, y: {{<<: *x}}}}")
    assert {site.cameras[each].source for each in ("x/c", "x/d", "y/a")} == {
        str(tmp_path / "a.mp4")
    }
    assert (site.cameras["x/d"].fps, site.cameras["x/d"].rotate) == (1, 90)


@pytest.mark.parametrize("spans", ["9:00-11:30", "20:00-2:00", "6:00-02:00", "9:00-0:30"])
def test_one_digit_hour_with_one_meaning_is_read(read, spans):
    assert (
        read(FULL.replace("09:00-18:00", spans)).locations["river-road"].hours["mon-fri"] == spans
    )


def test_video_is_found_beside_the_site_file(read, tmp_path):
    (tmp_path / "a.mp4").touch()
    site = read("locations: {x: {kind: hall, cameras: {y: {source: a.mp4}}}}")
    assert site.cameras["x/y"].source == str(tmp_path / "a.mp4")


def test_each_source_becomes_a_hall(tmp_path):
    (video := tmp_path / "front door.mp4").touch()
    site = gather_site(None, ["rtsp://a.example/1", "rtsp://a.example/2", str(video)])
    assert list(site.locations) == ["camera", "camera-2", "front-door"]


@pytest.mark.parametrize(
    "source", ["rtsp:/u:CANARY@a.example/", "u:CANARY@a.example/1", "ftp://u:CANARY@a"]
)
def test_mistyped_source_is_not_echoed(source):
    with pytest.raises(SiteError, match="source 1") as raised:
        gather_site(None, [source])
    assert "CANARY" not in str(raised.value)


def test_history_is_kept_as_long_as_the_file_says(tmp_path, read):
    (path := tmp_path / "kept.yaml").write_text("history: {minute_days: 30}")
    kept = gather_site(path, []).history
    assert (kept.minute_days, kept.quarter_days) == (30, 400)
    with pytest.raises(SiteError, match="did you mean `quarter_days`"):
        read("history: {quarter_day: 30}")
