"""Chips are counted in whole hundredths, so that every payout is exact."""

from typing import NamedTuple

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.reading.numbers import read_amount
from webapp.model.reading.text import plain

CHIP = 100
BUY_IN = 1000 * CHIP
FIRST_BET = 10 * CHIP
MAX_BET = 500 * CHIP
MAX_SIDE_BET = 100 * CHIP
LONGEST_BET = 20  # digits


class Wager(NamedTuple):
    """A wager is all that a seat puts up before the deal."""

    bet: int
    side: int = 0


def decimal(amount: int) -> str:
    """Spell an amount for programs: -250 is `-2.5`."""
    whole, part = divmod(abs(amount), CHIP)
    text = f"{whole}.{part:02}".rstrip("0") if part else str(whole)
    return f"-{text}" if amount < 0 else text


def spoken(amount: int) -> str:
    """Spell an amount for people: 100750 is `1,007.5`."""
    whole, part = divmod(abs(amount), CHIP)
    text = f"{whole:,}.{part:02}".rstrip("0") if part else f"{whole:,}"
    return f"−{text}" if amount < 0 else text


def signed(amount: int) -> str:
    return f"+{spoken(amount)}" if amount > 0 else spoken(amount)


def read_bet(typed: str) -> int:
    """Read a typed bet, in hundredths of a chip. A blank one is 0."""
    if not plain(typed):
        return 0
    refusal = Unreadable(f"{quoted(plain(typed))} is not a bet. Type whole chips, such as 25.")
    try:
        chips = read_amount(typed, "25", kinds=("money",)).value
    except Unreadable:
        raise refusal from None
    if chips.adjusted() >= LONGEST_BET:
        raise refusal
    if chips % 1:
        raise Unreadable(f"Bets are whole chips, such as 25, not {quoted(plain(typed))}.")
    return int(chips) * CHIP


def check_bet(bet: int, chips: int) -> None:
    if bet < 0:
        raise Refusal("A bet cannot be negative. Bet 0 to sit this round out.")
    if bet % CHIP:
        raise Refusal("Bets are whole chips.")
    if bet > MAX_BET:
        raise Refusal(f"The table limit is {spoken(MAX_BET)}.")
    if bet > chips:
        raise Refusal(f"That is more than this seat's {spoken(chips)} chips.")


def check_side_bet(side: int, bet: int, chips: int) -> None:
    if side < 0 or side % CHIP:
        raise Refusal("A side bet is whole chips, or 0 for none.")
    if side > MAX_SIDE_BET:
        raise Refusal(f"The limit for a side bet is {spoken(MAX_SIDE_BET)}.")
    if side and not bet:
        raise Refusal("A side bet needs a bet beside it.")
    if side and bet + side > chips:
        raise Refusal(f"The two bets come to more than this seat's {spoken(chips)} chips.")


def check_all_bets(staked: int, chips: int) -> None:
    """Check all that one player puts up, at all their seats."""
    if staked > chips:
        raise Refusal(
            f"Together these seats bet {spoken(staked)}, and they share {spoken(chips)} chips."
        )
