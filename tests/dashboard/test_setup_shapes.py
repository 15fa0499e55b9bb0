import pytest
from PIL import Image
from playwright.sync_api import expect
from tests.rig.browser import PHONE, check, check_in_chinese_on_a_phone, visit
from tests.rig.cameras import HttpCamera
from tests.rig.footage import MANY, encoded, still
from tests.rig.models import tiny_model
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall

LOCATIONS = "/v1/site/locations"
TOP = [[0, 0], [1, 0], [1, 0.9], [0, 0.9]]


def jpegs(change=lambda image: image):
    return [encoded(change(still(number).resize((640, 480)))) for number in MANY[::6]]


@pytest.fixture(scope="module")
def service():
    with Service() as running:
        # It spreads 100 people evenly, so a shape's count is its share of the picture.
        running.client.put("/v1/models/even", content=tiny_model("density", people=100.0))
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def camera():
    with HttpCamera(jpegs()) as running:
        yield running


@pytest.fixture
def add(service, camera):
    """Asked for before `page`, so that the page has closed when the location goes."""

    def add(kind="hall", **settings):
        location = hall(camera.url("snapshot.jpg"), fps=1, **settings) | {"kind": kind}
        service.client.put(f"{LOCATIONS}/a", json=location | {"name": "River Road"})
        service.wait_live("a", 90)

    yield add
    service.client.delete(f"{LOCATIONS}/a", headers={"If-Match": "*"})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page, service):
    press(page, "Save")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    return service.client.get(f"{LOCATIONS}/a").json()["location"]["cameras"]["main"]


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def spot(page, x, y):
    box = page.get_by_alt_text("The camera's live picture").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, handle, *to):
    page.mouse.move(*middle(page.get_by_role("button", name=handle)))
    page.mouse.down()
    page.mouse.move(*spot(page, *to), steps=4)
    page.mouse.up()


def near(corners):
    return [pytest.approx(each, abs=0.015) for each in corners]


def test_the_count_follows_shapes_drawn_by_mouse_and_keyboard(service, add, page):
    add(model="even")
    visit(page, service, "/setup/locations/a/cameras/main")
    figure = page.get_by_test_id("figure")
    expect(figure).to_have_text("100")
    press(page, "Add the counted area")
    drag(page, "Corner 2:", 0.5, 0.05)
    drag(page, "Corner 3:", 0.5, 0.95)
    wait_for(lambda: 38 <= int(figure.inner_text()) <= 43, 60)
    # A shape that would cross itself is not made.
    page.mouse.move(*spot(page, 0.05, 0.05))
    page.mouse.down()
    page.mouse.move(*spot(page, 0.9, 0.5))
    page.mouse.up()
    drag(page, "Add a corner after corner 2", 0.7, 0.5)
    expect(page.get_by_role("button", name="Corner 3: 70% across, 50% down")).to_be_focused()
    press(page, "Undo")

    page.get_by_role("button", name="Add a zone").press("Enter")
    page.get_by_label("Zone name").fill("<b>queue")
    page.get_by_role("button", name="Move the whole shape").press("Shift+ArrowLeft")
    for key in ["Tab", "ArrowUp", "Tab", "Enter", "Shift+ArrowUp", "Tab", "Tab", "Delete"]:
        page.keyboard.press(key)
    saved = save(page, service)
    assert saved["area"] == near([[0.05, 0.05], [0.5, 0.05], [0.5, 0.95], [0.05, 0.95]])
    assert saved["zones"] == {
        "<b>queue": near([[0.07, 0.29], [0.245, 0.245], [0.42, 0.7], [0.07, 0.7]])
    }
    service.wait_until("a", lambda each: each["zones"].get("<b>queue", {}).get("count"), 90)


def test_an_aisle_is_drawn_by_touch_and_turns_with_the_picture(service, add, page):
    add("bus")
    page.set_viewport_size(PHONE)
    visit(page, service, "/setup/locations/a/cameras/main")
    expect(page.get_by_text("of the aisle taken")).to_be_visible()
    press(page, "Add the aisle")
    finger = page.context.new_cdp_session(page)
    start = middle(page.get_by_role("button", name="Corner 1:"))
    for kind, points in [("Start", [start]), ("Move", [spot(page, 0.1, 0.2)]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(page.get_by_role("button", name="Corner 1: 10% across, 20% down")).to_be_visible()
    check(page, "shapes-bus-phone")
    press(page, "Turn the picture")
    saved = save(page, service)
    assert (saved["rotate"], saved["zones"]["aisle"][:1]) == (90, near([[0.8, 0.1]]))


def test_the_live_picture_leads_to_the_shapes_and_a_new_view_is_accepted(
    service, add, page, camera
):
    add(area=TOP)
    visit(page, service, "/locations/a")
    picture = page.get_by_alt_text("The live picture of camera main")
    first = picture.get_attribute("src")
    expect(picture).not_to_have_attribute("src", first)
    check_in_chinese_on_a_phone(page, "live-picture")
    # Long enough for the usual view to have been learnt.
    service.wait_until("a", lambda each: each["cameras"][0]["frames_analysed"] > 8, 90)
    camera.jpegs = jpegs(lambda image: image.transpose(Image.FLIP_LEFT_RIGHT))
    page.get_by_role("link", name="Shapes").click()
    for button in ("Add an ignored part", "Add a zone"):
        press(page, button)
    expect(page.locator(".canvas .head[data-counted=true]").first).to_be_visible()
    check_in_chinese_on_a_phone(page, "shapes")
    page.go_back()
    press(page, "Discard my changes")
    service.wait_out("a", "has been moved", 120)
    expect(page.get_by_text("This camera has been moved")).to_be_visible()
    check(page, "live-picture-moved")
    press(page, "Accept the new view")
    service.wait_live("a", 90)
