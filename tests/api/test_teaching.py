import io
import zipfile

import httpx
import numpy as np
import pytest
from tests.rig.footage import WALKING, clip, encoded, still
from tests.rig.models import cabin, tiny_model
from tests.rig.processes import wait_for, watch
from tests.rig.service import Service, bearer, hall
from tests.rig.teaching import fresh_jpeg, keep

from crowdgauge_models.data.states import read_states
from crowdgauge_models.labels.reading import read_labels

CAMERAS = "/v1/teaching/cameras"
SMALL = "scale=320:240"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    (model := tmp_path_factory.mktemp("model") / "tiny.onnx").write_bytes(
        tiny_model("density", "cover")
    )
    pushed = hall("push", fps=0.01)
    locations = {
        "moving": hall(clip(WALKING[:40], SMALL), fps=2),
        "closed": hall(clip(WALKING[:40], SMALL), fps=1) | {"hours": {"mon": "closed"}},
        "checked": hall("push", fps=0.01, model="counter"),
        "东厅": hall("push", fps=0.01, rotate=90),
        "erased": pushed,
        "dark": pushed,
        "bus": hall("push", fps=0.01, zones={"aisle": [[0, 0], [1, 0], [1, 1]]}) | {"kind": "bus"},
    }
    with Service("--model", model, locations=locations) as running:
        yield running
        assert "Traceback" not in running.output


def detail(service, location_id):
    return service.client.get(f"{CAMERAS}/{location_id}/main").raise_for_status().json()


def unpacked(service, location_id, folder):
    reply = service.client.get(f"{CAMERAS}/{location_id}/main/kept.zip").raise_for_status()
    zipfile.ZipFile(io.BytesIO(reply.content)).extractall(folder)
    return folder


def test_spot_checks_hide_the_models_count_and_belong_to_that_model(service):
    def use(people):
        model = tiny_model("density", people=people)
        service.client.put("/v1/models/counter", content=model).raise_for_status()

    use(7)
    path, seen = f"{CAMERAS}/checked/main/checks", set()

    def new_question():
        reply = service.client.post(path).raise_for_status()
        return reply.json()["image"] not in seen and reply

    for _ in range(5):
        service.show("checked", fresh_jpeg())
        seen.add((reply := wait_for(new_question)).json()["image"])
        assert reply.json().keys() == {"id", "image", "size_wh", "area", "ignore", "aisle"}
        assert reply.headers["cache-control"] == "no-store"
        check = f"{path}/{reply.json()['id']}"
        for wrong in ("state1", -1, 2.5):
            assert service.client.put(check, json={"true": wrong}).status_code == 422
        assert service.client.put(check, json={"true": 12}).json()["found"] == 7
        same_frame = f"{path}/{service.client.post(path).json()['id']}"
        service.client.put(same_frame, json={"true": 10}).raise_for_status()
    first = service.client.get(CAMERAS).json()["cameras"][0]
    trust = {"verdict": "needs_teaching", "checks": 5, "error": 3, "bias": -3, "mean_count": 10}
    assert (first["camera"], first["trust"], first["kept"]) == ("checked/main", trust, 0)
    use(10)
    assert detail(service, "checked")["trust"]["checks"] == 0
    use(7)
    service.client.delete(check).raise_for_status()
    assert detail(service, "checked")["trust"]["checks"] == 4
    assert service.client.put(f"{path}/unknown", json={"true": 1}).status_code == 404


def test_camera_with_no_picture_gives_the_cause(service):
    for path in ("checks", "kept"):
        assert service.client.post(f"{CAMERAS}/dark/main/{path}").status_code == 503
        assert service.client.post(f"{CAMERAS}/nowhere/main/{path}").status_code == 404


def test_worker_keeps_frames_by_itself_and_only_while_open(service):
    for location_id in ("closed", "moving"):
        service.wait_live(location_id)
        path = f"{CAMERAS}/{location_id}/main/keeping"
        service.client.put(path, json={"frames": 3, "hours": 0.001}).raise_for_status()
    wait_for(lambda: detail(service, "moving")["keeping"] is None, 90)
    assert set(watch(lambda: detail(service, "moving")["kept"], 2, 0.5)) == {3}
    closed = detail(service, "closed")
    assert (closed["kept"], closed["keeping"]["left"]) == (0, 3)
    assert service.client.put(path, json={"frames": 498}).status_code == 507


def test_export_gives_adapt_the_clicked_heads_on_upright_frames(service, tmp_path):
    clicked = [[0.25, 0.5], [1, 0]]
    first, *_ = (
        keep(service, "东厅", **label) for label in ({"heads": clicked}, {"heads": []}, {})
    )
    path = f"{CAMERAS}/东厅/main/kept/{first['id']}/label"
    for wrong in ({}, {"state": "state1"}, {"heads": [[2, 0]]}, {"heads": [[0, 0]] * 2001}):
        assert service.client.put(path, json=wrong).status_code == 422
    marks = service.client.get(path).json()
    assert (len(marks["guess"]["heads"]), marks["label"]["heads"]) == (7, clicked)
    two, nobody = read_labels(unpacked(service, "东厅", tmp_path))
    assert first["size_wh"] == [288, 384]
    assert np.array_equal(two.heads_xy, [[72, 192], [287, 0]])
    assert (len(nobody.heads_xy), len(list(tmp_path.glob("unlabelled/东厅/main/*.jpg")))) == (0, 1)


def test_export_sorts_a_buss_frames_by_state(service, tmp_path):
    for state in (0, 3):
        keep(service, "bus", encoded(cabin(state)), state=f"state{state}")
    assert [each.state for each in read_states(unpacked(service, "bus", tmp_path))] == [0, 3]
    assert "aisle" in (views := (tmp_path / "views.json").read_text())
    assert "push" not in views
    refused = service.client.post("/v1/teaching/jobs", json={"cameras": ["bus/main"]})
    assert "only 0 frames are labelled state1" in refused.json()["detail"]


def test_deleted_frames_leave_the_disk(service):
    def on_disk(jpeg):
        # A rewritten file is compressed, but a JPEG's own data leaves little to compress.
        files = b"".join(each.read_bytes() for each in service.data_dir.rglob("appendonly.aof*"))
        return any(jpeg[start : start + 16] in files for start in range(-3000, -100, 100))

    kept = f"{CAMERAS}/erased/main/kept"
    unlike = (encoded(still().rotate(degrees)) for degrees in (0, 180))
    one, other = (f"{kept}/{keep(service, 'erased', jpeg)['id']}" for jpeg in unlike)
    jpegs = [service.client.get(f"{each}/picture").content for each in (one, other)]
    assert list(map(on_disk, jpegs)) == [True, True]
    assert service.client.delete(one).json() == {"frames": 1, "erased": True}
    assert list(map(on_disk, jpegs)) == [False, True]
    assert service.client.delete(kept).json() == {"frames": 1, "erased": True}
    assert not on_disk(jpegs[1])
    assert service.client.get(f"{other}/picture").status_code == 404


def test_frames_of_a_removed_camera_can_still_be_found_and_deleted(service):
    location = "/v1/site/locations/brief"
    service.client.put(location, json=hall("push", fps=0.01)).raise_for_status()
    keep(service, "brief")
    service.client.delete(location, headers={"If-Match": "*"}).raise_for_status()
    [listed] = (each for each in service.client.get(CAMERAS).json()["cameras"] if each["removed"])
    assert (listed["camera"], listed["kept"]) == ("brief/main", 1)
    assert service.client.delete(f"{CAMERAS}/brief/main/kept").json()["frames"] == 1


def test_only_the_admin_may_teach(service):
    viewer = httpx.Client(base_url=service.url, headers=bearer(service.make_token()["token"]))
    paths = service.client.get("/openapi.json").json()["paths"]
    routes = [(way, path) for path in paths if "/teaching/" in path for way in paths[path]]
    assert {viewer.request(way, path).status_code for way, path in routes} == {403}
