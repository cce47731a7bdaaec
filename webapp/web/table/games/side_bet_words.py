"""What the side bets and their lines are called."""

from typing import NamedTuple

from webapp.words import Message, _


class SideBetWords(NamedTuple):
    name: Message
    short: Message
    about: Message
    sold_as: Message


SIDE_BETS = {
    "pairs": SideBetWords(
        _("Pairs"),
        _("Pairs"),
        _("It wins if your first two cards have the same rank."),
        _("Also sold as Perfect Pairs."),
    ),
    "poker": SideBetWords(
        _("Three-card poker"),
        _("Poker"),
        _("It wins if your first two cards and the dealer's up card make a poker hand."),
        _("Also sold as 21+3."),
    ),
    "twenty": SideBetWords(
        _("Twenty"),
        _("Twenty"),
        _("It wins if your first two cards add up to 20. An ace and a 9 count too."),
        _("Also sold as Lucky Ladies."),
    ),
}
LINES = {
    "suited-pair": _("Pair of one suit"),
    "coloured-pair": _("Pair of one colour"),
    "mixed-pair": _("Red and black pair"),
    "suited-trips": _("Three of a kind in one suit"),
    "straight-flush": _("Straight flush"),
    "trips": _("Three of a kind"),
    "straight": _("Straight"),
    "flush": _("Flush"),
    "queens-and-blackjack": _("Two queens of hearts, and a dealer's blackjack"),
    "queens-of-hearts": _("Two queens of hearts"),
    "matched-twenty": _("20 of one rank and suit"),
    "suited-twenty": _("20 of one suit"),
    "any-twenty": _("Any 20"),
}
