"""The lab's results, which are everyone's."""

from typing import Any, NamedTuple

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.schema import simulations


class Simulation(NamedTuple):
    tally: Any = None  # until its first batch
    batches: int = 0
    is_done: bool = False


def load(db: Db, game: str, engine: int) -> Simulation:
    row = db.row(select(simulations).filter_by(game=game, engine=engine))
    if not (row and row.tally):
        return Simulation()
    return Simulation(from_json(row.tally), row.batches, row.is_done)


def save(db: Db, game: str, engine: int, so_far: Simulation) -> None:
    values = so_far._asdict() | {"game": game, "engine": engine, "tally": to_json(so_far.tally)}
    db.put(simulations, values)
