import re

import pytest
from playwright.sync_api import expect
from tests.rig.browser import check, check_in_chinese_on_a_phone, visit
from tests.rig.cameras import Recorder
from tests.rig.footage import MANY, clip, encoded
from tests.rig.models import cabin, tiny_model
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall

LOCATIONS = "/v1/site/locations"
NAME = "<script>alert(1)</script> =1+1"


@pytest.fixture(scope="module")
def service():
    with Service(locations={"filed": hall("push") | {"name": "天府路营业厅"}}) as running:
        yield running
        assert "Traceback" not in running.output


def stored(service, location_id):
    return service.client.get(f"{LOCATIONS}/{location_id}").json()["location"]


def put(service, location_id, location):
    headers = (
        {"If-Match": "*"} if service.client.get(f"{LOCATIONS}/{location_id}").is_success else {}
    )
    service.client.put(
        f"{LOCATIONS}/{location_id}", json=location, headers=headers
    ).raise_for_status()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, label, text):
    page.get_by_label(re.compile(rf"^{re.escape(label)}( \*)?$")).last.fill(text)


def choose(page, file, zone="One row a camera"):
    with page.expect_file_chooser() as chooser:
        page.get_by_text(zone).click(force=True)
    chooser.value.set_files(file)


def test_a_camera_is_tried_saved_changed_and_deleted(service, page):
    with Recorder({"viewer": "CANARY!1"}) as recorder:
        recorder.play("Streaming/Channels/202", clip(MANY, "scale=640:360"))
        visit(page, service, "/setup")
        page.get_by_role("link", name="Add a location").click()
        fill(page, "Name", NAME)
        fill(page, "Id", "river-road")
        fill(page, "Capacity", "80")
        fill(page, "IP address or host", f"127.0.0.1:{recorder.ports['rtsp']}")
        fill(page, "Channel", "2")
        page.get_by_label("Stream", exact=True).select_option("sub")
        fill(page, "User name", "viewer")
        fill(page, "Password", "wrong")
        press(page, "Try the camera")
        expect(page.get_by_text("The password was refused")).to_be_visible(timeout=90_000)
        check_in_chinese_on_a_phone(page, "setup-refused")
        fill(page, "Password", "CANARY!1")
        press(page, "Try the camera")
        expect(page.get_by_text("H264 · 640×360")).to_be_visible(timeout=90_000)  # noqa: RUF001
        page.get_by_text("More settings").click()
        page.get_by_label("Frames a second").select_option("1")
        press(page, "Add hours")
        fill(page, "Days closed", "2027-02-06")
        press(page, "Add the day")
        check_in_chinese_on_a_phone(page, "setup-new")
        press(page, "Save")
        expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
        service.wait_live("river-road", 90)
        saved = stored(service, "river-road")
        assert (saved["hours"], saved["closed"]) == ({"mon-fri": "09:00-18:00"}, ["2027-02-06"])

        # The stored password serves for a trial, and for a change.
        expect(page.get_by_placeholder("Stored. Type to replace it")).to_have_value("")
        press(page, "Try the camera")
        expect(page.get_by_text("The camera works")).to_be_visible(timeout=90_000)
        press(page, "Add a camera")
        page.get_by_label("Maker").last.select_option("push")
        page.get_by_label("The same floor").check()
        check(page, "setup-two-cameras")
        press(page, "Save")
        service.wait_until("river-road", lambda each: each["status"] == "partial", 90)
        press(page, "Delete location")
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(page.get_by_role("link", name="天府路营业厅")).to_be_visible()
        expect(page.get_by_role("link", name=NAME)).to_have_count(0)
    assert service.client.get("/v1/locations/river-road").status_code == 404


def test_another_admins_change_is_shown_and_kept(service, page, excused):
    excused.append("412")
    put(service, "shared", hall("push"))
    visit(page, service, "/setup/locations/shared")
    fill(page, "Group", "North")
    put(service, "shared", hall("push") | {"capacity": 7})
    press(page, "Save")
    expect(page.get_by_role("alert").filter(has_text="another admin")).to_contain_text("Capacity")
    assert stored(service, "shared")["group"] is None
    check_in_chinese_on_a_phone(page, "setup-conflict")
    page.get_by_role("link", name="Live figures").click()
    press(page, "Keep editing")
    press(page, "Save my changes on top of theirs")
    expect(page.get_by_label("Capacity")).to_have_value("7")
    assert stored(service, "shared")["group"] == "North"


def test_a_site_files_location_cannot_be_edited(service, page):
    visit(page, service, "/setup/locations/filed")
    expect(page.get_by_text("comes from the site file")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).not_to_be_editable()
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    check(page, "setup-read-only")


def test_a_sheet_is_previewed_imported_and_exported(service, page, tmp_path):
    rows = [f"bus-{number},{number} 路,公交车,push,40" for number in range(30)]
    text = "\r\n".join(["场所,名称,类型,视频地址,容量", f"odd,{NAME},大厅,push,很多", *rows])
    (sheet := tmp_path / "cameras.csv").write_text(text, "gb18030")
    visit(page, service, "/setup/import")
    choose(page, sheet)
    expect(page.get_by_role("alert")).to_contain_text("Row 2: capacity")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    check_in_chinese_on_a_phone(page, "setup-import")
    press(page, "中文")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("容量.capacity..须为整数"))
    press(page, "English")
    sheet.write_text(text.replace("很多", "80"), "gb18030")
    choose(page, sheet)
    expect(page.get_by_text("31 to add, 0 to change")).to_be_visible()
    assert service.client.get("/v1/locations/odd").status_code == 404
    press(page, "Import")
    expect(page.get_by_role("button", name="Page 2")).to_be_visible()
    check_in_chinese_on_a_phone(page, "setup-list")
    page.get_by_role("searchbox").fill("script")
    expect(page.get_by_role("row")).to_have_count(2)
    expect(page.get_by_role("link", name=NAME)).to_be_visible()
    for link, words in [("Cameras as CSV", "bus-7,7 路,bus"), ("Site as YAML", "name: 7 路")]:
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert words in download.value.path().read_text()


def test_a_model_is_uploaded_chosen_replaced_and_deleted(service, page, excused, tmp_path):
    def upload(content):
        (file := tmp_path / "大厅 (2).onnx").write_bytes(content)
        choose(page, file, "Drop a model here")

    def count():
        reply = service.client.post("/v1/count?camera=taught/main", content=encoded(cabin(0)))
        return reply.json()["count"]

    excused.append("422")
    put(service, "taught", hall("push"))
    visit(page, service, "/models")
    upload(b"not a model")
    expect(page.get_by_role("alert")).to_contain_text("does not load")
    upload(tiny_model("density", people=41))
    expect(page.get_by_role("cell", name="大厅-2", exact=True)).to_be_visible()
    visit(page, service, "/setup/locations/taught")
    page.get_by_text("More settings").click()
    page.get_by_label("Model", exact=True).select_option("大厅-2")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert count() == 41
    page.get_by_role("link", name="Models").click()
    expect(page.get_by_role("cell", name="taught/main")).to_be_visible()
    expect(page.get_by_role("button", name="Delete 大厅-2")).to_be_disabled()
    check_in_chinese_on_a_phone(page, "models")
    upload(tiny_model("density", people=12))
    press(page, "Replace")
    wait_for(lambda: count() == 12)
    put(service, "taught", hall("push"))
    page.reload()
    press(page, "Delete 大厅-2")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_text("There are no models yet")).to_be_visible()
