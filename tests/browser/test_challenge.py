"""A challenge in a browser: its live board, and play with and without the script."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE

pytestmark = pytest.mark.slow


def test_the_board_is_live_and_keeps_what_is_typed_or_open(new_tab):
    teacher, pupil = new_tab().page, new_tab(PHONE)
    teacher.goto("/")
    teacher.click("nav >> text=Challenge")
    teacher.click("[value=open]")
    teacher.fill("#name", "Mis")
    pupil.page.goto(teacher.url)
    pupil.enter_challenge("Ann")
    teacher.click("#removing summary")
    pupil.play("deal")
    assert pupil.out_of_sight("#progress, .dock button:enabled, .in-play .fan") == []
    while pupil.plainest_move() != "deal":
        pupil.play(pupil.plainest_move())
    expect(teacher.locator("[data-entrant=Ann]")).to_contain_text("1 of 10 hands")
    expect(teacher.locator("#name")).to_have_value("Mis")
    expect(teacher.locator("#removing li")).to_be_visible()
    pupil.page.click("text=Board")
    teacher.click("#ask-to-close summary")
    teacher.click("[value=close]")
    expect(pupil.page.locator("[data-seed]")).to_be_visible()
    teacher.click("#see-the-hands")
    teacher.click("text=Replay them")
    teacher.wait_for_selector(".enhanced .projected")
    teacher.keyboard.press("n")
    expect(teacher.locator("h1")).to_have_text("Hand 2 of 10")


def test_it_can_be_played_and_reviewed_without_the_script(new_tab):
    tab = new_tab(PHONE, java_script_enabled=False)
    page = tab.page
    page.goto("/challenge")
    page.click("[value=open]")
    tab.enter_challenge("Ann")
    while not page.locator("#finished").count():
        with page.expect_navigation():
            page.click(f"[value={tab.plainest_move()}]:enabled")
    page.click("#finished")
    expect(page.locator(".challenge-hands > li")).to_have_count(10)
    page.click(".challenge-hands a")
    page.click("#frame-next")
    expect(page.get_by_role("status")).not_to_contain_text("Your move")
