"""The table must survive double taps, broken animations, and browsers that lack something."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, SETTLED_MS, TWO_SEATS

pytestmark = pytest.mark.slow
OLD_FORM_DATA = """const Modern = FormData;
    window.FormData = class extends Modern { constructor(form) { super(form); } };"""


def double_tap(tab, selector):
    box = tab.page.locator(selector).bounding_box()
    for pause in (200, 1500):
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.page.wait_for_timeout(pause)


@pytest.mark.parametrize(
    "mode",
    [{}, {"reduced_motion": "no-preference"}, {"java_script_enabled": False}],
    ids=["still", "moving", "no script"],
)
@pytest.mark.parametrize(
    ("names", "cards", "move", "held"),
    [
        (["Ann"], "TH TC 2S 8D 7C TS", "hit", 3),
        (["Ann"], "8H 6C 8S TD 8D 8C", "split", 3),
        (["Ann", "Bo"], TWO_SEATS, "stand", 2),
    ],
)
def test_two_taps_are_one_move(new_tab, mode, names, cards, move, held):
    tab = new_tab(PHONE, has_touch=True, **mode).sit_down(*names, cards=cards).play("deal")
    expect(tab.page.locator(".dealing")).to_have_count(0)
    double_tap(tab, f"#do-{move}")
    expect(tab.page.locator("[aria-current] img")).to_have_count(held)


@pytest.mark.parametrize("fault", ["return { cancel() {} }", "throw new Error('broken')"])
def test_an_animation_that_never_ends_or_fails_holds_nothing_up(new_tab, fault):
    tab = new_tab(reduced_motion="no-preference").sit_down("Ann", cards="TS 6D 9H TC 9D")
    tab.play("deal").page.evaluate(f"() => {{ Element.prototype.animate = () => {{ {fault} }} }}")
    expect(tab.page.locator(".dealing")).to_have_count(0)
    tab.play("stand")
    expect(tab.page.get_by_role("status")).to_be_visible()
    expect(tab.page.locator('[data-card="9D"]')).to_be_visible()
    tab.faults = [error for error in tab.faults if "broken" not in str(error)]


@pytest.mark.parametrize(
    ("lack", "is_enhanced"),
    [
        (OLD_FORM_DATA + "delete AbortSignal.timeout", True),
        ("delete Element.prototype.animate", True),
        ("delete Element.prototype.getAttributeNames", True),  # found out only in mid-move
        ("delete SubmitEvent.prototype.submitter", False),
        ("delete window.fetch", False),
    ],
)
def test_a_browser_that_lacks_something_still_plays(new_tab, lack, is_enhanced):
    tab = new_tab(reduced_motion="no-preference")
    tab.page.add_init_script(f"if (location.pathname === '/blackjack') {{ {lack} }}")
    tab.sit_down("Ann", cards="TS 6D 9H TC 9D")
    tab.page.wait_for_timeout(SETTLED_MS)
    assert tab.page.locator(".rack").is_visible() == is_enhanced
    tab.play("deal")
    expect(tab.page.locator(".dealing")).to_have_count(0)
    tab.play("stand").says("the dealer busts with 25")
    tab.faults = [error for error in tab.faults if "getAttributeNames" not in str(error)]


def test_a_page_from_before_an_upgrade_makes_its_move_and_loads_the_new_site(new_tab):
    tab = new_tab().sit_down("Ann", cards="TS 6D 9H TC 9D").play("deal")
    tab.page.evaluate("window.isOld = document.querySelector('[rel=stylesheet]').href += '?old'")
    tab.play("stand").says("the dealer busts with 25")
    assert tab.page.evaluate("window.isOld") is None


def test_every_mark_has_a_form_that_older_browsers_know():
    styles = "".join(file.read_text() for file in Path("static/css").glob("*.css"))
    with_spoken_text = re.findall(r'(content: "[^"]*");\s+\1 / ', styles)
    assert len(with_spoken_text) == len(re.findall(r'content: "[^"]*" / ', styles)) > 0
