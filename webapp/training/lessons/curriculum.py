"""Each lesson's pages. Their words are in `templates/training/lessons/texts`.

No answer is written here: the coach or the model gives each one.
"""

from itertools import accumulate
from typing import Literal, NamedTuple

from webapp.model.games.blackjack.rules import USUAL_RULES

RULES = USUAL_RULES


class Reading(NamedTuple):
    name: str


class Round(NamedTuple):
    """A round is played to its end. One without a `cue` is a check, and gets no guidance."""

    cards: str  # in dealing order: yours, the up card, yours, the hole card, then the draws
    cue: str = ""

    @property
    def name(self) -> str:
        return self.cue or self.cards


class MultipleChoice(NamedTuple):
    about: Literal["total", "dealer", "outcome", "table"]
    options: tuple[str, ...]
    hand: str = ""
    dealer: str = ""

    @property
    def name(self) -> str:
        return f"{self.about} {self.hand} {self.dealer}"


Page = Reading | Round | MultipleChoice
_INTRO = Reading("rules")
_DRAWS, _OUTCOMES = ("draws", "stands"), ("win", "push", "lose")

LESSONS: dict[str, tuple[Page, ...]] = {
    "basics": (
        _INTRO,
        Round("KH 8C QS TD", "twenty"),
        Round("5H 7C 3S TD JS", "eight"),
        Round("AH 9C 4S 9D KD 5C", "ace"),
        Round("AS 9C KH 8D", "blackjack"),
        MultipleChoice("total", ("17", "19", "20"), hand="QH 7S"),
        MultipleChoice("total", ("7", "16", "17"), hand="AH 6S"),
        MultipleChoice("total", ("15", "16", "26"), hand="AD 6C 9S"),
    ),
    "dealer": (
        _INTRO,
        Round("TH 6C 4S TD 9H", "weak"),
        Round("TH 7C 6S 9D KH", "first"),
        Round("TH 8C 8S KD", "push"),
        MultipleChoice("dealer", _DRAWS, hand="TH 3S", dealer="6C KD"),
        MultipleChoice("dealer", _DRAWS, hand="KH QS", dealer="TC 7D"),
        MultipleChoice("dealer", _DRAWS, hand="9H JS", dealer="6D AC"),
        MultipleChoice("outcome", _OUTCOMES, hand="TH 4S 5D", dealer="9C KD"),
        MultipleChoice("outcome", _OUTCOMES, hand="9H 4S", dealer="6C KD 8S"),
    ),
    "hard": (
        _INTRO,
        Round("9H 5C 4S TD 8H", "low"),
        Round("9H 8C 6S TD 5D", "high"),
        Round("TH 2C 2S TD 7H 6S", "twelve"),
        Round("8H 3C 6S 9D 8S"),
        Round("TD 9C 3S 8D 5H"),
        Round("7H 3C 5S KD 8C QS"),
        Round("KH TC 7S 7D"),
        Round("8D 5H 4S TC 9D"),
    ),
    "doubling": (
        _INTRO,
        Round("6H 6C 5S TD 9H 2S", "eleven"),
        Round("7H 9C 3S TD 4H", "ten"),
        Round("2H 5C 4S TD 5H 9S 3D", "late"),
        Round("8H TC 3S 9D KH"),
        Round("6D KC 4S 8D 9H"),
        Round("5H 4C 4S TD AH 5S"),
        Round("6S 8C 3D 9D QH"),
    ),
    "soft": (
        _INTRO,
        Round("AH 8C 6S TD 3H", "seventeen"),
        Round("AH 5C 7S TD 2H 3S", "double"),
        Round("AD 9C 7H TD 2S", "eighteen"),
        Round("AS 6C 8H TD 2D"),
        Round("AC 5D 3S TH 5H 9C"),
        Round("7D 8S AH 9C"),
        Round("AH 3C 2S TD 5D 4H"),
        Round("AD 9S 2C TH 5S 2H"),
    ),
    "pairs": (
        _INTRO,
        Round("8H 7C 8S TD KH 9S", "eights"),
        Round("AH 6C AS TD KH 8S 2D", "aces"),
        Round("KH 6C QS TD 3H", "tens"),
        Round("5H 6C 5S TD 9H 7S"),
        Round("9H 7C 9S TD"),
        Round("7H 5C 7S TD KH QS 8D"),
        Round("6H 8C 6S TD 7D"),
    ),
    "surrender": (
        _INTRO,
        Round("TH KC 6S QD", "sixteen"),
        Round("TH AC 9S 7D", "insurance"),
        Round("AH AC KS 8D", "even_money"),
        Round("TD QC 5S 9D"),
        Round("9H 8C 7S TD 4D"),
        Round("8H TC 8S 8D KH JS"),
        Round("KH AD QS 8C"),
    ),
    "casino": (
        Reading("signals"),
        Round("9H 8C 4S TD 6H", "signal"),
        Round("7H 5C 4S TD 8H 9S"),
        Round("9H 6C 9S TD KH QS 2D"),
        Reading("money"),
        MultipleChoice(
            "table", ("decks=1&blackjack_pays=6:5", "decks=8&soft17=hit&surrender=none")
        ),
    ),
}
_NEW_MOVES = {  # by the lesson that explains them
    "basics": ("hit", "stand"),
    "doubling": ("double",),
    "pairs": ("split",),
    "surrender": ("surrender", "insure", "decline"),
}
# A lesson offers only the moves that it, or a lesson before it, has explained.
MOVES_TAUGHT = dict(zip(LESSONS, accumulate(_NEW_MOVES.get(s, ()) for s in LESSONS), strict=True))
TRAINER_DECKS = {  # the trainer's deck for a lesson
    "hard": "hard",
    "doubling": "doubles",
    "soft": "soft",
    "pairs": "pairs",
    "surrender": "surrender",
}
