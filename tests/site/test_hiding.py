import pytest

from crowdgauge.errors import SiteError
from crowdgauge.site.export import as_yaml
from crowdgauge.site.file import read_site
from crowdgauge.site.hiding import hide, unhide
from crowdgauge.site.location import Location, Site

HOST = "rtsp://camera.example:554"


def hall(pool=None, **camera):
    return Location(kind="hall", pool=pool, cameras={"main": camera})


@pytest.mark.parametrize(
    "camera",
    [
        {"source": f"{HOST}/live", "username": "viewer", "password": "CANARY!1"},
        {"source": "rtsp://viewer:CANARY@#/1@camera.example/live"},
        {"source": f"{HOST}/live?channel=1&loginpas=CANARY/1;2"},
        {"source": f"{HOST}/user=viewer_password=CANARY_channel=1.sdp"},
        {"source": f"{HOST}/live/CANARYk9"},
        {"source": f"{HOST}/live?CANARYk9&channel=1"},
        {"source": f"{HOST}/admin/CANARY/1.sdp"},
        {"source": f"{HOST}/Admin:CANARY!x/main"},
        {"source": f"{HOST}/guard/CANARY/1", "username": "guard"},
        {"source": f"{HOST}/user/admin/password/CANARY"},
        {"source": f"{HOST}/live/key/CANARY?channel=1"},
        {"source": f"{HOST}/admin/CANARY123/1.sdp"},
        {"source": f"{HOST}/CANARYx7Kp2mQ9zLw?enableSrtp"},
        {"source": f"{HOST}/viewer/CANARY/1", "username": "viewer", "password": "CANARY"},
    ],
)
def test_secrets_are_hidden_and_put_back(camera):
    stored = hall(**camera)
    assert "CANARY" not in hide(stored).model_dump_json() + as_yaml(Site(locations={"a": stored}))
    returned = Location.model_validate_json(hide(stored).model_dump_json())
    assert unhide("a", returned, stored).cameras["main"].address == stored.cameras["main"].address


@pytest.mark.parametrize(
    "path",
    [
        "/Streaming/Channels/101",
        "/cam/realmonitor?channel=1&subtype=0",
        "/axis-media/media.amp",
        "/media/video1",
        "/h264Preview_01_main",
        "/lobby_720p/index.m3u8",
        "/rtp/34020000001320000001",
        "/%E5%A4%A7%E5%8E%85",
        "/underpass/main?enableSrtp",
    ],
)
def test_the_makers_paths_are_shown_whole(path):
    shown = hide(hall(source=HOST + path, username="viewer", password="secret"))
    assert shown.cameras["main"].source == HOST + path


@pytest.mark.parametrize("password", [{}, {"password": "***"}])
@pytest.mark.parametrize(
    "change",
    [
        {"source": "rtsp://other.example:554/live"},
        {"source": "rtsp://camera.example:555/live"},
        {"source": "http://camera.example:554/live"},
        {"source": f"{HOST}@other.example/live"},
        {"source": f"{HOST}/x@other.example/live"},
        {"source": f"{HOST}/live", "pool": "north"},
    ],
)
def test_a_stored_password_goes_to_no_other_host(change, password):
    stored = hall(source=f"{HOST}/live", username="viewer", password="CANARY")
    try:
        made = unhide("a", hall(username="viewer", **change, **password), stored).model_dump_json()
    except SiteError as error:
        made = str(error)
        assert "type the password again" in made
    assert "CANARY" not in made


def test_a_hidden_part_cannot_be_moved_into_view():
    stored = hall(source=f"{HOST}/CANARY/1?pwd=CANARY2", username="viewer", password="CANARY")
    for source, password in [("/***/1?channel=***", "***"), ("/***/1?pwd=***", "another")]:
        with pytest.raises(SiteError, match="type the whole address"):
            unhide("a", hall(source=HOST + source, username="viewer", password=password), stored)


def test_an_address_that_could_be_either_camera_must_be_typed():
    cameras = {"a": {"source": f"{HOST}/k9Xq2"}, "b": {"source": f"{HOST}/z7Pw1"}}
    stored = Location(kind="hall", combine="sum", cameras=cameras)
    assert unhide("a", hide(stored), stored) == stored
    with pytest.raises(SiteError, match="type the whole address"):
        unhide("a", hall(source=f"{HOST}/***"), stored)


def test_an_exported_site_file_reads_back_whole(tmp_path, monkeypatch):
    shape = [[0, 0], [1, 0], [0.5, 1]]
    camera = {"source": f"{HOST}/a?key=k1", "username": "null", "password": "0123", "fps": 2}
    location = {
        "kind": "hall",
        "name": "天府路 ${HOME} $${x} <b>: #1",
        "timezone": "Asia/Shanghai",
        "hours": {"mon-fri": "09:00-17:30"},
        "closed": ["2027-01-01"],
        "cameras": {"1": camera | {"area": shape, "zones": {"=1+1": shape}}},
    }
    upstream = {"url": "https://transit.example/feed?key=k2", "headers": {"x-key": "k3"}}
    site = Site(locations={"007": location}, gtfs={"upstream": upstream})
    (path := tmp_path / "site.yaml").write_text(as_yaml(site))
    for name, value in {
        "_007_1_KEY": "k1",
        "_007_1_PASSWORD": "0123",
        "UPSTREAM_URL": upstream["url"],
        "UPSTREAM_X_KEY": "k3",
    }.items():
        assert value not in path.read_text()
        monkeypatch.setenv(name, value)
    assert read_site(path) == site
