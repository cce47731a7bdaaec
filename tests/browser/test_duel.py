"""A duel in a browser: its bets, its bar, and that all of it fits a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS

pytestmark = pytest.mark.slow
LONG = "W" * 19


def open_duel(tab, one="Ann", other="Ben"):
    tab.page.goto("/duel")
    tab.page.fill("#player-1", one)
    tab.page.fill("#player-2", other)
    tab.page.click("[value=open]")
    tab.page.wait_for_selector(".enhanced .duel")
    return tab.page


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_a_whole_duel_stays_in_sight_and_each_player_in_their_seat(new_tab, size):
    tab = new_tab(size)
    page = open_duel(tab, f"1{LONG}", f"2{LONG}")
    while not page.locator("#finale").count():
        move = tab.plainest_move()
        shown = "#score > span, #chance-bar span, .dock button:enabled, .dealer .fan"
        shown += ", .bet input, .stakes .chosen" if move == "bet" else ", .in-play .fan"
        assert tab.out_of_sight(shown) == [] and not tab.scrolls_sideways()
        one, other = (page.locator(f"#seat-{number}").bounding_box() for number in (1, 2))
        assert one["x"] < other["x"] or one["y"] < other["y"]
        if page.locator("#stakes").count():
            page.click("button[data-bet='70']")
            expect(page.locator("#stakes p:visible")).to_contain_text("Bet 70 If you both win")
            page.fill(".bet input", "30")
            expect(page.locator(".amounts .chosen")).to_have_text("30")
        tab.play(move)
    assert tab.out_of_sight("#winner, #host-rematch") == []


def test_a_double_tap_on_bet_does_not_bet_for_the_other(new_tab):
    page = open_duel(new_tab(PHONE))
    page.click("button[data-bet='60']")
    page.click("#do-deal")
    page.wait_for_selector("#bet-2")
    page.evaluate("document.getElementById('do-deal').click()")
    page.wait_for_timeout(2 * SETTLED_MS)
    expect(page.locator("#bet-2")).to_have_value("10")
    expect(page.locator("#seat-1 .amount b")).to_have_text("60")


def test_the_bar_waits_for_the_cards(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    page = open_duel(tab)
    tab.play("bet")
    before = page.inner_text("#chance-bar")
    page.evaluate("document.querySelector('main').dataset.pace = 'slow'")
    page.click("#do-deal")
    while_dealing = "document.querySelector('.dealing #chance-bar')?.innerText"
    assert page.wait_for_function(f"() => {while_dealing}").json_value() == before
    chance = float(page.get_attribute("#seat-1", "data-chance"))
    expect(page.locator("#chance-bar rect.seat-1")).to_have_attribute(
        "width", str(round(100 * chance, 2))
    )


def test_it_can_be_played_without_the_script(new_tab):
    tab = new_tab(PHONE, java_script_enabled=False)
    page = tab.page
    page.goto("/")
    page.click("[form=match]")
    page.fill("#bet-1", "40")
    with page.expect_navigation():
        page.press("#bet-1", "Enter")
    while not page.locator("#finale").count():
        with page.expect_navigation():
            page.click(f"[value={tab.plainest_move()}]:enabled")
    page.click("#every-decision summary")
    page.click("#every-decision a")
    expect(page.locator("[data-bet='40']")).to_contain_text("played")
