"""Play at tables with friends, with a browser for each."""

import io
import sys
import time

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver import Keys

from benchmarks.harness import Server, fresh_server
from tests.browser.engines import Window, webkit
from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS
from tests.luck import SEEDED_UPCARD
from tests.programs import free_port, wait_until

pytestmark = pytest.mark.slow
UNDER_WAITRESS = """
from waitress import create_server
from webapp import create_app
server = create_server(create_app(), host="127.0.0.1", port=0)
print(f"http://127.0.0.1:{server.effective_port}", flush=True)
server.run()"""


def tap(page, move):
    page.wait_for_timeout(SETTLED_MS)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.click(f"button[name=move][value={move}]:enabled")
    page.wait_for_timeout(SETTLED_MS)


def open_table(page, site="", **choices):
    page.goto(f"{site}/friends")
    page.fill("#player-1", "Ann")
    for name, value in ({"clock": "0"} | choices).items():
        page.select_option(f"#{name}", value)
    page.press("#player-1", "Enter")
    page.wait_for_selector(".waiting-room")
    return page.url


def sit(page, address, name):
    page.goto(address)
    page.fill("#name", name)
    page.press("#name", "Enter")
    page.wait_for_selector("[data-mine]")
    return page


def test_a_whole_match_between_chromium_and_webkit(new_tab, site):
    def offered(selectors):
        return next((each for each in selectors if window.holds(each)), None)

    ann = new_tab(PHONE).page
    address = open_table(ann, rounds="5")
    with webkit() as driver:
        window = Window(driver, site)
        driver.get(address)
        window.find(".enhanced #name").send_keys("Bo", Keys.ENTER)
        expect(ann.get_by_role("status")).to_contain_text("Ann and Bo are here")
        tap(ann, "start")
        window.find(".room")
        driver.execute_script("window.neverReloaded = true")
        moves = [
            f"main:not(.dealing) .yours + * {button}:enabled"
            for button in ("#do-decline", "#do-stand", "#do-deal")
        ]
        deadline = time.monotonic() + 150
        while not (
            window.holds("main:not(.dealing) [data-winner]") and ann.is_visible("[data-winner]")
        ):
            assert time.monotonic() < deadline
            ann.wait_for_timeout(SETTLED_MS)
            if own := next((each for each in moves if ann.locator(each).count()), None):
                assert ann.title().startswith("▶")
                ann.click(own)
            elif theirs := offered(moves):
                driver.execute_script("document.querySelector(arguments[0])?.click()", theirs)
        wait_until(lambda: window.find("#winner").text == ann.inner_text("#winner"))  # it fades in
        tap(ann, "rematch")
        wait_until(lambda: not window.holds("[data-winner]"))
        assert driver.execute_script("return window.neverReloaded")


def test_anothers_move_leaves_typing_focus_and_open_panels_alone(new_tab):
    ann, bo, cy = (new_tab(reduced_motion="no-preference").page for _ in range(3))
    address = open_table(ann)
    sit(bo, address, "Bo")
    cy.goto(address)
    cy.click("#name")
    cy.keyboard.type("Cy")
    tap(ann, "start")
    bo.click("#fair summary")
    bo.fill("#bet-2", "")
    bo.keyboard.type("2")
    tap(ann, "bet")
    expect(bo.locator("#seat-1")).to_contain_text("Ready")
    bo.keyboard.type("5")
    assert bo.input_value("#bet-2") == "25" and bo.is_visible("#cut")
    bo.keyboard.press("Enter")
    cy.wait_for_selector("[data-dealer] img", state="attached")
    cy.keyboard.type("rus")
    assert cy.input_value("#name") == "Cyrus"
    cy.keyboard.press("Enter")
    expect(ann.locator("#seat-3")).to_contain_text("Cyrus")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_at_a_full_table_ones_own_hand_and_moves_are_in_sight(new_tab, size):
    tab = new_tab(size)
    address = open_table(tab.page, game="poker")
    friends = new_tab().page
    for name in ("Bo", "Cy", "Di", "Eberhardt Müller"):
        friends.goto(address)
        friends.evaluate("document.getElementById('another')?.setAttribute('open', '')")
        friends.fill("#name", name)
        friends.press("#name", "Enter")
        expect(tab.page.get_by_role("status")).to_contain_text(name)
    tap(tab.page, "start")
    tap(tab.page, "deal")
    tab.page.wait_for_selector(".yours")
    assert tab.out_of_sight("[data-mine] img, #do-draw, .banner p") == []
    own, other = (tab.page.locator(f"#seat-{n} img").first.bounding_box()["width"] for n in (1, 2))
    assert own > other or size == DESKTOP


@pytest.mark.parametrize("seats", [1, 2, 4, 7])
def test_on_a_laptop_the_banner_pushes_no_card_out_of_sight(new_tab, seats):
    tab = new_tab()
    names = "&".join(f"player-{number}=P{number}" for number in range(1, seats + 1))
    tab.page.goto(f"/friends?clock=0&{names}")
    tab.page.click("[value=open]")
    for move in ("start", "bet"):
        tap(tab.page, move)
    tab.page.wait_for_selector("[data-hand]")
    for height in (620, 660, 720, 760, 900):
        tab.page.set_viewport_size({"width": 1280, "height": height})
        tab.page.evaluate("new Promise(requestAnimationFrame)")  # by when `resize` has been sent
        assert tab.out_of_sight("[data-card], .plate") == [], height


def test_the_qr_code_leads_to_the_table(new_tab, site):
    ann = new_tab(PHONE).page
    address = open_table(ann, site.replace("127.0.0.1", "cards.test"))
    ann.wait_for_function("() => document.querySelector('.qr').complete")
    [scanned] = zxingcpp.read_barcodes(Image.open(io.BytesIO(ann.screenshot())))
    assert scanned.text == address


def test_a_double_click_removes_one_player(new_tab):
    ann = new_tab().page
    address = open_table(ann)
    for name in ("Bo", "Cy"):
        sit(new_tab().page, address, name)
    ann.wait_for_selector("#person-3")
    ann.dblclick("#person-2 button", delay=120)
    ann.wait_for_timeout(2 * SETTLED_MS)
    expect(ann.get_by_role("status")).to_contain_text("Ann and Cy are here")


def test_the_clock_counts_down_and_moves_the_table_on(new_tab):
    ann = new_tab().page
    bo = sit(new_tab().page, open_table(ann, game="classic", clock="10"), "Bo")
    tap(ann, "start")
    tap(ann, "deal")
    expect(bo.get_by_role("timer")).to_have_text("7")
    expect(bo).to_have_title("▶ Your turn · Classic 21 with friends · Upcard")
    expect(ann.get_by_role("status")).to_contain_text("Ann passes on 0")


def test_a_killed_server_comes_back_to_the_same_seats_and_cards(new_tab, tmp_path):
    ann, bo, port = new_tab().page, new_tab().page, free_port()
    with Server(tmp_path, command=SEEDED_UPCARD, port=port) as server:
        sit(bo, open_table(ann, server.url, game="poker"), "Bo")
        tap(ann, "start")
        tap(ann, "deal")
        bo.wait_for_selector("#seat-2 img")
        hand = [card.get_attribute("data-card") for card in bo.locator("#seat-2 img").all()]
    with Server(tmp_path, command=SEEDED_UPCARD, port=port):
        tap(ann, "draw")
        bo.wait_for_selector(".yours")
        assert [box.get_attribute("value") for box in bo.locator("[name=discard]").all()] == hand
        ann.click("#hosting summary")
        tap(ann, "close")
        for page in (ann, bo):
            expect(page.locator("h1")).to_have_text("This table is closed")


def test_a_hidden_tab_gives_up_its_stream_and_its_title_still_calls_its_turn(new_tab):
    ann = new_tab().page
    bo = sit(new_tab().page, open_table(ann), "Bo")
    bo.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    with bo.expect_request(lambda request: "since=" in request.url):
        pass  # with nothing changed, only polling would ask
    tap(ann, "start")
    expect(bo).to_have_title("▶ Your bet · Blackjack with friends · Upcard")


def test_under_a_plain_wsgi_server_the_script_polls(new_tab):
    with fresh_server(command=(sys.executable, "-c", UNDER_WAITRESS)) as server:
        ann = new_tab().page
        bo = sit(new_tab().page, open_table(ann, server.url, game="high-low"), "Bo")
        tap(ann, "start")
        tap(bo, "deal")
        expect(ann.locator("[data-outcome]")).to_have_count(2)


def test_without_the_script_a_waiting_page_renews_itself(new_tab):
    ann, bo = new_tab().page, new_tab(java_script_enabled=False).page
    sit(bo, open_table(ann, game="classic"), "Bo")
    for move in ("start", "deal", "stand"):
        tap(ann, move)
    bo.wait_for_selector(".yours")
    tap(bo, "stand")
    expect(ann.locator("[data-outcome]")).to_have_count(2)


def test_behind_a_proxy_that_holds_events_back_a_move_still_shows_at_once(new_tab):
    ann, bo = new_tab().page, new_tab().page
    bo.route("**/events", lambda _: None)  # never answered
    sit(bo, open_table(ann, game="high-low"), "Bo")
    tap(ann, "start")
    expect(bo.locator("#do-deal")).to_be_enabled(timeout=5000)  # the slow check would take 8 s


def test_a_tab_whose_timers_are_held_up_still_calls_its_turn(new_tab):
    ann, bo = new_tab().page, new_tab().page
    address = open_table(ann)
    sit(bo, address, "Bo")
    bo.add_init_script("""Object.defineProperty(document, "hidden", {value: true});
        const [later, often] = [setTimeout, setInterval];
        window.setTimeout = (task) => later(task, 60000);
        window.setInterval = (task) => often(task, 60000);""")
    bo.reload()
    tap(ann, "start")
    expect(bo).to_have_title("▶ Your bet · Blackjack with friends · Upcard")


def test_eight_visible_tables_leave_the_browser_its_connections(new_tab):
    first = new_tab().page
    address = open_table(first, game="high-low")
    others = [first.context.new_page() for _ in range(7)]
    for page in others:
        page.goto(address)
    tap(others[-1], "start")
    for page in (first, *others):
        expect(page.locator("#do-deal")).to_be_enabled()
