"""The sentences of a round of blackjack. A pair has one for "you", and one for a named player."""

from webapp.words import _

NUMBERS = {1: _("one"), 2: _("two"), 3: _("three"), 4: _("four"), 5: _("five"), 6: _("six")}
MOVES_MADE = {
    "hit": (_("You draw %(card)s."), _("%(name)s draws %(card)s.")),
    "double": (_("You double and draw %(card)s."), _("%(name)s doubles and draws %(card)s.")),
    "split": (_("You split and draw %(card)s."), _("%(name)s splits and draws %(card)s.")),
    "stand": (_("You stand."), _("%(name)s stands.")),
    "stand-on": (_("You stand on %(total)s."), _("%(name)s stands on %(total)s.")),
    "surrender": (_("You surrender."), _("%(name)s surrenders.")),
    "insure": (_("You insure."), _("%(name)s insures.")),
    "decline": (_("You decline insurance."), _("%(name)s declines insurance.")),
}
OFFERS = {
    "insurance": (
        _("<b>Take insurance for %(amount)s?</b>"),
        _("<b>%(name)s to answer:</b> insurance for %(amount)s?"),
    ),
    "even-money": (_("<b>Take even money?</b>"), _("<b>%(name)s to answer:</b> even money?")),
}
RESULTS = {
    "blackjack": (
        _("You win %(amount)s: blackjack pays %(odds)s."),
        _("%(name)s wins %(amount)s: blackjack pays %(odds)s."),
    ),
    "win": (
        _("You win %(amount)s: %(total)s beats %(dealer)s."),
        _("%(name)s wins %(amount)s: %(total)s beats %(dealer)s."),
    ),
    "dealer-bust": (
        _("You win %(amount)s: the dealer busts with %(dealer)s."),
        _("%(name)s wins %(amount)s: the dealer busts with %(dealer)s."),
    ),
    "even-money": (
        _("You take even money and win %(amount)s."),
        _("%(name)s takes even money and wins %(amount)s."),
    ),
    "push": (_("You push: both have %(total)s."), _("%(name)s pushes: both have %(total)s.")),
    "both-blackjack": (
        _("You push: both have blackjack."),
        _("%(name)s pushes: both have blackjack."),
    ),
    "lose": (
        _("You lose %(amount)s: the dealer's %(dealer)s beats %(total)s."),
        _("%(name)s loses %(amount)s: the dealer's %(dealer)s beats %(total)s."),
    ),
    "dealer-blackjack": (
        _("You lose %(amount)s: the dealer has blackjack."),
        _("%(name)s loses %(amount)s: the dealer has blackjack."),
    ),
    "bust": (
        _("You bust with %(total)s and lose %(amount)s."),
        _("%(name)s busts with %(total)s and loses %(amount)s."),
    ),
    "surrender": (
        _("You surrender and lose %(amount)s, half the bet."),
        _("%(name)s surrenders and loses %(amount)s, half the bet."),
    ),
    "surrender-too-late": (
        _("You lose %(amount)s: the dealer has blackjack, which takes a surrendered bet too."),
        _(
            "%(name)s loses %(amount)s: the dealer has blackjack, which takes a surrendered bet "
            "too."
        ),
    ),
    "charlie": (
        _("You win %(amount)s: %(cards)s cards make a Charlie."),
        _("%(name)s wins %(amount)s: %(cards)s cards make a Charlie."),
    ),
    "dealer-22": (
        _("You push: the dealer has %(dealer)s."),
        _("%(name)s pushes: the dealer has %(dealer)s."),
    ),
    "first-bet-only": (
        _("You lose %(amount)s: the dealer has blackjack, which takes only the first bet."),
        _("%(name)s loses %(amount)s: the dealer has blackjack, which takes only the first bet."),
    ),
    "split-win": (
        _("You win %(amount)s against %(dealer)s: %(hands)s."),
        _("%(name)s wins %(amount)s against %(dealer)s: %(hands)s."),
    ),
    "split-lose": (
        _("You lose %(amount)s against %(dealer)s: %(hands)s."),
        _("%(name)s loses %(amount)s against %(dealer)s: %(hands)s."),
    ),
    "split-even": (
        _("You break even against %(dealer)s: %(hands)s."),
        _("%(name)s breaks even against %(dealer)s: %(hands)s."),
    ),
}
IN_ALL = {
    "win": (_("<b>In all, you win %(amount)s.</b>"), _("<b>In all, %(name)s wins %(amount)s.</b>")),
    "lose": (
        _("<b>In all, you lose %(amount)s.</b>"),
        _("<b>In all, %(name)s loses %(amount)s.</b>"),
    ),
    "even": (_("<b>In all, you break even.</b>"), _("<b>In all, %(name)s breaks even.</b>")),
}
NET_RESULTS = {
    "win": _("<bdi>%(name)s</bdi> wins %(amount)s: %(stakes)s."),
    "lose": _("<bdi>%(name)s</bdi> loses %(amount)s: %(stakes)s."),
    "even": _("<bdi>%(name)s</bdi> breaks even: %(stakes)s."),
}
STAKES = {
    "hand": _("hand %(amount)s"),
    "hands": _("hands %(amount)s"),
    "side": _("side bet %(amount)s"),
    "insurance": _("insurance %(amount)s"),
}
DRAWN = {
    "hard": _("%(card)s: %(total)s"),
    "soft": _("%(card)s: soft %(total)s"),
    "bust": _("%(card)s: %(total)s, bust"),
}
SPLIT_HANDS = {
    "win": _("won with %(totals)s"),
    "push": _("pushed with %(totals)s"),
    "lose": _("lost with %(totals)s"),
    "bust": _("bust with %(totals)s"),
}
DEALERS = {
    "total": _("the dealer's %(total)s"),
    "bust": _("the dealer's bust"),
    "22": _("the dealer's %(total)s"),
    "blackjack": _("the dealer's blackjack"),
}
DEALER_ENDS = {
    "total": _("The dealer has %(total)s."),
    "bust": _("The dealer busts with %(total)s."),
    "22": _("The dealer's %(total)s pushes."),
    "blackjack": _("The dealer has blackjack."),
}
