import json

import pytest
from playwright.sync_api import expect
from tests.rig.browser import check_in_chinese_on_a_phone, visit
from tests.rig.footage import FEW, FEW_PEOPLE, MANY, MANY_PEOPLE, clip, encoded, hold, still
from tests.rig.models import cabin, tiny_model
from tests.rig.processes import run
from tests.rig.service import ADMIN_TOKEN, Service, hall, hear

NAME = "<script>alert(1)</script> 营业厅"


def figure(place):
    return int(place.get_by_test_id("figure").inner_text())


def test_camera_is_counted_the_whole_way(recorder, page):
    """A real RTSP server, the installed command and a real Redis, to REST, a socket and a page."""
    player = recorder.play("hall", clip(FEW))
    with Service(recorder.url("hall")) as service, service.socket(max_queue=None) as socket:
        page.goto(service.url)
        card = page.get_by_role("article", name="Camera 1")
        for people, next_clip in [(FEW_PEOPLE, clip(MANY)), (MANY_PEOPLE, None)]:
            right = pytest.approx(people, abs=2)
            assert hear(socket, lambda reading: reading["status"] == "live")["count"] == right
            assert service.reading("camera")["count"] == right
            expect(card).to_contain_text("Live")
            expect(card).to_contain_text("s ago")
            assert figure(card) == right
            player.kill()
            hear(socket, lambda reading: reading["status"] == "no_data", 10)
            expect(card).to_contain_text("No data")
            expect(card.get_by_test_id("figure")).to_have_count(0)
            player = next_clip and recorder.play("hall", next_clip)


def test_one_picture_counts_the_same_by_every_way_in(recorder, page, excused, tmp_path):
    excused.append("422")
    (photo := tmp_path / "hall.jpg").write_bytes(encoded(still()))
    recorder.play("hall", clip(MANY[:1], hold(20), options="-g 10 -crf 16"))
    with Service(recorder.url("hall")) as service:
        posted = service.client.post("/v1/count", content=photo.read_bytes()).json()
        assert json.loads(run("count", photo, "--json").stdout) == {"source": str(photo), **posted}
        assert service.wait_live("camera")["estimate"] == pytest.approx(posted["estimate"], abs=0.4)
        visit(page, service, "/photo")
        section = page.get_by_role("main")
        section.locator("input[type=file]").set_input_files(photo)
        assert figure(section) == posted["count"]
        expect(section.get_by_role("img", name="heat map")).to_have_js_property(
            "naturalWidth", 1024
        )
        check_in_chinese_on_a_phone(page, "photo")
        section.get_by_text("Bus", exact=True).click()
        expect(section).to_contain_text("Seats free")
        section.locator("input[type=file]").set_input_files(__file__)
        expect(section).to_contain_text("This is not a picture")


def test_page_that_has_lost_the_server_shows_no_number(page):
    with Service(locations={"a": hall(clip(FEW)) | {"name": NAME}}) as service:
        page.goto(service.url)
        expect(page.get_by_role("article", name=NAME).get_by_role("heading")).to_have_text(NAME)
        expect(page.get_by_test_id("figure")).to_be_visible()
        service.ps.suspend()
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        expect(page.get_by_test_id("figure")).to_have_count(0)


def test_buses_are_shown_with_a_word_and_a_colour_for_each_state(page, tmp_path):
    (model := tmp_path / "tiny.onnx").write_bytes(tiny_model("state"))
    routes = {"Seats free": "12", "Few seats": "7", "Standing room": "7", "Full": NAME}
    bus = hall("push", fps=0.01) | {"kind": "bus"}
    buses = {f"bus-{n}": bus | {"route": route} for n, route in enumerate(routes.values())}
    with Service("--model", model, locations=buses) as service:
        page.goto(service.url)
        colours = set()
        for state, word in enumerate(routes):
            service.show(f"bus-{state}", encoded(cabin(state)))
            shown = page.get_by_role("article", name=f"bus-{state}").get_by_test_id("figure")
            expect(shown).to_have_text(word)
            colours.add(shown.evaluate("each => getComputedStyle(each).backgroundColor"))
        assert len(colours) == 4
        visit(page, service, "/locations/bus-0")
        page.get_by_role("textbox", name="Route").fill("9")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Bus · Route 9")).to_be_visible()
        page.get_by_role("switch", name="In service").press("Space")
        expect(page.get_by_role("region", name="Now", exact=True)).to_contain_text("Out of service")
        check_in_chinese_on_a_phone(page, "duty")
        page.get_by_role("link", name="Overview").click()
        card = page.get_by_role("article", name="bus-0")
        expect(card).to_contain_text("Out of service")
        expect(card.get_by_test_id("figure")).to_have_count(0)


def test_sign_in_by_link_or_by_form(page, excused, redis_server):
    excused.append("401")
    with Service(
        "--redis-url", redis_server.url, command="api", locations={"a": hall("push")}
    ) as api:
        page.goto(f"{api.url}/#token={ADMIN_TOKEN}")
        expect(page.get_by_role("article")).to_contain_text("No worker")
        assert ADMIN_TOKEN not in page.url
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_text("Sign in to see")).to_be_visible()
        check_in_chinese_on_a_phone(page, "sign-in")
        for token, shown in [("wrong", "not known"), (ADMIN_TOKEN, "No worker")]:
            page.get_by_label("Token", exact=True).fill(token)
            page.get_by_role("button", name="Sign in").click()
            expect(page.locator("body")).to_contain_text(shown)


def test_first_page_leads_to_adding_a_camera(page):
    with Service() as service:
        page.goto(f"{service.url}/#token={ADMIN_TOKEN}")
        expect(add := page.get_by_role("link", name="Add a location")).to_be_visible()
        check_in_chinese_on_a_phone(page, "first")
        add.click()
        expect(page.get_by_label("IP address or host")).to_be_visible()


def test_pages_work_under_a_sub_path(page):
    def proxy(route):
        before, found, path = route.request.url.partition("/crowds/")
        route.fulfill(response=route.fetch(url=f"{before}/{path}")) if found else route.abort()

    with Service(locations={"a": hall("push")}) as service:
        page.route("**/*", proxy)
        page.goto(f"{service.url}/crowds/?lang=zh#token={ADMIN_TOKEN}")
        page.get_by_role("article").click()
        expect(page.get_by_text("此时段没有记录")).to_be_visible()
        expect(page.get_by_role("button", name="退出登录")).to_be_visible()
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        assert "Apache ECharts" in service.client.get("/notices.txt").text
        assert "## react " in service.client.get("/licences.md").text


def test_api_docs_load_with_examples(page):
    with Service() as service:
        page.goto(f"{service.url}/docs")
        page.get_by_text("Read Location", exact=True).click()
        expect(page.locator(".opblock.is-open")).to_contain_text("River Road")
