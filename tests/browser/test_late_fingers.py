"""What a player saw is what counts, and a reload loses nothing."""

import os
import signal
import time

import pytest
from playwright.sync_api import expect

from benchmarks.harness import fresh_server
from tests.browser.student import Student
from tests.browser.tab import PHONE, SETTLED_MS
from tests.browser.test_feel import RECORD_SLIDES
from tests.browser.test_friends import open_table, sit, tap
from tests.luck import SEEDED_UPCARD
from webapp.model.games.set_cards import find_set

pytestmark = pytest.mark.slow


def a_set_on(page):
    while page.locator("#do-more:enabled").count():
        tap(page, "more")
    page.wait_for_timeout(2 * SETTLED_MS)
    layout = page.eval_on_selector_all("[name=pick]", "picks => picks.map(pick => pick.value)")
    return [f"[value='{card}']" for card in find_set(tuple(layout))]


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("picked", [0, 2])
def test_a_tap_on_a_card_that_a_rival_has_just_taken_picks_nothing(new_tab, picked):
    ann = new_tab().page
    bo = sit(new_tab(PHONE).page, open_table(ann, game="set"), "Bo")
    tap(ann, "start")
    tap(ann, "deal")
    found = a_set_on(ann)
    for card in found[:picked]:
        bo.click(card)
    place = middle_of(bo, found[2])
    for card in found:
        ann.click(card)
    bo.wait_for_selector(found[2], state="detached")
    bo.mouse.click(*place)
    expect(bo.locator(".note")).to_contain_text("cost you nothing")
    expect(bo.locator(".layout :checked")).to_have_count(0)
    for card in a_set_on(bo):
        bo.click(card)
    expect(bo.locator("#seat-2 [data-total]")).to_have_attribute("data-total", "1")


@pytest.mark.parametrize("gap", [0, 250])
def test_a_double_tap_on_the_third_card_picks_no_fourth(new_tab, gap):
    tab = new_tab(PHONE).sit_down("Ann", game="set").play("deal")
    *first, last = a_set_on(tab.page)
    for card in first:
        tab.page.click(card)
    tab.page.mouse.click(*middle_of(tab.page, last), click_count=2, delay=gap / 2)
    tab.says("A set!")
    tab.page.wait_for_timeout(SETTLED_MS)
    assert tab.page.locator(".layout :checked").count() == 0


@pytest.mark.parametrize("by_typing", [False, True])
def test_a_bet_that_is_changed_after_it_was_placed_is_dealt_as_it_shows(new_tab, by_typing):
    ann = new_tab(PHONE).page
    bo = sit(new_tab().page, open_table(ann), "Bo")
    tap(ann, "start")
    tap(ann, "bet")
    ann.fill("#bet-1", "110") if by_typing else ann.click(".chip.c100")
    expect(ann.locator("#do-deal")).to_contain_text("110 is placed")
    tap(bo, "bet")
    ann.wait_for_selector("[data-dealer] img")
    # The round may be over already, in which case the bet is in its field again.
    shown = ann.locator("#seat-1 .amount b, #bet-1")
    assert shown.evaluate("bet => bet.value ?? bet.textContent") == "110"


def test_the_offer_to_take_over_comes_by_itself(new_tab):
    ann, bo = new_tab().page, new_tab().page
    sit(bo, open_table(ann), "Bo")
    bo.evaluate("document.querySelector('[data-renew-in]').dataset.renewIn = 0.5")
    with bo.expect_request(bo.url):  # the whole page, although its version is the same
        pass


def test_a_turn_starts_afresh_after_the_machine_slept(new_tab):
    ann = new_tab().page
    with fresh_server(command=SEEDED_UPCARD) as server:
        open_table(ann, server.url, game="classic", clock="10")
        tap(ann, "start")
        tap(ann, "deal")
        os.kill(server.process.pid, signal.SIGSTOP)
        time.sleep(11)
        os.kill(server.process.pid, signal.SIGCONT)
        expect(ann.locator(".notices")).to_contain_text("the clock started again")
        assert ann.is_enabled("#do-stand")


def test_a_reload_keeps_the_trainers_correction_until_it_is_passed(new_tab):
    student = Student(new_tab(PHONE))
    student.page.goto("/train?deck=soft&soft17=stand")
    expect(student.page.locator(".small-print")).to_be_visible()
    student.answer(is_right=False)
    student.page.reload()
    expect(student.page.locator("[data-correct=no]")).to_be_visible()
    student.press("next")
    student.page.reload()
    expect(student.page.locator("[data-question]")).to_be_visible()


def test_winning_a_lessons_hand_pays_out(new_tab):
    student = Student(new_tab(reduced_motion="no-preference"))
    student.page.add_init_script(RECORD_SLIDES)
    student.page.goto("/learn/basics")
    student.press("next", "stand")
    student.page.wait_for_selector("main:not(.dealing) [data-outcome=win]")
    assert student.page.get_attribute("[data-net]", "data-net") == "10"
    assert student.page.evaluate("slides") == [True]  # one pile, down from the dealer


def test_a_script_error_is_noticed(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.page.evaluate("Promise.resolve().finally(() => null.side), 0")
    tab.page.wait_for_timeout(SETTLED_MS)
    assert "side" in str(tab.faults.pop())


@pytest.mark.parametrize("path", ["/daily", "/history"])
def test_a_page_goes_by_the_browsers_zone_from_the_first_visit(new_tab, path):
    page = new_tab(timezone_id="Asia/Tokyo").page
    page.goto(path)
    expect(page.locator("[name=tz]")).to_have_value("Asia/Tokyo")
