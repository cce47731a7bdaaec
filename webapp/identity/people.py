"""A history's players as people: adding one, renaming one, and joining two who are the same."""

from collections.abc import Collection
from typing import Any, NamedTuple

from webapp.friends import updates
from webapp.model.errors import Refusal, Unreadable
from webapp.model.games import COACHED_GAMES, GAMES
from webapp.model.money import BUY_IN
from webapp.model.reading.names import name_key, shown_name
from webapp.model.record import Seat, load_standing
from webapp.store import Conflict, Db, Store, belongings, challenges, players
from webapp.store.identity import joining, ownership
from webapp.tables import lifecycle, roster, seating
from webapp.tables.table import Table, load_tables
from webapp.words import _


class InPlay(Refusal):
    """It can be done once the round is over."""


class Profile(NamedTuple):
    id: int
    name: str
    coach: str | None
    chips: int  # at a blackjack table of this history's own
    rounds: int
    has_own_chips: bool  # they have played for those


def profiles(db: Db, visitor: str) -> list[Profile]:
    standings, found = players.all_standings(db, visitor), []
    for player in players.of_visitor(db, visitor):
        own = [row for row in standings if row["player"] == player.id]
        chips = [row["chips"] for row in own if row["game"] in COACHED_GAMES]
        rounds = sum(load_standing(row["standing"]).rounds for row in own)
        held = chips[0] if chips else BUY_IN
        found.append(Profile(player.id, player.name, player.coach, held, rounds, bool(chips)))
    return found


def add(store: Store, visitor: str, name: str) -> None:
    """Adding the same name again changes nothing, as after a second tap."""
    with store.writing(visitor) as db:
        if not ownership.owned(db, visitor):
            raise Conflict
        roster.player_named(db, visitor, _given(name))


def rename(store: Store, visitor: str, devices: Collection[str], player: int, name: str) -> None:
    with store.reading() as db:
        old = own_player(db, visitor, player).name
    if _given(name) == old:
        return
    updates.require_name_free(store, devices, old, name)
    with store.writing(visitor) as db:
        own_player(db, visitor, player)
        for other in players.of_visitor(db, visitor):
            if other.name_key == name_key(name) and other.id != player:
                said = _("%(name)s is another player here. If they are the same person, join them.")
                raise Refusal(said.fill(name=shown_name(other.name)))
        seating.rename_at_tables(db, visitor, Seat(name, player))
    follow_new_name(store, visitor, devices, old, name)


def follow_new_name(
    store: Store, visitor: str, devices: Collection[str], old: str, new: str
) -> None:
    """Rooms and challenges know a player only by name."""
    updates.rename_everywhere(store, devices, old, new)
    with store.writing(visitor) as db:
        challenges.rename(db, visitor, name_key(old), new, name_key(new))


def set_coach(store: Store, visitor: str, player: int, mode: str | None) -> None:
    with store.writing(visitor) as db:
        players.set_coach(db, own_player(db, visitor, player).id, mode)


def join(store: Store, visitor: str, devices: Collection[str], staying: int, joined: int) -> None:
    with store.reading() as db:
        if players.roster(db, visitor).id_of(joined) == staying != joined:  # a second tap
            return
        new, old = (own_player(db, visitor, each).name for each in (staying, joined))
        require_joinable(db, visitor, staying, joined)
    updates.require_name_free(store, devices, old, new)
    with store.writing(visitor) as db:
        require_joinable(db, visitor, staying, joined)
        make_one(db, [visitor], staying, joined)
    follow_new_name(store, visitor, devices, old, new)


def require_joinable(db: Db, visitor: str, staying: int, joined: int) -> None:
    one, other = (shown_name(own_player(db, visitor, each).name) for each in (staying, joined))
    if staying == joined:
        raise Refusal(_("Choose two different players."))
    if joining.have_met(db, staying, joined):
        said = _("%(one)s and %(other)s have sat in the same round, so they cannot be joined.")
        raise Refusal(said.fill(one=one, other=other))


def make_one(db: Db, visitors: list[str], staying: int, joined: int) -> None:
    """Join two who are the first visitor's players, or about to be, at all these ones' tables."""
    seated = [table for each in visitors for table in _tables_with(db, each, {staying, joined})]
    for table in seated:
        if table.in_round and not table.key.practice:
            raise InPlay(
                _("A round is in play at %(game)s. Finish it first.", game=table.info.title)
            )
    for game, theirs in joining.take_standings(db, joined).items():  # their chips are dropped
        chips, own = players.standing(db, staying, game) or (players.first_chips(game), ())
        both = load_standing(own).plus(load_standing(theirs))
        players.save_standing(db, staying, game, chips, both)
    joining.join(db, visitors[0], staying, joined)
    for table in seated:
        _seat_as_one(db, table, staying, joined)


def absorb(db: Db, spare: Any, heir: Any) -> None:
    """Remove a player who has no rounds, and give a namesake whatever they have learned."""
    belongings.hand_over_training(db, spare.id, heir.id)
    if spare.coach and not heir.coach:
        players.set_coach(db, heir.id, spare.coach)
    players.remove(db, spare.id)


def own_player(db: Db, visitor: str, player: int) -> Any:
    """Raise Conflict if they are no longer one of this history's players."""
    for each in players.of_visitor(db, visitor):
        if each.id == player:
            return each
    raise Conflict


def _given(name: str) -> str:
    if not name:
        raise Unreadable(_("Type a name."))
    return name


def _tables_with(db: Db, visitor: str, wanted: set[int]) -> list[Table]:
    everyones = (table for game in GAMES for table in load_tables(db, visitor, game))
    return [table for table in everyones if wanted & {seat.player for seat in table.record.seats}]


def _seat_as_one(db: Db, table: Table, staying: int, joined: int) -> None:
    chips, standing = players.standing(db, staying, table.key.game) or (BUY_IN, ())
    name, seats = players.name_of(db, staying), dict[int, Seat]()
    for seat in table.record.seats:
        if seat.player in (staying, joined):
            seat = Seat(name, staying, chips, seat.bet, load_standing(standing))
        seats.setdefault(seat.player, seat)
    if table.key.practice or len(seats) not in table.info.seats:
        lifecycle.close_table(db, table)
    else:
        lifecycle.advance(db, table, table.record._replace(seats=tuple(seats.values())))
