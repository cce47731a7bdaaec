"""Drive side bets, free bets, the rule costs and the pocket card in a browser."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, SIDEWAYS
from tests.browser.test_friends import sit, tap

pytestmark = pytest.mark.slow
FREE = {"free_bets": "yes", "dealer_22": "pushes"}


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
@pytest.mark.parametrize("names", [["Ann"], ["Ann", "Bo"]])
def test_a_side_bet_and_a_free_bet_are_in_sight(new_tab, size, names):
    cards = "8H 6C 8D KD 3C" if len(names) == 1 else "8H 9S 6C 8D KS KD 3C"
    tab = new_tab(size).sit_down(*names, cards=cards, side_bet="pairs", **FREE)
    page = tab.page
    page.click(".pays:visible")
    expect(page.locator("#pay-table")).to_be_visible()
    page.click("#pay-table button")
    page.click("#side-1")
    page.click(".chip.c5")
    assert [page.input_value(field) for field in ("#bet-1", "#side-1")] == ["10", "5"]
    assert tab.out_of_sight(".bets input") == []
    tab.play("deal split")
    assert tab.out_of_sight(".token, .side-spot.hit, .in-play img, #do-double") == []
    assert not tab.scrolls_sideways()


def test_rule_costs_arrive_by_themselves_and_an_open_line_stays_open(new_tab):
    page = new_tab(PHONE).page
    page.goto("/rules?decks=5&soft17=hit&double=9-11")
    first = page.locator("[data-change]").first.get_attribute("id")
    page.click(f"[id='{first}'] summary")
    expect(page.locator("[data-change]")).to_have_count(24)
    expect(page.locator("[data-working]")).to_have_count(0)
    expect(page.locator(f"[id='{first}'] ul")).to_be_visible()


def test_a_side_bet_that_is_added_to_a_placed_bet_is_placed_too(new_tab):
    ann, bo = new_tab(PHONE).page, new_tab().page
    ann.goto("/friends?clock=0&side_bet=twenty")
    ann.fill("#player-1", "Ann")
    ann.click("[value=open]")
    ann.wait_for_selector(".waiting-room")
    sit(bo, ann.url, "Bo")
    tap(ann, "start")
    tap(ann, "bet")
    ann.fill("#side-1", "7")
    expect(ann.locator("#do-deal")).to_contain_text("17 is placed")


def test_the_pocket_card_saves_as_a_picture_and_prints_at_its_size(new_tab):
    page = new_tab().page
    page.goto("/strategy/card")
    with page.expect_download() as saving:
        page.click("[download$=png]")
    picture = Image.open(saving.value.path()).convert("L")
    assert picture.size == (1276, 2022) and picture.getextrema() == (0, 255)
    assert picture.info["dpi"] == pytest.approx((600, 600), abs=0.01)
    page.emulate_media(media="print")
    assert page.locator(".pocket-cards img").bounding_box()["width"] == pytest.approx(204, abs=1)
