"""The one path for every move of every game. It joins the model and the store.

1. Read the table's step and its shoe.                                    `find_table`
2. Use the session's record if it has that step; otherwise the store's.   `find_table`
3. A form with another step changes nothing.                              `require_step`
4. Replay, then apply the move.                                           `move`
5. Write, if the step is still the same, with the receipt if it ended.    `_commit`
6. Only then does the view set the session.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from webapp.model.cards import CARDS, Card, codes
from webapp.model.errors import IllegalMove
from webapp.model.game import Ending, Game, Info, View, replay
from webapp.model.games import GAMES
from webapp.model.receipt import Receipt, round_receipt
from webapp.model.record import DEAL, Move, Record, Seat, load_record
from webapp.model.shoe import Shoe, check_cut
from webapp.store import Conflict, Db, Store, players, rounds, shoes, tables

Remembered = Sequence[Any]  # a step and its record, as the session keeps them


class Table(NamedTuple):
    key: tables.Key
    step: str
    record: Record
    shoe_id: int
    shoe: Shoe
    last_round: int | None = None  # the finished round that still lies on the felt
    receipt: Receipt | None = None
    drill: int | None = None

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.key.game]

    @property
    def info(self) -> Info:
        return self.game.INFO

    @property
    def in_round(self) -> bool:
        return bool(self.record.moves)

    @property
    def may_cut(self) -> bool:
        return bool(self.info.shoe_is_spent) and not (self.record.position or self.in_round)

    def states(self) -> Sequence[Any]:
        return _replay(self.key.game, self.record, self.shoe)

    def view(self) -> View | None:
        """What is on the felt: the round in play, the one just finished, or nothing."""
        if self.in_round:
            return self.game.view(self.states()[-1])
        return self.receipt["table"] if self.receipt else None


def find_tables(db: Db, visitor: str, game: str, remembered: Remembered = ()) -> list[Table]:
    """The real table, then the practice table if there is one. The last is the one in use."""
    found = []
    for row in tables.current(db, visitor, game):
        in_session = remembered and remembered[0] == row.step
        found.append(
            Table(
                tables.Key(visitor, game, bool(row.practice)),
                row.step,
                load_record(remembered[1] if in_session else json.loads(row.record)),
                row.shoe_id,
                load_shoe(row.seed, row.decks, row.cut, row.stack),
                row.last_round,
                json.loads(row.receipt) if row.receipt else None,
                row.drill,
            )
        )
    return found


def find_table(store: Store, visitor: str, game: str, remembered: Remembered = ()) -> Table | None:
    with store.reading() as db:
        found = find_tables(db, visitor, game, remembered)
    return found[-1] if found else None


@lru_cache(maxsize=1024)  # a shoe keeps its order, so it is worked out once
def load_shoe(seed: str, decks: int, cut: str, stack: str) -> Shoe:
    return Shoe(seed, decks, cut, tuple(CARDS[code] for code in stack.split()))


@lru_cache(maxsize=256)  # the page after a move shows the state that the move just made
def _replay(game: str, record: Record, shoe: Shoe) -> Sequence[Any]:
    return replay(GAMES[game], record, shoe)


def require_step(table: Table, step: str) -> None:
    if step != table.step:
        raise Conflict


def require_between_rounds(table: Table) -> None:
    if table.in_round:
        raise IllegalMove("A round is in play. Finish it first.")


def deal(store: Store, table: Table, bets: Sequence[int] = (), cut: str = "") -> Table:
    require_between_rounds(table)
    seats = table.record.seats
    if bets:
        seats = tuple(seat._replace(bet=bet) for seat, bet in zip(seats, bets, strict=True))
    record = table.record._replace(seats=seats, moves=(DEAL,))
    if cut and table.may_cut:
        check_cut(cut)
        shoe = table.shoe
        table = table._replace(shoe=load_shoe(shoe.seed, shoe.decks, cut, _stack(shoe.stack)))
    return _commit(store, table, record)


def move(store: Store, table: Table, chosen: Move) -> Table:
    if not table.in_round:
        raise IllegalMove("No round is in play. Deal first.")
    return _commit(store, table, table.record._replace(moves=(*table.record.moves, chosen)))


def _commit(store: Store, table: Table, record: Record) -> Table:
    game = table.game
    *earlier, state = _replay(table.key.game, record, table.shoe)
    cut = table.shoe.cut if table.may_cut else ""
    if game.legal_moves(state):
        with store.writing() as db:
            if cut:
                shoes.set_cut(db, table.shoe_id, cut)
            return advance(db, table, record, deals=True)
    ending = game.receipt(state)
    commitment, practice = table.shoe.commitment, table.key.practice
    receipt = round_receipt(table.info, record, commitment, practice, ending, game.view(state))
    frames = [game.view(before) for before in earlier]
    with store.writing() as db:
        if cut:
            shoes.set_cut(db, table.shoe_id, cut)
        return _finish(db, table, record, ending, receipt, frames)


def _finish(
    db: Db, table: Table, record: Record, ending: Ending, receipt: Receipt, frames: list[View]
) -> Table:
    visitor, game, practice = table.key
    seats = tuple(
        seat._replace(
            chips=seat.chips + result.net, standing=seat.standing.after(result.outcome, result.net)
        )
        if result.outcome
        else seat
        for seat, result in zip(record.seats, ending.results, strict=True)
    )
    played = [pair for pair in zip(seats, ending.results, strict=True) if pair[1].outcome]
    seat_rows = [
        rounds.SeatRow(
            player=seat.player,
            game=game,
            result=str(result.outcome),
            nth=0 if practice else seat.standing.rounds,
            rules=record.rules,
            bet=seat.bet if table.info.wagers else 0,
            net=result.net,
            decisions=result.decisions,
        )
        for seat, result in played
    ]
    round_id = rounds.add(db, visitor, receipt, seat_rows, frames, table.shoe_id)
    opening = Record(seats, record.rules, record.position + len(ending.cards))
    is_spent = table.info.shoe_is_spent
    fresh = not is_spent or is_spent(table.shoe.size, opening.position, len(seats))
    table = advance(db, table, opening, fresh, round_id, deals=True)
    if not practice:
        played.sort(key=lambda pair: pair[0].player)
        for seat, _ in played:
            save_standing(db, game, seat)
        for (seat, result), (rival, theirs) in combinations(played, 2):
            players.count_meeting(db, seat.player, rival.player, game, result.merit - theirs.merit)
    return table._replace(receipt=receipt)


def advance(
    db: Db,
    table: Table,
    record: Record,
    fresh_shoe: bool = False,
    last_round: int | None = None,
    deals: bool = False,
) -> Table:
    """Write the table's next step. Raises Conflict if another request wrote first."""
    shoe_id, shoe, step = table.shoe_id, table.shoe, new_step()
    if fresh_shoe:
        shoes.retire(db, shoe_id, record.position)
        shoe_id, shoe = open_shoe(db, table.key, record.rules)
        record = record._replace(position=0)
    tables.advance(db, table.key, table.step, step, record, shoe_id, last_round, deals)
    return Table(table.key, step, record, shoe_id, shoe, last_round, None, table.drill)


def open_shoe(
    db: Db, key: tables.Key, rules: str, stack: tuple[Card, ...] = ()
) -> tuple[int, Shoe]:
    seed, decks = new_seed(), GAMES[key.game].INFO.decks(rules)
    shoe_id = shoes.create(db, key, seed, decks, _stack(stack))
    return shoe_id, load_shoe(seed, decks, "", _stack(stack))


def save_standing(db: Db, game: str, seat: Seat) -> None:
    players.save_standing(db, seat.player, game, seat.chips, seat.standing)


def new_seed() -> str:
    return secrets.token_hex(32)


def new_step() -> str:
    """Random, not counted, so that no step comes round again after a backup is restored."""
    return secrets.token_urlsafe(9)


def _stack(cards: tuple[Card, ...]) -> str:
    return " ".join(codes(cards))
