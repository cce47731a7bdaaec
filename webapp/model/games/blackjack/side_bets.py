"""The line that some cards make at a side bet, and what each line pays."""

from webapp.model.cards import Card, Rank, Suit

QUEENS, QUEENS_AND_BLACKJACK = "queens-of-hearts", "queens-and-blackjack"
# The odds to 1, highest first.
PAY_TABLES = {
    "pairs": {"suited-pair": 25, "coloured-pair": 12, "mixed-pair": 6},
    "poker": {
        "suited-trips": 100,
        "straight-flush": 40,
        "trips": 30,
        "straight": 10,
        "flush": 5,
    },
    "twenty": {
        QUEENS_AND_BLACKJACK: 1000,
        QUEENS: 125,
        "matched-twenty": 19,
        "suited-twenty": 9,
        "any-twenty": 4,
    },
}
ODDS = {line: odds for pay_table in PAY_TABLES.values() for line, odds in pay_table.items()}
_RED = (Suit.HEART, Suit.DIAMOND)
_ACE_HIGH_STRAIGHT = [Rank.ACE, Rank.QUEEN, Rank.KING]


def line_dealt(side_bet: str, first: Card, second: Card, up: Card) -> str | None:
    """Name the highest line that a seat's first two cards make, if they make one."""
    if side_bet == "poker":
        return _poker_line(first, second, up)
    return _pair_line(first, second) if side_bet == "pairs" else _twenty_line(first, second)


def line_paid(dealt: str | None, dealer_has_blackjack: bool) -> str | None:
    return QUEENS_AND_BLACKJACK if dealt == QUEENS and dealer_has_blackjack else dealt


def _pair_line(first: Card, second: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "suited-pair"
    return "coloured-pair" if (first.suit in _RED) == (second.suit in _RED) else "mixed-pair"


def _poker_line(*cards: Card) -> str | None:
    ranks = sorted(card.rank for card in cards)
    is_suited = len({card.suit for card in cards}) == 1
    if ranks[0] == ranks[2]:
        return "suited-trips" if is_suited else "trips"
    if ranks[0] + 2 == ranks[1] + 1 == ranks[2] or ranks == _ACE_HIGH_STRAIGHT:
        return "straight-flush" if is_suited else "straight"
    return "flush" if is_suited else None


def _twenty_line(first: Card, second: Card) -> str | None:
    if sorted((first.pips, second.pips)) not in ([10, 10], [1, 9]):
        return None
    if first.suit != second.suit:
        return "any-twenty"
    if first.rank != second.rank:
        return "suited-twenty"
    return QUEENS if (first.rank, first.suit) == (Rank.QUEEN, Suit.HEART) else "matched-twenty"
