"""Play whole rounds in Safari's engine and in Firefox, with the cards moving."""

import time
from functools import partial

import pytest

from tests.browser.engines import Window, firefox, webkit
from tests.browser.tab import SETTLED_MS
from tests.programs import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[webkit, firefox], ids=["webkit", "firefox"])
def window(request, site):
    with request.param() as driver:
        driver.set_window_size(1280, 800)
        yield Window(driver, site)


def test_the_dealer_draws_and_the_result_shows_with_no_tap(window):
    window.sit_down("Ann", cards="TS 6D 9H TC 9D").play("deal stand")
    assert "the dealer busts with 25" in window.status
    assert window.find('[data-card="9D"]').is_displayed()


def test_insurance_a_split_a_double_and_a_second_round(window):
    window.sit_down("Ann", "Bo", cards="8H TS AC 8S 6D 5D 3C 9H TD 2S AH AS 9C KH KS 9D")
    window.play("deal insure decline split double stand surrender")
    assert "hands +20, insurance −5. Bo surrenders" in window.status
    assert "Bo wins 15: blackjack pays 3 to 2." in window.play("deal").status


def test_a_split_keeps_its_cards_large_while_its_chips_are_put_up(window):
    window.sit_down("Ann", cards="8H 6C 8S TD 3C").play("deal split")
    assert window.find(".in-play img").size["width"] > 64 and not window.holds(".seats-scroll")


def test_a_duels_bets_and_its_bar(window):
    window.sit_down("Ann", "Bo").driver.get(window.site)
    window.find("[form=match]").click()
    window.find(".enhanced .duel")
    window.driver.execute_script("window.neverReloaded = true")
    for bet, field in (("60", "#bet-1"), ("100", "#bet-2")):
        window.find(f"button[data-bet='{bet}']").click()
        assert window.find(field).get_attribute("value") == bet
        step = window.find("#moves [name=step]").get_attribute("value")
        window.find("#do-deal").click()
        wait_until(lambda step=step: not window.holds(f"[value='{step}'], .dealing"))
        time.sleep(SETTLED_MS / 1000)
    chance = float(window.find("#seat-1").get_attribute("data-chance"))
    wait_until(lambda: window.holds(f"#chance-bar [width='{round(100 * chance, 2)}']"))


def test_a_double_click_is_one_move(window):
    window.sit_down("Ann", cards="TH TC 2S 8D 7C TS").play("deal")
    window.driver.execute_script("""
        document.querySelector("main").dataset.pace = "instant";
        const hit = document.getElementById("do-hit");
        hit.click();
        setTimeout(() => hit.click(), 200);""")
    window.find('[data-card="7C"]')
    window.driver.execute_async_script("setTimeout(arguments[0], 900)")
    assert "19 beats 18" in window.play("stand").status


@pytest.mark.parametrize(
    ("game", "cards", "moves", "result"),
    [
        ("classic", "KH AS", "deal hit hit", "win with exactly 21"),
        ("high-low", "9S 2H", "deal", "wins with 9 of spades"),
        ("ace-of-spades", "AS", "deal", "You are the winner!"),
        ("poker", "AH 2S AD 3S 9C 4D 8C 5D 2D 7H KC QD JH 9S", "deal draw", "a pair of aces"),
    ],
)
def test_the_smaller_games(window, game, cards, moves, result):
    assert result in window.sit_down("Ann", game=game, cards=cards).play(moves).status


def test_a_lesson_is_dealt_and_corrected_and_the_trainer_asks(window):
    window.driver.get(f"{window.site}/learn/pairs")
    time.sleep(SETTLED_MS / 1000)
    window.find("[value=next]").click()
    window.find(".enhanced .study")
    window.driver.execute_script("window.neverReloaded = true")
    time.sleep(SETTLED_MS / 1000)
    assert "so split" in window.play("stand").find("[data-correct=no]").text
    assert "won with 18, pushed with 17" in window.play("split stand stand").status
    window.driver.get(f"{window.site}/train")
    window.find(".enhanced [data-question]")
    window.driver.execute_script("window.neverReloaded = true")
    assert window.play("hit").find("[data-correct]").is_displayed()


def test_a_timed_drill_flashes_its_cards_and_the_lab_fills_in(window):
    window.driver.get(f"{window.site}/count/countdown")
    window.driver.execute_script("arguments[0].value = 'casino'", window.find("#speed"))
    window.find("[value=start]").click()
    strip = window.find(".enhanced .flash div")
    left = partial(window.driver.execute_script, "return arguments[0].getBoundingClientRect().x")
    at_first = left(strip)
    wait_until(lambda: left(strip) < at_first - 100)
    window.driver.get(f"{window.site}/lab?decks=2&indices=no&ramp=1")
    assert "losing ramp" in window.find("[data-win]").text


def test_two_hands_are_played_from_one_stack(window):
    window.sit_down("Ann", cards="TH 5D 6C KS 6H TD 9S 8C").find("#players summary").click()
    window.find("#hands-1-2").click()
    window.find("#bet-2")
    time.sleep(SETTLED_MS / 1000)
    assert "In all, you win 30." in window.play("deal stand double").status
    assert window.find(".chips").text.startswith("1,030")
