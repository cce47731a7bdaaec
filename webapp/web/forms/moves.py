"""The forms at a table: a deal, a move, a seat."""

from __future__ import annotations

from werkzeug.datastructures import MultiDict

from webapp.model.errors import Refusal, Unreadable
from webapp.model.money import check_bet, read_bet
from webapp.model.record import Move
from webapp.model.shoe import check_cut
from webapp.tables.table import Table
from webapp.web.forms.fields import Fields, FormErrors, whole_number


def read_deal(fields: Fields, table: Table) -> tuple[list[int], str]:
    """The bets and the cut."""
    errors, bets = FormErrors(), []
    for number, seat in enumerate(table.record.seats if table.info.wagers else (), 1):
        field = f"bet-{number}"
        with errors.about(field):
            bets.append(read_bet(fields[field]) if field in fields else seat.next_bet)
            check_bet(bets[-1], seat.chips)
    if bets and not any(bets) and not errors.messages:
        errors.messages["bet-1"] = "Every seat is sitting out. Place a bet to deal."
    cut = fields.get("cut", "") if table.may_cut else ""
    if cut:
        with errors.about("cut"):
            check_cut(cut)
    errors.check()
    return bets, cut


def read_seat(fields: Fields, table: Table) -> int:
    number, seats = whole_number(fields, "seat"), len(table.record.seats)
    if number is None and seats == 1:
        return 0
    if number is None or not 1 <= number <= seats:
        raise Refusal(f"Say which player: a seat from 1 to {seats}.")
    return number - 1


def read_move(fields: MultiDict[str, str], table: Table) -> Move:
    name = fields.get("move", "")
    if name not in table.info.card_fields:
        return Move(name)
    cards = fields.getlist(table.info.card_fields[name])
    if len(cards) > 21 or any(len(card) > 40 for card in cards):
        raise Unreadable("That is more than the cards on the table.")
    return Move(name, tuple(cards), read_seat(fields, table) if fields.get("seat") else None)
