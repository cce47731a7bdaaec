"""The computers that one can duel, from a beginner to a perfect player. None uses chance."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.coach.duel import values
from webapp.model.duel import BETS, Position
from webapp.model.games.blackjack.hand import count

Habit = Callable[[Position], str]
LEAST, MOST = str(BETS[0]), str(BETS[-1])
MULES_BET = "30"


class Level(NamedTuple):
    name: str  # as it is stored; see `shown_name`
    bet: Habit
    move: Habit

    def choice(self, position: Position) -> str:
        return self.move(position) if position.hands else self.bet(position)


def _bold_when_ahead(position: Position) -> str:
    return MOST if position.own_lead > 0 else LEAST


def _bold_unless_ahead(position: Position) -> str:
    return LEAST if position.own_lead > 0 else MOST


def _never_risks_a_bust(position: Position) -> str:
    if position.is_insuring:
        return "insure"
    total, is_soft = count(position.in_play)
    return "hit" if total <= (17 if is_soft else 11) else "stand"


LEVELS = {
    1: Level("Computer Puppy", _bold_when_ahead, _never_risks_a_bust),
    2: Level("Computer Mule", lambda _: MULES_BET, values.usual_move),
    3: Level("Computer Bull", _bold_unless_ahead, values.usual_move),
    4: Level("Computer Fox", values.best_choice, values.usual_move),
    5: Level("Computer Owl", values.best_choice, values.best_choice),
}
