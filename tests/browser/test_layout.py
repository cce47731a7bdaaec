"""Check target sizes and accessibility on every page."""

from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.student import Student
from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS, TWO_SEATS

pytestmark = pytest.mark.slow
ZOOMED, NARROWEST = (640, 360), (320, 640)  # 1280 x 720 at 200% and at 400% width
LONG_NAMES = [f"{number}{'W' * 19}" for number in range(7)]
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Links in a sentence and the chart's 330 cells are held to WCAG's smaller size, by axe.
SMALL_TARGETS = """[...document.querySelectorAll("button, summary, select, input, a")]
    .filter(target => target.checkVisibility({visibilityProperty: true}))
    .filter(target => !target.matches(".unseen, .skip, .chart a"))
    .filter(target => getComputedStyle(target).display !== "inline")
    .filter(target => {
        const {width, height} = (target.closest("label") ?? target).getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    }).map(target => target.outerHTML)"""


def every_page(tab):
    page = tab.page
    for path in ("/", "/history", "/stats", "/mistakes", "/blackjack", "/blackjack/setup"):
        yield page.goto(path)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    yield
    page.goto("/")
    page.click("[value=hot-seat]")
    yield page.wait_for_selector("#who")
    page.goto("/")
    page.click("[value=alone]")
    page.wait_for_selector(".table")
    page.goto("/")
    page.click("[form=match]")
    yield page.wait_for_selector(".banner")
    tab.sit_down(*LONG_NAMES[:2])
    for _ in range(6):  # standing on everything is sure to make mistakes
        tab.play("deal")
        while not page.is_enabled("#do-deal"):
            tab.play("decline" if page.locator("#do-decline").count() else "stand")
    if page.is_visible(".strip"):
        page.click(".strip summary")
    page.click("#count")
    yield page.wait_for_selector(".count")
    page.keyboard.press("Escape")
    page.click("#fair summary")
    yield tab.play("shuffle")
    yield page.click("#players summary")
    yield page.keyboard.press("?")
    tab.sit_down(*LONG_NAMES)
    yield tab.play("deal")
    while not page.is_enabled("#do-deal"):
        tab.play("decline" if page.locator("#do-decline").count() else "stand")
    yield
    tab.sit_down(
        *LONG_NAMES[:2], cards=TWO_SEATS.replace("7C", "AC").replace("JD", "5D"), coach="hints"
    )
    page.fill("#bet-1", "abc")
    page.press("#bet-1", "Enter")
    yield page.wait_for_selector("[role=alert]")
    page.fill("#bet-1", "5")
    page.wait_for_timeout(450)
    for moves in ("deal", "insure decline", "stand stand"):
        yield tab.play(moves)
    page.click("text=Review this round")
    yield page.wait_for_selector(".replay")
    for game, moves in {
        "classic": ("deal hit", "stand stand"),
        "high-low": ("deal",),
        "ace-of-spades": ("deal",),
        "poker": ("deal", "draw draw"),
        "set": ("deal",),
    }.items():
        yield page.goto(f"/{game}/setup")
        yield tab.sit_down(*LONG_NAMES[:2], game=game)
        for move in moves:
            yield tab.play(move)
    for path in (
        *("/", "/history?player=" + LONG_NAMES[0], "/stats", "/mistakes", "/history/delete"),
        *("/history", "/history/session", "/glossary", "/strategy/offline"),
        *("/preferences", "/calculator", "/calculator?hand=88&up=T", "/calculator?hand=1X"),
        *("/strategy", "/poker/judge?hands=AS+KS+QS+JS+TS+2H+3H", "/nowhere"),
        *("/history/import", "/fairness"),
    ):
        yield page.goto(path)
    page.click("text=see its whole order")
    yield page.wait_for_selector(".order")
    yield from variant_pages(tab)
    yield from device_pages(tab)
    yield from training_pages(tab)
    yield from counting_pages(tab)
    yield from friends_pages(tab)
    yield from people_pages(tab)
    yield from duel_pages(tab)
    yield from challenge_pages(tab)
    yield page.goto("/camel-cards")
    page.click("text=Deal a random list")
    yield page.wait_for_selector("[data-rules]")


def training_pages(tab):
    page, student = tab.page, Student(tab)
    for path in ("/learn", "/learn/dealer", "/train/test", "/daily", "/train"):
        yield page.goto(path)
    yield student.answer(is_right=False)
    student.press("next")
    student.hurry(19)
    yield page.wait_for_selector(".reviews")
    for path, questions in (("/daily", 10), ("/train/test", 60)):
        page.goto(path)
        yield student.press("start")
        student.hurry(questions, wrong_every=9)
        yield page.wait_for_selector(".reviews")
    yield page.goto("/train/progress")
    page.goto("/puzzles")
    student.hurry(1)
    yield page.wait_for_selector("[data-correct]")
    yield page.goto("/puzzles/rating")
    yield page.goto("/puzzles/sprint")
    yield student.press("start")
    yield page.goto("/learn/casino")
    for moves in ("next", "stand", "hit stand", "next double next split stand stand next", "next"):
        yield student.press(*moves.split())
    yield student.press("decks=8&soft17=hit&surrender=none", "next")


def counting_pages(tab):
    page, student = tab.page, Student(tab)
    for path in ("/count", "/count/betting", "/count/replay", "/indices", "/train?deck=indices"):
        yield page.goto(path)
    for slug in ("tray", "true-count", "countdown"):
        yield page.goto(f"/count/{slug}")
        yield student.press("start")
    while not page.locator("[data-passed]").count():
        yield student.press("next" if page.locator("#do-next").count() else "5")
    yield page.goto("/lab?ramp=lots")
    yield page.goto("/indices?system=halves")
    yield page.goto("/indices?system=own&tags=1")
    page.goto("/lab?indices=no&system=ko&beside=indices%3Dno")
    yield page.wait_for_selector(".side-by-side", timeout=120_000)
    yield page.goto("/count/systems?charlie=7&decks=1")
    page.goto("/lab?indices=no&ramp=1+1+2+3+4+5+6+7+8+9+10+11+12")
    yield page.wait_for_selector("[data-win]")
    page.goto("/preferences")
    page.select_option("#count", "no")
    page.click("#counting summary")
    page.fill("#ramp", "5 20")
    page.press("#ramp", "Enter")
    page.wait_for_selector(".note")
    tab.sit_down("Ann", computers="3", totals="hide", checks="on")
    yield tab.play("deal")
    while not page.locator("#running").count():
        moves = ("decline", "stand", "deal")
        tab.play(next(move for move in moves if page.locator(f"#do-{move}:enabled").count()))
    yield


def variant_pages(tab):
    page, unusual = tab.page, {"free_bets": "yes", "dealer_22": "pushes", "charlie": "5"}
    yield tab.sit_down("Ann", cards="8H 6C 8D KD 3C", side_bet="pairs", **unusual)
    yield page.click(".pays:visible")
    page.keyboard.press("Escape")
    page.fill("#side-1", "5")
    yield tab.play("deal split")
    tab.play("leave")
    for path in (
        "/side-bets",
        "/strategy?pasted=what",
        "/train/progress?charlie=5",
        "/rules",
        "/strategy/card",
        "/trip/systems",
        "/trip?table-2=soft17%3Dhit&bet-2=25",
        "/trip?cash=x",
    ):
        yield page.goto(path)


def friends_pages(tab):
    page, other = tab.page, tab.another_browser()
    for game in ("blackjack", "set"):
        yield page.goto(f"/friends?game={game}&rounds=5&clock=0")
        page.fill("#player-1", LONG_NAMES[0])
        page.click("[value=open]")
        page.wait_for_selector(".waiting-room")
        other.goto(page.url)
        other.fill("#name", LONG_NAMES[1])
        other.press("#name", "Enter")
        yield page.wait_for_selector("#person-2")
        yield tab.play("start")
        yield page.click("#players summary")
        yield page.click("#ask-to-remove-2 summary")
        page.click("[value=remove]")
        page.wait_for_selector("#person-2", state="detached")
        page.keyboard.press("Escape")
        page.wait_for_timeout(2 * SETTLED_MS)
        yield tab.play("bet" if game == "blackjack" else "deal")
        while game == "blackjack" and not page.locator("[data-winner]").count():
            tab.play(tab.plainest_move())
        yield
    page.click("#hosting summary")
    page.click("[value=close]")
    yield page.wait_for_selector(".hero")
    other.close()


def duel_pages(tab):
    page, unfold = tab.page, "document.querySelectorAll('.finale details, .page details')"
    unfold += ".forEach(each => each.open = true)"
    page.goto("/duel")
    page.click("[name=level][value='3']")
    page.wait_for_selector(".enhanced .duel")
    while not page.locator("#finale").count():
        if page.locator("#stakes").count():
            yield
        tab.play(tab.plainest_move())
    yield page.evaluate(unfold)
    position = "first_bet=60&second_bet=100&first=8+3+K&first_split=8+9&second=18&up=A&insured=both"
    for path in (
        "",
        "/lesson",
        "/study?rounds=3",
        f"/study?{position}&turn=second",
        "/study?lead=7",
    ):
        page.goto(f"/duel{path}")
        yield page.evaluate(unfold)


def challenge_pages(tab):
    page = tab.page
    yield page.goto("/challenge")
    page.click("[value=open]")
    yield page.wait_for_selector("#live")
    board = page.url
    yield tab.enter_challenge(LONG_NAMES[0])
    for __ in range(6):
        tab.play(tab.plainest_move())
    page.goto(board)
    yield page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.click("[value=close]")
    yield page.wait_for_selector("[data-seed]")
    page.click("[data-own] a")
    yield page.wait_for_selector("#result")
    for path in ("/hands", "/hands/1", "x"):
        yield page.goto(board + path)


def people_pages(tab):
    page = tab.page
    yield page.goto("/matches")
    page.click("[data-match] a")
    yield page.wait_for_selector("#finale")
    page.goto("/matches")
    page.click("#rivalries a")
    yield page.wait_for_selector("#verdict")
    page.goto("/stats")
    yield page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.goto("/players")
    page.fill("#new-name", "Twin")
    page.click("[value=save]")
    page.wait_for_selector("[data-profile=Twin]")
    yield page.click("#join summary")
    page.click("[value=join]")
    yield page.wait_for_selector(".warning")
    yield page.goto("/")


def device_pages(tab):
    page, other = tab.page, tab.another_browser()
    other.goto(urljoin(page.url, "/devices"))
    other.click("[value=link]")
    code = other.get_attribute("[data-code]", "data-code")
    other.close()
    page.goto("/set")
    page.click("#give-up summary")
    tab.play("resign")
    for move in ("link", "recovery"):
        yield page.goto("/devices")
        page.click(f"[value={move}]")
        yield page.wait_for_selector("[data-code]")
    yield page.goto("/link")
    page.goto(f"/link#{code}")
    yield page.wait_for_selector("[value=confirm]")
    page.click("[value=confirm]")
    page.wait_for_selector(".hero")
    yield page.goto("/devices")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_every_page_passes_axe_has_large_targets_and_never_scrolls_sideways(new_tab, size):
    tab, problems = new_tab(size), []
    for _ in every_page(tab):
        page = tab.page
        page.wait_for_load_state()
        report = Axe().run(page, options={"runOnly": AXE_TAGS, "resultTypes": ["violations"]})
        found = [(v["id"], v["nodes"][0]["html"]) for v in report.response["violations"]]
        found += page.evaluate(SMALL_TARGETS)
        for width, height in (ZOOMED, NARROWEST, size):
            page.set_viewport_size({"width": width, "height": height})
            found += [f"sideways at {width}"] * tab.scrolls_sideways()
        problems += [f"{page.url}: {problem}" for problem in found]
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("path", ["/strategy", "/indices"])
def test_the_chart_and_the_top_indices_print_on_one_page(new_tab, paper, path):
    page = new_tab().page
    page.goto(path)
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    assert page.pdf(format=paper, margin=margins).count(b"/Type /Page\n") == 1
