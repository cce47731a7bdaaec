"""What a poker hand is called, and why it won."""

from collections.abc import Sequence

from webapp.model.poker_hands import PokerHand
from webapp.model.ranking.poker_showdown import named_ranks, showdown
from webapp.web.rendering.sentences import about, listing
from webapp.words import Message, Words, _, pgettext

_RANKS = (  # one, and several
    (pgettext("rank", "ace"), _("aces")),
    (pgettext("rank", "two"), _("twos")),
    (pgettext("rank", "three"), _("threes")),
    (pgettext("rank", "four"), _("fours")),
    (pgettext("rank", "five"), _("fives")),
    (pgettext("rank", "six"), _("sixes")),
    (pgettext("rank", "seven"), _("sevens")),
    (pgettext("rank", "eight"), _("eights")),
    (pgettext("rank", "nine"), _("nines")),
    (pgettext("rank", "ten"), _("tens")),
    (pgettext("rank", "jack"), _("jacks")),
    (pgettext("rank", "queen"), _("queens")),
    (pgettext("rank", "king"), _("kings")),
)
_HANDS = {  # alone, and after an owner, as in "Bo's pair of sixes"
    "high card": (_("%(rank)s high"), pgettext("owned", "%(rank)s high")),
    "one pair": (_("a pair of %(ranks)s"), _("pair of %(ranks)s")),
    "two pair": (
        _("two pair, %(ranks)s and %(others)s"),
        pgettext("owned", "two pair, %(ranks)s and %(others)s"),
    ),
    "three of a kind": (_("three %(ranks)s"), pgettext("owned", "three %(ranks)s")),
    "straight": (_("a straight to the %(rank)s"), _("straight to the %(rank)s")),
    "flush": (_("a flush to the %(rank)s"), _("flush to the %(rank)s")),
    "full house": (
        _("a full house, %(ranks)s over %(others)s"),
        _("full house, %(ranks)s over %(others)s"),
    ),
    "four of a kind": (_("four %(ranks)s"), pgettext("owned", "four %(ranks)s")),
    "straight flush": (_("a straight flush to the %(rank)s"), _("straight flush to the %(rank)s")),
    "royal flush": (_("a royal flush"), _("royal flush")),
}
# Each is for when you win, when you lose, and when both are named.
_BEATS = (
    _("You have %(hand)s, which beats %(other)s's %(beaten)s."),
    _("%(name)s has %(hand)s, which beats your %(beaten)s."),
    _("%(name)s has %(hand)s, which beats %(other)s's %(beaten)s."),
)
_BY_A_KICKER = (
    _("Both have %(hand)s; your %(high)s beats %(other)s's %(low)s."),
    _("Both have %(hand)s; %(name)s's %(high)s beats your %(low)s."),
    _("Both have %(hand)s; %(name)s's %(high)s beats %(other)s's %(low)s."),
)


def describe(hand: PokerHand, is_owned: bool = False) -> Message:
    named = [_RANKS[card.rank - 1] for card in named_ranks(hand)]
    name = _HANDS[hand.category][is_owned]
    return name.fill(rank=named[0][0], ranks=named[0][1], others=named[-1][1])


def explain(players: Sequence[Words | None], hands: Sequence[PokerHand]) -> Message:
    """Why the best hand won. A player who is None is "you"."""
    winners, second, kickers, __ = showdown(hands)
    name, hand = players[winners[0]], describe(hands[winners[0]])
    if winners[1:]:
        sharing = listing((players[seat] or _("You") for seat in winners), most=len(winners))
        return _("%(names)s split it: each has %(hand)s.", names=sharing, hand=hand)
    if second is None:
        return about(name, _("You have %(hand)s."), _("%(name)s has %(hand)s."), hand=hand)
    other = players[second]
    form, beaten = [name, other, None].index(None), describe(hands[second], is_owned=True)
    if not kickers:
        return _BEATS[form].fill(name=name, other=other, hand=hand, beaten=beaten)
    said = _BY_A_KICKER[form]
    if len(hands) > 2:
        said = _(
            "%(name)s and %(other)s both have %(hand)s; %(name)s's %(high)s beats %(other)s's "
            "%(low)s."
        )
    high, low = (_RANKS[card.rank - 1][0] for card in kickers)
    return said.fill(name=name, other=other, hand=hand, high=high, low=low)
