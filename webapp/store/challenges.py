"""Challenges and their entrants.

A transaction changes a challenge's row before any of its entrants', so those take turns.
"""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, exists, func, or_, select

from webapp.store import jobs
from webapp.store.engine.database import Db
from webapp.store.errors import Conflict
from webapp.store.jobs import Kind
from webapp.store.schema import challenges, entrants

DAY = 24 * 3600
OPEN_DAYS, KEPT_DAYS = 30, 60  # both from its opening

_THIS = challenges.c.code == bindparam("of_code")
_IS_OPEN = challenges.c.closed_at.is_(None)
_IS_OWN = entrants.c.visitor == bindparam("visitor")
_IS_OPENER = challenges.c.opener == bindparam("visitor")
_IN_THIS = entrants.c.code == bindparam("of_code")
_IS_ON_THE_BOARD = entrants.c.name_key.is_not(None)
_ONE = select(challenges, _IS_OPENER.label("is_opener")).where(_THIS)
_TOUCH = (
    challenges.update()
    .where(_THIS, _IS_OPEN)
    .values(version=challenges.c.version + bindparam("news"))
)
_OWN = select(entrants).where(_IN_THIS, _IS_OWN).order_by(entrants.c.id)
_BOARD = select(*entrants.c["id", "name", "rounds", "gave", "mistakes", "net"]).where(
    _IN_THIS, _IS_ON_THE_BOARD
)
_ADVANCE = entrants.update().where(
    entrants.c.id == bindparam("entrant"), entrants.c.step == bindparam("seen"), _IS_ON_THE_BOARD
)
_ENTERED = select(entrants.c.code).where(_IS_OWN, _IS_ON_THE_BOARD)
_OF_VISITOR = (
    select(challenges)
    .where(or_(_IS_OPENER, challenges.c.code.in_(_ENTERED)))
    .where(challenges.c.opened_at > bindparam("since"))
    .order_by(challenges.c.opened_at.desc(), challenges.c.code)
    .limit(bindparam("most"))
)


def one(db: Db, code: str, visitor: str = "") -> Any:
    """With `is_opener`, for this visitor."""
    return db.row(_ONE, {"of_code": code, "visitor": visitor})


def of_visitor(db: Db, visitor: str, most: int) -> Sequence[Any]:
    """Those that they opened or entered, the newest first."""
    return db.rows(_OF_VISITOR, {"visitor": visitor, "since": _days_ago(KEPT_DAYS), "most": most})


def count_open(db: Db, visitor: str | None = None) -> int:
    """A visitor's, or the whole site's."""
    found = select(func.count()).where(_IS_OPEN, challenges.c.opened_at > _days_ago(OPEN_DAYS))
    if visitor is not None:
        found = found.where(_IS_OPENER)
    return int(db.row(found, {"visitor": visitor})[0])


def create(db: Db, code: str, opener: str, terms: str) -> None:
    values = {"code": code, "opener": opener, "terms": terms}
    db.run(challenges.insert(), values | {"version": 1, "opened_at": int(time.time())})


def hold_open(db: Db, code: str, has_news: bool) -> None:
    """Keep it open until the transaction ends, or raise Conflict if it is closed."""
    if not db.run(_TOUCH, {"of_code": code, "news": int(has_news)}):
        raise Conflict


def note_news(db: Db, code: str) -> None:
    db.run(challenges.update().filter_by(code=code).values(version=challenges.c.version + 1))


def close(db: Db, code: str) -> None:
    """Whatever its entrants have played then goes into their histories."""
    ended = {"closed_at": int(time.time()), "version": challenges.c.version + 1}
    db.run(challenges.update().filter_by(code=code, closed_at=None).values(ended))
    ask_to_record(db, db.rows(select(entrants).filter_by(code=code)))


def open_codes(db: Db, for_days: int = 0) -> list[str]:
    found = select(challenges.c.code).where(_IS_OPEN, challenges.c.opened_at <= _days_ago(for_days))
    return [row.code for row in db.rows(found)]


def remove_old(db: Db) -> None:
    is_waiting = exists().where(entrants.c.code == challenges.c.code, ~entrants.c.is_recorded)
    old = select(challenges.c.code).where(challenges.c.opened_at <= _days_ago(KEPT_DAYS))
    codes = [row.code for row in db.rows(old.where(~is_waiting))]
    db.run(challenges.delete().where(challenges.c.code.in_(codes)))
    db.run(entrants.delete().where(entrants.c.code.in_(codes)))


def own_entrants(db: Db, code: str, visitor: str) -> Sequence[Any]:
    """With any that were removed."""
    return db.rows(_OWN, {"of_code": code, "visitor": visitor})


def board(db: Db, code: str, with_play: bool = False) -> Sequence[Any]:
    return db.rows(_BOARD.add_columns(entrants.c.play) if with_play else _BOARD, {"of_code": code})


def entrant(db: Db, entrant_id: int) -> Any:
    return db.row(select(entrants).filter_by(id=entrant_id))


def is_taken(db: Db, code: str, name_key: str) -> bool:
    return db.row(select(entrants.c.id).filter_by(code=code, name_key=name_key)) is not None


def add_entrant(db: Db, values: Mapping[str, Any]) -> int:
    added = entrants.insert().returning(entrants.c.id)
    return int(db.row(added, {"is_recorded": False, **values})[0])


def advance(db: Db, entrant_id: int, seen: str, values: Mapping[str, Any]) -> None:
    if not db.run(_ADVANCE, {"entrant": entrant_id, "seen": seen, **values}):
        raise Conflict


def take_off_the_board(db: Db, code: str, entrant_id: int) -> None:
    note_news(db, code)
    db.run(entrants.update().filter_by(id=entrant_id, code=code).values(name_key=None))


def ask_to_record(db: Db, rows: Sequence[Any]) -> None:
    for row in rows:
        if not row.is_recorded:
            jobs.add(db, Kind.RECORD, str(row.id), owner=row.visitor)


def mark_recorded(db: Db, entrant_id: int) -> bool:
    """Say whether they were not yet."""
    unrecorded = entrants.update().filter_by(id=entrant_id, is_recorded=False)
    return bool(db.run(unrecorded.values(is_recorded=True)))


def rename(db: Db, visitor: str, old_key: str, name: str, name_key: str) -> None:
    """Where another entrant has the new name, the old one stays."""
    own = select(*entrants.c["id", "code"]).where(_IS_OWN).filter_by(name_key=old_key)
    for row in db.rows(own.order_by(entrants.c.code), {"visitor": visitor}):
        note_news(db, row.code)
        if name_key == old_key or not is_taken(db, row.code, name_key):
            db.run(entrants.update().filter_by(id=row.id).values(name=name, name_key=name_key))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    db.run(challenges.update().filter_by(opener=visitor).values(opener=owner))
    db.run(entrants.update().filter_by(visitor=visitor).values(visitor=owner))


def forget(db: Db, visitor: str) -> None:
    """Take a history's names off every board. Challenges that it opened go on."""
    for code in sorted({row.code for row in db.rows(_ENTERED, {"visitor": visitor})}):
        note_news(db, code)
    db.run(challenges.update().filter_by(opener=visitor).values(opener=None))
    db.run(entrants.delete().filter_by(visitor=visitor))


def _days_ago(days: int) -> int:
    return int(time.time()) - days * DAY
