"""Writing a room's finished round, or its match, into the history of everyone who sat at it."""

from collections.abc import Mapping
from dataclasses import replace

from webapp.friends.room import Chair, EndedRound
from webapp.history.recording import record_live_round
from webapp.model.match import Match
from webapp.model.receipt import RoundReceipt, SeatPlayed
from webapp.store import Db, matches, shoes
from webapp.tables import roster


def devices_of(ended: EndedRound) -> set[str]:
    return {chair.device for chair in ended.chairs if chair}


def save(db: Db, ended: EndedRound, visitors: Mapping[str, str]) -> None:
    """Write the round.

    `visitors` has each device's visitor, whose lock the transaction must hold.
    """
    owners = (visitors.get(chair.device) for chair in ended.chairs if chair)
    shoe = ended.table.shoe
    for visitor in dict.fromkeys(filter(None, owners)):
        receipt = _own_copy(db, ended, visitor, visitors)
        key = ended.table.key._replace(visitor=visitor)
        shoe_id = shoes.copy_for(db, key, shoe.seed, shoe.decks, shoe.cut)
        record_live_round(db, visitor, shoe_id, ended.settlement._replace(receipt=receipt))


def save_match(
    db: Db, match: Match, chairs: Mapping[int, Chair], visitors: Mapping[str, str]
) -> None:
    played = {number: chair for number, chair in chairs.items() if chair.seat.standing.rounds}
    owners = {number: visitors.get(chair.device) for number, chair in played.items()}
    for visitor in dict.fromkeys(filter(None, owners.values())):
        seats = tuple(
            replace(seat, player=roster.player_named(db, visitor, seat.name, limited=False)[0])
            if owners.get(seat.number) == visitor
            else seat
            for seat in match.seats
        )
        matches.add(db, visitor, replace(match, seats=seats))


def _own_copy(db: Db, ended: EndedRound, visitor: str, visitors: Mapping[str, str]) -> RoundReceipt:
    """The receipt as one history keeps it, with its own players in their seats."""
    receipt = ended.settlement.receipt.copy()
    seats: list[SeatPlayed] = []
    for seat, chair in zip(receipt["seats"], ended.chairs, strict=True):
        if chair and visitors.get(chair.device) == visitor:
            player, _ = roster.player_named(db, visitor, seat["name"], limited=False)
            seats.append({**seat, "player": player, "mine": True, "stack": chair.buy_in_id})
        else:
            seats.append({**seat, "mine": False})
    receipt["seats"], receipt["shared"] = seats, ended.token
    return receipt
