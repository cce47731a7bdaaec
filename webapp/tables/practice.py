"""Practice tables made from the history: a hand again, or the costliest mistakes."""

from typing import NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.verdict import Verdict
from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.receipt import record_of
from webapp.store import Store, grades, players, rounds, shoes, tables
from webapp.tables import dealing, lifecycle
from webapp.tables.table import Table

DRILL_LENGTH = 10


class Mistake(NamedTuple):
    round_id: int
    frame: int
    verdict: Verdict


def costliest_mistakes(store: Store, visitor: str) -> list[Mistake]:
    with store.reading() as db:
        worst = grades.costliest(db, visitor, DRILL_LENGTH, ENGINE_VERSION)
    return [Mistake(round_id, frame, Verdict(**said)) for round_id, frame, said in worst]


def try_again(
    store: Store, visitor: str, round_id: int, frame: int = 0, drill: int | None = None
) -> Table:
    """The same seats, chips and cards, played up to this frame.

    From a shoe, which may still be live, only cards that were seen are carried over. A deck of
    the round's own lends its seed too, so that all else that the seed decided is the same.
    """
    with store.writing(visitor) as db:
        past = rounds.one(db, visitor, round_id)
        if past is None:
            raise Refusal("That round is not in this browser's history.")
        info = GAMES[past.receipt["game"]].INFO
        if not info.practice:
            raise Refusal(f"{info.title} has no practice table.")
        record = record_of(info, past.receipt)
        names = {player.id: player.name for player in players.of_visitor(db, visitor)}
        record = record._replace(
            seats=tuple(
                seat._replace(name=names.get(seat.player, seat.name)) for seat in record.seats
            ),
            moves=record.moves[: frame + 1] if past.frames else (),
        )
        stack = tuple(CARDS[code] for code in past.receipt["cards"])
        seed, source = "", shoes.of_round(db, round_id)
        shoe = dealing.load_shoe(*source) if source else None
        if shoe and shoe.commitment == past.receipt["shoe"]:  # release 1.0 swept some away
            stack = shoe.deal(0, record.position) + stack
            seed = "" if info.shoe_is_spent else shoe.seed
        key = tables.Key(visitor, info.slug, practice=True)
        return lifecycle.open_practice(db, key, record, lifecycle.Deal(stack, seed, drill))
