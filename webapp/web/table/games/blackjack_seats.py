"""This module presents the seats of a blackjack table: their hands, chips and bets."""

from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.side_bets import ODDS
from webapp.model.games.blackjack.visible import BoxView, StakedHand
from webapp.model.money import CHIP, MAX_BET, decimal, signed, spoken
from webapp.tables.table import Occupant
from webapp.web.rendering.messages import Blank, Catalogue, Message, common, joined
from webapp.web.table.drafts import side_as_shown
from webapp.web.table.games.blackjack_status import (
    line_in_words,
    main_net,
    took_even_money,
    total_of,
)
from webapp.web.table.games.seats import seat_at, seat_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import (
    Badge,
    BetField,
    HandShown,
    NetLine,
    Plate,
    SeatShown,
    SideBet,
    Stakes,
    classes,
    field,
)

say = Catalogue(INFO.slug)
MOST_PILES = 4


def present(scene: Scene, shows_totals: bool) -> list[SeatShown]:
    return [_seat(scene, index, shows_totals) for index in range(len(scene.occupants))]


def hands_of(
    box: BoxView, in_play: int | None, rules: Rules, shows_totals: bool = True
) -> list[HandShown]:
    hands = box["hands"]
    return [
        HandShown(
            cards=tuple(hand["cards"]),
            label=_label(hand, index == in_play, shows_totals),
            badge=_badge(hand, box, rules),
            total=hand["total"],
            outcome=hand.get("outcome", ""),
            classes=classes("hand", in_play=index == in_play, busted=hand["total"] > 21),
            position=say("hand-of", hand=index + 1, hands=len(hands)) if hands[1:] else None,
        )
        for index, hand in enumerate(hands)
    ]


def stakes_of(box: BoxView) -> Stakes:
    staked = sum(hand["stake"] for hand in box["hands"])
    free = sum(hand.get("free", 0) for hand in box["hands"])
    return Stakes(box["bet"], min(staked // box["bet"], MOST_PILES), staked, box["insurance"], free)


def _seat(scene: Scene, index: int, shows_totals: bool) -> SeatShown:
    occupant, boxes = scene.occupants[index], scene.view["seats"] if scene.view else []
    seat, box = occupant.seat, boxes[index] if index < len(boxes) else None
    in_play = scene.view["hand"] if scene.turn == index else None
    hands = hands_of(box, in_play, scene.rules, shows_totals) if box else []
    chips = box["chips"] if box and not scene.is_between_rounds else seat.chips
    shown = seat_at(scene, index, hands, _plate(occupant, chips, scene))._replace(
        chips=chips,
        net=box.get("net") if box else None,
        absence=say("sat-out" if "net" in box else "sitting-out") if box and not hands else None,
        net_line=_net_line(box, scene.rules) if box else None,
        stakes=stakes_of(box) if box and hands and not scene.is_between_rounds else None,
        side_bet=_side_bet(box, scene.rules) if box and not scene.is_between_rounds else None,
    )
    return _with_next_bet(shown, scene, occupant) if scene.is_between_rounds else shown


def _side_bet(box: BoxView, rules: Rules) -> SideBet | None:
    if "side" not in box:
        return None
    return SideBet(rules.side_bet or "", stake=box["side"], has_hit=bool(box["side_line"]))


def _side_field(scene: Scene, occupant: Occupant) -> SideBet | None:
    seat, name, side_bet = occupant.seat, f"side-{occupant.number}", scene.rules.side_bet
    if side_bet is None or seat.chips < CHIP:
        return None
    typed = field(name, scene.typed.get(name, side_as_shown(seat)), scene.errors)
    placed = side_as_shown(seat) if occupant.has_bet else None
    return SideBet(side_bet, typed, _bettor(scene, occupant), seat.next_side, placed)


def _with_next_bet(shown: SeatShown, scene: Scene, occupant: Occupant) -> SeatShown:
    seat = occupant.seat
    if not scene.takes_bets:
        return shown
    if seat.computer and seat.bet:
        return shown._replace(stakes=Stakes(seat.bet, 1, seat.bet, 0))
    if not occupant.is_mine:
        return shown._replace(readiness=_readiness(occupant))
    name, is_broke = f"bet-{occupant.number}", seat.chips < CHIP
    bet_field = BetField(
        field=field(name, scene.typed.get(name, decimal(seat.next_bet)), scene.errors),
        player=_bettor(scene, occupant),
        last=seat.next_bet,
        most=min(seat.chips, MAX_BET) // CHIP,
        is_placed=occupant.has_bet,
        is_broke=is_broke and name not in scene.errors,
    )
    return shown._replace(
        may_rebuy=is_broke and not seat.is_extra and "rebuy" in scene.moves,
        bet_field=bet_field,
        side_bet=_side_field(scene, occupant),
    )


def _bettor(scene: Scene, occupant: Occupant) -> Blank:
    return seat_name(scene.seats, scene.occupants.index(occupant))


def _readiness(occupant: Occupant) -> Message:
    if occupant.has_left:
        return say("readiness.left")
    if occupant.has_bet:
        return say("readiness.ready")
    return say("readiness.betting" if occupant.seat.chips >= CHIP else "readiness.broke")


def _plate(occupant: Occupant, chips: int, scene: Scene) -> Plate:
    """Make a seat's plate. A past round has no standing. A computer has chips only in a match."""
    seat = occupant.seat
    if seat.computer and not scene.is_match:
        return Plate(seat.name)
    if seat.is_extra:
        number = common("seat", number=occupant.number)
        return Plate(seat.name, tally=number, swing=Badge("even", say("same-chips")))
    if not scene.is_live:
        return Plate(seat.name, chips)
    net = seat.standing.net
    direction = "up" if net > 0 else "down" if net else "even"
    swing = Badge(direction, say(f"swing.{direction}", amount=spoken(abs(net))))
    return Plate(seat.name, chips, recent=seat.standing.recent, swing=swing)


def _label(hand: StakedHand, is_in_play: bool, shows_totals: bool) -> Blank:
    is_doubled, is_settled = hand["ended_by"] == "double", "outcome" in hand
    if not (shows_totals or is_settled or hand["total"] > 21):
        return say("in-play") if is_in_play else say("doubled") if is_doubled else ""
    if is_settled and hand["blackjack"]:
        return ""  # its badge says so
    total = total_of(hand) if is_in_play or hand["blackjack"] else str(hand["total"])
    if hand.get("charlie"):
        return say("charlie-total", total=total)
    label = say("doubled-total", total=total) if is_doubled else total
    return say("free-total", total=label) if _is_free(hand) else label


def _is_free(hand: StakedHand) -> bool:
    return not hand["stake"]


def _badge(hand: StakedHand, box: BoxView, rules: Rules) -> Badge | None:
    if "outcome" not in hand:
        if hand["total"] > 21:
            return Badge("bust", common("outcome.bust"))
        has_surrendered = hand["ended_by"] == "surrender"
        return Badge("bust", common("outcome.surrender")) if has_surrendered else None
    if took_even_money(box, rules):
        return Badge("win", say("even-money", amount=signed(main_net(box))))
    outcome = common(f"outcome.{hand['outcome']}")
    if hand["net"] and len(box["hands"]) == 1 and not (box["insurance"] or "side" in box):
        outcome = say("outcome-and-net", outcome=outcome, amount=signed(hand["net"]))
    return Badge(hand["outcome"], outcome)


def _net_line(box: BoxView, rules: Rules) -> NetLine | None:
    """Sum up a settled seat that had several stakes. One with a single stake has its badge."""
    has_several = len(box["hands"]) > 1 or (box["insurance"] and not took_even_money(box, rules))
    if "net" not in box:
        line = box.get("side_line")
        return (
            NetLine(Badge("win", say("odds", odds=ODDS[line])), line_in_words(line))
            if line
            else None
        )
    if not (has_several or "side" in box):
        return None
    net = box["net"]
    outcome = "win" if net > 0 else "lose" if net else "push"
    return NetLine(Badge(outcome, say("net", amount=signed(net))), _parts_of_net(box))


def _parts_of_net(box: BoxView) -> Message:
    """List a seat's gains and losses, as in "Two hands won 30, one lost 10, insurance lost 5"."""
    by_result: dict[str, list[int]] = {"won": [], "lost": [], "lost-free": [], "pushed": []}
    for hand in box["hands"]:
        by_result[_result_of(hand)].append(hand["net"])
    parts: list[Message] = []
    for result, amounts in by_result.items():
        if amounts:
            hands = common(f"number.{len(amounts)}") if parts else say(f"hands.{len(amounts)}")
            hands = say("hands.only") if len(box["hands"]) == 1 else hands
            parts.append(say(f"part.{result}", hands=hands, amount=spoken(abs(sum(amounts)))))
    if "side" in box:
        result = "won" if box["side_line"] else "lost"
        parts.append(say(f"part.side-{result}", amount=spoken(abs(box["side_net"]))))
    if box["insurance"]:
        result = "won" if box["insurance_net"] > 0 else "lost"
        parts.append(say(f"part.insurance-{result}", amount=spoken(abs(box["insurance_net"]))))
    return say("parts", parts=joined(parts))


def _result_of(hand: StakedHand) -> str:
    if hand["net"]:
        return "won" if hand["net"] > 0 else "lost"
    return "pushed" if hand["outcome"] == "push" else "lost-free"
