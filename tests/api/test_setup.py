import json

import pytest
from tests.rig.cameras import HttpCamera
from tests.rig.footage import clip, encoded, still
from tests.rig.processes import free_port, run
from tests.rig.service import ADMIN_TOKEN, RedisServer, Service, bearer, hall, worker

LOCATIONS, TRIAL, SHEET = "/v1/site/locations", "/v1/site/trial", "/v1/site/cameras.csv"
LOGIN = {"username": "viewer", "password": "CANARY!${HOME}"}


@pytest.fixture(scope="module")
def service():
    with Service(locations={"filed": hall("push")}) as running:
        yield running
        assert "Traceback" not in running.output
        assert "CANARY" not in running.output


@pytest.fixture(scope="module")
def camera():
    jpegs = [encoded(still(number).resize((384, 288))) for number in (135, 145)]
    with HttpCamera(jpegs, tuple(LOGIN.values())) as running:
        yield running


def put(service, location_id, location, etag=None):
    headers = {"If-Match": etag} if etag else {}
    return service.client.put(f"{LOCATIONS}/{location_id}", json=location, headers=headers)


def tried(service, source, pool=None, **camera):
    body = {"camera": {"source": source, **camera}, "pool": pool}
    return service.client.post(TRIAL, json=body, timeout=90)


def test_a_location_is_added_changed_and_removed_while_serving(service, camera):
    made = put(service, "new", hall(camera.url("snapshot.jpg"), **LOGIN))
    assert made.status_code == 201
    service.wait_live("new", 90)
    read = service.client.get(f"{LOCATIONS}/new")
    changed = put(service, "new", read.json()["location"] | {"name": "New"}, read.headers["etag"])
    assert changed.status_code == 200
    service.wait_until("new", lambda each: (each["name"], each["status"]) == ("New", "live"), 90)
    exports = [service.client.get(path).text for path in (LOCATIONS, SHEET, "/v1/site/site.yaml")]
    assert "CANARY" not in "".join([made.text, read.text, changed.text, *exports])
    service.client.delete(f"{LOCATIONS}/new", headers={"If-Match": changed.headers["etag"]})
    assert service.client.get("/v1/locations/new").status_code == 404


def test_two_admins_cannot_overwrite_each_other(service):
    etag = put(service, "shared", hall("push")).headers["etag"]
    assert put(service, "shared", hall("push") | {"capacity": 1}, etag).status_code == 200
    assert put(service, "shared", hall("push") | {"capacity": 2}, etag).status_code == 412
    assert put(service, "shared", hall("push")).status_code == 428
    removal = service.client.delete(f"{LOCATIONS}/shared", headers={"If-Match": etag})
    assert removal.status_code == 412
    assert service.client.get(f"{LOCATIONS}/shared").json()["location"]["capacity"] == 1


def test_a_site_files_location_is_read_only(service):
    assert service.client.get(f"{LOCATIONS}/filed").json()["owner"] == "file"
    assert put(service, "filed", hall("push", fps=1), "*").status_code == 409
    assert service.client.delete(f"{LOCATIONS}/filed", headers={"If-Match": "*"}).status_code == 409


def test_only_the_admin_sets_up(service):
    viewer = bearer(service.make_token()["token"])
    for path in (LOCATIONS, f"{LOCATIONS}/filed", SHEET, "/v1/site/site.yaml"):
        assert service.client.get(path, headers=viewer).status_code == 403
    for path in (SHEET, TRIAL):
        assert service.client.post(path, json={}, headers=viewer).status_code == 403


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        (hall("push", model="absent"), "model absent is not in the store"),
        (hall("push", fps=0), "cameras.main.fps: give frames a second"),
        (hall("push") | {"hours": {"mon": "9:00-5:00"}}, "write 17:00, or 05:00"),
        (hall("push", area=[[0, 0], [0.1, 0], [0, 0.1]]) | {"kind": "bus"}, "none of the aisle"),
    ],
)
def test_a_location_that_cannot_be_counted_is_refused(service, location, cause):
    assert cause in put(service, "bad", location).json()["detail"]
    assert service.client.get(f"{LOCATIONS}/bad").status_code == 404


def test_a_trial_gives_a_frame_or_the_cause(service, camera):
    picture = tried(service, camera.url("snapshot.jpg"), **LOGIN).json()["picture"]
    assert picture["stream"]["size_wh"] == [384, 288]
    wrong = tried(service, camera.url("snapshot.jpg"), username="viewer", password="CANARY")
    assert "the password was refused" in wrong.json()["cause"]
    assert "refused" in tried(service, f"rtsp://127.0.0.1:{free_port()}/a").json()["cause"]


def test_no_source_leads_to_a_local_file(service):
    path = clip(range(20), suffix=".ts")
    for source in (str(path), path.as_uri(), f"concat:{path}", "${SOURCE}"):
        assert put(service, "local", hall(source)).status_code == 422
        assert tried(service, source).status_code == 422
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{path.as_uri()}\n"
    with HttpCamera() as server:
        server.replies = {
            "/a.m3u8": (200, {}, playlist.encode()),
            "/b": (200, {}, f"ffconcat version 1.0\nfile {path.as_uri()}\n".encode()),
            "/c": (302, {"Location": path.as_uri()}, b""),
        }
        for each in server.replies:
            assert tried(service, server.url(each[1:])).json()["picture"] is None


def test_a_stored_password_is_not_sent_to_a_changed_host(service, camera):
    put(service, "moving", hall(camera.url("snapshot.jpg"), fps=0.1, **LOGIN))
    with HttpCamera(login=("viewer", "other")) as other:
        moved = {"source": other.url("snapshot.jpg"), "username": "viewer", "password": "***"}
        trial = service.client.post(TRIAL, json={"camera": moved, "location_id": "moving"})
        for reply in (trial, put(service, "moving", hall(**moved), "*")):
            assert "type the password again" in reply.json()["detail"]
        assert other.requests == 0
    service.client.delete(f"{LOCATIONS}/moving", headers={"If-Match": "*"})


def test_a_camera_cannot_pass_its_password_on_to_another_host(service, camera):
    with HttpCamera(login=("viewer", "other")) as other:
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{other.url('1.ts')}\n"
        camera.replies = {
            "/moved": (302, {"Location": other.url("snapshot.jpg")}, b""),
            "/a.m3u8": (200, {}, playlist.encode()),
        }
        # In this order, as a refusal makes the worker leave the login alone for a while.
        for path in ("a.m3u8", "moved"):
            asked = other.requests
            assert tried(service, camera.url(path), **LOGIN).json()["picture"] is None
            assert other.requests > asked
        assert other.refusals == 0


def test_an_import_is_all_or_nothing_and_just_what_was_previewed(service):
    def send(text, headers=None, **query):
        return service.client.post(SHEET, content=text, params=query, headers=headers)

    good = "location,kind,source\nfirst,hall,push\nfiled,hall,push\n"
    assert "row 4: kind" in send(good + "second,tram,push").json()["detail"]
    assert "row 3: location filed belongs" in send(good.replace("filed,hall", "filed,bus")).text
    preview = send(good, preview=True).json()
    assert (preview["added"], preview["unchanged"], preview["applied"]) == (1, 1, False)
    assert send(good, dry_run=True).status_code == 422
    assert put(service, "first", hall("push") | {"kind": "bus"}).status_code == 201
    assert send(good, {"If-Match": preview["etag"]}).status_code == 412
    assert send(good).json()["changes"][0]["differences"] == [
        {"camera": None, "column": "kind", "before": "bus", "after": "hall"}
    ]


def test_the_command_line_imports_and_exports(service, tmp_path):
    options = ["--api-url", service.url, "--admin-token", ADMIN_TOKEN]
    sheet, out = tmp_path / "in.csv", tmp_path / "out.csv"
    sheet.write_text("场所,名称,类型,视频地址\n天河,=1+1,大厅,push\n", "gb18030")
    assert "nothing was imported" in run("site", "import", sheet, "--preview", *options).stdout
    assert "1 added" in run("site", "import", sheet, *options).stdout
    run("site", "export", out, *options)
    assert "天河,'=1+1,hall" in out.read_text()
    assert "exists already" in run("site", "export", out, *options).stderr


def test_a_worker_of_the_pool_tries_the_camera(camera):
    with (
        RedisServer() as redis,
        Service("--redis-url", redis.url, command="api") as api,
        worker(redis, "--pool", "north") as north,
    ):
        put(api, "there", hall("push") | {"pool": "north"})
        api.wait_out("there", "no frame has been pushed", 90)
        source = camera.url("snapshot.jpg")
        assert tried(api, source, "north", **LOGIN).json()["picture"], north.output
        assert "--pool south" in tried(api, source, "south", **LOGIN).json()["cause"]


def test_locations_outlast_a_restart_and_come_back_from_a_backup(tmp_path):
    data, restored, backup = tmp_path / "data", tmp_path / "restored", tmp_path / "backup"
    with Service(data_dir=data, locations={"filed": hall("push")}) as first:
        made = put(first, "made", hall("push") | {"pool": "north"}).json()
        # The only worker takes every pool, even one that was not there at its start.
        first.wait_out("made", "no frame has been pushed", 90)
    (site := tmp_path / "site.yaml").write_text(json.dumps({"locations": {"made": hall("push")}}))
    refused = run("serve", "--site", site, "--data-dir", data, "--port", 0)
    assert "location made was made in the dashboard" in refused.stderr
    with Service(data_dir=data) as second:
        assert [each["id"] for each in second.client.get(LOCATIONS).json()] == ["made"]
        run("backup", backup, "--data-dir", data)
    run("restore", backup, "--data-dir", restored)
    with Service(data_dir=restored) as third:
        assert third.client.get(f"{LOCATIONS}/made").json() == made
