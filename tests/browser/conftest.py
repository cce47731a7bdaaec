import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import fresh_server
from tests.browser.tab import DESKTOP, Tab

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def site(browser):
    with fresh_server() as server:
        yield server.url
        assert server.logged() == ""


@pytest.fixture
def new_tab(browser, site):
    tabs = []

    def make(size=DESKTOP, reduced_motion="reduce", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(
            base_url=site, viewport=viewport, reduced_motion=reduced_motion, **options
        )
        tabs.append(Tab(context.new_page()))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
        assert tab.faults == []
