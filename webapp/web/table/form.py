"""A table's one form: which button was meant, and its bets, names or cards."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from webapp.model.errors import Refusal, Unreadable
from webapp.model.money import CHIP, Wager, check_all_bets, check_bet, check_side_bet, read_bet
from webapp.model.reading.names import is_default_name, stored_name
from webapp.model.reading.text import read_choice
from webapp.model.record import MOST_HANDS, Move, Seat
from webapp.model.shoe import check_cut
from webapp.tables.seating import Sheet
from webapp.tables.table import Table
from webapp.web.http.fields import Fields, FormErrors, whole_number
from webapp.words import _


def read_action(fields: Fields, table: Table, to_deal: str = "deal") -> str:
    """Name the move that was meant. Enter in a field presses no button, so go by what was typed."""
    if "entered" not in fields:
        return fields.get("move", "")
    if table.in_round:
        return next(iter(table.info.picking.fields), "")
    if fields.get("running", "").strip():
        return "check"
    if fields.get("new-name", "").strip():
        return "join"
    return "rename" if changed_names(fields, table) else to_deal


def changed_names(fields: Fields, table: Table) -> dict[int, str]:
    """Give the names that were changed, by player, from 0. A default name may be left blank."""
    changed = {}
    for index, (number, seat) in enumerate(
        zip(table.record.numbers, table.record.people, strict=True)
    ):
        typed = stored_name(fields.get(f"name-{number}", seat.name), [seat.name])
        if typed != seat.name and (typed.strip() or not is_default_name(seat.name)):
            changed[index] = typed
    return changed


def read_sheet(fields: Fields, table: Table, action: str) -> Sheet:
    """Read what the Players sheet shows, which Join, Rename and Deal all save."""
    newcomer = fields.get("new-name", "")
    joins = action == "join" or newcomer.strip()
    return Sheet(changed_names(fields, table), newcomer if joins else None)


def read_bets(
    fields: Fields, seats: Mapping[int, Seat], table: Table
) -> tuple[dict[int, Wager], str]:
    """Read the wager of each of these seats, by its number, and the cut."""
    errors, bets, staked = FormErrors(), {}, 0
    for number, seat in seats.items():
        field, bet = f"bet-{number}", 0
        with errors.about(field):
            bet = read_bet(fields[field]) if field in fields else seat.next_bet
            check_bet(bet, seat.chips)
        with errors.about(f"side-{number}"):
            side = read_bet(fields.get(f"side-{number}", "")) if bet else 0
            if field not in errors.messages:
                check_side_bet(side, bet, seat.chips)
            bets[number] = Wager(bet, side)
        staked = (staked if seat.is_extra else 0) + sum(bets.get(number, ()))
        with errors.about(field):
            if seat.is_extra and not errors.messages:
                check_all_bets(staked, seat.chips)
    if not table.rules.side_bet and any(wager.side for wager in bets.values()):
        raise Refusal(_("This table has no side bet."))
    cut = fields.get("cut", "") if table.may_cut else ""
    with errors.about("cut"):
        check_cut(cut)
    errors.check()
    return bets, cut


def read_deal(fields: Fields, table: Table) -> tuple[list[Wager], str]:
    """Read the bets and the cut at a private table, where somebody must be dealt in."""
    seats = table.record.numbered_places if table.info.wagers else {}
    bets, cut = read_bets(fields, seats, table)
    if bets and not any(wager.bet for wager in bets.values()):
        can_bet = [number for number, seat in seats.items() if seat.chips >= CHIP]
        if not can_bet:
            raise Refusal(_("No chips are left. Rebuy to play on."))
        if len(table.seats_shown) == len(seats):  # no computer would play
            raise FormErrors(
                {f"bet-{can_bet[0]}": _("Every seat is sitting out. Place a bet to deal.")}
            )
    return list(bets.values()), cut


def read_seat(fields: Fields, table: Table) -> int:
    """Read which player is meant, from 0, by the number of any of their seats."""
    number, seats = whole_number(fields, "seat"), table.record.numbered_places
    if number is None and len(table.record.seats) == 1:
        return 0
    if number is None or number not in seats:
        said = _("Say which player: a seat from %(first)s to %(last)s.")
        raise Refusal(said.fill(first=min(seats), last=max(seats)))
    return sum(first <= number for first in table.record.numbers) - 1


def read_hands(fields: Fields, name: str) -> int | None:
    hands = read_choice(fields, name, [str(number + 1) for number in range(MOST_HANDS)])
    return int(hands) if hands else None


def read_move(fields: MultiDict[str, str], table: Table) -> Move:
    name = read_action(fields, table)
    if name not in table.info.picking.fields:
        return Move(name)
    cards = read_picks(fields, table.info.picking.fields[name])
    return Move(name, cards, read_seat(fields, table) if fields.get("seat") else None)


def read_picks(fields: MultiDict[str, str], name: str) -> tuple[str, ...]:
    cards = fields.getlist(name)
    if len(cards) > 21 or any(len(card) > 40 for card in cards):
        raise Unreadable(_("That is more than the cards on the table."))
    return tuple(cards)
