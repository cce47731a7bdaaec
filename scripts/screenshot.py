"""Makes the README's screenshot from a running site: `python scripts/screenshot.py ADDRESS`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

CARDS = "KH 8S AD 6C QS 8D 7C TD 3H"

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.goto(f"{sys.argv[1]}/blackjack/setup")
    for number, name in enumerate(("Ann", "Bo", "Zoë"), 1):
        page.fill(f"#player-{number}", name)
    page.select_option("#coach", "hints")
    page.fill("#cards", CARDS)
    page.click("text=Save and play")
    page.fill("#bet-1", "130")
    page.fill("#bet-2", "25")
    page.wait_for_timeout(700)
    for move in ("deal", "stand", "split"):
        page.click(f"#do-{move}")
        page.wait_for_timeout(700)
    page.mouse.move(0, 0)
    page.screenshot(path=Path(__file__).parents[1] / "docs/table.png")
