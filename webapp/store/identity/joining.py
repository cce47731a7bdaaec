"""Two players who are the same person become one.

Receipts are left as they are, so each of the two keeps a chain of chips that an export can verify.
The one who is joined stays as a hidden row that says who they are now. Their totals and training
move at once, and the rows of their rounds in a job.
"""

from functools import partial
from typing import Any

from sqlalchemy import Table, bindparam, exists, select, tuple_

from webapp.model.games import GAMES
from webapp.store import belongings, jobs, players
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.engine.json_text import from_json
from webapp.store.identity import folding
from webapp.store.jobs import Job, Kind
from webapp.store.players import Meeting
from webapp.store.schema import grades, meetings, rivalries, rounds, seats, standings
from webapp.store.schema import players as player_rows


def have_met(db: Db, one: int, other: int) -> bool:
    """Whether two players sat in one round. Until a merge is folded, each may have a copy of it."""
    ours, theirs = seats.alias("ours"), seats.alias("theirs")
    beside = exists().where(
        theirs.c.player == other, theirs.c.game == ours.c.game, theirs.c.round_id == ours.c.round_id
    )
    their_tokens, our_tokens = (
        select(rounds.c.shared)
        .join(seats, seats.c.round_id == rounds.c.id)
        .where(seats.c.player == player, seats.c.is_shared)
        .correlate(None)
        for player in (other, one)
    )
    in_one_row = select(ours.c.round_id).where(ours.c.player == one, beside)
    in_copies = our_tokens.where(rounds.c.shared.in_(their_tokens))
    return any(db.row(found.limit(1)) for found in (in_one_row, in_copies))


def join(db: Db, visitor: str, staying: int, joined: int) -> None:
    """Join two players who have not met, once their standings are one."""
    belongings.hand_over_training(db, joined, staying)
    for row in _taken(db, meetings, meetings.c.player == joined):
        _count(db, row, staying, row.name)
    for row in _taken(
        db, rivalries, (rivalries.c.player == joined) | (rivalries.c.rival == joined)
    ):
        _count(db, row, *(staying if each == joined else each for each in (row.player, row.rival)))
    coach = select(player_rows.c.coach).filter_by(id=joined).correlate(None).scalar_subquery()
    db.run(player_rows.update().filter_by(id=staying, coach=None).values(coach=coach))
    db.run(
        player_rows.update().filter_by(visitor=visitor, joined_to=joined).values(joined_to=staying)
    )
    hidden = {"joined_to": staying, "name_key": f" joined {joined}", "coach": None}  # no name's key
    db.run(player_rows.update().filter_by(id=joined).values(hidden))
    jobs.add(db, Kind.JOIN, str(joined), owner=visitor)


def take_standings(db: Db, player: int) -> dict[str, Any]:
    """Remove a player's standings, and give them by game."""
    taken = _taken(db, standings, standings.c.player == player)
    return {row.game: from_json(row.standing) for row in taken}


def is_history_moving(db: Db, visitor: str) -> bool:
    """Whether a merge or a join has rows left to move."""
    return folding.is_under_way(db, visitor) or bool(jobs.listed(db, kind=Kind.JOIN, owner=visitor))


def step(store: Store, job: Job) -> None:
    """One long step, which is safe to begin again."""
    with store.reading() as db:
        joined = db.row(select(player_rows).filter_by(id=int(job.key)))
    if not (joined and joined.joined_to):  # its history was deleted
        return
    folding.finish(store, joined.visitor)
    for table in belongings.OF_A_PLAYER_BY_ROUND:
        batches.in_batches(partial(_move_some, store, joined, table))
    for game in GAMES:
        place = {"round_id": 0, "nth": 0}
        batches.in_batches(partial(_renumber_some, store, joined, game, place))


def _taken(db: Db, table: Table, condition: Any) -> Any:
    return db.rows(table.delete().where(condition).returning(table))


def _count(db: Db, row: Any, player: int, rival: int | str) -> None:
    for lead, times in ((1, row.ahead), (0, row.level), (-1, row.behind)):
        meeting = Meeting(player, rival, row.game, lead)
        if isinstance(rival, int) and rival < player:
            meeting = Meeting(rival, player, row.game, -lead)
        if times and player != rival:
            players.count_meeting(db, meeting, times)


def _heir_of(db: Db, joined: Any) -> int | None:
    """They may have been joined to a third since."""
    row = db.row(select(player_rows.c.joined_to).filter_by(id=joined.id))
    return row.joined_to if row else None


def _move_some(store: Store, joined: Any, table: Table) -> bool:
    key, theirs = list(table.primary_key), table.alias("theirs")
    with store.writing(joined.visitor) as db:
        if (heir := _heir_of(db, joined)) is None:
            return False
        # Only an import can join two who have met. Such a round stays with its own player.
        same_round = (theirs.c[each.name] == each for each in key if each.name != "player")
        is_free = ~exists().where(theirs.c.player == heir, *same_round)
        batch = select(*key).where(table.c.player == joined.id, is_free).limit(batches.ROWS)
        moved = table.update().where(tuple_(*key).in_(batch.correlate(None))).values(player=heir)
        ids = [row.round_id for row in db.rows(moved.returning(table.c.round_id))]
        their_grades = grades.update().filter_by(player=joined.id)
        db.run(their_grades.where(grades.c.round_id.in_(ids)).values(player=heir))
    return len(ids) == batches.ROWS


def _renumber_some(store: Store, joined: Any, game: str, place: dict[str, int]) -> bool:
    """Number the real rounds of both in one run, from the `place` that was reached."""
    with store.writing(joined.visitor) as db:
        is_theirs = (seats.c.player == _heir_of(db, joined)) & (seats.c.game == game)
        later = select(seats.c.round_id).where(is_theirs, seats.c.nth > 0)
        later = later.where(seats.c.round_id > place["round_id"]).order_by(seats.c.round_id)
        ids = [row.round_id for row in db.rows(later.limit(batches.ROWS))]
        if numbered := [{"id": each, "nth": n} for n, each in enumerate(ids, place["nth"] + 1)]:
            db.run(seats.update().where(is_theirs, seats.c.round_id == bindparam("id")), numbered)
            place |= {"round_id": ids[-1], "nth": place["nth"] + len(ids)}
    return len(ids) == batches.ROWS
