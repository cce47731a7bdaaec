"""This module holds the rules that a blackjack table may have."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial

from webapp.model.errors import Refusal
from webapp.model.game import Info
from webapp.model.reading.shorthand import read_shorthand
from webapp.model.record import USUAL_PENETRATION

DEALER_STANDS_ON = 17
INSURANCE_PAYS = 2
PUSHING_TOTAL = 22
FREE_DOUBLES = (9, 10, 11)  # hard totals
CONTINUOUS_SHUFFLE = 0  # as a penetration
PENETRATIONS = range(40, 91)
_DOUBLE_TOTALS = {"any": None, "9-11": (9, 10, 11), "10-11": (10, 11)}


def last_round_from(size: int, seats: int, penetration: int) -> int:
    """Give the most cards that may have left a shoe for it to deal another round."""
    return min(max(penetration * size - 1, 0) // 100, size - 6 * (seats + 1))


def shoe_is_spent(
    size: int, position: int, seats: int, penetration: int = USUAL_PENETRATION
) -> bool:
    return position > last_round_from(size, seats, penetration)


def _check_rules(chosen: Mapping[str, str]) -> None:
    if chosen["surrender"].startswith("early") and chosen["hole_card"] == "peek":
        raise Refusal(
            "Early surrender needs a dealer with no hole card. "
            "Change the hole card, or choose late surrender."
        )


_OTHER_PENETRATIONS = (n for n in (CONTINUOUS_SHUFFLE, *PENETRATIONS) if n != USUAL_PENETRATION)
# The keys are what forms post. Their titles are in `templates/messages/rules.html`.
_PRESETS = {
    "Las Vegas Strip": "",
    "Shoe 3:2": "soft17=hit&surrender=none",
    "Shoe 6:5": "soft17=hit&blackjack_pays=6:5&surrender=none",
    "Downtown": "decks=2&soft17=hit&surrender=none",
    "Single deck": "decks=1&soft17=hit&das=no&surrender=none",
    "Single deck 6:5": "decks=1&soft17=hit&blackjack_pays=6:5&das=no&surrender=none",
    "European": "double=9-11&split_hands=2&surrender=none&hole_card=none",
    "Original bets": "double=9-11&split_hands=3&surrender=none&hole_card=obo",
    "Free bet": "soft17=hit&resplit_aces=yes&surrender=none&dealer_22=pushes&free_bets=yes",
}

INFO = Info(
    slug="blackjack",
    title="Blackjack",
    seats=range(1, 8),
    absent_moves=("decline", "stand"),
    options={
        "decks": ("6", "1", "2", "3", "4", "5", "8"),
        "soft17": ("stand", "hit"),
        "blackjack_pays": ("3:2", "6:5", "1:1"),
        "double": ("any", "9-11", "10-11"),
        "das": ("yes", "no"),
        "split_hands": ("4", "3", "2"),
        "resplit_aces": ("no", "yes"),
        "hit_split_aces": ("no", "yes"),
        "surrender": ("late", "none", "early", "early-ten"),
        "hole_card": ("peek", "none", "obo"),
        "charlie": ("none", "5", "6", "7"),
        "dealer_22": ("busts", "pushes"),
        "free_bets": ("no", "yes"),
        "side_bet": ("none", "pairs", "poker", "twenty"),
    },
    check_rules=_check_rules,
    table_options={
        "penetration": tuple(map(str, (USUAL_PENETRATION, *_OTHER_PENETRATIONS))),
        "computers": tuple("0123456"),
    },
    presets=_PRESETS,
    read_pasted=partial(read_shorthand, presets=_PRESETS, depths=PENETRATIONS),
    wagers=True,
    coached=True,
    lookback=5,
    shoe_is_spent=shoe_is_spent,
)


@dataclass(frozen=True)
class Rules:
    """These are the rules that decide what a move is worth. The side bet is not among them."""

    decks: int
    hits_soft_17: bool
    blackjack_pays: Fraction = field(hash=False)  # rules are often keys, and it is slow to hash
    double_totals: tuple[int, ...] | None  # hard totals; None for any two cards
    double_after_split: bool
    split_hands: int
    resplit_aces: bool
    hits_split_aces: bool
    surrender: str  # as in the option
    peeks: bool
    blackjack_takes_all: bool  # the dealer's takes doubles and splits too, not just the first bet
    charlie: int | None  # the number of cards that wins
    pushes_on_22: bool
    free_bets: bool

    @property
    def surrenders_early(self) -> bool:
        return self.surrender in ("early", "early-ten")

    def surrenders_against(self, up: int) -> bool:
        return self.surrender != "none" and (self.surrender, up) != ("early-ten", 1)

    def is_charlie(self, cards: int) -> bool:
        """Say whether a hand that has not bust wins for having this many cards."""
        return self.charlie is not None and cards >= self.charlie

    def doubles_free(self, total: int, is_soft: bool) -> bool:
        return self.free_bets and not is_soft and total in FREE_DOUBLES

    def splits_free(self, value: int) -> bool:
        return self.free_bets and value != 10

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
        hits_split_aces=chosen["hit_split_aces"] == "yes",
        surrender=chosen["surrender"],
        peeks=chosen["hole_card"] == "peek",
        blackjack_takes_all=chosen["hole_card"] == "none",
        charlie=None if chosen["charlie"] == "none" else int(chosen["charlie"]),
        pushes_on_22=chosen["dealer_22"] == "pushes",
        free_bets=chosen["free_bets"] == "yes",
    )
