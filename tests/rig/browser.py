"""The dashboard in Chromium."""

import os
from pathlib import Path

from playwright.sync_api import expect
from tests.rig.service import ADMIN_TOKEN, bearer

AXE = Path(__file__).parents[2] / "service/dashboard/node_modules/axe-core/axe.min.js"
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 740}
VIOLATIONS = """async () => (await axe.run()).violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`))"""
# Half-faded text has too little contrast.
SETTLED = """() => Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getTiming().iterations !== Infinity)
    .map((each) => each.finished)).then(() => null)"""


def visit(page, service, route="/", token=ADMIN_TOKEN):
    """Open a route, signed in with a token unless that is None."""
    if token:
        assert page.request.post(f"{service.url}/v1/session", headers=bearer(token)).ok
    page.goto(f"{service.url}/#{route}")
    expect(page.get_by_role("heading", level=1)).to_be_visible()


def check(page, name):
    """The page as it stands has no axe violation, and does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text()} }}")
    # A dialog is given its name just after it appears.
    expect(page.locator("[aria-modal=true]:not([aria-labelledby], [aria-label])")).to_have_count(0)
    page.evaluate(SETTLED)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    violations = page.evaluate(VIOLATIONS)
    assert not violations, "\n".join([name, *violations])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
        f"{name} is too wide"
    )


def check_in_chinese_on_a_phone(page, name):
    """Check the page as it stands, then in Chinese at a phone's width, and put it back."""
    check(page, name)
    # A click by event reaches the button behind an open dialog.
    page.locator("button[lang=zh]").dispatch_event("click")
    page.set_viewport_size(PHONE)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    check(page, f"{name}-zh-phone")
    page.set_viewport_size(DESK)
    page.locator("button[lang=en]").dispatch_event("click")
