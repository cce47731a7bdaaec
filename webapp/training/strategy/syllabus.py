"""A syllabus is all there is to learn under one set of rules: each cell's answers on the chart."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from webapp.coach.chart.cells import chart
from webapp.coach.chart.hands import Held, hands_against
from webapp.coach.chart.rows import UP_CARDS, read_row
from webapp.coach.counting.plays import Play
from webapp.coach.once import Once
from webapp.coach.verdict import TIE, fact_name
from webapp.model.games.blackjack.rules import Rules

CLOSE_CALL = 0.06  # of the bet, between the answer and the next best move
PLAIN_MOVES = ("hit", "stand")


@dataclass(frozen=True, eq=False)
class Fact:
    """One answer in one cell.

    If the cell says "or else", longer hands make a second fact.
    """

    name: str
    row: str
    up: int
    answer: str
    family: str  # hard, soft or pair
    is_fallback: bool  # the "or else"
    is_tricky: bool  # a close call, or where its row changes
    margin: float  # over the next best move, in bets, for its closest hand
    hands: Sequence[Held]  # those for which the answer is also the best move
    chance: float  # of meeting it, in a round
    losses: dict[str, float]  # by wrong move: what always making it costs, in bets a round
    stake: float  # the smallest of those
    play: Play | None = None  # for one side of an index play, and the true counts to ask it at
    counts: Sequence[float] = ()

    @cached_property
    def level(self) -> str:
        if self.answer not in PLAIN_MOVES:
            return "bold"
        return "tricky" if self.is_tricky else "plain"

    @cached_property
    def sort(self) -> str:
        """Name a fact's sort. Facts of one sort tend to be known, or unknown, together."""
        return f"{self.level} {self.family} {self.answer}"


Syllabus = dict[str, Fact]  # by name


def _syllabus(rules: Rules) -> Syllabus:
    facts = []
    hands = defaultdict(list)
    for up in UP_CARDS:
        for held in hands_against(up, rules):
            hands[fact_name(held.move, held.row, up)].append(held)
    for row, own_cells in chart(rules).cells.items():
        cells = [cell.move.split("-else-") for cell in own_cells]
        for place, (up, answers) in enumerate(zip(UP_CARDS, cells, strict=True)):
            is_at_edge = any(cell != answers for cell in cells[max(place - 1, 0) : place + 2])
            for answer in answers:
                met = hands[fact_name(answer, row, up)]
                if any(_margin(held) > TIE for held in met):
                    facts.append(_fact(row, up, answer, met, answer != answers[0], is_at_edge))
    return {fact.name: fact for fact in facts}


def _fact(
    row: str, up: int, answer: str, met: Sequence[Held], is_fallback: bool, is_at_edge: bool
) -> Fact:
    losses: dict[str, float] = defaultdict(float)
    for held in met:
        for move in held.values.keys() - {answer}:
            losses[move] += held.chance * (held.values[answer] - held.values[move])
    hands = [held for held in met if _margin(held) > TIE]
    margin = min(map(_margin, hands))
    return Fact(
        name=fact_name(answer, row, up),
        row=row,
        up=up,
        answer=answer,
        family=read_row(row).kind,
        is_fallback=is_fallback,
        is_tricky=answer == "stand" if is_fallback else is_at_edge or margin < CLOSE_CALL,
        margin=margin,
        hands=hands,
        chance=sum(held.chance for held in met),
        losses=dict(losses),
        stake=min(map(abs, losses.values())),
    )


def _margin(held: Held) -> float:
    others = (value for move, value in held.values.items() if move != held.move)
    return held.values[held.move] - max(others)


syllabus = Once(_syllabus, size=24)


def _tempts_to_surrender(fact: Fact) -> bool:
    rows = ("hard-14", "hard-15", "hard-16", "hard-17", "pair-7", "pair-8")
    return fact.answer == "surrender" or (fact.row in rows and fact.up in (9, 10, 1))


def _tempts_to_double(fact: Fact) -> bool:
    rows = ("hard-8", "hard-9", "hard-10", "hard-11", "pair-5")
    return fact.answer == "double" or fact.row in rows


DECKS: dict[str, Callable[[Fact], bool]] = {
    "all": lambda fact: True,
    "hard": lambda fact: fact.family == "hard",
    "doubles": _tempts_to_double,
    "soft": lambda fact: fact.family == "soft",
    "pairs": lambda fact: fact.family == "pair",
    "surrender": _tempts_to_surrender,
    "weak": lambda fact: True,  # the schedule puts what is being learned first
    "indices": lambda fact: True,  # of another syllabus; see `index_facts`
}
