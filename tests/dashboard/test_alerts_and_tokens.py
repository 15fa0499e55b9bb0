import httpx
import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook
from tests.rig.browser import check, check_in_chinese_on_a_phone, visit
from tests.rig.processes import wait_for
from tests.rig.receivers import Inbox
from tests.rig.service import RedisServer, Service, bearer, hall

NAME = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def api():
    locations = {"river": hall("push") | {"name": "River Road", "capacity": 40, "group": "天河"}}
    with (
        RedisServer() as redis,
        Service("--redis-url", redis.url, command="api", locations=locations) as running,
    ):
        yield running


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def test_receiver_is_made_and_tested_and_hears_a_rule(api, page, excused):
    excused += ["409", "422"]
    visit(page, api, "/alert-rules")
    dialog, log = page.get_by_role("dialog"), page.get_by_role("region", name="Deliveries")
    with Inbox() as inbox:
        press(page, "Add a receiver")
        dialog.get_by_label("Name").fill(NAME)
        dialog.get_by_label("Service").select_option("webhook")
        dialog.get_by_label("Address").fill(inbox.webhook("desk")["url"])
        secret = dialog.get_by_label("Signing secret").input_value()
        check_in_chinese_on_a_phone(page, "receiver-form")
        press(dialog, "Save")
        for status, said in [(500, "FailedIt answers 500"), (200, "Delivered")]:
            inbox.statuses["desk"] = status
            press(page, f"Test {NAME}")
            expect(log).to_contain_text(said)
        check(page, "receiver-tested")

        press(page, "Add a rule")
        dialog.get_by_label("Name").fill("Dark")
        dialog.get_by_label("When").select_option("state")
        press(dialog, "Save")
        expect(dialog.get_by_role("alert")).to_contain_text("is a bus")
        dialog.get_by_label("When").select_option("no_data")
        dialog.get_by_label("Where").select_option(label="天河")
        dialog.get_by_label("Start after").fill("0")
        dialog.get_by_role("combobox", name="Tell").press("ArrowDown")
        page.get_by_role("option", name=NAME).click()
        press(dialog, "Save")
        headers, body = wait_for(lambda: inbox.posts["desk"][2:])[0]
        assert Webhook(secret).verify(body, headers)["data"]["location_id"] == "river"
    expect(log).to_contain_text("Started")
    check_in_chinese_on_a_phone(page, "alert-rules")
    press(page, f"Delete {NAME}")
    press(dialog, "Delete")
    expect(page.get_by_text("take it out there first")).to_be_visible()

    page.get_by_role("link", name="Alerts", exact=True).click()
    expect(page.get_by_role("region", name="On now")).to_contain_text("River RoadDark")
    check_in_chinese_on_a_phone(page, "alerts")
    page.go_back()
    for name in ("Dark", NAME):
        press(page, f"Delete {name}")
        press(dialog, "Delete")
        expect(page.get_by_role("button", name=f"Delete {name}")).to_have_count(0)
    page.go_forward()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Withdrawn")


def test_editing_a_rule_keeps_what_was_not_touched(api, page):
    rule = {"when": "occupancy", "over": 0.57, "clear_at": 0.29, "location": "river", "for_s": 2.5}
    before = api.client.put("/v1/alerts/rules/full", json=rule).json()
    visit(page, api, "/alert-rules")
    expect(page.get_by_role("row", name="full")).to_contain_text("Over 57% of capacity, for 2.5 s")
    press(page, "Edit full")
    check_in_chinese_on_a_phone(page, "rule-form")
    page.get_by_role("dialog").get_by_label("Name").fill("=1+1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="=1+1", exact=True)).to_be_visible()
    assert before | {"name": "=1+1"} in api.client.get("/v1/alerts/rules").json()


def test_tokens_are_made_shown_once_and_revoked(api, page, excused):
    visit(page, api, "/tokens")
    dialog, tokens = page.get_by_role("dialog"), {}
    for role in ("Camera", "Relay", "Viewer"):
        press(page, "Make a token")
        dialog.get_by_label("Name").fill(f"{role} {NAME}")
        dialog.get_by_role("radio", name=role).check()
        if role != "Viewer":
            dialog.get_by_role("combobox", name="Cameras").fill("river")
            page.get_by_role("option", name="River Road / main").click()
            dialog.get_by_label("Name").click()
        if role == "Relay":
            check_in_chinese_on_a_phone(page, "token-form")
        press(dialog, "Make a token")
        tokens[role] = dialog.get_by_role("textbox", name="Token").input_value()
        if role == "Camera":
            address = f"{api.url}/v1/locations/river/cameras/main/frames"
            expect(dialog.get_by_label("Address to post to")).to_have_value(address)
            check_in_chinese_on_a_phone(page, "token-camera")
        if role == "Viewer":
            link = dialog.get_by_label("Sign-in link").input_value()
            check_in_chinese_on_a_phone(page, "token-made")
        page.keyboard.press("Escape")
        expect(dialog).to_have_count(0)

    def role_of(token):
        return httpx.get(f"{api.url}/v1/session", headers=bearer(token)).json().get("role")

    assert [*map(role_of, tokens.values())] == ["camera", "relay", "viewer"]
    check_in_chinese_on_a_phone(page, "tokens")
    press(page, f"Revoke Relay {NAME}")
    press(dialog, "Revoke")
    expect(page.get_by_role("row")).to_have_count(3)
    assert role_of(tokens["Relay"]) is None

    excused.append("403")
    page.goto(f"{link}&next=/?kind=hall&group=天河")
    expect(page.get_by_role("combobox", name="Group")).to_have_value("天河")
    expect(page.get_by_role("link", name="Tokens")).to_have_count(0)
    page.goto(f"{api.url}/#/tokens")
    expect(page.get_by_text("Sign in with the admin token")).to_be_visible()
