"""Chips, sounds, keys, and all that must survive a careless player."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, SETTLED_MS, TWO_SEATS
from webapp.model.games.set_cards import find_set

pytestmark = pytest.mark.slow
COUNT_SOUNDS = """window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...when) {
        sounds++;
        start.apply(this, when);
    };"""
RECORD_SLIDES = """window.slides = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const height = (frame) => parseFloat(frame.transform.split(",")[1]);
        if (this.matches(".flying")) slides.push(height(frames.at(-1)) > height(frames[0]));
        return animate.call(this, frames, timing);
    };"""


@pytest.mark.parametrize(
    ("motion", "downwards"), [("no-preference", [True, False]), ("reduce", [])]
)
def test_winnings_slide_down_and_losses_up_while_the_next_deal_is_open(new_tab, motion, downwards):
    tab = new_tab(reduced_motion=motion)
    tab.page.add_init_script(RECORD_SLIDES)
    tab.sit_down("Ann", "Bo", cards="AH TS 9C KS 8S TD").play("deal")
    expect(tab.page.locator(".dealing")).to_have_count(0)
    tab.play("stand")
    expect(tab.page.locator(".moment")).to_be_visible()
    assert tab.page.evaluate("slides") == downwards
    assert tab.out_of_sight("#do-deal") == []
    assert downwards or tab.page.evaluate("document.getAnimations().length") == 0
    expect(tab.page.locator(".flying")).to_have_count(0)


def test_it_is_silent_until_the_switch_is_on_and_stays_on(new_tab):
    tab = new_tab()
    tab.page.add_init_script(COUNT_SOUNDS)
    tab.sit_down("Ann", cards="AH 9C KS 7D " * 2).play("deal").page.click(".chip.c5")
    assert tab.page.evaluate("sounds") == 0
    tab.page.click("#sound-switch")
    expect(tab.page.locator("#sound-switch")).to_have_attribute("aria-pressed", "true")
    expect(tab.page.locator("#bet-1")).to_have_value("15")
    tab.page.reload()
    assert tab.play("deal").page.evaluate("sounds") > 0


def test_a_dealt_card_needs_no_request(new_tab):
    tab, requests = new_tab(), []
    with tab.opening_a_table():
        tab.sit_down("Ann", "Bo", cards=TWO_SEATS)
    tab.page.on("request", lambda request: requests.append(request))
    tab.play("deal hit stand stand")
    # The browser fetches the tab's icon, as "other", whenever it likes.
    asked = [request.url for request in requests if request.resource_type != "other"]
    assert [address for address in asked if address.startswith("http")] == [tab.page.url] * 4
    assert tab.page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_letter_keys_on_a_cyrillic_layout(new_tab):
    tab = new_tab().sit_down("Ann", cards="TH TC 2S 8D 7C").play("deal")
    for key, code in (("р", "KeyH"), ("ы", "KeyS")):
        with tab.a_move():
            tab.page.dispatch_event("body", "keydown", {"key": key, "code": code})
    tab.says("19 beats 18")


def test_what_is_typed_outlasts_a_join_a_slow_answer_and_another_tab(new_tab):
    tab, held = new_tab().sit_down("Ann"), []
    page = tab.page
    page.fill("#bet-1", "35")
    page.click("#players summary")
    page.fill("#new-name", "Bo")
    page.route("**/blackjack", lambda route: held.append(route), times=1)
    with tab.a_move():
        page.press("#new-name", "Enter")
        page.fill("#name-1", "Anna")
        held[0].continue_()
    for field, text in (("#bet-1", "35"), ("#name-1", "Anna"), ("#new-name", "")):
        expect(page.locator(field)).to_have_value(text)
    page.keyboard.press("Escape")
    other = page.context.new_page()
    for bet in ("40", "45"):
        other.goto("/blackjack")
        other.evaluate("document.getElementById('do-shuffle').click()")
        other.wait_for_timeout(SETTLED_MS)
        page.evaluate("document.querySelector('.note')?.getAnimations()[0].finish()")
        page.fill("#bet-1", bet)
        tab.play("deal")
        expect(page.locator(".note")).to_have_css("opacity", "1")
        expect(page.locator("#bet-1")).to_have_value(bet)


def test_the_coach_switch_with_an_expired_session_says_so(new_tab):
    page = new_tab().sit_down("Ann").page
    page.context.clear_cookies()
    page.click("#coach-hints")
    expect(page.locator(".note")).to_contain_text("earlier visit")


@pytest.mark.parametrize(
    ("path", "typed", "button", "answer"),
    [
        (
            "/blackjack/setup",
            None,
            "[value=no-hole-card]",
            "[value=no-hole-card][aria-pressed=true]",
        ),
        ("/poker/judge", "AS KS QS JS TS", "main .primary", "[data-place]"),
        ("/camel-cards", "AAAAA 7", "main .primary", "[data-winnings='7']"),
    ],
)
def test_back_shows_the_page_again(new_tab, path, typed, button, answer):
    page = new_tab().page
    page.goto(path)
    if typed:
        page.fill("#hands", typed)
    page.click(button)
    page.wait_for_selector(answer)
    page.goto("/history")
    page.go_back()
    expect(page.locator(answer).first).to_be_visible()


def test_a_chip_adds_to_a_bet_as_the_server_would_read_it(new_tab):
    page = new_tab().sit_down("Ann").page
    for typed, then in {
        **{"２５": "30", "٢٥": "30", "$25.00": "30", "25 chips": "30", "": "5", "1,000": "500"},
        **{"2²": "2²", "2.5": "2.5", "-5": "-5", "abc": "abc"},
    }.items():
        page.fill("#bet-1", typed)
        page.click(".chip.c5")
        expect(page.locator("#bet-1")).to_have_value(then)


def test_the_calculator_by_taps_alone(new_tab):
    page = new_tab(PHONE, has_touch=True).page
    page.goto("/calculator")
    for pick in ("hand 8", "hand 8", "up 6"):
        page.tap(f"[value='{pick}']")
    assert page.url.endswith("/calculator")
    page.tap("main .primary")
    expect(page.locator("h2").first).to_have_text("Splitting is best")


def test_the_offer_to_rename_comes_with_the_change(new_tab):
    page = new_tab().sit_down("Ann").page
    page.goto("/blackjack/setup")
    expect(page.locator("[name=rename-1]")).to_be_hidden()
    page.fill("#player-1", "Anna")
    expect(page.locator("[name=rename-1]")).to_be_visible()


def test_enter_on_a_poker_card_draws(new_tab):
    tab = new_tab().sit_down("Ann", game="poker", cards="AS").play("deal")
    tab.page.check("[value=AS]")
    tab.press("Enter")
    tab.says("Computer")
    expect(tab.page.locator("[data-card=AS]")).to_have_count(0)


def test_alone_at_set_the_third_tap_claims_and_no_tap_is_lost(new_tab):
    tab = new_tab(PHONE, has_touch=True, reduced_motion="no-preference")
    page = tab.sit_down("Ann", game="set").play("deal").page
    last_place, last_size = None, 12
    for score in range(1, 6):
        while page.is_enabled("#do-more"):
            expect(page.locator(".dealing")).to_have_count(0)
            page.wait_for_timeout(SETTLED_MS)
            tab.play("more")
        layout = page.eval_on_selector_all("[name=pick]", "all => all.map(box => box.value)")
        # The place of the last claim's last tap comes last, or that would be a double tap.
        found = sorted(find_set(tuple(layout)), key=lambda card: layout.index(card) == last_place)
        if len(layout) != last_size:  # the cards have moved
            page.wait_for_timeout(2 * SETTLED_MS)
        for card in found:  # at once, while the last three are still arriving
            page.tap(f"[value='{card}']", force=True)
        last_place, last_size = layout.index(found[-1]), len(layout)
        expect(page.locator("[data-hand]")).to_have_attribute("data-total", str(score))
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
