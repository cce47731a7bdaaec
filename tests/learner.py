"""A learner is a visitor who studies. They look answers up on the site, as a player would."""

from functools import cache
from urllib.parse import urlencode

from tests.visitor import Visitor
from webapp.store import players
from webapp.store.training import attempts


@cache
def chart_at(app, rules=()):
    cells = Visitor(app).open("/strategy", **dict(rules)).all("[data-row]")
    return {(cell["data-row"], cell["data-up"]): cell["data-move"] for cell in cells}


def worth_in(puzzle, open_page):
    """Each answer's value, from the calculator or the study. `puzzle` has the felt's attributes."""
    if puzzle["data-puzzle"] == "duel":
        page, value = open_page(f"/duel/study?{puzzle['data-position']}"), "data-chance"
    else:
        cards = {name: puzzle[f"data-{name}"] for name in ("hand", "up", "seen")}
        rules = puzzle["data-rules"] or "decks=6"
        page, value = open_page(f"/calculator?{urlencode(cards)}&{rules}"), "data-ev"
    rows = page.all(f"[data-move][{value}], [data-bet][{value}]")
    return {row.get("data-move") or row["data-bet"]: float(row[value]) for row in rows}


def fields_for(answer):
    return {"move": "bet", "bet-1": answer} if answer.isdecimal() else {"move": answer}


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
    def worth(self):
        return worth_in(self.page.one("[data-puzzle]"), Visitor(self.app).open)

    @property
    def right(self):
        if self.page.has("[data-puzzle]"):
            return max(worth := self.worth, key=worth.get)
        moves = chart_at(self.app, self.rules)[self.cell].split("-else-")
        return next(move for move in moves if move in self.page.moves)

    @property
    def wrong(self):
        if self.page.has("[data-puzzle]"):
            return min(worth := self.worth, key=worth.get)
        return "stand" if self.right == "hit" else "hit"

    def give(self, answer):
        """A move, or a puzzle's bet."""
        return self.play("bet", bet_1=answer) if answer.isdecimal() else self.play(answer)

    def answer(self, is_right=True):
        """Answer a question or a puzzle, and go on to the next."""
        self.give(self.right if is_right else self.wrong)
        return self.play("next") if "next" in self.page.moves else self.page

    def sit(self, path, choose, **fields):
        """Take the test or the daily ten, and return what each question showed."""
        self.open(path, **dict(self.rules))
        self.play("start", **fields)
        asked = []
        while self.page.has("[data-question], [data-puzzle]"):
            assert not self.page.has("[data-correct]")
            asked.append(self.page.cards() + self.page.text(".setting"))
            self.give(choose(self, len(asked)))
        return asked

    @property
    def rating(self):
        return int(self.open("/puzzles/rating").values("data-rating")[0])

    def mastery(self, **rules):
        cells = self.open("/train/progress", **rules).all("[data-mastery]")
        assert len(cells) == 330
        seen = (cell for cell in cells if cell["data-mastery"] != "unseen")
        return {(cell["data-row"], cell["data-up"]): cell["data-mastery"] for cell in seen}


def perfectly(learner, number):
    return learner.right
