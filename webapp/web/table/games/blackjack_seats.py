from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.side_bets import ODDS
from webapp.model.games.blackjack.visible import BoxView, StakedHand
from webapp.model.money import CHIP, decimal
from webapp.tables.table import Occupant
from webapp.web.rendering.figures import signed, spoken
from webapp.web.rendering.sentences import (
    OUTCOME_NAMES,
    capitalized,
    in_a_row,
    with_commas,
    with_dots,
)
from webapp.web.table.drafts import side_as_shown
from webapp.web.table.games.blackjack_status import (
    main_net,
    took_even_money,
    total_of,
)
from webapp.web.table.games.blackjack_words import NUMBERS
from webapp.web.table.games.seats import seat_at, seat_name
from webapp.web.table.games.side_bet_words import LINES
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
from webapp.words import Words, _, ngettext

MOST_PILES = 4
_PARTS = {
    "won": {
        "only": _("hand won %(amount)s"),
        "first": ngettext("%(hands)s hand won %(amount)s", "%(hands)s hands won %(amount)s", 1),
        "later": ngettext("%(hands)s won %(amount)s", "%(hands)s won %(amount)s", 1),
    },
    "lost": {
        "only": _("hand lost %(amount)s"),
        "first": ngettext("%(hands)s hand lost %(amount)s", "%(hands)s hands lost %(amount)s", 1),
        "later": ngettext("%(hands)s lost %(amount)s", "%(hands)s lost %(amount)s", 1),
    },
    "lost-free": {
        "only": _("hand lost for free"),
        "first": ngettext("%(hands)s hand lost for free", "%(hands)s hands lost for free", 1),
        "later": ngettext("%(hands)s lost for free", "%(hands)s lost for free", 1),
    },
    "pushed": {
        "only": _("hand pushed"),
        "first": ngettext("%(hands)s hand pushed", "%(hands)s hands pushed", 1),
        "later": ngettext("%(hands)s pushed", "%(hands)s pushed", 1),
    },
}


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
            classes=classes(
                "hand",
                in_play=index == in_play,
                busted=hand["total"] > 21,
                doubled=hand["ended_by"] == "double",
            ),
            position=_("Hand %(hand)s of %(hands)s", hand=index + 1, hands=len(hands))
            if hands[1:]
            else None,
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
        absence=(_("Sat out") if "net" in box else _("Sitting out")) if box and not hands else None,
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
    is_on_show = occupant.has_bet if scene.is_duel else seat.computer and seat.bet
    if is_on_show:
        return shown._replace(stakes=Stakes(seat.bet, 1, seat.bet, 0))
    if scene.bettor not in (None, occupant.number):
        return shown._replace(readiness=_("Bets second"))
    if not occupant.is_mine:
        return shown._replace(readiness=_readiness(occupant))
    name, is_broke = f"bet-{occupant.number}", seat.chips < CHIP
    bet_field = BetField(
        field=field(name, scene.typed.get(name, decimal(seat.next_bet)), scene.errors),
        player=_bettor(scene, occupant),
        last=seat.next_bet,
        most=min(seat.chips // CHIP, scene.limits[-1]),
        is_placed=occupant.has_bet,
        is_broke=is_broke and name not in scene.errors,
    )
    return shown._replace(
        may_rebuy=is_broke and not seat.is_extra and "rebuy" in scene.moves,
        bet_field=bet_field,
        side_bet=_side_field(scene, occupant),
    )


def _bettor(scene: Scene, occupant: Occupant) -> Words:
    return seat_name(scene.seats, scene.occupants.index(occupant))


def _readiness(occupant: Occupant) -> Words:
    if occupant.has_left:
        return _("Left")
    if occupant.has_bet:
        return _("✓ Ready")
    return _("Betting…") if occupant.seat.chips >= CHIP else _("No chips")


def _plate(occupant: Occupant, chips: int, scene: Scene) -> Plate:
    """Make a seat's plate. A past round has no standing. A computer has chips only in a match."""
    seat = occupant.seat
    if seat.computer and not scene.is_match:
        return Plate(seat.name)
    if seat.is_extra:
        number = _("Seat %(number)s", number=occupant.number)
        return Plate(seat.name, tally=number, swing=Badge("even", _("Same chips")))
    if not scene.is_live:
        return Plate(seat.name, chips)
    net = seat.standing.net
    direction = "up" if net > 0 else "down" if net else "even"
    moved = _("Up %(amount)s") if net > 0 else _("Down %(amount)s")
    swing = Badge(direction, moved.fill(amount=spoken(abs(net))) if net else "±0")
    return Plate(seat.name, chips, recent=seat.standing.recent, swing=swing)


def _label(hand: StakedHand, is_in_play: bool, shows_totals: bool) -> Words:
    is_doubled, is_settled = hand["ended_by"] == "double", "outcome" in hand
    if not (shows_totals or is_settled or hand["total"] > 21):
        return _("In play") if is_in_play else "×2" if is_doubled else ""
    if is_settled and hand["blackjack"]:
        return ""  # its badge says so
    total = total_of(hand) if is_in_play or hand["blackjack"] else str(hand["total"])
    if hand.get("charlie"):
        return _("Charlie %(total)s", total=total)
    label = in_a_row([total, "×2"]) if is_doubled else total
    return with_dots([label, _("free")]) if hand.get("free") else label


def _badge(hand: StakedHand, box: BoxView, rules: Rules) -> Badge | None:
    if "outcome" not in hand:
        if hand["total"] > 21:
            return Badge("bust", OUTCOME_NAMES["bust"])
        has_surrendered = hand["ended_by"] == "surrender"
        return Badge("bust", OUTCOME_NAMES["surrender"]) if has_surrendered else None
    if took_even_money(box, rules):
        return Badge("win", _("Even money %(amount)s", amount=signed(main_net(box))))
    outcome: Words = OUTCOME_NAMES[hand["outcome"]]
    if hand["net"] and len(box["hands"]) == 1 and not (box["insurance"] or "side" in box):
        outcome = in_a_row([outcome, signed(hand["net"])])
    return Badge(hand["outcome"], outcome)


def _net_line(box: BoxView, rules: Rules) -> NetLine | None:
    """Sum up a settled seat that had several stakes. One with a single stake has its badge."""
    has_several = len(box["hands"]) > 1 or (box["insurance"] and not took_even_money(box, rules))
    if "net" not in box:
        line = box.get("side_line")
        return (
            NetLine(Badge("win", _("%(odds)s to 1", odds=ODDS[line])), LINES[line])
            if line
            else None
        )
    if not (has_several or "side" in box):
        return None
    net = box["net"]
    outcome = "win" if net > 0 else "lose" if net else "push"
    return NetLine(Badge(outcome, _("%(amount)s in all", amount=signed(net))), _parts_of_net(box))


def _parts_of_net(box: BoxView) -> Words:
    """List a seat's gains and losses, as in "Two hands won 30, one lost 10, insurance lost 5"."""
    by_result: dict[str, list[int]] = {"won": [], "lost": [], "lost-free": [], "pushed": []}
    for hand in box["hands"]:
        by_result[_result_of(hand)].append(hand["net"])
    parts: list[Words] = []
    for result, amounts in by_result.items():
        if amounts:
            form = "only" if len(box["hands"]) == 1 else "later" if parts else "first"
            said = _PARTS[result][form]
            count = len(amounts)
            parts.append(
                said.fill(num=count, hands=NUMBERS[count], amount=spoken(abs(sum(amounts))))
            )
    if "side" in box:
        said = _("side bet won %(amount)s") if box["side_line"] else _("side bet lost %(amount)s")
        parts.append(said.fill(amount=spoken(abs(box["side_net"]))))
    if box["insurance"]:
        said = (
            _("insurance won %(amount)s")
            if box["insurance_net"] > 0
            else _("insurance lost %(amount)s")
        )
        parts.append(said.fill(amount=spoken(abs(box["insurance_net"]))))
    return capitalized(_("%(parts)s.", parts=with_commas(parts)))


def _result_of(hand: StakedHand) -> str:
    if hand["net"]:
        return "won" if hand["net"] > 0 else "lost"
    return "pushed" if hand["outcome"] == "push" else "lost-free"
