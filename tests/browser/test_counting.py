"""Use the counting school, the lab and a counter's table in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS

pytestmark = pytest.mark.slow
# The card in the window, once the strip's animation is moved to this time.
CARD_AT = """milliseconds => {
    const window = document.querySelector(".flash"), box = window.getBoundingClientRect();
    window.firstElementChild.getAnimations()[0].currentTime = milliseconds;
    return document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2).dataset.card;
}"""  # noqa: E501


def start(page, slug, speed=None):
    page.goto(f"/count/{slug}")
    if speed:
        page.select_option("#speed", speed)
    page.dblclick("[value=start]")
    page.wait_for_selector("[data-task]")
    page.wait_for_timeout(SETTLED_MS)


def test_a_timed_deck_shows_each_card_for_one_beat(new_tab):
    page = new_tab(PHONE).page
    start(page, "countdown", "steady")
    cards = [image.get_attribute("data-card") for image in page.locator(".flash img").all()]
    assert [page.evaluate(CARD_AT, 1000 * beat + 1000) for beat in range(49)] == cards


def test_a_glimpse_fades_and_the_next_is_seen_afresh(new_tab):
    tab = new_tab()
    start(tab.page, "pairs", "slow")
    expect(tab.page.locator(".glimpse")).to_have_css("opacity", "0")
    tab.press("d")
    if tab.page.locator("#do-next").count():
        tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#task-2 .glimpse")).to_have_css("opacity", "1")


def test_a_drill_can_be_done_without_javascript(new_tab):
    page = new_tab(PHONE, java_script_enabled=False).page
    start(page, "countdown")
    while not page.locator("[data-passed]").count():
        page.wait_for_timeout(SETTLED_MS)
        with page.expect_navigation():
            page.click(".controls button")
    expect(page.locator(".headline")).to_contain_text("of 2 in")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_every_drills_question_and_answers_are_in_sight(new_tab, size):
    tab = new_tab(size)
    for slug in ("values", "pairs", "countdown", "tray", "true-count", "betting"):
        start(tab.page, slug, "slow" if slug == "countdown" else None)
        assert tab.out_of_sight(".controls button, .status, .task > *") == [], slug


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
@pytest.mark.parametrize("computers", [2, 3, 4, 6])
def test_the_computers_cards_are_in_sight(new_tab, size, computers):
    cards = " ".join(rank + suit for suit in "HDSC" for rank in "T9KQJ")
    tab = new_tab(size).sit_down("Ann", cards=cards, computers=str(computers))
    for move in ("deal", "stand"):
        assert tab.play(move).out_of_sight("[data-card], .tag, .move:enabled") == []


def test_computers_draw_at_a_natural_pace_before_the_dealer(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.sit_down("Ann", cards="AH 2S 9C KH 3S 8D 2C 4D 7H", computers="1")
    tab.page.evaluate("""() => {
        const seen = window.seen = new Map();
        setInterval(() => document.querySelectorAll(".dealing img[data-card]:not(.waiting)").forEach(
            card => seen.has(card.dataset.card) || seen.set(card.dataset.card, performance.now())), 10);
    }""")  # noqa: E501
    tab.page.click("#do-deal")
    tab.page.wait_for_selector(".dealing")
    tab.page.wait_for_selector(".dealing", state="detached")
    seen = dict(tab.page.evaluate("[...seen]"))
    assert list(seen)[-4:] == ["2C", "4D", "7H", "8D"]
    assert seen["7H"] - seen["2C"] > 600


def test_enter_answers_a_check_and_does_not_deal(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", checks="on", coach="off")
    page = tab.page
    while not page.locator("#running").count():
        moves = (
            move
            for move in ("decline", "stand", "deal")
            if page.locator(f"#do-{move}:enabled").count()
        )
        tab.play(next(moves))
    assert tab.out_of_sight(".spot-check > *, #do-deal") == []
    page.fill("#bet-1", "15")
    page.fill("#running", "99")
    page.press("#running", "Enter")
    expect(page.locator("[data-check-correct=no]")).to_be_visible()
    expect(page.locator("#bet-1")).to_have_value("15")


def test_the_lab_refines_in_place_and_leaves_the_form_alone(new_tab):
    page = new_tab().page
    page.goto("/lab?decks=4&penetration=65&indices=no")
    page.fill("#ramp", "1 2 3")
    expect(page.locator("[data-win]")).to_be_visible()
    page.wait_for_selector("[data-working]", state="detached", timeout=120_000)
    expect(page.locator("#ramp")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("ready")
    page.press("#ramp", "Enter")
    expect(page.locator("[data-win] .ramp tr").last.locator("td")).to_have_text(["1", "2", "3"])
    page.dblclick("#practise")
    expect(page.locator(".small-print")).to_contain_text("4 decks")


def test_tags_show_for_an_own_count_and_the_ramps_boxes_follow_its_first_count(new_tab):
    page = new_tab(PHONE).page
    page.goto("/preferences")
    expect(page.locator("#tags")).to_be_hidden()
    page.select_option("#system", "own")
    page.fill("#tags", "-1 ½ 1 1 1½ 1 ½ 0 -½ -1")
    page.click("text=My bets by the count")
    page.fill("#ramp_from", "-1")
    page.get_by_label("Bet at a count of −1 or less").fill("0")
    page.get_by_label("Bet at a count of 0", exact=True).fill("25")
    page.click(".saving button")
    expect(page.locator("#ramp")).to_have_value("0 25")
    expect(page.get_by_label("Bet at a count of 0", exact=True)).to_have_value("25")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
@pytest.mark.parametrize("hands", [2, 3])
def test_a_players_hands_are_chosen_with_a_tap_and_stay_in_sight(new_tab, size, hands):
    cards = " ".join(rank + suit for suit in "HDSC" for rank in "T9KQJ")
    tab = new_tab(size).sit_down("Ann", cards=cards)
    tab.page.click("#players summary")
    assert tab.out_of_sight(".hands-at-once button") == []
    with tab.a_move():
        tab.page.dblclick(f"#hands-1-{hands}")
    expect(tab.page.locator("[name^=bet-]")).to_have_count(hands)
    for move in ("deal", *["stand"] * hands):
        assert tab.play(move).out_of_sight("[data-card], .tag, .move:enabled, .status") == []
    tab.says("In all, you")
