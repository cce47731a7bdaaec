"""What makes the table a game, at any size of text, and the site's tabs on a phone."""

import pytest

from tests.browser.tab import DESKTOP, PHONE, SIDEWAYS
from tests.browser.test_crowds import CARD_WIDTHS
from tests.browser.test_fit import ALWAYS, at_every_size, problems
from webapp.web.rendering.navigation import SECTIONS

pytestmark = pytest.mark.slow
UP_CARD_IS_WHOLE = """() => {
    const card = document.querySelector("[data-dealer] img"), box = card.getBoundingClientRect();
    return [0.1, 0.5, 0.95].every((x) =>
        document.elementFromPoint(box.left + x * box.width, box.top + box.height / 2) === card);
}"""
CLIPPED = """[...document.querySelectorAll(".strip .lines, .strip .lines > span")]
    .filter((line) => line.scrollWidth > line.clientWidth || line.scrollHeight > line.clientHeight + 2)
    .map((line) => line.textContent)"""  # noqa: E501
BROKEN_WORDS = """[...document.querySelectorAll(".plate bdi")].flatMap(({firstChild: text}) =>
    [...text.data.matchAll(/\\S+/g)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(String))"""
NAMES = ["Hannelore", "Alexandria Johnson", "Maximiliane", "Eberhardt Müller", "Christopher"]


def test_the_up_card_is_whole_from_the_deal_to_the_end(new_tab):
    tab = new_tab().sit_down("Ann", cards="TH 2C KS 2D 3H 2S 4C 5D")
    for move in ("deal", "stand"):
        tab.play(move)
        assert all(tab.page.evaluate(UP_CARD_IS_WHOLE) for _ in at_every_size(tab))


def test_every_move_shows_with_its_own_colour_and_signal_and_the_main_two_lead(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", cards="8H 6C 8S TD 2C").play("deal")
    moves = tab.page.locator(".move:has(.gesture)")
    looks = moves.evaluate_all(
        "all => all.map(m => [getComputedStyle(m).backgroundColor, m.firstChild.innerHTML,"
        " m.offsetWidth * m.offsetHeight])"
    )
    colours, signals, areas = zip(*looks, strict=True)
    assert len(set(colours)) == len(set(signals)) == 5 and min(areas[:2]) > max(areas[2:])
    tab.play("hit")
    assert tab.page.locator(".move:has(.gesture):disabled:visible").count() == 3


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_it_works_with_text_at_200_per_cent(new_tab, size):
    tab = new_tab(size).sit_down("Ann", "Bo", cards="8H TS 6C 8S 9D TD 3H", coach="hints")
    sizes = """[...document.querySelectorAll("#do-hit, .status")]
        .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
    before = tab.play("deal").page.evaluate(sizes)
    tab.page.evaluate("document.documentElement.style.fontSize = '200%'")
    tab.page.evaluate("dispatchEvent(new Event('resize'))")
    assert all(now > was for now, was in zip(tab.page.evaluate(sizes), before, strict=True))
    for move in ("split", "stand", "stand", "stand"):
        assert problems(tab, ALWAYS) == [], move
        tab.play(move)


@pytest.mark.parametrize("size", [(250, 445), (188, 334)])
def test_it_works_on_a_phone_that_is_zoomed_in(new_tab, size):
    tab = new_tab().sit_down("Ann", "Bo", cards="TH TS 6C 2S 9D TD 3H")
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    for move in ("deal", "hit", "stand", "stand"):
        assert tab.play(move).out_of_sight(ALWAYS) == [], move


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_at_360_px_no_verdict_is_clipped_and_no_name_broken(new_tab, seats):
    cards = f"{'TH ' * seats} 6C {'KS ' * seats} TD {'9D ' * seats}"
    tab = new_tab(PHONE).sit_down(
        *NAMES[:seats], cards=cards, decks="8", coach="hints", count="yes"
    )
    tab.page.fill("#bet-1", "450")
    for move in ("deal", "double", *["hit"] * (seats - 1)):
        page = tab.play(move).page
        assert page.evaluate(CLIPPED) + page.evaluate(BROKEN_WORDS) == [], move
    assert "Wrong" in page.inner_text(".strip")


def test_each_seat_keeps_its_verdict_and_a_tap_opens_it(new_tab):
    tab = new_tab(PHONE).sit_down("Ann", "Bo", cards="TH 9S 7C 6D KS TD").play("deal stand stand")
    tab.page.click("[data-seat='1'] .plate")
    assert "Standing cost" in tab.page.inner_text(":popover-open")
    tab.page.click(":popover-open button")
    assert tab.page.locator(":popover-open").count() == 0


def test_it_says_when_seats_are_scrolled_away_and_which_way(new_tab):
    tab = new_tab(PHONE).sit_down(*"ABCDEFG", cards="2H 3H 4H 5H 6H 7H 8H 9C").play("deal")
    tab.play("stand " * 7)
    for top, is_below in ((0, True), (999, False)):
        tab.page.evaluate(f"document.querySelector('.seats').scrollTop = {top}")
        tab.page.wait_for_selector("html.more-below" if is_below else "html:not(.more-below)")
        assert tab.out_of_sight(".more-seats") == []
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.wait_for_selector(".more-seats", state="hidden")


def test_a_match_on_one_screen_has_equal_seats_and_stays_put_when_offline(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/friends?rounds=5&player-1=Alexandria+Johnson&player-2=Maximiliane+Muster")
    tab.page.click("[name=here]")
    tab.page.wait_for_timeout(450)
    assert len(set(tab.play("bet").page.evaluate(CARD_WIDTHS))) == 1
    tab.page.evaluate("document.body.classList.add('offline')")
    assert tab.out_of_sight(".banner, .felt img") == [] and not tab.scrolls_sideways()


@pytest.mark.parametrize(("game", "seats"), [("set", 2), ("poker", 3)])
def test_a_phone_shows_the_tally(new_tab, game, seats):
    tab = new_tab(PHONE).sit_down(*NAMES[:seats], game=game).play("deal")
    assert tab.page.locator(".tally").count() == seats and tab.out_of_sight(".tally") == []


def test_every_row_of_tabs_is_one_line_at_360_px_and_so_are_the_small_games(new_tab, app):
    page, urls = new_tab(PHONE).page, app.url_map.bind("")
    tops = "all => new Set(all.map(each => each.getBoundingClientRect().top)).size"
    for tab in (tab for tabs in SECTIONS.values() for tab in tabs if tab.endpoint != "setup.show"):
        page.goto(urls.build(tab.endpoint))
        for row in page.locator("nav.tabs").all():
            assert row.locator("a").evaluate_all(tops) == 1, tab
            assert row.evaluate("row => row.scrollWidth <= row.clientWidth"), tab
    page.goto("/")
    assert (
        page.locator(".small li").count() == 6 and page.locator(".small li").evaluate_all(tops) == 1
    )
