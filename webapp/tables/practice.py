"""Practice tables made from the history: a hand again, or the costliest mistakes."""

from typing import Any, NamedTuple

from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.receipt import record_of
from webapp.store import Store, grades, players, rounds, shoes, tables
from webapp.tables import play, seating
from webapp.tables.play import Table

DRILL_LENGTH = 10


class Mistake(NamedTuple):
    round_id: int
    frame: int
    verdict: dict[str, Any]


def costliest_mistakes(store: Store, visitor: str) -> list[Mistake]:
    with store.reading() as db:
        worst = grades.costliest(db, visitor, DRILL_LENGTH)
        verdicts = grades.verdicts(db, [row.round_id for row in worst])
    return [Mistake(round_id, move, verdicts[round_id][move]) for round_id, move in worst]


def try_again(
    store: Store, visitor: str, round_id: int, frame: int = 0, drill: int | None = None
) -> Table:
    """The same seats, chips and cards, played up to this frame.

    Only cards that were seen are carried over: the real shoe may still be live.
    """
    with store.writing() as db:
        found = rounds.with_frames(db, visitor, round_id)
        if found is None or found[0].receipt["kind"] != "round":
            raise Refusal("That round is not in this browser's history.")
        receipt, frames = found[0].receipt, found[1]
        info = GAMES[receipt["game"]].INFO
        if not info.practice:
            raise Refusal(f"{info.title} has no practice table.")
        record = record_of(info, receipt)
        names = {player.id: player.name for player in players.of_visitor(db, visitor)}
        record = record._replace(
            seats=tuple(seat._replace(name=names[seat.player]) for seat in record.seats),
            moves=record.moves[: frame + 1] if frames else (),
        )
        earlier = play.load_shoe(*shoes.of_round(db, round_id)).deal(0, record.position)
        stack = earlier + tuple(CARDS[code] for code in receipt["cards"])
        return seating.open_table(db, tables.Key(visitor, info.slug, True), record, stack, drill)
