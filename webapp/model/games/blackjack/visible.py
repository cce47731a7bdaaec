"""What a player may see of a round. Pages and the coach get nothing else."""

from typing import NotRequired, TypedDict

from webapp.model.cards import CARDS, codes
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import insurance_net, settle_box, side_net
from webapp.model.games.blackjack.round import Played, Round, choices, legal_moves
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.side_bets import line_paid
from webapp.model.record import LOSSES, WINS
from webapp.model.results import RoundResult, SeatResult, combined
from webapp.model.view import HandView, SeatView, View


class CountedHand(HandView):
    total: int
    soft: bool
    blackjack: bool


class StakedHand(CountedHand):
    stake: int
    ended_by: str | None
    free: NotRequired[int]  # what the house has staked for it
    charlie: NotRequired[bool]
    net: NotRequired[int]  # once the round is over


class BoxView(SeatView[StakedHand]):
    bet: int
    chips: int  # besides all its player's stakes
    insurance: int
    net: NotRequired[int]  # these two once the round is over
    insurance_net: NotRequired[int]
    side: NotRequired[int]  # these three if it made a side bet
    side_line: NotRequired[str | None]
    side_net: NotRequired[int]  # once the round is over


class LastMove(TypedDict):
    move: str
    seat: int
    hand: int


class BlackjackView(View):
    seats: list[BoxView]
    phase: str
    hand: int | None  # which of the seat's hands is in play
    last: LastMove | None
    dealer: CountedHand
    unseen: list[int]  # as `Shoe.values_left`, with the hole card among them
    left: int


def view(state: Round) -> BlackjackView:
    over = state.phase == "over"
    shown = state.dealer if over else Hand(state.dealer.cards[:1])
    hidden = state.dealer.cards[len(shown.cards) :]
    unseen = state.shoe.values_left(state.next_card)
    if state.next_card <= state.shoe.size:
        for card in hidden:
            unseen[card.pips - 1] += 1
    boxes = [_box(box, state) for box in state.boxes]
    for box, seen in zip(state.boxes, boxes, strict=True) if over else ():
        own = [seen, *(boxes[other] for other in box.shares_with)]
        seen["chips"] = box.chips + combined(list(map(result_of, own))).net
    return {
        "phase": state.phase,
        "turn": None if over else state.seat,
        "hand": None if over else state.hand,
        "legal": list(legal_moves(state)),
        "last": _last_move(state.last) if state.last else None,
        "dealer": {
            "cards": codes(shown.cards) + ["back"] * len(hidden),
            "total": shown.total,
            "soft": shown.is_soft,
            "blackjack": shown.is_blackjack,
        },
        "seats": boxes,
        "unseen": unseen,
        "left": max(state.shoe.size - state.next_card, 0),
    }


def round_result(state: Round) -> RoundResult:
    cards = state.shoe.deal(state.first_card, state.next_card - state.first_card)
    results = (result_of(_box(box, state))._replace(decisions=box.decisions) for box in state.boxes)
    return RoundResult(codes(cards), tuple(results))


def result_of(seen: BoxView) -> SeatResult:
    """Judge a settled seat by its net.

    If it has one hand and that agrees, use the hand's outcome, such as `bust` in place of `lose`.
    """
    net, hands = seen["net"], tuple(hand["outcome"] for hand in seen["hands"])
    if not hands:
        return SeatResult(None)
    outcome, akin = ("win", WINS) if net > 0 else ("lose", LOSSES) if net else ("push", ())
    if len(hands) == 1 and hands[0] in akin:
        outcome = hands[0]
    return SeatResult(outcome, merit=net, net=net, side_net=seen.get("side_net", 0), hands=hands)


def box_of(seen: BoxView, spare: int) -> Box:
    """Make a box with the hands that are seen, and with this many chips to spare."""
    hands = tuple(
        Hand(
            tuple(CARDS[code] for code in hand["cards"]),
            hand["stake"],
            from_split=len(seen["hands"]) > 1,
            free=hand.get("free", 0),
        )
        for hand in seen["hands"]
    )
    return Box(spare + sum(hand.stake for hand in hands), seen["bet"], hands)


def up_card(seen: BlackjackView) -> int:
    return CARDS[seen["dealer"]["cards"][0]].pips


def free_moves(seen: BlackjackView, rules: Rules) -> list[str]:
    """List the legal moves that the house would pay for."""
    if not rules.free_bets or seen["turn"] is None or seen["hand"] is None:
        return []
    hand = box_of(seen["seats"][seen["turn"]], spare=0).hands[seen["hand"]]
    return [move for move in hand.free_moves(rules) if move in seen["legal"]]


def unaffordable(seen: BlackjackView, rules: Rules) -> list[str]:
    """List the moves that the hand in play could make if its seat had more chips."""
    if seen["phase"] != "play" or seen["turn"] is None or seen["hand"] is None:
        return []
    box = seen["seats"][seen["turn"]]
    if box["chips"] >= box["bet"]:
        return []
    richer = box_of(box, spare=box["bet"])
    with_chips = choices(richer.hands[seen["hand"]], richer, rules, up_card(seen))
    return [move for move in with_chips if move not in seen["legal"]]


def _last_move(played: Played) -> LastMove:
    return {"move": played.move, "seat": played.seat, "hand": played.hand}


def _box(box: Box, state: Round) -> BoxView:
    hands = [_hand(hand, state.rules) for hand in box.hands]
    seen: BoxView = {"bet": box.bet, "chips": box.spare, "insurance": box.insurance, "hands": hands}
    if box.side:
        seen["side"], seen["side_line"] = box.side, box.side_line
    if state.phase != "over":
        return seen
    for hand, settled in zip(hands, settle_box(box, state.dealer, state.rules), strict=True):
        hand["outcome"], hand["net"] = settled
    insured, on_the_side = insurance_net(box, state.dealer), side_net(box, state.dealer)
    seen["net"] = insured + on_the_side + sum(hand["net"] for hand in hands)
    seen["insurance_net"] = insured
    if box.side:
        seen["side_line"] = line_paid(box.side_line, state.dealer.is_blackjack)
        seen["side_net"] = on_the_side
    return seen


def _hand(hand: Hand, rules: Rules) -> StakedHand:
    seen: StakedHand = {
        "cards": codes(hand.cards),
        "total": hand.total,
        "soft": hand.is_soft,
        "blackjack": hand.is_blackjack,
        "stake": hand.stake,
        "ended_by": hand.ended_by,
    }
    if hand.free:
        seen["free"] = hand.free
    if hand.is_charlie(rules):
        seen["charlie"] = True
    return seen
