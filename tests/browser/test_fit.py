"""The dealer, the hand in play, the status and the moves show together, with nothing over them."""

from itertools import product

import pytest

from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS, TWO_SEATS
from tests.browser.test_crowds import FAULTS

pytestmark = pytest.mark.slow
SIZES = [
    *(PHONE, (390, 844), (640, 360), SIDEWAYS, (844, 390), (768, 1024), (800, 600)),
    *((1024, 600), (1024, 768), DESKTOP, (1920, 1080)),
]
NAMES = [f"Alexandria Johnson {letter}" for letter in "ABCDEFG"]
ALWAYS = "[data-dealer] img, [role=status], .move:enabled, [aria-current] :is(img, .total)"
CUT_OFF = """[...document.querySelectorAll(".name, .move:enabled")]
    .filter(part => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 2)
    .map(part => part.textContent)"""  # noqa: E501
PLACES = """Object.fromEntries([...document.querySelectorAll(".move:enabled")]
    .map(move => [move.value, move.getBoundingClientRect().toJSON()]))"""


def at_every_size(tab, sizes=SIZES):
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("new Promise(drawn => requestAnimationFrame(drawn))")
        yield width, height


def problems(tab, selector):
    found = tab.out_of_sight(selector) + tab.page.evaluate(CUT_OFF)
    return found + ["scrolled"] * (tab.scrolls_sideways() or tab.page.evaluate("scrollY") > 0)


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


@pytest.mark.parametrize("seats", [1, 2, 4, 7])
def test_blackjack_with_insurance_and_four_hands_at_the_last_seat(new_tab, seats):
    others = seats - 1
    cards = f"{'TH ' * others} 8H AC {'9S ' * others} 8S 6D 8D 8C 8H 2C 9D 3S 2D 4S 5S 2H 3H"
    tab = new_tab().sit_down(*NAMES[:seats], cards=cards, coach="hints", decks="8")
    moves = f"deal {'insure ' * seats} {'stand ' * others} split split split stand double hit hit"
    found, places = {}, {}
    for number, move in enumerate(["", *moves.split(), "stand", "stand"]):
        tab.play(move)
        is_between = tab.page.is_enabled("#do-deal")  # then every seat can be scrolled to, whole
        is_routine = seats > 1 and 2 < number <= seats + others and number != seats + 1
        for size in at_every_size(tab, [PHONE, SIDEWAYS] if is_routine else SIZES):
            found[number, move, size] = problems(tab, ALWAYS) + (
                tab.page.evaluate(FAULTS) if is_between else []
            )
            for name, place in tab.page.evaluate(PLACES).items():
                assert places.setdefault((size, name), place) == pytest.approx(place, abs=1.1)
    assert tab.page.is_enabled("#do-deal")
    assert not any(found.values()), "\n".join(f"{at}: {what}" for at, what in found.items() if what)
    for ((size, name), place), ((same, other), theirs) in product(places.items(), repeat=2):
        assert size != same or name == other or not overlap(place, theirs), (size, name, other)


@pytest.mark.parametrize(
    ("game", "seats", "cards", "moves", "wanted"),
    [
        (
            "blackjack",
            2,
            "AH TS 7C AS 9D TD AD AC 2H 2S 2D 2C AH AS",
            "hit " * 8 + "stand stand",
            "",
        ),
        ("classic", 2, "2H 2S 2D 3C 3H 3S KD QD", "hit " * 6 + "stand hit stand", ", .hand img"),
        ("high-low", 2, "", "deal " * 9, ", .hand img, .score"),
        ("ace-of-spades", 2, "", "deal", ", .hand img"),
        ("poker", 1, "", "draw", ", .hand img"),
        ("poker", 3, "", "draw " * 3, ", .hand img"),
        ("poker", 5, "", "draw " * 5, ", .hand img"),
        ("set", 1, "", "", ", .layout img, .tag"),
        ("set", 2, "", "", ", .layout img, .tag, .claimant label"),
    ],
)
def test_every_game(new_tab, game, seats, cards, moves, wanted):
    tab, found = new_tab().sit_down(*NAMES[:seats], game=game, cards=cards), {}
    for number, move in enumerate(["deal", *moves.split()]):
        tab.play(move)
        found |= {(number, size): problems(tab, ALWAYS + wanted) for size in at_every_size(tab)}
    assert not any(found.values()), "\n".join(f"{at}: {what}" for at, what in found.items() if what)


def test_sets_fullest_layout_its_result_and_its_replay(new_tab):
    tab = new_tab().sit_down(*NAMES[:2], game="set").play("deal")
    tab.page.click("#give-up summary")
    tab.play("resign")
    for page in ("result", "replay"):
        tab.page.evaluate("""() => {
            const layout = document.querySelector(".layout");
            while (layout.children.length < 21) layout.append(layout.firstElementChild.cloneNode(true));
            layout.className = "layout cards-21";
            scrollTo(0, 0);
        }""")  # noqa: E501
        for size in at_every_size(tab):
            wanted = "[role=status], .layout img, .tag, .corner > *, .frames span, .move:enabled"
            assert problems(tab, wanted) == [], (page, size)
        if page == "result":
            tab.page.click("text=Review this round")
            tab.page.wait_for_selector(".replay")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_without_the_script_the_turn_is_in_sight_at_seven_seats(new_tab, size):
    cards = "TH 9H 8H 7H 6H 5H 4H 7C TS 9S 8S 7S 6S 5S 4S TD"
    tab = new_tab(size, java_script_enabled=False).sit_down(*NAMES, cards=cards)
    for move in ("deal", *["stand"] * 7):
        tab.play(move).page.wait_for_timeout(SETTLED_MS)
        assert tab.out_of_sight(ALWAYS) == []


def test_the_count_shows_with_the_table_and_a_verdict_opens_to_its_reason(new_tab):
    tab = new_tab().sit_down("Ann", cards="2H 7C 3S TD 2C").play("deal hit")
    tab.page.click("#count")
    tab.page.wait_for_selector(".count")
    for size in at_every_size(tab):
        shown = ".running, .strip .grade" if tab.page.is_visible(".strip") else ".count, .verdict"
        assert problems(tab, f"{ALWAYS}, {shown}") == [], size
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.click(".strip summary")
    assert tab.out_of_sight(".verdict, #coach-off, .count") == []


def test_a_bad_bets_message_is_in_sight(new_tab):
    tab = new_tab(PHONE).sit_down(*NAMES, cards=TWO_SEATS)
    tab.page.fill("#bet-7", "abc")
    tab.page.click("#do-deal")
    tab.page.wait_for_selector("[role=alert]")
    assert tab.out_of_sight("[role=alert], #bet-7") == []
