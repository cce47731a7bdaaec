"""Who is paid what, in hundredths of a chip."""

from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, PUSHING_TOTAL, Rules
from webapp.model.games.blackjack.side_bets import ODDS, line_paid


def settle(hand: Hand, dealer: Hand, rules: Rules) -> tuple[str, int]:
    """Give a hand's outcome, and its gain or loss, as if it were its seat's only stake."""
    if hand.is_bust:
        return "bust", -hand.stake
    if hand.ended_by == "surrender" and (rules.surrenders_early or not dealer.is_blackjack):
        return "surrender", -hand.stake // 2
    if dealer.is_blackjack:
        return ("push", 0) if hand.is_blackjack else ("lose", -hand.stake)
    if hand.is_blackjack:
        return "blackjack", int(hand.stake * rules.blackjack_pays)
    if hand.is_charlie(rules):
        return "win", hand.stake + hand.free
    if hand.total == dealer.total or (dealer.total == PUSHING_TOTAL and rules.pushes_on_22):
        return "push", 0
    if dealer.is_bust or hand.total > dealer.total:
        return "win", hand.stake + hand.free
    return "lose", -hand.stake


def settle_box(box: Box, dealer: Hand, rules: Rules) -> list[tuple[str, int]]:
    """Settle each of a seat's hands."""
    settled = [settle(hand, dealer, rules) for hand in box.hands]
    if settled and dealer.is_blackjack and not rules.blackjack_takes_all:
        (outcome, net), *later = settled
        return [(outcome, max(net, -box.bet)), *(("push", 0) for _ in later)]
    return settled


def side_net(box: Box, dealer: Hand) -> int:
    line = line_paid(box.side_line, dealer.is_blackjack)
    return box.side * ODDS[line] if line else -box.side


def insurance_net(box: Box, dealer: Hand) -> int:
    return box.insurance * INSURANCE_PAYS if dealer.is_blackjack else -box.insurance
