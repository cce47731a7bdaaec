"""Writing a room's finished round into the history of everyone who sat at it."""

from collections.abc import Mapping

from webapp.friends.room import EndedRound
from webapp.history.recording import record_live_round
from webapp.model.receipt import RoundReceipt, SeatPlayed
from webapp.store import Db, shoes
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
