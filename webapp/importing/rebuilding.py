"""This module makes what the history keeps of each new round, from its replay and not the file."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.history.export_file import Data
from webapp.history.verify import Replayed
from webapp.importing.comparison import Person
from webapp.importing.history_file import moves_chips
from webapp.importing.ledger import Ledger
from webapp.model.game import RoundResult
from webapp.model.games import GAMES
from webapp.model.receipt import (
    RebuyReceipt,
    RoundReceipt,
    carried_over_receipt,
    fresh_start_receipt,
    rebuy_receipt,
    round_receipt,
)
from webapp.model.record import Record, Seat
from webapp.model.view import View
from webapp.store import players, rounds, tables
from webapp.store.engine.database import to_json
from webapp.store.rounds import Rebuilt
from webapp.tables import settle
from webapp.tables.table import Table


class Rebuilder:
    def __init__(self, ledger: Ledger, people: Mapping[int, Person]) -> None:
        self.last_tables: dict[str, Record] = {}  # by game: its last real round at a private table
        self._ledger, self._people, self._rounds = ledger, people, 0

    def carried_over(self, entry: Data, seats: Sequence[Data]) -> Iterator[Rebuilt]:
        """Give a new player the chips with which they go on from one who is here."""
        for data in (data for data in seats if moves_chips(entry, data)):
            seat, game = self._seat(data), entry["game"]
            if seat.chips != self._ledger.brought_up_to_date(seat, game).chips:
                follows = self._people[data["player"]].last_known_bet
                yield self._bought(entry, carried_over_receipt(GAMES[game].INFO, seat, follows))

    def rebuy(self, entry: Data) -> Rebuilt:
        info, seat = GAMES[entry["game"]].INFO, self._seat(entry)
        receipt = (
            fresh_start_receipt(info, seat)
            if entry.get("fresh_start")
            else rebuy_receipt(info, seat, entry["practice"])
        )
        receipt["practice"] = entry["practice"]
        return self._bought(entry, receipt)

    def round(self, played: Data, replayed: Replayed, new: Sequence[int]) -> Rebuilt:
        """Rebuild a round. Only the `new` seats are this history's; any others are friends'."""
        game, key = GAMES[played["game"]], tables.Key("", played["game"], played["practice"])
        seats = tuple(
            seat._replace(player=self._ledger.player_of[seat.player] if index in new else 0)
            for index, seat in enumerate(replayed.record.seats)
        )
        table = Table(key, "", replayed.record._replace(seats=seats), 0, replayed.shoe)
        round_result = game.round_result(replayed.states[-1])
        *frames, last = map(game.view, replayed.states)
        receipt = _receipt(played, table, round_result, last)
        results = settle.by_person(seats, round_result)
        own = [(seat, result) for seat, result in results if seat.player]
        if not played["practice"]:
            friends = [pair for pair in results if not (pair[0].player or pair[0].computer)]
            self._count(receipt, own, friends)
            if "shared" not in played:
                self.last_tables[played["game"]] = table.record
        self._rounds += 1
        rows = self._ledger.numbered(settle.seat_rows(table, own, "shared" in played))
        stored = to_json(receipt), rounds.packed(frames), played.get("shared")
        return Rebuilt(self._rounds, played["finished_at"], *stored, rows)

    def _count(self, receipt: RoundReceipt, own: settle.Results, friends: settle.Results) -> None:
        is_shared = "shared" in receipt
        kind = receipt["game"] + players.WITH_FRIENDS * is_shared
        for seat, result in own:
            if result.outcome:
                so_far = self._ledger.brought_up_to_date(seat, kind)
                paid = settle.paid(so_far, result, None if is_shared else receipt.get("seconds"))
                self._ledger.bank(paid._replace(chips=0) if is_shared else paid, kind)
        self._ledger.count(settle.meetings(receipt["game"], own, friends))

    def _seat(self, data: Data) -> Seat:
        return Seat(data["name"], self._ledger.player_of[data["player"]], data["chips"])

    def _bought(self, entry: Data, receipt: RebuyReceipt) -> Rebuilt:
        game, player = receipt["game"], receipt["player"]
        if not receipt["practice"]:
            seat = self._ledger.brought_up_to_date(Seat("", player), game)
            self._ledger.bank(seat._replace(chips=receipt["chips"] + receipt["amount"]), game)
        rows = self._ledger.numbered([rounds.SeatRow(player, game, "rebuy")])
        return Rebuilt(None, entry["finished_at"], to_json(receipt), rounds.packed(()), None, rows)


def _receipt(played: Data, table: Table, round_result: RoundResult, last: View) -> RoundReceipt:
    """Make the receipt, and add the few facts that no replay can give."""
    record = table.record._replace(position=played["position"])
    receipt = round_receipt(
        table.info, record, played["shoe"], played["practice"], round_result, last
    )
    # A receipt names only the rules that its release had.
    receipt["rules"] = {name: v for name, v in receipt["rules"].items() if name in played["rules"]}
    if "seconds" in played and table.info.timed:
        receipt["seconds"] = played["seconds"]
    if "shared" in played:
        receipt["shared"] = played["shared"]
        for move, made in zip(receipt["moves"], played["moves"], strict=True):
            if made.get("forced"):
                move["forced"] = True
        for seat, said in zip(receipt["seats"], played["seats"], strict=True):
            seat["mine"] = bool(seat["player"])
            if seat["mine"]:
                seat["stack"] = said["stack"]
    return receipt
