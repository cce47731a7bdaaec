"""The value of each legal move, per unit of the first bet."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from webapp.coach.engine.dealer import BLACKJACK, TOTALS, TWENTY_TWO, Floats
from webapp.coach.engine.draws import draws
from webapp.coach.engine.shoes import SharedShoe, Shoes, removals, shoes_after
from webapp.coach.engine.split import split_of
from webapp.coach.engine.spot import Counts, NoAdvice, Spot, together_with
from webapp.coach.engine.tree import Tree, hands_from
from webapp.coach.once import Once
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, PUSHING_TOTAL, Rules
from webapp.words import _

Chance = TypeVar("Chance", float, Floats)


class Advice(NamedTuple):
    values: dict[str, float]
    # This has the chance of "17" … "21", "bust" and, where they matter, "22" and "blackjack".
    dealer: dict[str, float]
    bust_risk: float  # of the player's next card


def blackjack_chance(up: int, unseen: Counts) -> float:
    return {1: unseen[9], 10: unseen[0]}.get(up, 0) / max(sum(unseen), 1)


def ended_by_peek(blackjack: Chance, rules: Rules) -> Chance:
    """Give the chance that a hand is never played, since the dealer peeks and has blackjack."""
    return blackjack * rules.peeks


def first_bet_lost(blackjack: Chance, rules: Rules) -> Chance:
    """Give what a dealer's blackjack still takes from the first hand, beyond a `tree`'s values."""
    return blackjack * (not rules.peeks and not rules.blackjack_takes_all)


def surrendering(blackjack: Chance, rules: Rules) -> Chance:
    """Value a surrender, in the cases that are not ended by a peek."""
    is_too_late = not (rules.peeks or rules.surrenders_early)
    return (ended_by_peek(blackjack, rules) - 1 - blackjack * is_too_late) / 2


def move_values(spots: Sequence[Spot]) -> dict[str, Floats]:
    """Value the moves of some spots that differ only in their cards, and have the same total."""
    return _valued(spots)[0]


def _valued(spots: Sequence[Spot]) -> tuple[dict[str, Floats], Tree, Shoes]:
    """Value each move at each spot. A pair can only be valued alone."""
    spot = spots[0]
    hand, up, __, rules = spot[:4]
    blackjack = np.array([blackjack_chance(up, each.unseen) for each in spots])
    cases, at_risk = 1 - ended_by_peek(blackjack, rules), int(not spot.is_free)
    if not cases.all():
        raise NoAdvice(_("That shoe is impossible: every card left would be a dealer blackjack."))
    most_points = 21 if "hit" in spot.moves else 10 if "double" in spot.moves else 0
    hands, worths = hands_from(hand, rules, most_points), {}
    if "split" in spot.moves:  # the unsplit hand takes the same cards as a split one can
        shared = SharedShoe(together_with(spot.unseen, up, *hand), (up,), rules.hits_soft_17)
        split = split_of(hand[0], shared, rules, spot.split_limit, spot.affords_split_double)
        worths["split"] = split.value(at_risk, spot.split_limit)
        shoes = shared.after(removals().split[hand[0]][hands.nodes, :1])
    else:
        with_up = [together_with(each.unseen, up) for each in spots]
        shoes = shoes_after(with_up, draws().cards.take(hands.nodes, 1), (up,), rules.hits_soft_17)
    tree = Tree(hands, shoes, rules)
    worths["stand"] = tree.stand(at_risk)[0]
    if "hit" in spot.moves:
        worths["hit"] = tree.hit(at_risk)[0]
    if "double" in spot.moves:
        worths["double"] = tree.double(np.array([0]), at_risk)
    lost = first_bet_lost(blackjack, rules) * spot.has_first_bet
    values = {move: worth.ravel() - lost for move, worth in worths.items()}
    values["surrender"] = surrendering(blackjack, rules)
    return {move: values[move] / cases for move in spot.moves or ("stand",)}, tree, shoes


def _advise(spot: Spot) -> Advice:
    values, tree, shoes = _valued([spot])
    rules, blackjack = spot.rules, blackjack_chance(spot.up, spot.unseen)
    counted = 1 if rules.blackjack_takes_all else 1 - blackjack  # the cases that a tree counts
    ends = shoes.ends[shoes.rows[0, 0], :, 0] / (1 - ended_by_peek(blackjack, rules))
    return Advice(
        values={move: value.item() for move, value in values.items()},
        dealer=_dealers_chances(ends, rules),
        bust_risk=tree.busts[0].item() / counted if "hit" in spot.moves and counted else 0.0,
    )


def _dealers_chances(ends: Floats, rules: Rules) -> dict[str, float]:
    or_better = ends.tolist()
    chances = {str(total): or_better[n] - or_better[n + 1] for n, total in enumerate(TOTALS)}
    if or_better[BLACKJACK] and not rules.peeks:
        chances["blackjack"] = or_better[BLACKJACK]
    if rules.pushes_on_22:
        chances[str(PUSHING_TOTAL)] = or_better[TWENTY_TWO]
    return chances | {"bust": max(1 - sum(chances.values()), 0.0)}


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
    if blackjack == 1 and spot.rules.peeks:
        return -1.0
    best = max(advise(spot).values.values())
    return (1 - blackjack) * best - blackjack if spot.rules.peeks else best
