"""This module writes a room's finished round into the history of everyone who sat at it."""

import time
from collections.abc import Mapping

from webapp.friends.room import EndedRound
from webapp.history import grading
from webapp.model.receipt import RoundReceipt, SeatPlayed
from webapp.model.record import Seat, Standing, load_standing
from webapp.store import Db, players, rounds, shoes
from webapp.tables import roster, settle


def devices_of(ended: EndedRound) -> set[str]:
    return {chair.device for chair in ended.chairs if chair}


def save(db: Db, ended: EndedRound, visitors: Mapping[str, str]) -> None:
    """Write the round.

    `visitors` has each device's visitor, whose lock the transaction must hold.
    """
    owners = [visitors.get(chair.device) if chair else None for chair in ended.chairs]
    for visitor in dict.fromkeys(filter(None, owners)):
        own = {}
        for index, seat in enumerate(ended.table.record.seats):
            if owners[index] == visitor:
                player, _ = roster.player_named(db, visitor, seat.name, limited=False)
                own[index] = seat._replace(player=player)
        _add_round(db, visitor, ended, own)
        _count(db, ended, own)


def _add_round(db: Db, visitor: str, ended: EndedRound, own: Mapping[int, Seat]) -> None:
    table, (round_result, _, frames, verdicts) = ended.table, ended.settlement
    receipt, shoe = _marked(ended, own), table.shoe
    results = [(seat, round_result.results[index]) for index, seat in own.items()]
    seat_rows = settle.seat_rows(table, results, is_shared=True)
    key = table.key._replace(visitor=visitor)
    shoe_id = shoes.copy_for(db, key, shoe.seed, shoe.decks, shoe.cut)
    round_id = rounds.add(db, visitor, receipt, seat_rows, frames, shoe_id)
    grading.save(db, round_id, receipt, verdicts)
    grading.tell_the_trainer(db, visitor, receipt, verdicts, int(time.time()))


def _marked(ended: EndedRound, own: Mapping[int, Seat]) -> RoundReceipt:
    receipt = ended.settlement.receipt.copy()
    seats: list[SeatPlayed] = []
    for index, (seat, chair) in enumerate(zip(receipt["seats"], ended.chairs, strict=True)):
        if chair and index in own:
            seats.append(
                {**seat, "player": own[index].player, "mine": True, "stack": chair.buy_in_id}
            )
        else:
            seats.append({**seat, "mine": False})
    receipt["seats"], receipt["shared"] = seats, ended.token
    return receipt


def _count(db: Db, ended: EndedRound, own: Mapping[int, Seat]) -> None:
    """Count the round in a standing of its own, so that the private table's does not change."""
    game, results = ended.table.key.game, ended.settlement.round_result.results
    played = [(seat, results[index]) for index, seat in own.items() if results[index].outcome]
    friends = [
        (chair.seat, results[index])
        for index, chair in enumerate(ended.chairs)
        if chair and index not in own
    ]
    for seat, result in played:
        saved = players.standing(db, seat.player, game + players.WITH_FRIENDS)
        standing = load_standing(saved[1]) if saved else Standing()
        standing = standing.after(result.outcome or "", result.net)
        players.save_standing(db, seat.player, game + players.WITH_FRIENDS, 0, standing)
    for meeting in settle.meetings(game, played, friends):
        players.count_meeting(db, meeting)
