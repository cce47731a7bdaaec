"""The sentences that say what is happening in a round of blackjack."""

from collections.abc import Sequence
from fractions import Fraction

from webapp.model.cards import CARDS
from webapp.model.games.blackjack.rules import PUSHING_TOTAL, Rules
from webapp.model.games.blackjack.visible import (
    BlackjackView,
    BoxView,
    CountedHand,
    LastMove,
    result_of,
)
from webapp.model.reading.names import shown_name
from webapp.model.record import WINS, Seat, by_player
from webapp.model.results import PlayerResult, player_results
from webapp.web.rendering.figures import signed, spoken
from webapp.web.rendering.language import cached_words
from webapp.web.rendering.sentences import (
    OUTCOME_NAMES,
    about,
    capitalized,
    in_a_row,
    listing,
    whose_move,
    with_commas,
)
from webapp.web.table.games import blackjack_words as words
from webapp.web.table.games.blackjack_rules import odds
from webapp.web.table.games.seats import seat_name
from webapp.web.table.games.side_bet_words import LINES
from webapp.web.table.screen import Passage
from webapp.words import Message, Words, _, ngettext

THREE_TO_TWO = Fraction(3, 2)


def total_in_words(total: int, is_soft: bool, is_blackjack: bool = False) -> Words:
    if is_blackjack:
        return OUTCOME_NAMES["blackjack"]
    if total >= 21:
        return str(total)
    return _("Soft %(total)s", total=total) if is_soft else _("Hard %(total)s", total=total)


def total_of(hand: CountedHand) -> Words:
    return total_in_words(hand["total"], hand["soft"], hand["blackjack"])


def is_even_money(hand: CountedHand, rules: Rules) -> bool:
    """Say whether insuring this hand is even money. At 6 to 5, it does not come to that."""
    return hand["blackjack"] and rules.blackjack_pays == THREE_TO_TWO


def took_even_money(box: BoxView, rules: Rules) -> bool:
    return bool(box["insurance"]) and is_even_money(box["hands"][0], rules)


def main_net(box: BoxView) -> int:
    """Give a seat's gain or loss without its side bet."""
    return box["net"] - box.get("side_net", 0)


def dealers_state(dealer: CountedHand, rules: Rules) -> str:
    if dealer["total"] == PUSHING_TOTAL and rules.pushes_on_22:
        return "22"
    return "blackjack" if dealer["blackjack"] else "bust" if dealer["total"] > 21 else "total"


def spelled(cards: Sequence[str]) -> Words:
    return _spelled(*cards)


@cached_words
def _spelled(*cards: str) -> Words:
    return with_commas(CARDS[code].name for code in cards)


def status(
    view: BlackjackView, seats: Sequence[Seat], rules: Rules, shows_totals: bool = True
) -> list[Passage]:
    """Say what has just happened, and then whose turn it is or how the round ended."""
    turn, last, people = view["turn"], view["last"], boxes_of_people(view, seats)
    is_a_computers_turn = turn is not None and seats[turn].computer  # only in a replay
    if last and seats[last["seat"]].computer and not is_a_computers_turn:
        last = None

    def called(index: int) -> Words | None:
        return seat_name(seats, index) if people[1:] or is_a_computers_turn else None

    said = []
    if (turn is None or not last) and not is_a_computers_turn:
        said += _computers_cards(view, seats)
    if last:
        move = _last_move(view, last, called(last["seat"]), shows_totals)
        said.append(Passage(move, "heard" if turn is None else "plain"))
    if turn is not None and not last:
        for player, box in people:
            said += _side_bet_hit(player, box)
    if turn is not None:
        return said + _decision(view, turn, called(turn), rules, shows_totals)
    said.append(
        Passage(_("The dealer has %(cards)s.", cards=spelled(view["dealer"]["cards"])), "heard")
    )
    results = result(view, seats, rules)
    if len(people) <= 2:
        return said + results
    # At a crowded table each seat shows its own result.
    summary = Passage(_summary(view, rules), "seen")
    heard = (Passage(each.text, "heard") for each in results)
    return [
        *said,
        summary,
        *heard,
        *(Passage(total, "seen") for total in _in_all(view, seats, rules)),
    ]


def boxes_of_people(
    view: BlackjackView, seats: Sequence[Seat]
) -> list[tuple[Words | None, BoxView]]:
    """Each person's seat that was dealt in, with its name in a sentence. A lone one is "you"."""
    own = [index for index, seat in enumerate(seats) if not seat.computer]
    dealt = (index for index in own if index < len(view["seats"]))
    return [(seat_name(seats, n) if own[1:] else None, view["seats"][n]) for n in dealt]


def result(view: BlackjackView, seats: Sequence[Seat], rules: Rules) -> list[Passage]:
    dealer, said = view["dealer"], []
    for player, box in boxes_of_people(view, seats):
        if player and _has_other_stakes(box, rules):  # there is no room for a sentence on each
            said.append(Passage(_net_result(player, box, rules), "unbroken"))
            said += _side_bet_hit(player, box)
        elif box["hands"]:
            said.append(Passage(_main_result(player, box, dealer, rules), "unbroken"))
            said += [Passage(_side_result(box), "unbroken")] if "side" in box else []
    said += [Passage(total, "unbroken") for total in _in_all(view, seats, rules)]
    return said or [
        Passage(
            _("Only the computers played. %(dealer)s", dealer=_dealers_end(dealer, rules)),
            "unbroken",
        )
    ]


def people_in(view: BlackjackView, seats: Sequence[Seat]) -> list[PlayerResult]:
    """The result of each person who played a finished round."""
    everyone = player_results(seats, list(map(result_of, view["seats"])))
    return [each for each in everyone if each.result.outcome and not each.seat.computer]


def _in_all(view: BlackjackView, seats: Sequence[Seat], rules: Rules) -> list[Message]:
    """Give the total of each player whose round took several sentences."""
    people, totals = _people(seats), []
    is_alone, boxes = len(by_player(people)) == 1, boxes_of_people(view, seats)
    has_other_stakes = len(people) == 1 and _has_other_stakes(boxes[0][1], rules)
    for seat, ended in people_in(view, seats):
        if has_other_stakes or ended.seats > 1:
            player = None if is_alone else shown_name(seat.name)
            said = words.IN_ALL[_direction(ended.net)]
            totals.append(about(player, *said, amount=spoken(abs(ended.net))))
    return totals


def _direction(net: int) -> str:
    return "win" if net > 0 else "lose" if net else "even"


def _has_other_stakes(box: BoxView, rules: Rules) -> bool:
    """Whether a side bet or insurance makes a seat's result differ from that of its hands."""
    return "side" in box or (bool(box["insurance"]) and not took_even_money(box, rules))


def _net_result(player: Words, box: BoxView, rules: Rules) -> Words:
    insured = 0 if took_even_money(box, rules) else box["insurance_net"]
    nets = {"hands" if box["hands"][1:] else "hand": main_net(box) - insured}
    nets |= {"side": box["side_net"]} if "side" in box else {}
    nets |= {"insurance": insured} if insured else {}
    stakes = with_commas(words.STAKES[name].fill(amount=signed(net)) for name, net in nets.items())
    said = words.NET_RESULTS[_direction(box["net"])]
    return said.fill(name=player, amount=spoken(abs(box["net"])), stakes=stakes)


def _people(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if not seat.computer]


def _computers_cards(view: BlackjackView, seats: Sequence[Seat]) -> list[Passage]:
    """Read out the computers' cards, since a screen reader's user counts them too."""
    said = []
    for seat, box in zip(seats, view["seats"], strict=False):
        if not seat.computer:
            continue
        cards = spelled([code for hand in box["hands"] for code in hand["cards"]])
        said.append(
            Passage(_("%(name)s has %(cards)s.", name=shown_name(seat.name), cards=cards), "heard")
        )
    return said


def _side_bet_hit(player: Words | None, box: BoxView) -> list[Passage]:
    line = box.get("side_line")
    return (
        [
            Passage(
                about(
                    player,
                    _("Your side bet wins. %(line)s."),
                    _("%(name)s's side bet wins. %(line)s."),
                    line=LINES[line],
                ),
                "heard",
            )
        ]
        if line
        else []
    )


def _last_move(
    view: BlackjackView, last: LastMove, player: Words | None, shows_totals: bool
) -> Words:
    move, hand = last["move"], view["seats"][last["seat"]]["hands"][last["hand"]]
    total = hand["total"]
    if move == "stand" and shows_totals:
        return about(player, *words.MOVES_MADE["stand-on"], total=total)
    if move not in ("hit", "double", "split"):
        return about(player, *words.MOVES_MADE[move])
    card = CARDS[hand["cards"][-1]].with_article
    if total > 21 or shows_totals:
        kind = "bust" if total > 21 else "soft" if hand["soft"] and total < 21 else "hard"
        card = words.DRAWN[kind].fill(card=card, total=total)
    return about(player, *words.MOVES_MADE[move], card=card)


def _decision(
    view: BlackjackView, turn: int, player: Words | None, rules: Rules, shows_totals: bool
) -> list[Passage]:
    box, index = view["seats"][turn], view["hand"] or 0
    hand, hands = box["hands"][index], len(box["hands"])
    if view["phase"] == "insurance":
        offer = words.OFFERS["even-money" if is_even_money(hand, rules) else "insurance"]
        question = about(player, *offer, amount=spoken(box["bet"] // 2))
    elif hands > 1:
        question = about(
            player,
            _("<b>Your move, hand %(hand)s of %(hands)s.</b>"),
            _("<b>%(name)s to play hand %(hand)s of %(hands)s.</b>"),
            hand=index + 1,
            hands=hands,
        )
    else:
        question = whose_move(player)
    situation = (
        _("%(total)s (%(cards)s) against the dealer's %(up)s.")
        if shows_totals
        else _("The hand (%(cards)s) against the dealer's %(up)s.")
    ).fill(
        total=total_of(hand), cards=spelled(hand["cards"]), up=spelled(view["dealer"]["cards"][:1])
    )
    return [Passage(question), Passage(situation, "heard")]


def _dealers_end(dealer: CountedHand, rules: Rules) -> Words:
    return words.DEALER_ENDS[dealers_state(dealer, rules)].fill(total=dealer["total"])


def _summary(view: BlackjackView, rules: Rules) -> Words:
    """Count the seats that gained, the computers' among them, since all are on show."""
    results = [result_of(box) for box in view["seats"] if box["hands"]]
    winners = sum(each.net > 0 for each in results)
    if winners == 0:
        has_a_hand_won = any(outcome in WINS for each in results for outcome in each.hands)
        who_wins = _("No seat comes out ahead.") if has_a_hand_won else _("Nobody wins.")
    elif winners == len(results):
        who_wins = _("Every seat wins.")
    else:
        who_wins = ngettext(
            "%(seats)s seat wins.", "%(seats)s seats win.", winners, seats=words.NUMBERS[winners]
        )
    return in_a_row([_dealers_end(view["dealer"], rules), capitalized(who_wins)])


def _side_result(box: BoxView) -> Words:
    amount = spoken(abs(box["side_net"]))
    if line := box["side_line"]:
        return _("%(line)s: the side bet wins %(amount)s.", amount=amount, line=LINES[line])
    return _("The side bet loses %(amount)s.", amount=amount)


def _main_result(player: Words | None, box: BoxView, dealer: CountedHand, rules: Rules) -> Words:
    if took_even_money(box, rules):
        return about(player, *words.RESULTS["even-money"], amount=spoken(main_net(box)))
    net, hand = main_net(box) - box["insurance_net"], box["hands"][0]
    was_raised = sum(each["stake"] for each in box["hands"]) > box["bet"] or box["hands"][1:]
    said: Words
    if dealer["blackjack"] and was_raised and not rules.blackjack_takes_all:
        said = about(player, *words.RESULTS["first-bet-only"], amount=spoken(abs(net)))
    elif len(box["hands"]) > 1:
        said = _split_result(player, box, dealer, net, rules)
    else:
        said = about(
            player,
            *words.RESULTS[_reason(box, dealer)],
            amount=spoken(abs(net)),
            total=hand["total"],
            dealer=dealer["total"],
            cards=len(hand["cards"]),
            odds=odds(rules),
        )
    if net < 0 and not box["hands"][1:] and hand.get("free"):
        said = in_a_row([said, _("The double was free.")])
    if not box["insurance"]:
        return said
    insurance = (
        _("Insurance wins %(amount)s.")
        if box["insurance_net"] > 0
        else _("Insurance loses %(amount)s.")
    )
    return in_a_row([said, insurance.fill(amount=spoken(abs(box["insurance_net"])))])


def _reason(box: BoxView, dealer: CountedHand) -> str:
    """Name why a seat's only hand ended as it did."""
    hand = box["hands"][0]
    if hand["outcome"] == "win" and hand.get("charlie"):
        return "charlie"
    if hand["outcome"] == "push" and dealer["total"] > 21:
        return "dealer-22"
    if hand["outcome"] == "win" and dealer["total"] > 21:
        return "dealer-bust"
    if hand["outcome"] == "push" and hand["blackjack"]:
        return "both-blackjack"
    if hand["outcome"] == "lose" and dealer["blackjack"]:
        return "surrender-too-late" if hand["ended_by"] == "surrender" else "dealer-blackjack"
    return hand["outcome"]


def _split_result(
    player: Words | None, box: BoxView, dealer: CountedHand, net: int, rules: Rules
) -> Message:
    parts = []
    for outcome in ("win", "push", "lose", "bust"):
        if hands := [hand for hand in box["hands"] if hand["outcome"] == outcome]:
            totals = (_("a Charlie") if "charlie" in hand else hand["total"] for hand in hands)
            parts.append(words.SPLIT_HANDS[outcome].fill(totals=listing(totals)))
    return about(
        player,
        *words.RESULTS[f"split-{_direction(net)}"],
        amount=spoken(abs(net)),
        dealer=words.DEALERS[dealers_state(dealer, rules)].fill(total=dealer["total"]),
        hands=with_commas(parts),
    )
