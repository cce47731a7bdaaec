"""This module works out the value of each legal move, per unit of the first bet."""

from typing import NamedTuple

import numpy as np

from webapp.coach.dealer import TOTALS, blackjack_card, total_odds
from webapp.coach.once import Once
from webapp.coach.split import split_value
from webapp.coach.spot import Counts, NoAdvice, Spot
from webapp.coach.tree import Hands, best_play, payoffs
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, Rules


class Advice(NamedTuple):
    values: dict[str, float]
    dealer: dict[str, float]  # the chance of "17" … "21", "bust" and, with no peek, "blackjack"
    bust_risk: float  # of the player's next card


def blackjack_chance(up: int, unseen: Counts) -> float:
    card = blackjack_card(up)
    return 0.0 if card is None else unseen[card] / max(sum(unseen), 1)


def surrender_value(up: int, unseen: Counts, rules: Rules) -> float:
    return -0.5 if rules.peeks else -0.5 - blackjack_chance(up, unseen) / 2


def move_values(spot: Spot) -> dict[str, float]:
    return _values_and_bust_risk(spot)[0]


def _cases(spot: Spot) -> float:
    """Give the chance that the hand is played at all, and not ended by a dealer's peek."""
    return 1 - blackjack_chance(spot.up, spot.unseen) if spot.rules.peeks else 1.0


def _values_and_bust_risk(spot: Spot) -> tuple[dict[str, float], float]:
    hand, up, unseen, rules = spot[:4]
    cases = _cases(spot)
    if not cases:
        raise NoAdvice("That shoe is impossible: every card left would be a dealer blackjack.")
    hands = Hands(hand, most_points=21 if "hit" in spot.moves else 0)
    paid = payoffs(hands, unseen, up, rules)
    scaled = {"stand": paid.stand[0]}
    if "hit" in spot.moves:
        scaled["hit"] = best_play(hands, paid)[0][0]
    if "double" in spot.moves:
        scaled["double"] = 2 * paid.drawing(paid.stand, hands, slice(1))[0]
    if "split" in spot.moves:
        limit, may_double = spot.split_limit, spot.doubles_after_split
        scaled["split"] = split_value(hand[0], up, unseen, rules, limit, may_double)
    values = {move: float(value) / cases for move, value in scaled.items()}
    values["surrender"] = surrender_value(up, unseen, rules)
    bust_risk = -float(paid.bust[0]) / cases if "hit" in spot.moves else 0.0
    return {move: values[move] for move in spot.moves or ("stand",)}, bust_risk


def _advise(spot: Spot) -> Advice:
    _, up, unseen, rules = spot[:4]
    values, bust_risk = _values_and_bust_risk(spot)
    blackjack, cases = blackjack_chance(up, unseen), _cases(spot)
    odds = total_odds(np.array([unseen], float).T, up, rules.hits_soft_17)[:, 0] / cases
    dealer = {str(total): float(chance) for total, chance in zip(TOTALS, odds, strict=True)}
    if blackjack and not rules.peeks:
        dealer["blackjack"] = blackjack
    dealer["bust"] = max(1 - sum(dealer.values()), 0.0)
    return Advice(values, dealer, bust_risk)


advise = Once(_advise, size=1024, is_slow=False)


def insurance_values(insured: Spot, uninsured: Spot) -> dict[str, float]:
    """Value the whole round with and without insurance. The spots differ in the chips left."""
    blackjack = blackjack_chance(insured.up, insured.unseen)
    side_bet = (INSURANCE_PAYS * blackjack - (1 - blackjack)) / 2
    return {"insure": _before_peek(insured) + side_bet, "decline": _before_peek(uninsured)}


def _before_peek(spot: Spot) -> float:
    blackjack = blackjack_chance(spot.up, spot.unseen)
    if count(spot.hand)[0] == 21:
        return (1 - blackjack) * float(spot.rules.blackjack_pays)
    if blackjack == 1:
        return -1.0
    best = max(advise(spot).values.values())
    return (1 - blackjack) * best - blackjack if spot.rules.peeks else best
