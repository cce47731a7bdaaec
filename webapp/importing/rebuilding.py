"""What the history keeps of each new round, made from its replay and not from the file."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.history.export_file import Data
from webapp.history.recording import record_rebuy, record_round, settlement_of
from webapp.history.verify import Replayed
from webapp.importing.comparison import Person
from webapp.importing.history_file import moves_chips
from webapp.importing.ledger import Ledger
from webapp.model.games import GAMES
from webapp.model.receipt import (
    RebuyReceipt,
    RoundReceipt,
    carried_over_receipt,
    fresh_start_receipt,
    rebuy_receipt,
)
from webapp.model.record import Record, Seat
from webapp.store.rounds import Rebuilt


class Rebuilder:
    def __init__(self, ledger: Ledger, people: Mapping[int, Person]) -> None:
        self.last_tables: dict[str, Record] = {}  # by game: its last real round at a private table
        self._ledger, self._people = ledger, people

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
        seats = tuple(
            seat._replace(player=self._ledger.player_of[seat.player] if index in new else 0)
            for index, seat in enumerate(replayed.record.seats)
        )
        record, game = replayed.record._replace(seats=seats), GAMES[played["game"]]
        settlement = settlement_of(game, record, replayed.shoe, replayed.end, played["practice"])
        _complete(settlement.receipt, played)
        if not (played["practice"] or "shared" in played):
            self.last_tables[played["game"]] = record
        return record_round(self._ledger, settlement)._replace(finished_at=played["finished_at"])

    def _seat(self, data: Data) -> Seat:
        return Seat(data["name"], self._ledger.player_of[data["player"]], data["chips"])

    def _bought(self, entry: Data, receipt: RebuyReceipt) -> Rebuilt:
        return record_rebuy(self._ledger, receipt)._replace(finished_at=entry["finished_at"])


def _complete(receipt: RoundReceipt, played: Data) -> None:
    """Add to a receipt the few facts that no replay can give."""
    receipt["shoe"], receipt["position"] = played["shoe"], played["position"]
    # A receipt names only the rules that its release had.
    receipt["rules"] = {name: v for name, v in receipt["rules"].items() if name in played["rules"]}
    if "seconds" in played and GAMES[played["game"]].INFO.timed:
        receipt["seconds"] = played["seconds"]
    if "challenge" in played:
        receipt["challenge"] = played["challenge"]
    if "duel" in played:
        receipt["duel"] = played["duel"]
    if "shared" in played:
        receipt["shared"] = played["shared"]
        for move, made in zip(receipt["moves"], played["moves"], strict=True):
            if made.get("forced"):
                move["forced"] = True
        for seat, said in zip(receipt["seats"], played["seats"], strict=True):
            seat["mine"] = bool(seat["player"])
            if seat["mine"]:
                seat["stack"] = said["stack"]
