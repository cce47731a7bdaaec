"""A round of blackjack, from the deal to the dealer's last card."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, NamedTuple

from webapp.model.cards import Card
from webapp.model.errors import Refusal
from webapp.model.game import replaced, require_legal
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.rules import Rules, dealer_draws
from webapp.model.games.blackjack.side_bets import line_dealt
from webapp.model.money import check_all_bets, check_bet, check_side_bet
from webapp.model.record import MOST_HANDS, Move, Record, Seat, by_player
from webapp.model.shoe import Shoe
from webapp.words import _

Boxes = tuple[Box, ...]


class Played(NamedTuple):
    move: str
    seat: int
    hand: int


class Round(NamedTuple):
    rules: Rules
    shoe: Shoe
    first_card: int
    next_card: int
    boxes: Boxes
    dealer: Hand
    phase: Literal["insurance", "play", "over"] = "play"
    seat: int = 0
    hand: int = 0
    last: Played | None = None

    @property
    def up(self) -> int:
        return self.dealer.cards[0].pips


def start(record: Record, shoe: Shoe) -> Round:
    rules = Rules.parse(record.rules)
    for seat in record.seats:
        check_bet(seat.bet, seat.chips)
        check_side_bet(seat.side, seat.bet, seat.chips)
    playing = [index for index, seat in enumerate(record.seats) if seat.bet]
    if not playing:
        raise Refusal(_("Every seat is sitting out. Place a bet to deal."))
    # Deal twice round the table, with the dealer last. With no hole card, deal one card fewer.
    circle = len(playing) + 1
    cards = shoe.deal(record.position, 2 * circle - (not rules.peeks))
    dealt = {index: cards[place::circle] for place, index in enumerate(playing)}
    dealer = Hand(cards[circle - 1 :: circle])
    boxes = tuple(
        _box(seat, dealt.get(index, ()), dealer.cards[0], rules)
        for index, seat in enumerate(record.seats)
    )
    for own in by_player(record.seats):
        places = range(own.start, own.stop)
        if len(places) > 1:
            boxes = _with_one_stack(boxes, record.seats, places)
    state = Round(rules, shoe, record.position, record.position + len(cards), boxes, dealer)
    return _offer_insurance(state, 0) if state.up == 1 else _peek(state)


def _box(seat: Seat, cards: tuple[Card, ...], up: Card, rules: Rules) -> Box:
    box = Box(seat.chips, seat.bet, (Hand(cards, seat.bet),) if cards else ())
    if not seat.side:
        return box
    if (side_bet := rules.side_bet) is None:
        raise Refusal(_("This table has no side bet. Choose one in Set-up."))
    return box._replace(side=seat.side, side_line=line_dealt(side_bet, cards[0], cards[1], up))


def _with_one_stack(boxes: Boxes, seats: tuple[Seat, ...], places: range) -> Boxes:
    """Make the boxes of one player draw on the same chips."""
    owners = {(seats[index].player, seats[index].chips, seats[index].computer) for index in places}
    if len(places) > MOST_HANDS or len(owners) > 1:
        raise Refusal(
            _("Up to %(most)s seats may share chips, if they are one player's.", most=MOST_HANDS)
        )
    staked = sum(boxes[index].staked for index in places)
    check_all_bets(staked, seats[places.start].chips)
    for index in places:
        others = tuple(other for other in places if other != index)
        box = boxes[index]._replace(shares_with=others, elsewhere=staked - boxes[index].staked)
        boxes = replaced(boxes, index, box)
    return boxes


def _with_box(boxes: Boxes, index: int, box: Box) -> Boxes:
    """Put a box in its place. Whatever more it has staked, its player's other boxes now lack."""
    for other in box.shares_with:
        elsewhere = boxes[other].elsewhere + box.staked - boxes[index].staked
        boxes = replaced(boxes, other, boxes[other]._replace(elsewhere=elsewhere))
    return replaced(boxes, index, box)


def legal_moves(state: Round) -> tuple[str, ...]:
    if state.phase == "play":
        box = state.boxes[state.seat]
        return choices(box.hands[state.hand], box, state.rules, state.up)
    return ("insure", "decline") if state.phase == "insurance" else ()


def choices(hand: Hand, box: Box, rules: Rules, up: int) -> tuple[str, ...]:
    """Give the moves that this hand may make. A finished hand has none."""
    if hand.ended_by or hand.total >= 21 or hand.is_charlie(rules):
        return ()
    if len(hand.cards) > 2:
        return ("hit", "stand")
    affordable = ("double", "split") if box.spare >= box.bet else hand.free_moves(rules)
    may_split = hand.is_pair and "split" in affordable and len(box.hands) < rules.split_hands
    if hand.is_split_ace:
        may_split = may_split and rules.resplit_aces
        if not rules.hits_split_aces:
            return ("stand", "split") if may_split else ()
    moves = ["hit", "stand"]
    may_double = "double" in affordable and (rules.double_after_split or not hand.from_split)
    if may_double and rules.doubles_on(hand.total, hand.is_soft):
        moves.append("double")
    if may_split:
        moves.append("split")
    if rules.surrenders_against(up) and not hand.from_split:
        moves.append("surrender")
    return tuple(moves)


def after_move(hand: Hand, move: str, bet: int, rules: Rules) -> list[Hand]:
    """Give the hands that a move leaves, with their stakes, before any card is dealt to them."""
    is_free = move in hand.free_moves(rules)
    if move == "split":
        new = Hand(hand.cards[1:], from_split=True).raised(bet, is_free)
        return [replace(hand, cards=hand.cards[:1], from_split=True), new]
    if move == "double":
        return [hand.raised(bet, is_free).after(move)]
    return [hand.after(move) if move in ("stand", "surrender") else hand]


def apply(state: Round, move: Move) -> Round:
    require_legal(move, legal_moves(state))
    box = state.boxes[state.seat]
    hand = box.hands[state.hand]
    hands, drawn = after_move(hand, move.name, box.bet, state.rules), 0
    if move.name in ("hit", "double"):
        hands, drawn = [hands[0].plus(state.shoe.deal(state.next_card, 1))], 1
    insurance = box.bet // 2 if move.name == "insure" else box.insurance
    held = replaced(box.hands, state.hand, *hands)
    box = box._replace(hands=held, insurance=insurance, decisions=box.decisions + 1)
    state = state._replace(
        boxes=_with_box(state.boxes, state.seat, box),
        next_card=state.next_card + drawn,
        last=Played(move.name, state.seat, state.hand),
    )
    if state.phase == "insurance":
        return _offer_insurance(state, state.seat + 1)
    return _play_on(state, state.seat)


def _offer_insurance(state: Round, from_seat: int) -> Round:
    for seat, box in enumerate(state.boxes[from_seat:], from_seat):
        if box.hands and box.spare >= box.bet // 2:
            return state._replace(phase="insurance", seat=seat)
    return _peek(state)


def _peek(state: Round) -> Round:
    return state._replace(phase="over") if state.dealer.is_blackjack else _play_on(state, 0)


def _play_on(state: Round, from_seat: int) -> Round:
    """Move on to the next hand that has a choice.

    A split hand gets its second card when reached.
    """
    for seat, box in enumerate(state.boxes[from_seat:], from_seat):
        for index, hand in enumerate(box.hands):
            if len(hand.cards) == 1:
                hand = hand.plus(state.shoe.deal(state.next_card, 1))
                box = box._replace(hands=replaced(box.hands, index, hand))
                boxes = replaced(state.boxes, seat, box)
                state = state._replace(boxes=boxes, next_card=state.next_card + 1)
            if choices(hand, box, state.rules, state.up):
                return state._replace(phase="play", seat=seat, hand=index)
    return _dealer_plays(state)


def _dealer_plays(state: Round) -> Round:
    dealer, next_card = state.dealer, state.next_card
    contested = any(hand.awaits_dealer(state.rules) for box in state.boxes for hand in box.hands)
    while len(dealer.cards) < 2 or (
        contested and dealer_draws(dealer.total, dealer.is_soft, state.rules.hits_soft_17)
    ):
        dealer = dealer.plus(state.shoe.deal(next_card, 1))
        next_card += 1
    return state._replace(phase="over", dealer=dealer, next_card=next_card)
