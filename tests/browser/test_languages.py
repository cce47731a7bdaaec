"""Each translation on the narrowest phone, and its keys."""

import pytest

from tests.browser.tab import PHONE, SETTLED_MS
from tests.browser.test_crowds import FAULTS, at_each_size, play_a_random_round
from tests.browser.test_fit import ALWAYS, problems
from tests.web.rendering.test_catalogues import TRANSLATED
from webapp.model.games import GAMES
from webapp.training.lessons.curriculum import LESSONS

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("code", TRANSLATED)]
PAGES = [
    *("/", "/history", "/stats", "/mistakes", "/fairness", "/history/import", "/matches"),
    *("/blackjack/setup", "/preferences", "/players", "/devices", "/friends", "/challenge"),
    *("/duel", "/duel/study", "/strategy", "/strategy/card", "/calculator?hand=8+8&up=T"),
    *("/side-bets", "/indices", "/lab", "/count", "/trip", "/trip/systems", "/glossary"),
    *("/learn", "/train", "/train/test", "/daily", "/puzzles", "/puzzles/sprint", "/poker/judge"),
    *(f"/learn/{slug}" for slug in LESSONS),
]


def test_no_page_scrolls_sideways(new_tab, code):
    tab, wide = new_tab(PHONE, locale=code), []
    tab.sit_down("Ann", "Bo")
    for path in PAGES:
        assert tab.page.goto(path).ok, path
        tab.page.evaluate("document.querySelectorAll('.page details').forEach(d => d.open = true)")
        wide += [path] * tab.scrolls_sideways()
    assert (tab.page.get_attribute("html", "lang"), wide) == (code, [])


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_covered(new_tab, code, seed):
    tab = new_tab(locale=code)
    for _ in play_a_random_round(tab, seed, fewest=1):
        for size in at_each_size(tab, [PHONE, (640, 360)]):
            assert tab.page.evaluate(FAULTS) == [], size
            assert not tab.scrolls_sideways()


def test_every_move_is_whole_and_in_sight(new_tab, code):
    tab = new_tab(PHONE, locale=code).sit_down("Ann", cards="8H AC 8S 6D 3C KH 9S", coach="hints")
    for move in ("deal", "insure", "split", "double", "stand"):
        assert problems(tab.play(move), ALWAYS) == [], move
    for game in [game for game in GAMES if game != "blackjack"]:
        assert problems(tab.sit_down("Ann", "Bo", game=game).play("deal"), ALWAYS) == [], game


def test_the_switch_then_the_keys_shown_work_also_under_an_input_method(new_tab, code):
    tab = new_tab().sit_down("Ann", cards="2H 7C 3S TD 2C 2D").play("deal")
    page = tab.page
    page.click(f".languages [value={code}]")
    page.wait_for_selector(f"html[lang={code}] #do-hit:enabled")
    page.wait_for_load_state()
    page.wait_for_timeout(SETTLED_MS)
    key = page.inner_text("#do-hit kbd")
    with tab.a_move():
        page.keyboard.press(key.lower())
    with tab.a_move():
        page.dispatch_event("body", "keydown", {"key": "Process", "code": f"Key{key}"})
    assert page.locator("[data-card='2C'], [data-card='2D']").count() == 2
    assert page.get_attribute("#do-hit", "data-key") == "H"
