"""The chance of winning from any position, and with each choice in it."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from webapp.coach.duel import odds, table
from webapp.coach.duel.odds import DEALER, PAYS, Floats
from webapp.coach.duel.round import Round, before_the_peek
from webapp.coach.duel.turn import Turn
from webapp.model.duel import BETS, FIRST, SECOND, STEP, Cards, Position
from webapp.model.games.blackjack.hand import count

TIE = 5e-5  # the table's steps are a third of this


@lru_cache(maxsize=4096)
def chances(position: Position) -> Mapping[str, float]:
    """Those of the seat to act."""
    if position.is_insuring:
        found = _insuring(position)
    elif position.hands:
        found = _turn(position).moves(*position.hands[position.turn])
    else:
        by_bets = table.by_bets(position.rounds, position.lead)
        own = 1 - by_bets[BETS.index(*position.bets)] if position.bets else by_bets.min(axis=1)
        found = dict(zip(map(str, BETS), own, strict=True))
    return {choice: min(max(float(chance), 0.0), 1.0) for choice, chance in found.items()}


def firsts_chance(position: Position) -> float:
    if not position.rounds:
        return float(np.sign(position.lead) + 1) / 2
    best = max(chances(position).values())
    return 1 - best if position.turn else best


def best_choice(position: Position) -> str:
    """Among equals, the move that is usual, or else the smallest bet."""
    found = chances(position)
    best = [choice for choice in found if found[choice] >= max(found.values()) - TIE]
    return usual if position.hands and (usual := usual_move(position)) in best else best[0]


def usual_move(position: Position) -> str:
    """The move that wins the most chips on average, whatever the score."""
    if position.is_insuring:
        return "decline"
    moves = _for_chips(position.up).moves(*position.hands[position.turn])
    return max(moves, key=lambda move: float(moves[move]))


def leads_if_standing(position: Position) -> list[int]:
    """The second's lead after the round, if it stands: by the dealer's 17 to 21, and a bust."""
    firsts = _ending(position.hands[FIRST], position.first_ended)
    first_bet, second_bet = position.bets
    swing = (second_bet * PAYS[_ending(position.hands[SECOND])] - first_bet * PAYS[firsts]) // 2
    return list(swing - position.lead - STEP * _round(position).insured(*position.insured))


@lru_cache
def _for_chips(up: int) -> Turn:
    return Turn(PAYS @ DEALER[up - 1])


def _ending(hands: tuple[Cards, ...], ended_by: str = "") -> int:
    first, *second = (odds.STANDS_AS[odds.hand_of(cards)] for cards in hands)
    if second:
        return int(odds.SPLIT[first, second[0]])
    if ended_by:
        return int(odds.DOUBLED[first] if ended_by == "double" else odds.SURRENDER)
    return int(odds.BLACKJACK if _is_blackjack(hands[0]) else odds.SINGLE[first])


def _is_blackjack(cards: Cards) -> bool:
    return len(cards) == 2 and count(cards)[0] == 21


def _round(position: Position) -> Round:
    first, second = position.bets
    return Round(table.after(position.rounds), first // 10, second // 10)


def _turn(position: Position) -> Turn:
    played = _round(position)
    lead = table.place(position.lead) + played.insured(*position.insured)
    seconds = 1 - played.ended(np.array([lead]), DEALER[position.up - 1])[..., 0]
    if position.turn == SECOND:
        return Turn(seconds[:, _ending(position.hands[FIRST], position.first_ended)])
    return Turn(1 - Turn(seconds).dealt(*position.hands[SECOND]))


def _insuring(position: Position) -> dict[str, Floats]:
    played, has = _round(position), np.array([_is_blackjack(*each) for each in position.hands])

    def firsts(*insured: bool) -> Floats:
        lead = table.place(position.lead) - 2 * played.insured(*insured)
        ended = played.against_blackjack(np.array(lead), *has)
        goes_on = _turn(position._replace(turn=FIRST, insured=insured))
        return before_the_peek(position.up, ended, goes_on.dealt(*position.hands[FIRST]))

    answers = {"insure": True, "decline": False}
    if position.turn == SECOND:
        return {move: 1 - firsts(position.insured[FIRST], own) for move, own in answers.items()}
    return {
        move: np.minimum(firsts(own, True), firsts(own, False)) for move, own in answers.items()
    }
