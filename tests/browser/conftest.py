import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import fresh_server
from tests.browser.tab import DESKTOP, Tab
from tests.luck import SEEDED_UPCARD
from tests.programs import find_program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The test's own server again, under a name that another device could use.
NAMED_HOST = ["--host-resolver-rules=MAP cards.test 127.0.0.1", "--no-proxy-server"]


# Playwright runs an event loop for as long as it lives, which other tests must not meet.
@pytest.fixture(scope="module")
def browser():
    program = find_program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *NAMED_HOST])


@pytest.fixture(scope="session")
def site():
    with fresh_server(command=SEEDED_UPCARD) as server:
        yield server.url
        assert server.logged() == ""


@pytest.fixture
def new_tab(browser, site):
    tabs = []

    def make(size=DESKTOP, reduced_motion="reduce", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options.setdefault("service_workers", "block")  # or a test could not intercept requests
        context = browser.new_context(
            base_url=site, viewport=viewport, reduced_motion=reduced_motion, **options
        )
        tabs.append(Tab(context.new_page()))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
        assert tab.faults == []
