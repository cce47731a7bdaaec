"""Count the round trips from a tap to its cards, in Chromium with 150 ms of delay."""

import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness import fresh_server

DELAY_MS, VISITS = 150, 9
CARDS = "2H 9C 3S 7D 4D 5C KH"
ROUND_TRIP = """async () => {
    const start = performance.now();
    await (await fetch("/robots.txt")).text();
    return performance.now() - start;
}"""
TAP = """async (move) => {
    const step = () => document.querySelector("[name=step]").value;
    const [before, start] = [step(), performance.now()];
    document.getElementById(`do-${move}`).click();
    const isShown = () => step() !== before && [...document.images].every(img => img.complete);
    while (!isShown() && performance.now() - start < 5000) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def first_visit(browser, site):
    """Visit with nothing cached, and look at the table for a moment before the first tap."""
    page = browser.new_context(base_url=site, reduced_motion="reduce").new_page()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    page.goto("/blackjack/setup")
    page.click("#chosen-cards summary")
    page.fill("#cards", CARDS)
    page.press("#cards", "Enter")
    page.wait_for_selector(".table")
    for move in ("deal", "hit", "hit", "stand"):
        page.wait_for_timeout(1000)
        trip = page.evaluate(ROUND_TRIP)
        yield page.evaluate(TAP, move) / trip
    page.context.close()


def main():
    with fresh_server() as server, sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        trips = [ratio for _ in range(VISITS) for ratio in first_visit(browser, server.url)]
    print(f"{len(trips)} taps: median {median(trips):.2f} round trips, worst {max(trips):.2f}")


if __name__ == "__main__":
    main()
