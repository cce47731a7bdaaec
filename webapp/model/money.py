"""Chips are counted in whole hundredths, so that every payout is exact."""

from decimal import Decimal
from typing import NamedTuple

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.reading.numbers import read_amount
from webapp.model.reading.text import plain
from webapp.words import _

CHIP = 100
BUY_IN = 1000 * CHIP
FIRST_BET = 10 * CHIP
MAX_BET = 500 * CHIP
MAX_SIDE_BET = 100 * CHIP
LONGEST_BET = 20  # digits


class Wager(NamedTuple):
    """All that a seat puts up before the deal."""

    bet: int
    side: int = 0


def decimal(amount: int) -> str:
    """Spell an amount for programs: -250 is `-2.5`."""
    whole, part = divmod(abs(amount), CHIP)
    text = f"{whole}.{part:02}".rstrip("0") if part else str(whole)
    return f"-{text}" if amount < 0 else text


def whole_chips(amount: int) -> Decimal:
    """An amount for a message's blank."""
    return Decimal(amount) / CHIP


def read_bet(typed: str) -> int:
    """Read a typed bet, in hundredths of a chip. A blank one is 0."""
    if not plain(typed):
        return 0
    refusal = Unreadable(
        _("%(typed)s is not a bet. Type whole chips, such as 25.", typed=quoted(plain(typed)))
    )
    try:
        chips = read_amount(typed, "25", kinds=("money",)).value
    except Unreadable:
        raise refusal from None
    if chips.adjusted() >= LONGEST_BET:
        raise refusal
    if chips % 1:
        raise Unreadable(
            _("Bets are whole chips, such as 25, not %(typed)s.", typed=quoted(plain(typed)))
        )
    return int(chips) * CHIP


def check_bet(bet: int, chips: int) -> None:
    if bet < 0:
        raise Refusal(_("A bet cannot be negative. Bet 0 to sit this round out."))
    if bet % CHIP:
        raise Refusal(_("Bets are whole chips."))
    if bet > MAX_BET:
        raise Refusal(_("The table limit is %(most)s.", most=whole_chips(MAX_BET)))
    if bet > chips:
        raise Refusal(_("That is more than this seat's %(chips)s chips.", chips=whole_chips(chips)))


def check_side_bet(side: int, bet: int, chips: int) -> None:
    if side < 0 or side % CHIP:
        raise Refusal(_("A side bet is whole chips, or 0 for none."))
    if side > MAX_SIDE_BET:
        raise Refusal(_("The limit for a side bet is %(most)s.", most=whole_chips(MAX_SIDE_BET)))
    if side and not bet:
        raise Refusal(_("A side bet needs a bet beside it."))
    if side and bet + side > chips:
        raise Refusal(
            _(
                "The two bets come to more than this seat's %(chips)s chips.",
                chips=whole_chips(chips),
            )
        )


def check_all_bets(staked: int, chips: int) -> None:
    """Check all that one player puts up, at all their seats."""
    if staked > chips:
        raise Refusal(
            _(
                "Together these seats bet %(chips)s, and they share %(left)s chips.",
                chips=whole_chips(staked),
                left=whole_chips(chips),
            )
        )
