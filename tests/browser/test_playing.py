import pytest
from playwright.sync_api import expect

from tests import luck
from tests.browser.tab import PHONE, SETTLED_MS, TWO_SEATS
from webapp.model.games.set_cards import find_set

pytestmark = pytest.mark.slow
RESULT = "Ann wins 10: 20 beats 17."


@pytest.mark.parametrize("scripted", [True, False])
def test_two_seats_by_mouse(new_tab, scripted):
    tab = new_tab(java_script_enabled=scripted).sit_down("Ann", cards=TWO_SEATS)
    tab.page.click("#players summary")
    tab.page.get_by_label("New player's name").fill("Bo")
    tab.play("join")
    tab.page.fill("#bet-2", "$25")
    assert tab.page.locator(".rack").is_visible() == scripted
    tab.play("deal hit stand stand").says(f"{RESULT} Bo wins 25: 19 beats 17.")
    tab.page.click("text=Review this round")
    tab.page.click("#frame-back")
    tab.says("Bo to play")


def test_two_seats_by_keyboard_alone(new_tab):
    tab = new_tab().sit_down("Ann", "Bo", cards=TWO_SEATS)
    page = tab.page
    entries = page.evaluate("window.neverReloaded = history.length")
    for _ in range(30):
        if page.evaluate("document.activeElement.id") != "bet-2":
            page.keyboard.press("Tab")
    page.keyboard.type("2h?")  # keys are inert while typing
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("'2h?' is not a bet")
    expect(page.locator("#bet-2")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("25")
    page.wait_for_timeout(SETTLED_MS)
    tab.press("Enter")
    page.focus("#do-hit")
    tab.press("Space")
    expect(page.locator("#do-hit")).to_be_focused()
    tab.press("s")
    expect(page.locator("#announcer")).to_contain_text(
        "Ann stands on 20. Bo to play. Hard 19 (9 of"
    )
    tab.press("S")
    tab.says(RESULT)
    expect(page.locator("#do-deal")).to_be_focused()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Surrender")
    assert page.evaluate("[neverReloaded, history.length, scrollY]") == [entries, entries, 0]


def test_the_other_keys_and_turning_them_off(new_tab):
    tab = new_tab().sit_down("Ann", "Bo", cards="8H TS AC 8S 6D 7D 3C 9H TD")
    tab.press("Enter", "i", "n", "p", "d", "s", "r")
    tab.says("Ann wins 15: hands +20, insurance −5. Bo surrenders")
    tab.page.goto("/preferences")
    tab.page.select_option("#keys", "off")
    tab.page.click("main button")
    expect(tab.page.locator(".note")).to_contain_text("saved")
    tab.page.goto("/blackjack")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_timeout(SETTLED_MS)
    tab.says("Bo surrenders")
    expect(tab.page.locator("#do-deal kbd")).to_be_hidden()


def test_a_double_tap_stands_one_hand_and_deals_nothing(new_tab):
    tab = new_tab(PHONE, has_touch=True).sit_down("Ann", "Bo", cards=TWO_SEATS).play("deal")
    # The second tap lands the instant that the next hand appears, which is the worst case.
    tap_again = """id => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        document.getElementById(id).click();
    }).observe(document.querySelector(".table"), {attributeFilter: ["data-turn"]})"""
    for second, then in (("do-stand", "Bo to play"), ("do-deal", "Bo wins")):
        tab.page.evaluate(tap_again, second)
        with tab.a_move():
            tab.page.tap("#do-stand")
        tab.says(then)


def test_betting_with_chips(new_tab):
    tab = new_tab(PHONE, has_touch=True).sit_down("Ann", "Bo", cards=TWO_SEATS)
    tab.page.tap('[data-seat="2"] .plate')
    for change, bet in ((25, 35), ("double", 70), ("repeat", 10), ("clear", 0), (100, 100)):
        tab.page.tap(f'[data-bet="{change}"]')
        expect(tab.page.locator("#bet-2")).to_have_value(str(bet))
    for _ in range(3):
        tab.page.tap("[data-bet=double]")
    tab.press("Enter")
    expect(tab.page.locator(".amount b")).to_have_text(["10", "500"])


@pytest.mark.parametrize("skip", ["key", "tap"])
def test_only_new_cards_move_the_result_waits_and_a_skip_does_nothing_else(new_tab, skip):
    tab = new_tab(reduced_motion="no-preference").sit_down("Ann", cards="TH 2C QS 3D 4H 9S")
    page, status = tab.page, tab.page.locator("[role=status]")
    tab.play("deal")
    expect(status).to_be_visible()
    page.evaluate("""() => {
        window.moved = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...parts) {
            moved.push(this.dataset.card);
            const animation = animate.apply(this, parts);
            if (this.dataset.card === "4H") window.setTimeout = () => {}; // time stands still
            return animation;
        };
    }""")
    tab.play("stand")
    expect(page.locator('[data-card="4H"]')).to_be_visible()
    expect(page.locator("img.waiting")).to_have_count(1)
    assert page.evaluate("moved") == ["3D", "3D", "4H"]  # the hole card turns in two halves
    expect(status).to_be_hidden()
    page.keyboard.press("Enter") if skip == "key" else page.click("#do-deal")
    expect(status).to_be_visible()
    page.wait_for_timeout(SETTLED_MS)
    tab.says("You win 10: 20 beats 18.")
    expect(page.locator('[data-card="9S"]')).to_be_visible()


def test_reduced_motion_moves_nothing(new_tab):
    tab = new_tab().sit_down("Ann", cards="TH 2C QS 3D")
    tab.page.evaluate("() => { Element.prototype.animate = () => { throw 'moved' } }")
    tab.play("deal stand").says("You stand")


def test_a_network_failure_is_said_and_the_round_is_intact(new_tab):
    tab = new_tab().sit_down("Ann", "Bo", cards=TWO_SEATS).play("deal")
    tab.page.context.set_offline(True)
    tab.page.click("#do-hit")
    expect(tab.page.get_by_role("alert")).to_contain_text("The connection failed")
    tab.page.context.set_offline(False)
    tab.play("hit").says("Ann draws an 8 of hearts: 20.")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_a_first_visit_and_a_move_are_light_and_stay_on_this_host(new_tab, site):
    tab, requests = new_tab(), []
    tab.page.on("requestfinished", lambda request: requests.append(request))

    def bytes_moved():
        assert requests
        assert all(request.url.startswith(site) for request in requests)
        sizes = [request.sizes() for request in requests]
        moved = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
        requests.clear()
        return moved

    with tab.opening_a_table():
        tab.page.goto("/blackjack")
    assert bytes_moved() < 60_000
    with tab.opening_a_table():
        tab.sit_down("Ann", "Bo", cards=TWO_SEATS)
    for move in ("deal", "hit", "stand", "stand"):
        requests.clear()
        tab.play(move)
        assert bytes_moved() < 15_000, move


def test_history_by_arrow_keys_in_local_time(new_tab):
    tab = new_tab(timezone_id="Asia/Tokyo", locale="en-GB").sit_down("Ann", "Bo", cards=TWO_SEATS)
    tab.play("deal hit stand stand").page.click("text=Review this round")
    expect(tab.page.locator("time")).to_contain_text("GMT+9")
    for key, text in (
        ("ArrowLeft", "Bo to play"),
        ("ArrowLeft", "Ann to"),
        ("ArrowRight", "Bo to"),
    ):
        tab.page.keyboard.press(key)
        tab.says(text)
    assert tab.page.url.endswith("?move=2")
    tab.page.goto("/history")
    expect(tab.page.locator("[name=tz]")).to_have_value("Asia/Tokyo")


def test_classic(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", game="classic", cards="KH AS")
    tab.press("Enter", "h", "h")
    tab.says("BlackJack")


def test_high_low(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", "Bo", game="high-low", cards="2H 9S")
    tab.play("deal").says("Bo wins with 9 of spades.")


def test_ace_of_spades(new_tab):
    new_tab(PHONE).sit_down("Ann", game="ace-of-spades", cards="AS").play("deal").says("winner!")


def test_poker(new_tab):
    tab = new_tab(PHONE).sit_down(
        "Ann", "Bo", game="poker", cards="2H 3S 4H 3C 6H 7S 8H 9S KC JS TH"
    )
    tab.play("deal").page.get_by_role("checkbox", name="king of clubs").check()
    tab.play("draw")
    expect(tab.page.locator(":checked")).to_have_count(0)
    tab.press("d")
    tab.says("Ann has a flush to the ten")


def test_set(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", "Bo", game="set").play("deal")
    while tab.page.is_enabled("#do-more"):
        tab.play("more").page.wait_for_timeout(800)  # cards that have just moved take no tap
    layout = tuple(box.get_attribute("value") for box in tab.page.locator("[name=pick]").all())
    assert tab.out_of_sight(".layout img") == []
    for card in find_set(layout):
        tab.page.get_by_role("checkbox", name=card).check()
    tab.page.get_by_role("radio", name="Bo").check()
    tab.play("claim").says("A set! Bo scores a point.")
    expect(tab.page.locator(":checked")).to_have_count(0)


def test_camel_cards(new_tab):
    page = new_tab(PHONE).page
    page.goto("/camel-cards")
    upload = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"2233J 10\n44456 1\n"}
    page.set_input_files("#file", upload)
    page.click("text=Rank the hands")
    expect(page.locator(".edge b")).to_have_text(["12", "21"])


def test_a_server_deals_what_the_tests_name_decides(new_tab):
    def first_cards(name):
        luck.begin(name)
        cards = new_tab().sit_down("Ann", game="poker").play("deal").page.locator("[data-card]")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    one, two, one_again = map(first_cards, ["one", "two", "one"])
    assert one == one_again != two
