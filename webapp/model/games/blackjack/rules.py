"""This module holds the rules that a blackjack table may have."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from webapp.model.game import Info
from webapp.model.record import USUAL_PENETRATION

DEALER_STANDS_ON = 17
INSURANCE_PAYS = 2
_DOUBLE_TOTALS = {"any": None, "9-11": (9, 10, 11), "10-11": (10, 11)}


def last_round_from(size: int, seats: int, penetration: int) -> int:
    """Give the most cards that may have left a shoe for it to deal another round."""
    return min((penetration * size - 1) // 100, size - 6 * (seats + 1))


def shoe_is_spent(
    size: int, position: int, seats: int, penetration: int = USUAL_PENETRATION
) -> bool:
    return position > last_round_from(size, seats, penetration)


INFO = Info(
    slug="blackjack",
    title="Blackjack",
    seats=range(1, 8),
    absent_moves=("decline", "stand"),
    options={
        "decks": ("6", "1", "2", "4", "8"),
        "soft17": ("stand", "hit"),
        "blackjack_pays": ("3:2", "6:5"),
        "double": ("any", "9-11", "10-11"),
        "das": ("yes", "no"),
        "split_hands": ("4", "3", "2"),
        "resplit_aces": ("no", "yes"),
        "surrender": ("late", "none"),
        "hole_card": ("peek", "none"),
    },
    table_options={
        "penetration": (str(USUAL_PENETRATION), "50", "65", "83"),
        "computers": tuple("0123456"),
    },
    presets={
        "Las Vegas Strip": "",
        "Downtown": "decks=2&soft17=hit&surrender=none",
        "European": "double=9-11&split_hands=2&surrender=none&hole_card=none",
        "Single deck": "decks=1&soft17=hit&das=no&surrender=none",
    },
    wagers=True,
    coached=True,
    lookback=5,
    shoe_is_spent=shoe_is_spent,
)


@dataclass(frozen=True)
class Rules:
    decks: int
    hits_soft_17: bool
    blackjack_pays: Fraction
    double_totals: tuple[int, ...] | None  # hard totals; None for any two cards
    double_after_split: bool
    split_hands: int
    resplit_aces: bool
    surrender: bool
    peeks: bool

    def doubles_on(self, total: int, is_soft: bool) -> bool:
        return self.double_totals is None or (not is_soft and total in self.double_totals)


def dealer_draws(total: int, is_soft: bool, hits_soft_17: bool) -> bool:
    return total < DEALER_STANDS_ON or (total == DEALER_STANDS_ON and is_soft and hits_soft_17)


@lru_cache(maxsize=256)
def read_rules(rules: str = "") -> Rules:
    """Read a record's rules, such as `decks=2&soft17=hit`."""
    chosen = INFO.choices(rules)
    return Rules(
        decks=int(chosen["decks"]),
        hits_soft_17=chosen["soft17"] == "hit",
        blackjack_pays=Fraction(chosen["blackjack_pays"].replace(":", "/")),
        double_totals=_DOUBLE_TOTALS[chosen["double"]],
        double_after_split=chosen["das"] == "yes",
        split_hands=int(chosen["split_hands"]),
        resplit_aces=chosen["resplit_aces"] == "yes",
        surrender=chosen["surrender"] == "late",
        peeks=chosen["hole_card"] == "peek",
    )
