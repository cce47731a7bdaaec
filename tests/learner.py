"""A learner is a visitor who studies. They look answers up on /strategy, as a player would."""

from functools import cache

from tests.visitor import Visitor
from webapp.store import players
from webapp.store.training import attempts


@cache
def chart_at(app, rules=()):
    cells = Visitor(app).open("/strategy", **dict(rules)).all("[data-row]")
    return {(cell["data-row"], cell["data-up"]): cell["data-move"] for cell in cells}


class Learner(Visitor):
    rules = ()

    def under(self, **rules):
        self.rules = tuple(rules.items())
        return self

    @property
    def first_player(self):
        with self.store.reading() as db:
            return attempts.Learner(self.id, players.of_visitor(db, self.id)[0].id)

    @property
    def learning(self):
        return "".join(self.page.values("data-learner"))

    def switch_to(self, name):
        return self.press(f"form:has([name=player][value='{name}']) [value=switch]")

    @property
    def cell(self):
        question = self.page.one("[data-question]")
        return question["data-row"], question["data-up"]

    @property
    def right(self):
        moves = chart_at(self.app, self.rules)[self.cell].split("-else-")
        return next(move for move in moves if move in self.page.moves)

    @property
    def wrong(self):
        return "stand" if self.right == "hit" else "hit"

    def answer(self, is_right=True):
        """Answer at the trainer, and go on to the next question."""
        self.play(self.right if is_right else self.wrong)
        return self.play("next") if "next" in self.page.moves else self.page

    def sit(self, path, choose, **fields):
        """Take the test or the daily ten, and return the cards of each question."""
        self.open(path, **dict(self.rules))
        self.play("start", **fields)
        asked = []
        while self.page.has("[data-question]"):
            assert not self.page.has("[data-correct]")
            asked.append(self.page.cards())
            self.play(choose(self, len(asked)))
        return asked

    def mastery(self, **rules):
        cells = self.open("/train/progress", **rules).all("[data-mastery]")
        assert len(cells) == 330
        seen = (cell for cell in cells if cell["data-mastery"] != "unseen")
        return {(cell["data-row"], cell["data-up"]): cell["data-mastery"] for cell in seen}


def perfectly(learner, number):
    return learner.right
