"""This module says who is paid what, in hundredths of a chip."""

from webapp.model.cards import codes
from webapp.model.game import RoundResult, SeatResult
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.round import Round
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, PUSHING_TOTAL, Rules
from webapp.model.games.blackjack.side_bets import ODDS, line_paid
from webapp.model.record import LOSSES, WINS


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


def round_result(state: Round) -> RoundResult:
    cards = state.shoe.deal(state.first_card, state.next_card - state.first_card)
    return RoundResult(codes(cards), tuple(_result(box, state) for box in state.boxes))


def _result(box: Box, state: Round) -> SeatResult:
    """Judge a seat's round by its net.

    If it has one hand and that agrees, use the hand's outcome, such as `bust` in place of `lose`.
    """
    if not box.hands:
        return SeatResult(None)
    settled, on_the_side = settle_box(box, state.dealer, state.rules), side_net(box, state.dealer)
    net = sum(gain for _, gain in settled) + insurance_net(box, state.dealer) + on_the_side
    outcome, akin = ("win", WINS) if net > 0 else ("lose", LOSSES) if net else ("push", ())
    if len(settled) == 1 and settled[0][0] in akin:
        outcome = settled[0][0]
    return SeatResult(
        outcome,
        merit=net,
        net=net,
        decisions=box.decisions,
        had_a_bust=any(hand.is_bust for hand in box.hands),
        side_net=on_the_side,
        blackjacks=int(outcome == "blackjack"),
    )
