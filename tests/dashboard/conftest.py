import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from tests.rig.browser import DESK

expect.set_options(timeout=30_000)


# Playwright runs an event loop in this thread, which must be gone before an async test starts.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-quic"])


@pytest.fixture
def excused():
    """Words of the console errors that a test provokes: Chromium logs each refused request."""
    return []


@pytest.fixture
def page(browser, excused):
    """A page that fails its test on a console error, or on a request to another host."""
    page = browser.new_page(viewport=DESK, locale="en-GB", reduced_motion="reduce")
    page.set_default_timeout(60_000)
    faults, hosts = [], set()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    yield page
    page.close()
    # A service that a test starts is stopped before its page is.
    excuses = [*excused, "net::ERR_CONNECTION_", "net::ERR_EMPTY_RESPONSE"]
    assert [each for each in faults if not any(word in each for word in excuses)] == []
    assert hosts - {None} <= {"127.0.0.1"}
