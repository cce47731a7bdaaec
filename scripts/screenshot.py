"""Run `python scripts/screenshot.py ADDRESS` to make the docs' pictures from a running site."""

import io
import shutil
import sys
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

DOCS = Path(__file__).parents[1] / "docs" / "pictures"
CARDS = "KH 8S 6C QS 8D TD 3H"
EVENING = 16  # rounds
SEND_PLAINLY = """move => {
    const form = document.getElementById("moves");
    form.append(Object.assign(document.createElement("input"), {name: "move", value: move}));
    form.submit();
}"""
LAPTOP, PHONE, GAP = (1280, 720), (360, 680), 16


def press(page: Page, *moves: str) -> None:
    for move in moves:
        page.wait_for_timeout(700)
        page.click(f"button[value='{move}']")
    page.wait_for_timeout(700)


def sit_down(page: Page, more: str = "") -> None:
    page.goto("/preferences")
    page.select_option("#coach", "hints")
    with page.expect_navigation():
        page.click(".saving button")
    page.goto(f"/blackjack/setup?player-1=Ann&player-2=Bo{more}")
    page.click("text=Save and play")
    page.fill("#bet-1", "50")
    page.fill("#bet-2", "25")


def table(page: Page) -> None:
    sit_down(page, f"&cards={CARDS}")
    press(page, "deal", "stand", "split")


def history(page: Page) -> None:
    """Play an evening by the hints, with a wrong move now and then."""
    sit_down(page)
    for number in range(EVENING):
        press(page, "deal")
        while not page.is_enabled("#do-deal"):
            is_careless = number % 5 == 3 and page.is_enabled("#do-stand")
            press(page, "stand" if is_careless else page.get_attribute(".move.best", "value") or "")
    page.goto("/history")


def lobby(page: Page) -> None:
    page.goto("/")


def trainer(page: Page) -> None:
    page.goto("/train?deck=soft")
    while not page.locator("[data-correct=no]").count():
        press(page, "stand")


def puzzle(page: Page) -> None:
    page.goto("/puzzles")
    press(page, "stand")


def play_until(page: Page, selector: str) -> None:
    page.wait_for_selector("[value=bet]")
    bets = cycle((30, 50, 20, 70, 100))  # a duel of equal bets often ties
    while not page.locator(selector).count():
        if page.locator("button[data-bet='70']").count():  # only a duel has that button
            page.click(f"button[data-bet='{next(bets)}']")
        moves = ("decline", "stand", "bet")
        press(page, next(m for m in moves if page.locator(f"[value={m}]:enabled").count()))


def duel(page: Page) -> None:
    page.goto("/duel?player-1=Ann")
    page.click("[name=level][value='4']")
    play_until(page, "#stakes")
    page.click("button[data-bet='60']")


def match(page: Page) -> None:
    page.goto("/friends?player-1=Ann&player-2=Bo&player-3=Cy&rounds=5")
    page.click("[name=here]")
    play_until(page, "#finale")


def lab(page: Page) -> None:
    page.goto("/lab")
    page.wait_for_selector("[data-working]", state="detached")
    page.evaluate("document.getElementById('findings').scrollIntoView()")


def review(page: Page) -> None:
    sit_down(page)
    page.goto("/")
    page.click("[form=match]")
    play_until(page, "#finale")


def rivalry(page: Page) -> None:
    review(page)
    page.click(".matches-won")
    page.wait_for_selector("#verdict")


def challenge(page: Page) -> None:
    page.goto("/challenge")
    page.click("[value=open]")
    page.wait_for_selector("#live")
    board = page.url
    for name, liked in (("Ann", "hit"), ("Bo", "stand"), ("Cy", "double"), ("Dee", "stand")):
        page.goto(board)
        page.fill("#name", name)
        page.click("[value=enter]")
        page.wait_for_selector(".table")
        while not page.locator("#finished").count():
            moves = ("deal", "decline", liked, "stand")
            move = next(m for m in moves if page.locator(f"[value={m}]:enabled").count())
            with page.expect_navigation():  # a plain form needs no pause for the cards
                page.evaluate(SEND_PLAINLY, move)
    page.goto(f"{board}/hands")


def devices(page: Page) -> None:
    page.goto("/devices")
    page.click("[value=link]")
    page.wait_for_selector("[data-code]")


def at(address: str) -> Callable[[Page], None]:
    def scene(page: Page) -> None:
        page.goto(address)
        page.wait_for_selector("[data-working]", state="detached")

    return scene


SCENES = {
    "table": table,
    "history": history,
    "lobby": lobby,
    "set-up": at("/blackjack/setup"),
    "calculator": at("/calculator?hand=T+6&up=T"),
    "lab": lab,
    "night-out": at("/trip?bet=15&cash=300"),
    "match": match,
    "duel": review,
    "challenge": challenge,
    "rivalry": rivalry,
    "trainer": trainer,
    "puzzle": puzzle,
    "devices": devices,
}


def picture(browser: Browser, scene: Callable[[Page], None], size: tuple[int, int]) -> Image.Image:
    page = browser.new_page(base_url=sys.argv[1], reduced_motion="reduce")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    scene(page)
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    scenes = (lobby, duel, trainer, lab)
    phones = Image.new("RGBA", (len(scenes) * (PHONE[0] + GAP) - GAP, PHONE[1]))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, scene in SCENES.items():
            picture(browser, scene, LAPTOP).convert("RGB").quantize().save(DOCS / f"{name}.png")
        for place, scene in enumerate(scenes):
            phones.paste(picture(browser, scene, PHONE), (place * (PHONE[0] + GAP), 0))
    phones.save(DOCS / "phones.png")


if __name__ == "__main__":
    main()
