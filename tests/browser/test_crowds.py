"""In random rounds at crowded tables, no card's corner and no payout is covered or cut."""

from random import Random

import pytest

from tests.browser.tab import DESKTOP, PHONE
from webapp.model.cards import CARDS

pytestmark = pytest.mark.slow
SIZES = [(640, 360), PHONE, (390, 664), DESKTOP, (1366, 650)]
NAMES = ["Ann", "Bo", "Hannelore", "Alexandria Johnson", "李雷", "Eberhardt Müller", "Di", "Zoë"]
SMALLEST_CARD = 32
# Each is scrolled to, within the seats alone, and must then be whole and on top.
FAULTS = """() => {
    const seats = document.querySelector(".seats"), faults = [];
    const fault = (what, element) => faults.push(`${what}: ${element.alt ?? element.textContent}`);
    const reveal = (element) => {
        const room = seats.contains(element) ? seats : document.querySelector(".felt");
        const edge = room.getBoundingClientRect();
        if (room === seats) seats.scrollTop += element.getBoundingClientRect().top - edge.top - 4;
        const box = element.getBoundingClientRect();
        const isInside = box.left >= edge.left - 1 && box.right <= edge.right + 1
            && box.top >= edge.top - 1 && box.bottom <= Math.min(edge.bottom, innerHeight) + 1;
        if (!isInside) fault("cut off", element);
        return box;
    };
    const isOnTop = (element, x, y) => element.contains(document.elementFromPoint(x, y));
    const scrolled = seats.scrollTop;
    for (const card of document.querySelectorAll(".felt img[data-card]")) {
        const {left, top, width, height} = reveal(card);
        const corner = [[0.1, 0.1], [0.3, 0.1], [0.3, 0.35]];
        if (!corner.every(([x, y]) => isOnTop(card, left + x * width, top + y * height))) {
            fault("corner covered", card);
        }
    }
    const words = ".felt :is(.tag > *, .net, .name, .chips, .amount, .bet input, .terms, .status)";
    for (const part of document.querySelectorAll(words)) {
        if (!part.checkVisibility()) continue;
        const {left, right, top, height} = reveal(part);
        const across = [left + 3, (left + right) / 2, right - 3];
        if (!across.every((x) => isOnTop(part, x, top + height / 2))) fault("covered", part);
        if (part.scrollWidth > part.clientWidth + 1 && part.clientWidth) fault("overflows", part);
        const own = part.closest(".seat")?.getBoundingClientRect();
        if (own && (left < own.left - 1 || right > own.right + 1)) fault("leaves its seat", part);
    }
    seats.scrollTop = scrolled;
    return faults;
}"""
# The felt's tallest empty band, and the share of it that is further than a finger from anything.
UNUSED = """() => {
    const felt = document.querySelector(".felt").getBoundingClientRect(), FINGER = 22;
    const shown = "img, .fan.empty, .tag > *, .net, .plate, .bet > *, .tool, .shoe, .arc, .moment";
    const boxes = [...document.querySelectorAll(`.felt :is(${shown})`)]
        .filter((part) => part.checkVisibility() && !part.matches(".unseen"))
        .map((part) => part.getBoundingClientRect());
    for (const words of document.querySelectorAll(".felt :is(.status, .terms, .small-print)")) {
        const range = new Range();
        range.selectNodeContents(words);
        boxes.push(...[...range.getClientRects()].filter((box) => box.right < felt.right));
    }
    let [points, bare, band, tallest] = [0, 0, 0, 0];
    for (let y = felt.top + 2; y < felt.bottom; y += 4) {
        const near = boxes.filter((box) => y > box.top - FINGER && y < box.bottom + FINGER);
        band = near.some((box) => y > box.top && y < box.bottom) ? 0 : band + 4;
        tallest = Math.max(tallest, band);
        for (let x = felt.left + 2; x < felt.right; x += 4, points++)
            bare += !near.some((box) => x > box.left - FINGER && x < box.right + FINGER);
    }
    return [tallest / felt.height, bare / points];
}"""
CARD_WIDTHS = "[...document.querySelectorAll('.seat img')].map((card) => card.offsetWidth)"


def cards_for(seats, chance):
    """Stack an ace up half the time, many pairs and blackjacks, and then low cards or pairs."""
    pair = chance.choice("2388")
    hands = [chance.choice([pair * 2, pair * 2, "AK", "T6", "56", "23"]) for _ in range(seats)]
    first, second = ("".join(ranks) for ranks in zip(*hands, strict=True))
    draws = chance.choices(pair * 4 + "A22334456789TK", k=150)
    ranks = [*first, chance.choice("AAA62T"), *second, chance.choice("2245K"), *draws]
    shoe = chance.sample(sorted(CARDS) * 8, 8 * len(CARDS))
    cards = []
    for rank in ranks:
        card = next((card for card in shoe if card[0] == rank), shoe[0])
        shoe.remove(card)
        cards.append(card)
    return " ".join(cards)


def post(page, **fields):
    """Make a move without waiting for the table to settle. The page is not renewed."""
    return page.evaluate(
        """async (fields) => {
            window.latest ??= document;
            const shown = Object.fromEntries(new FormData(window.latest.querySelector("#moves")));
            const body = new URLSearchParams({...shown, ...fields});
            const html = await (await fetch(location.pathname, {method: "POST", body})).text();
            window.latest = new DOMParser().parseFromString(html, "text/html");
            return [...window.latest.querySelectorAll(".move:enabled")].map((move) => move.value);
        }""",
        fields,
    )


def play_a_random_round(tab, seed, fewest=2, most=7):
    """Play a round, and yield after the first split and again at the end."""
    chance, seats = Random(seed), fewest + seed % (most - fewest + 1)
    tab.sit_down(*chance.sample(NAMES, seats), cards=cards_for(seats, chance), decks="8")
    bets = {f"bet-{n}": chance.choice(["5", "10", "25", "125"]) for n in range(1, seats + 1)}
    legal, has_paused = post(tab.page, move="deal", **bets), False
    while "deal" not in legal:
        weights = [{"split": 30, "insure": 3, "hit": 3}.get(move, 1) for move in legal]
        [move] = chance.choices(legal, weights)
        legal = post(tab.page, move=move)
        if move == "split" and not has_paused and "deal" not in legal:
            has_paused = True
            yield
    yield


def at_each_size(tab, sizes=SIZES):
    tab.page.reload()
    tab.page.wait_for_timeout(450)  # without the script, a new page is covered for a moment
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.wait_for_timeout(60)
        yield width, height


@pytest.mark.parametrize("seed", range(24))
def test_nothing_is_covered_in_a_random_round(new_tab, seed):
    tab = new_tab()
    for _ in play_a_random_round(tab, seed):
        for size in at_each_size(tab):
            assert tab.page.evaluate(FAULTS) == [], size
            assert min(tab.page.evaluate(CARD_WIDTHS)) >= SMALLEST_CARD, size
            assert not tab.scrolls_sideways()
            if tab.page.locator(".in-play").count():
                assert tab.out_of_sight(".in-play :is(img, .total), .move:enabled") == [], size


@pytest.mark.parametrize("seed", range(12))
def test_the_cards_take_the_room_that_a_phone_has(new_tab, seed):
    tab = new_tab()
    for _ in play_a_random_round(tab, seed, fewest=1, most=4):
        for size in at_each_size(tab, [PHONE, (375, 667), (390, 844)]):
            band, bare = tab.page.evaluate(UNUSED)
            assert band < 0.2 and bare < 0.35, size


@pytest.mark.parametrize("seed", range(3, 6))
def test_nor_without_the_script(new_tab, seed):
    tab = new_tab()
    list(play_a_random_round(tab, seed))
    plain = new_tab(java_script_enabled=False, storage_state=tab.page.context.storage_state())
    plain.page.goto("/blackjack")
    for size in at_each_size(plain):
        assert plain.page.evaluate(FAULTS) == [], size


def test_three_seats_on_a_phone_take_the_room_that_there_is(new_tab):
    tab = new_tab(PHONE).sit_down(*NAMES[:3], cards="TH 9S 8C 7D 8S KD 9D TS").play("deal")
    in_play, second, third = tab.page.evaluate(CARD_WIDTHS)[::2]
    assert in_play >= 64 > second == third >= 48 and tab.out_of_sight(".seat img") == []
    boxes = [tab.page.locator(f"[data-seat='{number}']").bounding_box() for number in (2, 3)]
    assert boxes[0]["y"] == boxes[1]["y"]  # across the table, not in a list


def test_one_split_leaves_large_cards(new_tab):
    tab = new_tab((375, 667)).sit_down(*NAMES[:2], cards="TH 8S 6C QD 8D TD 3H 9C TS 9D")
    for move in ("deal", "stand", "split", "hit", "stand", "stand"):
        assert min(tab.play(move).page.evaluate(CARD_WIDTHS)) >= 60, move


def test_the_rules_the_verdict_and_the_cards_show_beside_a_count_check_and_a_retry(new_tab):
    tab = new_tab().sit_down("Ann", checks="on")
    # A headline would take the place of the rules.
    while not tab.page.locator(".table:has(#running):has(.verdict):not(:has(.moment))").count():
        legal = post(tab.page, move="deal")
        while "deal" not in legal:
            legal = post(tab.page, move="decline" if "decline" in legal else "stand")
        tab.page.reload()
    for way_on in ("#running", ".way-on"):
        for size in at_each_size(tab):
            assert tab.page.locator(".arc:visible, .terms:visible").count() == 1, size
            assert tab.page.locator(".grade:visible").count() == 1, size
            assert tab.out_of_sight(f".felt img, .plate, {way_on}") == [], size
        if way_on == "#running":
            tab.page.click("text=Review this round")
            tab.page.click("text=Try this hand again")
            tab.page.wait_for_selector(".retry")
            legal = tab.page.eval_on_selector_all(".move:enabled", "all => all.map(m => m.value)")
            while "deal" not in legal:
                legal = post(tab.page, move="decline" if "decline" in legal else "stand")


def test_six_names_at_set_are_whole(new_tab):
    tab = new_tab()
    names = "&".join(f"player-{number}={name}" for number, name in enumerate(NAMES[:6], 1))
    tab.page.goto(f"/friends?game=set&{names}")
    tab.page.click("[name=here]")
    tab.page.wait_for_timeout(450)
    tab.play("deal")
    for size in at_each_size(tab):
        assert tab.out_of_sight(".seat .name, .layout img, .claimant label") == [], size
        assert [fault for fault in tab.page.evaluate(FAULTS) if "corner" not in fault] == [], size
