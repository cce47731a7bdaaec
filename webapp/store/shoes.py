"""Shoes and their seeds. `one` and `older` give a seed only once its shoe is retired."""

import time
from typing import Any

from sqlalchemy import bindparam, select

from webapp.model.commitment import commitment
from webapp.store.database import Db
from webapp.store.schema import rounds, shoes
from webapp.store.tables import Key

_THIS = shoes.c.id == bindparam("shoe")
_OF_VISITOR = shoes.c.visitor == bindparam("visitor")
_OF_GAME = shoes.c.game == bindparam("game")
_CREATE = shoes.insert().returning(shoes.c.id)
_CHANGE = shoes.update().where(_THIS)
_ONE = select(shoes).where(_THIS, _OF_VISITOR)
_OF_ROUND = (
    select(*shoes.c["seed", "decks", "cut", "stack"])
    .join(rounds, rounds.c.shoe_id == shoes.c.id)
    .where(rounds.c.id == bindparam("round"))
)
_LIVE = select(shoes.c.id).where(_OF_VISITOR, _OF_GAME, shoes.c.retired_at.is_(None))
_OLDER = (
    select(shoes)
    .where(_OF_VISITOR, _OF_GAME, shoes.c.id < bindparam("before"))
    .order_by(shoes.c.id.desc())
    .limit(bindparam("most"))
)


def create(db: Db, key: Key, seed: str, decks: int, stack: str = "") -> int:
    values = {"seed": seed, "decks": decks, "cut": "", "stack": stack, "dealt": 0}
    return int(db.row(_CREATE, key._asdict() | values | {"created_at": int(time.time())})[0])


def set_cut(db: Db, shoe_id: int, cut: str) -> None:
    db.run(_CHANGE, {"shoe": shoe_id, "cut": cut})


def retire(db: Db, shoe_id: int, dealt: int) -> None:
    db.run(_CHANGE, {"shoe": shoe_id, "dealt": dealt, "retired_at": int(time.time())})


def of_round(db: Db, round_id: int) -> Any:
    """The seed, decks, cut and stack that dealt a round. For the server's eyes only."""
    return db.row(_OF_ROUND, {"round": round_id})


def live_ids(db: Db, visitor: str, game: str) -> set[int]:
    return {row.id for row in db.rows(_LIVE, {"visitor": visitor, "game": game})}


def one(db: Db, visitor: str, shoe_id: int) -> dict[str, Any] | None:
    row = db.row(_ONE, {"visitor": visitor, "shoe": shoe_id})
    return _public(row) if row else None


def older(db: Db, visitor: str, game: str, before: int, most: int) -> list[dict[str, Any]]:
    values = {"visitor": visitor, "game": game, "before": before, "most": most}
    return [_public(row) for row in db.rows(_OLDER, values)]


def _public(row: Any) -> dict[str, Any]:
    retired = row.retired_at is not None
    return {
        "id": row.id,
        "game": row.game,
        "practice": row.practice,
        "commitment": commitment(row.seed),
        "decks": row.decks,
        "cut": row.cut,
        "stack": row.stack.split(),
        "created_at": row.created_at,
        "seed": row.seed if retired else None,
        "dealt": row.dealt if retired else None,
    }
