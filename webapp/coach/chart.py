"""This module works out the strategy chart and the house edge for a full shoe."""

from collections.abc import Container
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from webapp.coach.count import average_shoe
from webapp.coach.engine import blackjack_chance, surrender_value
from webapp.coach.once import Once
from webapp.coach.split import split_value
from webapp.coach.spot import Counts, Spot, full_shoe, without
from webapp.coach.tree import Hands, best_play, payoffs
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules

UP_CARDS = (*range(2, 11), 1)
TwoCards = tuple[int, int]


def label(value: int) -> str:
    return "A23456789T"[value - 1]


def total_row(hand: tuple[int, ...]) -> str:
    total, is_soft = count(hand)
    return f"{'soft' if is_soft else 'hard'}-{total}"


def row_of(hand: tuple[int, ...]) -> str:
    return f"pair-{label(hand[0])}" if hand == (hand[0],) * 2 else total_row(hand)


DEALS = list(combinations_with_replacement(range(1, 11), 2))
ROWS = {
    row: [hand for hand in DEALS if row_of(hand) == row]
    for row in (
        *(f"hard-{total}" for total in range(5, 20)),
        *(f"soft-{total}" for total in range(13, 21)),
        *(f"pair-{label(value)}" for value in UP_CARDS),
    )
}
_OFF_THE_CHART = {
    "hard-4": (2, 2),
    "hard-20": (10, 10),
    "hard-21": (10, 6, 5),
    "soft-12": (1, 1),
    "soft-21": (1, 6, 4),
}


class Deal(NamedTuple):
    chance: float  # of these two cards, given the up card
    blackjack: float  # the dealer's chance of it
    values: dict[str, float]  # scaled as in `tree`


class Cell(NamedTuple):
    move: str  # as in `double-else-hit`
    example: TwoCards  # the row's likeliest hand of those for which the move is best


class Chart(NamedTuple):
    cells: dict[str, list[Cell]]  # by row, in the order of UP_CARDS
    edge: float  # the house's, per unit bet


def _shoe(decks: int, true_count: int) -> Counts:
    full = full_shoe(decks)
    return average_shoe(full, sum(full), true_count) if true_count else full


@lru_cache(maxsize=480)
def _deals(rules: Rules, up: int, true_count: int) -> dict[TwoCards, Deal]:
    """Value every opening hand against one up card, from one tree. Splits are left out."""
    shoe = without(_shoe(rules.decks, true_count), up)
    size = sum(shoe)
    hands = Hands(())
    paid = payoffs(hands, shoe, up, rules)
    hit = best_play(hands, paid)[0]
    double = 2 * paid.drawing(paid.stand, hands, slice(hands.size))
    deals = {}
    for low, high in DEALS:
        node = hands.after[high - 1, hands.after[low - 1, 0]]
        unseen = without(shoe, low, high)
        blackjack = blackjack_chance(up, unseen)
        values = {"hit": float(hit[node]), "stand": float(paid.stand[node])}
        if rules.doubles_on(*count((low, high))):
            values["double"] = float(double[node])
        if rules.surrender:
            cases = 1 - blackjack if rules.peeks else 1
            values["surrender"] = surrender_value(up, unseen, rules) * cases
        ways = shoe[low - 1] * (shoe[high - 1] - 1 if low == high else 2 * shoe[high - 1])
        deals[low, high] = Deal(ways / (size * (size - 1)), blackjack, values)
    return deals


@lru_cache(maxsize=4800)
def _split(rules: Rules, up: int, pair: int, true_count: int) -> float:
    unseen = without(_shoe(rules.decks, true_count), up, pair, pair)
    return split_value(pair, up, unseen, rules, rules.split_hands, rules.double_after_split)


def opening(rules: Rules, up: int, hand: TwoCards, true_count: int = 0) -> Deal:
    """Value an opening hand, dealt from a full-sized shoe that is at this true count."""
    deal = _deals(rules, up, true_count)[hand]
    if hand[0] != hand[1]:
        return deal
    return deal._replace(values=deal.values | {"split": _split(rules, up, hand[0], true_count)})


@lru_cache(maxsize=4096)
def cell(rules: Rules, row: str, up: int) -> Cell:
    deals = {hand: opening(rules, up, hand) for hand in ROWS[row]}
    worth = {
        move: sum(deal.chance * deal.values[move] for deal in deals.values())
        for move in deals[ROWS[row][0]].values
    }
    best, *others = sorted(worth, key=lambda move: -worth[move])
    agreeing = [
        hand for hand, deal in deals.items() if deal.values[best] == max(deal.values.values())
    ]
    example = max(agreeing or deals, key=lambda hand: deals[hand].chance)
    if best in ("double", "surrender"):
        fallbacks = ("hit", "stand") if best == "double" else ("hit", "stand", "split")
        best += "-else-" + next(move for move in others if move in fallbacks)
    return Cell(best, example)


def typical_hand(rules: Rules, total: int, is_soft: bool, up: int) -> tuple[int, ...]:
    """Choose a hand that has this total, and for which the chart's move is the best one."""
    row = f"{'soft' if is_soft else 'hard'}-{total}"
    return cell(rules, row, up).example if row in ROWS else _OFF_THE_CHART[row]


def chart_move(spot: Spot) -> str:
    """Give the move that a player who follows the chart would make here."""
    return move_among(spot.moves, spot.hand, spot.up, spot.rules)


def move_among(moves: Container[str], hand: tuple[int, ...], up: int, rules: Rules) -> str:
    for row in (row_of(hand), total_row(hand)):
        if row in ROWS:
            for move in cell(rules, row, up).move.split("-else-"):
                if move in moves:
                    return move
    return "hit" if "hit" in moves and count(hand)[0] <= 12 else "stand"


def house_edge(rules: Rules, true_count: int = 0) -> float:
    """Work out the house edge over every opening deal, with perfect play and no insurance."""
    shoe = _shoe(rules.decks, true_count)
    gain = 0.0
    for up in UP_CARDS:
        for hand in DEALS:
            chance, blackjack, values = opening(rules, up, hand, true_count)
            if hand == (1, 10):
                worth = (1 - blackjack) * float(rules.blackjack_pays)
            else:
                worth = max(values.values()) - (blackjack if rules.peeks else 0)
            gain += shoe[up - 1] / sum(shoe) * chance * worth
    return -gain


def _chart(rules: Rules) -> Chart:
    cells = {row: [cell(rules, row, up) for up in UP_CARDS] for row in ROWS}
    return Chart(cells, house_edge(rules))


chart = Once(_chart, size=256)
