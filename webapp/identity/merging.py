"""Merging two histories. No chips are added together, so exports still verify."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from webapp.identity import people
from webapp.identity.preferences import with_gaps_filled
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.reading.names import is_default_name, name_key, numbered_name
from webapp.model.record import Record
from webapp.store import Db, belongings, challenges, matches, players, rounds, tables
from webapp.store.belongings import has_trained
from webapp.store.identity import devices, folding, ownership
from webapp.store.upkeep import sweep
from webapp.tables import lifecycle, roster
from webapp.tables.table import Table, load_tables
from webapp.words import _

MOST_PLAYERS = 2 * roster.MOST_PLAYERS


class MergePlan(NamedTuple):
    owner: str
    newcomer: str
    has_history: bool  # if not, the newcomer's tables and names are simply dropped
    in_play: list[str]
    closed: list[Table]
    moved: list[Table]
    absorbed: list[tuple[Any, Any]]  # a player with no rounds, and the namesake who gets their all
    renamed: list[tuple[Any, str]]


def has_history(db: Db, visitor: str) -> bool:
    return bool(rounds.count(db, visitor)) or has_trained(db, visitor)


def plan(db: Db, owner: str, newcomer: str, keeps_all: bool = False) -> MergePlan:
    """Plan a merge. A newcomer with no history is dropped, unless it `keeps_all`."""
    dropping = plan_to_drop(db, owner, newcomer)
    if not (keeps_all or has_history(db, newcomer)):
        return dropping
    theirs, in_play = dropping.closed, dropping.in_play
    # A table that was only looked at must not take the place, or the names, of one in use.
    ours = list(_tables_of(db, owner))
    used = games_in_use(db, owner)
    in_use = [table for table in ours if table.key.game in used]
    moved = [
        table
        for table in theirs
        if not (table.key.practice or table.key.game in used or _is_as_opened(table, theirs))
    ]
    staying = {table.key for table in (*in_use, *moved)}
    closed = [table for table in (*ours, *theirs) if table.key not in staying]
    absorbed, renamed = _settle_names(db, owner, newcomer, [*in_use, *moved])
    return MergePlan(owner, newcomer, True, in_play, closed, moved, absorbed, renamed)


def plan_to_drop(db: Db, owner: str, newcomer: str) -> MergePlan:
    """Plan to drop a newcomer who has nothing that the owner lacks."""
    theirs = list(_tables_of(db, newcomer))
    in_play = [table.key.game for table in theirs if table.in_round and not table.key.practice]
    return MergePlan(owner, newcomer, False, in_play, theirs, [], [], [])


def games_in_use(db: Db, visitor: str) -> set[str]:
    own = list(_tables_of(db, visitor))
    return {table.key.game for table in own if not _is_as_opened(table, own)}


def carry_out(db: Db, plan: MergePlan) -> None:
    """Merge, in the same transaction that made the plan, which holds both visitors' locks."""
    require_none_in_play(plan)
    preferences = _shared_preferences(db, plan)
    for table in plan.closed:
        lifecycle.close_table(db, table)
    if plan.has_history:
        _hand_over_history(db, plan)
    else:
        belongings.remove_training(db, plan.newcomer)  # at most, sittings with no answer
        sweep.remove_orphans(db, [plan.newcomer])
    challenges.hand_over(db, plan.newcomer, plan.owner)
    devices.hand_over(db, plan.newcomer, plan.owner)
    devices.save_preferences(db, plan.owner, preferences)


def require_none_in_play(plan: MergePlan) -> None:
    if plan.in_play:
        title = GAMES[plan.in_play[0]].INFO.title
        raise Refusal(
            _("This browser has a round in play at %(game)s. Finish it first.", game=title)
        )


def _hand_over_history(db: Db, plan: MergePlan) -> None:
    for spare, heir in plan.absorbed:
        people.absorb(db, spare, heir)
    names = {player.id: name for player, name in plan.renamed}
    for player, name in names.items():
        players.rename(db, player, name, name_key(name))
    for table in plan.moved:
        seats = (s._replace(name=names.get(s.player, s.name)) for s in table.record.seats)
        table = lifecycle.advance(db, table, table.record._replace(seats=tuple(seats)))
        tables.hand_over(db, table.key, table.step, plan.owner)
    players.hand_over(db, plan.newcomer, plan.owner)
    if len(players.of_visitor(db, plan.owner)) > MOST_PLAYERS:
        raise Refusal(
            _("Together, the two histories would have over %(most)s players.", most=MOST_PLAYERS)
        )
    matches.hand_over(db, plan.newcomer, plan.owner)
    newcomers = ownership.owned(db, plan.newcomer)
    ownership.hand_over(db, plan.newcomer, plan.owner)
    folding.begin(db, plan.owner, newcomers)


def _shared_preferences(db: Db, plan: MergePlan) -> dict[str, str]:
    """Keep the owner's preferences. If only the newcomer has played, theirs fill in the gaps."""
    ours, theirs = (devices.preferences_of(db, each) for each in (plan.owner, plan.newcomer))
    if plan.has_history and not has_history(db, plan.owner):
        return with_gaps_filled(ours, theirs)
    return ours


def _tables_of(db: Db, visitor: str) -> Iterator[Table]:
    for game in GAMES:
        yield from load_tables(db, visitor, game)


def _is_as_opened(table: Table, own: list[Table]) -> bool:
    """Say whether a table was only looked at. A name is its own if no table before it has that."""
    before = (other for other in own[: own.index(table)] if not other.key.practice)
    brought = {seat.name for other in before for seat in other.record.seats}
    names = [seat.name for seat in table.record.seats]
    is_as_seated = len(names) <= table.info.set_up.first_seats and all(
        is_default_name(name) or name in brought for name in names
    )
    record = table.record
    is_set_up = record != Record(record.seats) or len(record.places) > len(record.seats)
    is_unchanged = is_as_seated and not (is_set_up or table.key.practice)
    has_played = table.has_dealt or any(seat.standing.rounds for seat in table.record.seats)
    return is_unchanged and not has_played


def _settle_names(
    db: Db, owner: str, newcomer: str, staying: list[Table]
) -> tuple[list[tuple[Any, Any]], list[tuple[Any, str]]]:
    """Choose the players to absorb and to rename.

    Of two with one name, one with no rounds is absorbed by the other, or the newcomer's is renamed.
    """
    seated = {seat.player for table in staying for seat in table.record.seats}
    unused = (players.without_rounds(db, owner) | players.without_rounds(db, newcomer)) - seated
    ours = {player.name_key: player for player in players.of_visitor(db, owner)}
    theirs = players.of_visitor(db, newcomer)
    taken = {*ours, *(player.name_key for player in theirs)}
    absorbed, renamed = [], []
    for player in theirs:
        if (namesake := ours.get(player.name_key)) is None:
            continue
        if player.id in unused:
            absorbed.append((player, namesake))
        elif namesake.id in unused:
            absorbed.append((namesake, player))
        else:
            names = (numbered_name(player.name, number) for number in count(2))
            name = next(name for name in names if name_key(name) not in taken)
            taken.add(name_key(name))
            renamed.append((player, name))
    return absorbed, renamed
