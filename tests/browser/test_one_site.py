"""The way in, the sizes of set-up and the history, and the installed app."""

import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser.tab import DESKTOP, PHONE
from tests.luck import SEEDED_UPCARD
from tests.programs import wait_until

pytestmark = pytest.mark.slow
SAVED = """async () => {
    const names = await caches.keys();
    const saved = await Promise.all(names.map(async name => (await caches.open(name)).keys()));
    return saved.flat().map(({url}) => url.slice(location.origin.length));
}"""


def test_every_way_to_play_and_every_section_is_on_a_phones_first_screen(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/")
    assert tab.out_of_sight(".masthead nav a, .welcome .primary, .ways :is(button, a)") == []


@pytest.mark.parametrize("has_script", [True, False])
def test_two_sit_down_in_one_tap_and_type_their_names(new_tab, has_script):
    page = new_tab(PHONE, java_script_enabled=has_script).page
    page.goto("/")
    page.click("[value=hot-seat]")
    page.fill("#name-1", "Ann")
    if has_script:
        page.keyboard.press("Enter")
        expect(page.locator("#name-2")).to_be_focused()
    page.fill("#name-2", "Bo")
    page.keyboard.press("Enter")
    expect(page.locator(".seat .name")).to_have_text(["Ann", "Bo"])
    page.reload()
    assert not page.is_visible(".sheet")


def test_set_up_fits_a_screen_and_a_half(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", "Bo", "Cy")
    tab.page.goto("/blackjack/setup")
    assert tab.page.evaluate("document.documentElement.scrollHeight") <= 1.5 * PHONE[1]


def test_a_laptop_shows_eight_rounds_under_their_summary(new_tab):
    tab = new_tab(DESKTOP).sit_down("Ann", "Bo", pace="instant")
    for _ in range(8):
        tab.play("deal")
        while not tab.page.is_enabled("#do-deal"):
            tab.play("decline" if tab.page.locator("#do-decline").count() else "stand")
    tab.page.goto("/history")
    last = tab.page.locator("[data-round]").nth(7).bounding_box()
    assert last["y"] + last["height"] <= DESKTOP[1]


def test_the_charts_key_is_above_it_and_no_row_name_wraps(new_tab):
    page = new_tab((320, 640)).page
    page.goto("/strategy")
    key, chart = (page.locator(part).first.bounding_box() for part in (".key", ".chart"))
    assert key["y"] < chart["y"] < 400
    heights = page.eval_on_selector_all(".chart td", "all => all.map(cell => cell.offsetHeight)")
    assert max(heights) - min(heights) <= 1


def wait_until_saved(page, ending):
    wait_until(lambda: any(address.endswith(ending) for address in page.evaluate(SAVED)))


def test_offline_it_opens_the_players_own_chart_and_an_upgrade_replaces_that(new_tab, tmp_path):
    tab = new_tab(PHONE, service_workers="allow")
    page = tab.page
    with Server(tmp_path, command=SEEDED_UPCARD) as server:
        page.goto(f"{server.url}/blackjack/setup?decks=1")
        page.click("text=Save and play")
        wait_until_saved(page, "?decks=1&language=en")
        tab.play("deal")
    for path in ("/", "/blackjack"):
        page.goto(server.url + path)
        assert page.locator("[data-offline] [data-move]").count() == 330
        assert ("1 deck" in page.inner_text("main"), page.is_visible(".table")) == (True, False)
        assert (
            page.evaluate("getComputedStyle(document.body).marginTop") == "0px"
        )  # it has its styles
    upgraded = (
        "from webapp.web.rendering import files; files.VERSION = 'newer';"
        "from webapp.cli import main; main()"
    )
    with Server(tmp_path, command=(sys.executable, "-c", upgraded), port=server.port):
        page.click("text=Try again")
        page.wait_for_selector(".table")
        page.evaluate("navigator.serviceWorker.getRegistration().then(each => each.update())")
        wait_until_saved(page, "/newer/site.css")
        wait_until(lambda: len(page.evaluate(SAVED)) == 3)
        assert sorted(page.evaluate(SAVED)) == [
            "/static/newer/icon.svg",
            "/static/newer/site.css",
            "/strategy/offline?decks=1&language=en",
        ]


@contextmanager
def standing_in(port, answer):
    """Listen where the site did, as a proxy would. With no status to answer with, hang."""
    is_over = threading.Event()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(answer) if answer else is_over.wait(60)

    with ThreadingHTTPServer(("127.0.0.1", port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            is_over.set()
            proxy.shutdown()


@pytest.mark.parametrize("answer", [502, 503, 504, None])
def test_the_chart_is_saved_from_a_lesson_and_shows_behind_a_proxy(new_tab, tmp_path, answer):
    page = new_tab(PHONE, service_workers="allow").page
    with Server(tmp_path, command=SEEDED_UPCARD) as server:
        page.goto(f"{server.url}/learn")
        wait_until_saved(page, "/strategy/offline?language=en")
        page.goto(f"{server.url}/strategy")
        page.wait_for_selector("#saved-offline")
        page.click(".languages [value=de]")
        wait_until_saved(page, "language=de")
    with standing_in(server.port, answer):
        page.goto(f"{server.url}/learn")
        assert page.get_attribute("html", "lang") == "de"
        assert page.locator("[data-offline] [data-move]").count() == 330


def test_a_slow_page_of_a_site_that_answers_is_waited_for(new_tab, tmp_path):
    slow = (
        "import time; from webapp.web.lobby import views; page = views._preferences_page;"
        "views._preferences_page = lambda *given: time.sleep(6) or page(*given);"
        "from webapp.cli import main; main()"
    )
    page = new_tab(PHONE, service_workers="allow").page
    with Server(tmp_path, command=(sys.executable, "-c", slow)) as server:
        page.goto(f"{server.url}/strategy")
        page.wait_for_selector("#saved-offline")
        page.goto(f"{server.url}/preferences")
        assert page.is_visible("#pace")
