import re
import zipfile

import pytest
from playwright.sync_api import expect
from tests.rig.browser import PHONE, check, check_in_chinese_on_a_phone, visit
from tests.rig.footage import WALKING, clip, encoded, still
from tests.rig.models import cabin, tiny_model
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall
from tests.rig.teaching import keep, wait_for_trainer

NAME = "<script>alert(1)</script> 营业厅"
CAMERAS = "/v1/teaching/cameras"
PUSHED = hall("push", fps=0.001)
SHAPES = {
    "area": [[0, 0.1], [1, 0.1], [1, 1], [0, 1]],
    "ignore": [[[0.05, 0.7], [0.3, 0.7], [0.3, 0.95], [0.05, 0.95]]],
}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    (model := tmp_path_factory.mktemp("model") / "tiny.onnx").write_bytes(
        tiny_model("density", "cover")
    )
    tiny = {"fps": 0.001, "model": str(model)}
    locations = {
        "west": hall(clip(WALKING[:60], "scale=384:288"), fps=1, model=str(model)),
        "east": hall("push", **tiny, **SHAPES) | {"name": NAME},
        "north": hall("push", **tiny),
        "bus": hall("push", **tiny) | {"kind": "bus", "name": "Bus 1042"},
        "filed": PUSHED | {"name": "Harbour Street"},
    }
    with Service(locations=locations, env={"CROWDGAUGE_CROPS": "32"}) as running:
        yield running
        assert "Traceback" not in running.output


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def link(place, name):
    return place.get_by_role("link", name=name, exact=True)


def label_of(service, frame):
    path = f"{CAMERAS}/{frame['camera']}/kept/{frame['id']}/label"
    return service.client.get(path).json()["label"]


def show_another(service, location_id, jpeg):
    before = service.reading(location_id)["cameras"][0]["frames_analysed"]
    service.push(f"{location_id}/main", jpeg).raise_for_status()
    service.wait_until(location_id, lambda each: each["cameras"][0]["frames_analysed"] > before)


def test_spot_checks_point_to_the_camera_that_needs_teaching(service, page):
    service.show("east", encoded(still()))
    visit(page, service, "/teach")
    row = page.get_by_role("article", name=NAME)
    expect(row).to_contain_text("Not checked")
    link(row, "Spot check").click()
    count = page.get_by_label("Your count")
    for number in range(5):
        expect(count).to_have_value("")
        expect(page.get_by_test_id("figure")).to_have_count(0)
        if not number:
            page.get_by_role("application").click()
            expect(count).to_have_value("1")
            check_in_chinese_on_a_phone(page, "teach-check")
        count.fill("12")
        count.press("Enter")
        expect(page.get_by_test_id("figure")).to_have_text(["12", "6"])
        if number < 4:
            show_another(service, "east", encoded(still(number)))
            button(page, "Check another frame").click()
    expect(page.get_by_text("6.0 people on average, with 12 in view (5 checks)")).to_be_visible()
    check_in_chinese_on_a_phone(page, "teach-checked")
    link(page, "Accuracy").click()
    expect(page.get_by_role("article").first).to_contain_text(f"{NAME} · main")
    expect(page.get_by_text("1 camera needs teaching")).to_be_visible()
    check_in_chinese_on_a_phone(page, "teach-cameras")
    link(page, f"{NAME} · main").click()
    expect(page.get_by_text("It counts too few")).to_be_visible()
    check_in_chinese_on_a_phone(page, "teach-camera")
    button(page, "Delete this check").first.click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("still needed for a verdict: 1")).to_be_visible()


def test_frames_are_kept_with_the_page_closed_then_exported_and_deleted(service, page):
    visit(page, service, "/teach/west/main")
    page.get_by_label("Frames", exact=True).fill("500")
    page.get_by_label("Spread over").select_option("an hour")
    button(page, "Start keeping").click()
    expect(page.get_by_text("frames to go")).to_be_visible()
    page.goto("about:blank")
    wait_for(lambda: service.client.get(f"{CAMERAS}/west/main").json()["kept"] >= 2, 120, 1)
    visit(page, service, "/teach/west/main")
    check_in_chinese_on_a_phone(page, "teach-keeping")
    button(page, "Stop keeping").click()
    expect(button(page, "Start keeping")).to_be_visible()
    with page.expect_download() as download:
        link(page, "Export as ZIP").click()
    assert download.value.suggested_filename == "west-main-frames.zip"
    assert len(zipfile.ZipFile(download.value.path()).namelist()) >= 2
    button(page, "Delete all frames").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("frames were deleted for good")).to_be_visible()
    expect(page.get_by_text("No frames are kept yet")).to_be_visible()
    button(page, "Keep one now").click()
    expect(page.get_by_text("0 of 1 labelled")).to_be_visible()


def test_heads_are_marked_by_mouse_keyboard_and_touch(service, page, browser):
    first, second = (keep(service, "north", encoded(still(number))) for number in (100, 140))
    visit(page, service, "/teach/north/main")
    link(page, "Start labelling").click()
    picture, heads = page.get_by_role("application"), page.get_by_role("status")
    expect(heads).to_have_text("7 heads")
    picture.press("n")
    picture.press("Space")
    expect(heads).to_have_text("6 heads")
    picture.press("Control+z")
    expect(heads).to_have_text("7 heads")
    check_in_chinese_on_a_phone(page, "teach-label")
    button(page, "Clear").click()
    box = picture.bounding_box()
    for x, y in [(0.5, 0.5), (0.503, 0.5), (0.25, 0.75)]:
        picture.click(position={"x": x * box["width"], "y": y * box["height"]})
    for key in ["Shift+ArrowRight", "ArrowUp", "Enter"]:
        picture.press(key)
    button(page, "Next").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check(page, "teach-unsaved")
    button(page, "Keep editing").click()
    picture.press("Control+Enter")
    expect(page.get_by_role("heading", name="Frame 2 of 2")).to_be_visible()
    moved = [0.25 + 32 / box["width"], 0.75 - 4 / box["height"]]
    wanted = [pytest.approx(each, abs=0.004) for each in ([0.25, 0.75], moved)]
    assert label_of(service, first)["heads"] == wanted

    with browser.new_page(viewport=PHONE, has_touch=True, locale="en-GB") as phone:
        visit(phone, service, f"/teach/north/main/frames/{second['id']}")
        button(phone, "Clear").tap()
        phone.get_by_text("2×").tap()  # noqa: RUF001
        box = (picture := phone.get_by_role("application")).bounding_box()
        assert box["width"] > PHONE["width"]
        picture.tap(position={"x": 0.6 * box["width"], "y": 0.4 * box["height"]})
        check(phone, "teach-zoomed")
        button(phone, "Save and finish").tap()
        expect(phone.get_by_text("2 of 2 labelled")).to_be_visible()
    assert label_of(service, second)["heads"] == [pytest.approx([0.6, 0.4], abs=0.004)]
    button(page, "Delete this frame").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("1 of 1 labelled")).to_be_visible()


def test_buss_state_is_checked_and_labelled(service, page):
    frame = keep(service, "bus", encoded(cabin(3)))
    visit(page, service, "/teach/bus/main/check")
    expect(page.get_by_role("radio")).to_have_count(4)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.get_by_role("radio", name="Standing room").check()
    check_in_chinese_on_a_phone(page, "teach-bus-check")
    button(page, "Save and compare").click()
    expect(page.get_by_test_id("figure")).to_have_text(["Standing room", "Full"])
    link(page, "Done").click()
    link(page, "Start labelling").click()
    expect(page.get_by_role("radio", name="Full")).to_be_checked()
    page.keyboard.press("2")
    check_in_chinese_on_a_phone(page, "teach-bus-label")
    button(page, "Save and finish").click()
    expect(page.get_by_text("Few seats 1")).to_be_visible()
    expect(button(page, "Start teaching")).to_be_disabled()
    assert label_of(service, frame)["state"] == "state1"


def test_cameras_are_taught_while_counting_goes_on_then_switched_and_back(service, page):
    made = PUSHED | {"name": "River Road"}
    service.client.put("/v1/site/locations/river", json=made).raise_for_status()
    for location_id in ["river"] * 4 + ["filed"] * 2:
        keep(service, location_id, heads=[[0.3, 0.4], [0.6, 0.5]])
    wait_for_trainer(service)
    visit(page, service, "/locations/river")
    link(page.get_by_role("main"), "Accuracy").click()
    expect(button(page, "Start teaching")).to_be_disabled()
    page.get_by_role("combobox", name="Include other cameras").click()
    page.get_by_role("option", name="Harbour Street").click()
    page.keyboard.press("Escape")
    button(page, "Start teaching").click()
    button(job := page.get_by_role("article"), "Cancel").click()
    expect(job).to_contain_text("Cancelled")
    button(page, "Teach again").click()
    expect(job).to_contain_text("Teaching")
    check_in_chinese_on_a_phone(page, "teach-running")
    counted = service.wait_live("west")["cameras"][0]["frames_analysed"]
    expect(job).to_contain_text(re.compile("The new model is|Failed"), timeout=900_000)
    expect(job).to_contain_text("Trained on 4 frames and tested on 2 others")
    assert service.reading("west")["cameras"][0]["frames_analysed"] > counted
    [done] = service.client.get("/v1/teaching/jobs").json()
    errors = [f"{done['outcome'][when]['error']:.1f}" for when in ("before", "after")]
    expect(job.get_by_role("row", name="of the count").get_by_role("cell")).to_have_text(errors)
    expect(job).to_contain_text("add this line under filed/main")
    expect(job).to_contain_text(f"model: {done['model']}")
    check_in_chinese_on_a_phone(page, "teach-done")

    def model_in_use():
        service.show("river", encoded(still()))
        shown = service.client.get("/v1/locations/river/cameras/main/picture").json()["picture"]
        return shown and shown["figures"] and shown["figures"]["model"]

    job.get_by_role("button", name="Switch").click()
    expect(job).to_contain_text("In use")
    wait_for(lambda: model_in_use() == done["model"], 60, 0.5)
    path = f"/v1/teaching/jobs/{done['id']}"
    assert service.client.delete(path).status_code == 409
    assert f"model: {done['model']}" in service.client.put(f"{path}/switch").json()["detail"]
    again = service.client.post("/v1/teaching/jobs", json={"cameras": done["cameras"]}).json()
    service.client.delete(f"/v1/teaching/jobs/{again['id']}").raise_for_status()
    assert again["start_from"] is None
    button(job, "Switch back").click()
    wait_for(lambda: model_in_use() == "light", 60, 0.5)
    button(job, "Delete this job").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(job).to_have_count(0)
    assert done["model"] not in service.client.get("/v1/models").text


def test_a_bus_is_taught_and_switched(service, page):
    made = PUSHED | {"kind": "bus"}
    service.client.put("/v1/site/locations/coach", json=made).raise_for_status()
    for number in range(16):
        keep(service, "coach", state=f"state{number // 4}")
    wait_for_trainer(service)
    visit(page, service, "/teach/coach/main")
    button(page, "Start teaching").click()
    job = page.get_by_role("article")
    expect(job).to_contain_text(re.compile("The new model is|Failed"), timeout=900_000)
    expect(job.get_by_role("row", name="in the wrong state")).to_contain_text("%")
    check_in_chinese_on_a_phone(page, "teach-bus-done")
    job.get_by_role("button", name="Switch").click()
    expect(job).to_contain_text("In use")

    def state_with_no_count():
        service.show("coach", encoded(still()))
        return (reading := service.reading("coach"))["state"] and reading["count"] is None

    wait_for(state_with_no_count, 60, 0.5)
    visit(page, service, "/setup/locations/coach/cameras/main")
    expect(page.get_by_text("shapes do not change the state")).to_be_visible()


def test_page_says_how_to_get_a_worker_that_can_train(page, redis_server, excused):
    with Service("--redis-url", redis_server.url, command="api", locations={"a": PUSHED}) as api:
        visit(page, api, "/teach/a/main")
        expect(page.get_by_text("pip install '.[train]'")).to_be_visible()
        check_in_chinese_on_a_phone(page, "teach-no-trainer")
        excused.append("503")
        link(page, "Spot check").click()
        expect(page.get_by_role("alert")).to_contain_text("worker is reporting this camera")
