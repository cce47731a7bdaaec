"""The values of hands that are dealt from one large shoe, against every up card at once.

Each piece of work is kept under only the rules that it depends on, so a change of one rule redoes
little of it.
"""

from collections import Counter
from functools import lru_cache
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from webapp.coach.chart.rows import UP_CARDS, Cards
from webapp.coach.engine.advice import ended_by_peek, first_bet_lost, surrendering
from webapp.coach.engine.dealer import Floats, blackjack_cards, places
from webapp.coach.engine.draws import draws
from webapp.coach.engine.shoes import SharedShoe, removals
from webapp.coach.engine.split import Split, split_of
from webapp.coach.engine.spot import Counts, full_shoe, spot_of
from webapp.coach.engine.tree import Tree, hands_from
from webapp.model.games.blackjack.rules import USUAL_RULES, Rules

_ANY_UP = 2  # every move that is ever allowed is allowed against it
# Besides the hole card, only these rules matter to hitting, standing and doubling.
_OF_A_TREE = ("decks", "soft17", "charlie", "dealer_22", "free_bets")
_OF_A_SPLIT = (*_OF_A_TREE, "double", "das", "split_hands")
_OF_SPLIT_ACES = (*_OF_A_SPLIT, "resplit_aces", "hit_split_aces")


class Valued(NamedTuple):
    """The figures of some hands (hand by up card, in the order of `UP_CARDS`)."""

    chances: Floats  # of being dealt these cards, given the up card
    cases: Floats  # the chance that the hand is then played, and not ended by a peek
    values: dict[str, Floats]  # times `cases`; minus infinity where a move is not allowed


@lru_cache(maxsize=2048)
def valued(rules: Rules, hands: tuple[Cards, ...], is_free: bool, shoe: Counts | None) -> Valued:
    """Value some hands that all have the same moves. A shoe of None is the full one."""
    shoe = shoe or full_shoe(rules.decks)
    chances, blackjack = dealing(shoe, hands)
    spot, at_risk = spot_of(hands[0], _ANY_UP, (), rules, is_free), int(not is_free)
    unsplit = _unsplit(_only(rules, _OF_A_TREE), shoe, at_risk)
    nodes, lost = _nodes(hands), first_bet_lost(blackjack, rules) * at_risk
    values = {move: unsplit[move][nodes] - lost for move in spot.moves if move in unsplit}
    if "surrender" in spot.moves:
        is_allowed = [rules.surrenders_against(up) for up in UP_CARDS]
        values["surrender"] = np.where(is_allowed, surrendering(blackjack, rules), -np.inf)
    if "split" in spot.moves:
        pair = hands[0][0]
        split = _split(_only(rules, _OF_SPLIT_ACES if pair == 1 else _OF_A_SPLIT), shoe, pair)
        values["split"] = split.value(at_risk, spot.split_limit) - lost
    return Valued(chances, 1 - ended_by_peek(blackjack, rules), values)


@lru_cache(maxsize=2048)
def dealing(shoe: Counts, hands: tuple[Cards, ...]) -> tuple[Floats, Floats]:
    """Give the chance of each hand, and then of a dealer's blackjack (hand by up card)."""
    shoes = np.array(shoe, float)[:, None] - np.eye(10)[:, places(UP_CARDS)]
    size, length = shoes[:, 0].sum(), len(hands[0])
    ways = np.array([_ways(hand, shoes) for hand in hands])
    held = draws().cards[:, _nodes(hands)]
    in_the_hole = (shoes * blackjack_cards(UP_CARDS)).sum(0) - held.T @ blackjack_cards(UP_CARDS)
    return ways / prod(size - n for n in range(length)), in_the_hole / (size - length)


def _ways(hand: Cards, shoes: Floats) -> Floats:
    """Count the ways to deal this hand from each shoe, in any order."""
    copies = Counter(hand)
    ways = np.full(shoes.shape[1], factorial(len(hand)) / prod(map(factorial, copies.values())))
    for value, count in copies.items():
        for taken in range(count):
            ways *= np.maximum(shoes[value - 1] - taken, 0)
    return ways


@lru_cache(maxsize=2048)
def _nodes(hands: tuple[Cards, ...]) -> list[int]:
    return [draws().node(hand) for hand in hands]


@lru_cache(maxsize=256)
def _only(rules: Rules, names: tuple[str, ...]) -> Rules:
    hole_card = "none" if rules.blackjack_takes_all else "peek"
    return USUAL_RULES.but(hole_card=hole_card, **{name: rules[name] for name in names})


@lru_cache(maxsize=2)  # each takes up to 15 MB
def _shared_shoe(cards: Counts, hits_soft_17: bool) -> SharedShoe:
    return SharedShoe(cards, UP_CARDS, hits_soft_17)


@lru_cache(maxsize=12)
def _unsplit(rules: Rules, cards: Counts, at_risk: int) -> dict[str, Floats]:
    """Value hitting, standing and doubling (node by up card), from one tree."""
    shoe = _shared_shoe(cards, rules.hits_soft_17)
    hands = hands_from((), rules)
    tree = Tree(hands, shoe.after(removals().unsplit[hands.nodes, None]), rules)
    two_cards = np.flatnonzero(draws().lengths[hands.nodes] == 2)
    hit, stand, double = np.zeros((3, len(draws().points), len(UP_CARDS)))
    hit[hands.nodes[hands.drawing]] = tree.hit(at_risk)[:, 0]
    stand[hands.nodes] = tree.stand(at_risk)[:-1, 0]
    double[hands.nodes[two_cards]] = tree.double(two_cards, at_risk)[:, 0]
    return {"hit": hit, "stand": stand, "double": double}


@lru_cache(maxsize=1024)
def _split(rules: Rules, cards: Counts, pair: int) -> Split:
    shoe = _shared_shoe(cards, rules.hits_soft_17)
    return split_of(pair, shoe, rules, rules.split_hands, affords_double=True)
