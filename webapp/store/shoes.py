"""Shoes. `one` and `older` give a seed only once its shoe is retired."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from sqlalchemy import bindparam, exists, func, select, tuple_

from webapp.model.commitment import commitment
from webapp.store.engine.database import Db
from webapp.store.identity.ownership import owned
from webapp.store.schema import Id, rounds, shoes
from webapp.store.search import NO_LIMIT
from webapp.store.tables import Key


class Listed(TypedDict):
    id: int
    game: str
    practice: bool
    commitment: str
    decks: int
    cut: str
    stack: list[str]
    created_at: int
    shared: bool
    is_imported: bool
    seed: str | None  # these two once it is retired
    dealt: int | None


class Imported(NamedTuple):
    """An imported shoe is never dealt from. It has no seed if it was live in its file."""

    game: str
    practice: bool
    commitment: str
    seed: str | None
    decks: int
    cut: str
    stack: list[str]
    dealt: int
    created_at: int
    is_shared: bool


_THIS = shoes.c.id == bindparam("shoe")
_IS_OWNED = shoes.c.visitor.in_(bindparam("owned", expanding=True))
_OF_GAMES = shoes.c.game.in_(bindparam("games", expanding=True))
_CREATE = shoes.insert().returning(shoes.c.id)
_CHANGE = shoes.update().where(_THIS)
_COPY = select(*shoes.c["id", "seed"]).where(shoes.c.shared == bindparam("shared"), _IS_OWNED)
_CHANGE_COPIES = shoes.update().where(shoes.c.shared == bindparam("of_shared"), shoes.c.seed != "")
_ONE = select(shoes).where(_THIS, _IS_OWNED)
_OF_ROUND = (
    select(*shoes.c["seed", "decks", "cut", "stack"])
    .join(rounds, rounds.c.shoe_id == shoes.c.id)
    .where(rounds.c.id == bindparam("round"))
)
_OF_ROUNDS = (
    select(shoes, rounds.c.id.label("round_id"))
    .join(rounds, rounds.c.shoe_id == shoes.c.id)
    .where(rounds.c.id.in_(bindparam("ids", expanding=True)))
)
_LIVE = select(shoes.c.id).where(_IS_OWNED, _OF_GAMES, shoes.c.retired_at.is_(None))
_TWIN = shoes.alias("twin")
# Two histories that have merged may each have had a copy of a room's shoe.
_IS_SPARE_COPY = exists().where(
    _TWIN.c.shared == shoes.c.shared,
    _TWIN.c.id < shoes.c.id,
    # `concat` makes the planner use the other index
    _TWIN.c.visitor.concat("").in_(bindparam("owned", expanding=True)),
)
_OLDER = (
    select(shoes)
    .where(_IS_OWNED, _OF_GAMES, ~_IS_SPARE_COPY)
    .where(
        tuple_(*shoes.c["created_at", "id"])
        < tuple_(bindparam("time", type_=Id), bindparam("before", type_=Id))
    )
    .order_by(shoes.c.created_at.desc(), shoes.c.id.desc())
    .limit(bindparam("most"))
)


def create(db: Db, key: Key, seed: str, decks: int, stack: str = "") -> int:
    values = {"seed": seed, "decks": decks, "cut": "", "stack": stack, "dealt": 0}
    return int(db.row(_CREATE, key._asdict() | values | {"created_at": int(time.time())})[0])


def copy_for(db: Db, key: Key, seed: str, decks: int, cut: str) -> int:
    """Give a history its own copy of a room's shoe, so that deleting it touches nobody else's."""
    shared = commitment(seed)
    row = db.row(_COPY, {"shared": shared, "owned": owned(db, key.visitor)})
    shoe_id = int(row.id) if row else create(db, key, seed, decks)
    if not (row and row.seed):  # an imported copy has none yet
        db.run(_CHANGE, {"shoe": shoe_id, "seed": seed, "cut": cut, "shared": shared})
    return shoe_id


def add_imported(db: Db, visitor: str, shoe: Imported) -> int:
    values = shoe._asdict() | _as_in_its_file(shoe) | {"visitor": visitor}
    values["shared"] = shoe.commitment if values.pop("is_shared") else None
    return int(db.row(_CREATE, values | {"stack": " ".join(shoe.stack)})[0])


def update_imported(db: Db, shoe_id: int, shoe: Imported) -> None:
    """Note what a later file knows of a shoe: that it dealt more cards, or what its seed was."""
    db.run(_CHANGE, {"shoe": shoe_id, "cut": shoe.cut, "dealt": shoe.dealt} | _as_in_its_file(shoe))


def _as_in_its_file(shoe: Imported) -> dict[str, Any]:
    return {"seed": shoe.seed or "", "retired_at": shoe.created_at if shoe.seed else None}


def share_an_import(db: Db, visitor: str, other: str) -> bool:
    """Say whether either visitor has imported a shoe that the other has too."""
    return _has_imported_from(db, visitor, other) or _has_imported_from(db, other, visitor)


def _has_imported_from(db: Db, visitor: str, other: str) -> bool:
    own = select(*shoes.c["commitment", "seed"]).where(_IS_OWNED)
    imported = own.where(shoes.c.commitment.is_not(None))
    ours = {row.commitment for row in db.rows(imported, {"owned": owned(db, visitor)})}
    theirs = db.rows(own, {"owned": owned(db, other)}) if ours else ()
    return not ours.isdisjoint(map(_commitment, theirs))


def retire_copies(db: Db, shared: str, dealt: int) -> None:
    db.run(_CHANGE_COPIES, {"of_shared": shared, "dealt": dealt, "retired_at": int(time.time())})


def set_cut(db: Db, shoe_id: int, cut: str) -> None:
    db.run(_CHANGE, {"shoe": shoe_id, "cut": cut})


def retire(db: Db, shoe_id: int, dealt: int) -> None:
    db.run(_CHANGE, {"shoe": shoe_id, "dealt": dealt, "retired_at": int(time.time())})


def of_round(db: Db, round_id: int) -> Any:
    """Give the seed, decks, cut and stacked cards that dealt a round. No page may show them."""
    return db.row(_OF_ROUND, {"round": round_id})


def of_rounds(db: Db, ids: Sequence[int]) -> dict[int, Listed]:
    """Give each round's shoe. The caller must have checked whose rounds they are."""
    return {row.round_id: _public(row) for row in db.rows(_OF_ROUNDS, {"ids": ids})}


def live_ids(db: Db, visitor: str, games: Sequence[str]) -> set[int]:
    return {row.id for row in db.rows(_LIVE, {"owned": owned(db, visitor), "games": games})}


def one(db: Db, visitor: str, shoe_id: int) -> Listed | None:
    row = db.row(_ONE, {"owned": owned(db, visitor), "shoe": shoe_id})
    return _public(row) if row else None


def replaced_by(db: Db, visitor: str, shoe_id: int) -> Listed | None:
    """Find the shoe that a table retired when it opened this one."""
    own = {"owned": owned(db, visitor), "shoe": shoe_id}
    if (new := db.row(_ONE, own)) is None:
        return None
    alike = select(shoes).filter_by(
        game=new.game, practice=new.practice, shared=None, commitment=None
    )
    before = alike.where(_IS_OWNED, shoes.c.id < new.id, shoes.c.retired_at <= new.created_at)
    row = db.row(before.order_by(shoes.c.retired_at.desc(), shoes.c.id.desc()).limit(1), own)
    return _public(row) if row else None


def older(db: Db, visitor: str, games: Sequence[str], before: int, most: int) -> list[Listed]:
    """List shoes, the last opened first, from the one after the shoe whose id is `before`."""
    own = {"owned": owned(db, visitor), "games": games}
    last = db.row(_ONE, own | {"shoe": before})
    page = {"time": last.created_at if last else NO_LIMIT, "before": before, "most": most}
    return [_public(row) for row in db.rows(_OLDER, own | page)]


def last_id(db: Db, visitor: str, games: Sequence[str]) -> int:
    highest = select(func.max(shoes.c.id)).where(_IS_OWNED, _OF_GAMES)
    return int(db.row(highest, {"owned": owned(db, visitor), "games": games})[0] or 0)


def _commitment(row: Any) -> str:
    return row.commitment or commitment(row.seed)


def _public(row: Any) -> Listed:
    retired = row.retired_at is not None
    return {
        "id": row.id,
        "game": row.game,
        "practice": row.practice,
        "commitment": _commitment(row),
        "decks": row.decks,
        "cut": row.cut,
        "stack": row.stack.split(),
        "created_at": row.created_at,
        "shared": row.shared is not None,
        "is_imported": row.commitment is not None,
        "seed": row.seed if retired else None,
        "dealt": row.dealt if retired else None,
    }
