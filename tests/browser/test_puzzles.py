"""Puzzles in a browser. The site runs in this process, so that a test can choose the puzzle."""

from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.student import Student
from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS
from tests.browser.test_layout import AXE_TAGS
from tests.browser.test_training import KEYS
from webapp.training.puzzles import bank, sprint

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def fullest(theme):
    of_theme = (puzzle for puzzle in bank.puzzles() if puzzle.theme == theme)
    return max(of_theme, key=lambda p: (len(p.hand + p.seen + p.score), len(p.rules), p.rating))


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_all_that_decides_a_puzzle_is_in_sight_and_so_is_its_reason(new_tab, set_puzzle, size):
    for theme in ("long", "dealers-rule", "seen-cards", "duel-move", "duel-bet"):
        set_puzzle(fullest(theme))
        tab = new_tab(size)
        page = tab.page
        page.goto("/puzzles")
        shown = ".felt .fan, .setting, .dock button:enabled, .study-bar .rating"
        assert tab.out_of_sight(shown) == [] and not tab.scrolls_sideways(), theme
        assert not Axe().run(page, options={"runOnly": AXE_TAGS}).response["violations"]
        Student(tab).answer(is_right=False)
        assert tab.out_of_sight(f"{shown}, [data-correct]") == [], theme


def test_a_move_and_a_bet_by_keys_alone(new_tab, set_puzzle):
    move, bet = fullest("hard"), fullest("duel-bet")
    set_puzzle(move)
    page = new_tab().page
    page.goto("/puzzles")
    page.wait_for_selector(".enhanced")
    set_puzzle(bet)
    for keys, heard in (
        ([KEYS[move.answers[0]]], "Right"),
        (["Enter"], "Your bet, from 10"),
        ([bet.answers[0][-2], "Enter"], "Right"),
    ):
        page.wait_for_timeout(SETTLED_MS)
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#announcer")).to_contain_text(heard)


@pytest.mark.parametrize("scripted", [True, False])
def test_a_double_tap_is_one_answer_and_back_gives_no_other(new_tab, set_puzzle, scripted):
    set_puzzle(fullest("hard"))
    page = new_tab(PHONE, java_script_enabled=scripted).page
    page.goto("/puzzles")
    page.wait_for_timeout(SETTLED_MS)
    page.dblclick("#do-hit", delay=60)
    page.wait_for_timeout(2 * SETTLED_MS)
    page.go_back()
    page.goto("/puzzles/rating")
    expect(page.locator("#rating")).to_contain_text("after 1 puzzle")


@pytest.mark.parametrize("scripted", [True, False])
def test_a_sprint_ends_by_itself(new_tab, monkeypatch, scripted):
    monkeypatch.setattr(sprint, "SECONDS", 3)
    page = new_tab(PHONE, java_script_enabled=scripted).page
    page.goto("/puzzles/sprint")
    page.click("[value=start]")
    page.wait_for_selector("[data-score='0']")
