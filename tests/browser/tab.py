"""Wraps a browser tab in a player's verbs."""

from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from webapp.identity.preferences import PREFERENCES

PHONE, SIDEWAYS, DESKTOP = (360, 640), (667, 375), (1280, 720)
SETTLED_MS = 450  # the table ignores input briefly after the hand in play changes
TWO_SEATS = "KH 9S 7C 2D QS JD 8H"
expect.set_options(timeout=20_000)

# The middle and the corners of each: off the screen, scrolled away, or under anything else.
_COVERED = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const {left, top, right, bottom, width, height} = element.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) return true;
    const own = element.closest(".hand, .pick, .dealer") ?? element;
    const inset = Math.min(8, width / 3, height / 3);
    const points = [[left + width / 2, top + height / 2], [left + inset, top + inset], [right - inset, bottom - inset]];
    return !width || points.some(([x, y]) => !own.contains(document.elementFromPoint(x, y)));
}).map(element => element.outerHTML.replace(/src=".*?"/g, "").slice(0, 150))"""  # noqa: E501


class Tab:
    def __init__(self, page):
        self.page, self.faults = page, []
        # In any tab that it opens too, and for a promise that nobody catches.
        page.context.on("weberror", lambda failure: self.faults.append(failure.error))
        page.on("console", self._note_violation)

    def another_browser(self):
        """Open a page with cookies of its own, whose faults count as this tab's."""
        other = Tab(self.page.context.browser.new_page())
        other.faults = self.faults
        return other.page

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def sit_down(self, *names, game="blackjack", cards="", **choices):
        if preferences := {name: choices.pop(name) for name in PREFERENCES if name in choices}:
            self.page.goto("/preferences")
            for name, value in preferences.items():
                self.page.select_option(f"select[name={name}]", value)
            with self.page.expect_navigation():
                self.page.click(".saving button")
        seats = {
            f"player-{number}": name
            for number, name in zip(range(1, 8), [*names, *[""] * 7], strict=False)
        }
        self.page.goto(
            f"/{game}/setup?{urlencode(seats | choices | ({'cards': cards} if cards else {}))}"
        )
        self.page.press("#player-1", "Enter")
        self.page.wait_for_url(f"**/{game}")
        return self

    def opening_a_table(self):
        """Wait for the pack of cards, which a table fetches only once the browser is idle."""
        return self.page.expect_request_finished(
            lambda request: "/cards/" in request.url and request.url.endswith(".json")
        )

    @contextmanager
    def a_move(self):
        step = self.page.locator("#moves [name=step]")
        before = step.get_attribute("value")
        yield
        expect(step).not_to_have_attribute("value", before)
        self.page.wait_for_load_state()
        self.page.wait_for_timeout(SETTLED_MS)

    def play(self, moves):
        for move in moves.split():
            with self.a_move():
                self.page.click(f"button[name=move][value={move}]")
        return self

    def enter_challenge(self, name):
        self.page.fill("#name", name)
        with self.page.expect_navigation():
            self.page.press("#name", "Enter")
        self.page.wait_for_timeout(SETTLED_MS)

    def plainest_move(self):
        moves = ("decline", "stand", "bet", "deal")
        return next(m for m in moves if self.page.locator(f"[value={m}]:enabled").count())

    def press(self, *keys):
        for key in keys:
            with self.a_move():
                self.page.keyboard.press(key)

    def says(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)

    def out_of_sight(self, selector):
        """List what is off the screen, or has something over it."""
        assert self.page.locator(selector).count()
        return self.page.evaluate(_COVERED, selector)

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
