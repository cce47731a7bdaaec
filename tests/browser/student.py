"""A student is a tab at the lessons, the trainer, the test or the puzzles."""

from types import SimpleNamespace

from tests.browser.tab import SETTLED_MS
from tests.learner import fields_for, worth_in
from tests.visitor import Page
from webapp.coach.chart.cells import cell
from webapp.model.games.blackjack.rules import Rules


def chart_move(row, up, legal):
    moves = cell(Rules(), row, " A23456789T".index(up)).move.split("-else-")
    return next(move for move in moves if move in legal)


def _is_a_page(response):
    return response.ok and response.headers["content-type"].startswith("text/html")


class Student:
    def __init__(self, tab):
        self.page = tab.page

    def fetch(self, path):
        response = self.page.request.get(path)
        return Page(SimpleNamespace(status_code=response.status, text=response.text()))

    def move(self, is_right=True):
        if (puzzle := self.page.locator("[data-puzzle]")).count():
            marks = "felt => Object.fromEntries([...felt.attributes].map(a => [a.name, a.value]))"
            worth = worth_in(puzzle.evaluate(marks), self.fetch)
            return (max if is_right else min)(worth, key=worth.get)
        question = self.page.locator("[data-question]")
        legal = [b.get_attribute("value") for b in self.page.locator("[name=move]:enabled").all()]
        right = chart_move(
            question.get_attribute("data-row"), question.get_attribute("data-up"), legal
        )
        return right if is_right else "stand" if right == "hit" else "hit"

    def press(self, *moves):
        for move in moves:
            self.page.wait_for_timeout(SETTLED_MS)
            with self.page.expect_response(_is_a_page):
                self.page.click(f"button[name=move][value='{move}']")
            self.page.wait_for_timeout(SETTLED_MS)
            self.page.wait_for_load_state()

    def answer(self, is_right=True):
        fields = fields_for(self.move(is_right))
        if "bet-1" in fields:
            self.page.fill("#bet-1", fields["bet-1"])
        self.press(fields["move"])

    def hurry(self, questions, wrong_every=0):
        """Answer by the plain form, which need not wait between answers."""
        for number in range(1, questions + 1):
            move = self.move(not wrong_every or number % wrong_every)
            fields = {
                name: self.page.get_attribute(f"#moves [name={name}]", "value")
                for name in ("csrf_token", "step")
            }
            action = self.page.get_attribute("#moves", "action")
            self.page.goto(self.page.request.post(action, form=fields | fields_for(move)).url)
