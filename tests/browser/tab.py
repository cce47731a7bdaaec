"""A browser tab, with a player's verbs."""

from contextlib import contextmanager

from playwright.sync_api import expect

PHONE, DESKTOP = (360, 640), (1280, 720)
SETTLED_MS = 450  # the table ignores input briefly after the hand in play changes
TWO_SEATS = "KH 9S 7C 2D QS JD 8H"
expect.set_options(timeout=20_000)

_COVERED = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const limit = element.closest(".dock") ? innerHeight : document.querySelector(".dock").getBoundingClientRect().top;
    return left < 0 || top < 0 || right > innerWidth || bottom > limit + 1;
}).map(element => element.outerHTML)"""  # noqa: E501


class Tab:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def sit_down(self, *names, game="blackjack", cards="", **choices):
        self.page.goto(f"/{game}/setup")
        for number, field in enumerate(self.page.locator("[name^=player-]").all()):
            field.fill(names[number] if number < len(names) else "")
        for name, value in choices.items():
            self.page.select_option(f"#{name}", value)
        if cards:
            self.page.fill("#cards", cards)
        self.page.press("#player-1", "Enter")
        self.page.wait_for_url(f"**/{game}")
        return self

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

    def press(self, *keys):
        for key in keys:
            with self.a_move():
                self.page.keyboard.press(key)

    def says(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)

    def out_of_sight(self, selector):
        """What is off the screen, or under the dock."""
        assert self.page.locator(selector).count()
        return self.page.evaluate(_COVERED, selector)

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
