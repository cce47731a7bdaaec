from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import ClassVar

from webapp.model.choices import Choices
from webapp.model.errors import Refusal
from webapp.model.game import Info, SetUp, WithFriends
from webapp.model.reading.shorthand import read_shorthand
from webapp.model.record import MOST_SEATS, USUAL_PENETRATION
from webapp.words import _, pgettext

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


class Rules(Choices):
    OPTIONS: ClassVar = {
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
    }

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.hits_soft_17 = self["soft17"] == "hit"
        self.blackjack_pays = Fraction(self["blackjack_pays"].replace(":", "/"))
        self.double_totals = _DOUBLE_TOTALS[self["double"]]  # hard totals; None for any two cards
        self.double_after_split = self["das"] == "yes"
        self.split_hands = int(self["split_hands"])
        self.resplit_aces = self["resplit_aces"] == "yes"
        self.hits_split_aces = self["hit_split_aces"] == "yes"
        self.surrender = self["surrender"]
        self.peeks = self["hole_card"] == "peek"
        self.blackjack_takes_all = self["hole_card"] == "none"  # doubles and splits too
        self.charlie = None if self["charlie"] == "none" else int(self["charlie"])  # cards
        self.pushes_on_22 = self["dealer_22"] == "pushes"
        self.free_bets = self["free_bets"] == "yes"
        if self.surrenders_early and self.peeks:
            raise Refusal(
                _(
                    "Early surrender needs a dealer with no hole card. Change the hole card, or "
                    "choose late surrender."
                )
            )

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


USUAL_RULES = Rules()
_PRESETS = {
    "high-limit": "",
    "six-decks": "soft17=hit&surrender=none",
    "six-decks-6-5": "soft17=hit&blackjack_pays=6:5&surrender=none",
    "two-decks": "decks=2&soft17=hit&surrender=none",
    "one-deck": "decks=1&soft17=hit&das=no&surrender=none",
    "one-deck-6-5": "decks=1&soft17=hit&blackjack_pays=6:5&das=no&surrender=none",
    "no-hole-card": "double=9-11&split_hands=2&surrender=none&hole_card=none",
    "original-bets": "double=9-11&split_hands=3&surrender=none&hole_card=obo",
    "free-bets": "soft17=hit&resplit_aces=yes&surrender=none&dealer_22=pushes&free_bets=yes",
}
PRESETS = {name: Rules.parse(text) for name, text in _PRESETS.items()}
_OTHER_PENETRATIONS = (n for n in (CONTINUOUS_SHUFFLE, *PENETRATIONS) if n != USUAL_PENETRATION)
PENETRATION_CHOICES = tuple(map(str, (USUAL_PENETRATION, *_OTHER_PENETRATIONS)))

INFO = Info(
    slug="blackjack",
    title=pgettext("game", "Blackjack"),
    seats=range(1, MOST_SEATS + 1),
    rules=Rules,
    wagers=True,
    coached=True,
    lookback=5,
    shoe_is_spent=shoe_is_spent,
    set_up=SetUp(
        table_options={
            "penetration": PENETRATION_CHOICES,
            "computers": tuple("0123456"),
            "computers_act": ("after", "before"),
        },
        presets=PRESETS,
        read_pasted=partial(read_shorthand, presets=PRESETS, depths=PENETRATIONS),
    ),
    friends=WithFriends(absent_moves=("decline", "stand")),
)
