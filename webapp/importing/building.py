"""An import is built under a newcomer whom nobody can see, and then merged.

Only the last transaction shows, so a failure or a kill leaves nothing but rows to sweep away.
"""

import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from typing import NamedTuple

import msgspec

from webapp.history.export_file import Data
from webapp.history.verify import Replayed, Report, audited
from webapp.identity import merging, people
from webapp.identity.preferences import with_gaps_filled
from webapp.importing import learning
from webapp.importing.comparison import Comparison, new_seats
from webapp.importing.file_shoes import FileShoes
from webapp.importing.history_file import penetrations, seats_of
from webapp.importing.ledger import Ledger
from webapp.importing.own_rounds import played_after
from webapp.importing.rebuilding import Rebuilder
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.match import Match
from webapp.model.reading.names import shown_name
from webapp.model.record import USUAL_PENETRATION, Seat
from webapp.store import (
    Db,
    Store,
    belongings,
    imports,
    jobs,
    matches,
    players,
    rounds,
    shoes,
    tables,
)
from webapp.store.engine import batches
from webapp.store.identity import devices, joining, ownership, weaving
from webapp.store.imports import Import
from webapp.store.jobs import Kind
from webapp.store.rounds import Rebuilt
from webapp.store.search import NO_LIMIT
from webapp.store.training import bet_checks, count_checks
from webapp.tables import lifecycle
from webapp.tables.table import load_tables
from webapp.words import _

ROWS_AT_ONCE, MATCHES_AT_ONCE = 200, 50
_PLACING = ("id", "finished_at", "game", "practice", "shared", "shoe", "position", "cards")


class Interrupted(Refusal):
    """Something here got in the way. The file is fine, and may be confirmed again."""


class _New(NamedTuple):
    rebuilt: Rebuilt
    played: Data | None = None  # what places it in its shoe, unless it is a rebuy


class Builder:
    def __init__(self, store: Store, job: Import, owned: list[str], comparison: Comparison) -> None:
        self._store, self._job, self._owned, self._comparison = store, job, owned, comparison
        self._newcomer, self._own = str(job.newcomer), comparison.own
        self._ledger = Ledger()
        self._rebuilder = Rebuilder(self._ledger, comparison.people)
        self._shoes = FileShoes(comparison.export, self._own, self._newcomer)
        self._waiting: list[_New | int] = []  # in order of time; a round that is here is its id
        self._placed_to = 0  # the rounds here, up to this id, have their place in that order
        self._has_added = False
        self._percent = 0
        self._penetrations = penetrations(comparison.export)

    def build_and_merge(self) -> None:
        learned, persons = learning.read(self._comparison), self._comparison.people
        heirs = {person.joined_to for person in persons.values()}
        # Those who were joined come last, so that a name that two have stays with the other.
        for file_id, person in sorted(persons.items(), key=lambda each: each[1].joined_to):
            is_needed = file_id in learned.training or file_id in heirs
            if person.has_news or (is_needed and not person.same_as):
                with self._writing() as db:
                    self._ledger.enter(db, self._newcomer, file_id, person)
        self._add_rounds()
        has_matches = self._add_matches()
        updates = self._shoes.updates()
        has_more = self._add_unused_shoes() or has_matches
        while not self._merge_if_caught_up(learned, updates, has_more):
            pass

    def _add_rounds(self) -> None:
        twins = self._comparison.twins
        next_twins = array("q", accumulate((t or NO_LIMIT for t in reversed(twins)), min))[::-1]
        last_twin = 0
        for place, (entry, replayed) in enumerate(audited(self._comparison.export, Report(False))):
            self._percent, last_twin = 100 * place // len(twins), max(last_twin, twins[place])
            if new := new_seats(entry, self._own.twin(twins[place])):
                # The file's own order counts before the clocks of two sites do.
                by_time = min(self._own.last_before(entry), next_twins[place] - 1)
                self._place_own_rounds(max(by_time, last_twin))
                self._add(entry, replayed, new)
            elif place % ROWS_AT_ONCE == 0:
                self._write_what_waits()
        self._place_own_rounds(self._own.last_id)
        self._write_what_waits()

    def _place_own_rounds(self, last: int) -> None:
        """Put the rounds here, up to this id, next in order. Those before all that is new stay."""
        for own_id in self._own.ids_between(self._placed_to, last) if self._has_added else ():
            self._queue(own_id)
        self._placed_to = max(self._placed_to, last)

    def _add(self, entry: Data, replayed: Replayed | None, new: list[int]) -> None:
        self._has_added = True
        for rebuilt in self._rebuilder.carried_over(entry, [seats_of(entry)[n] for n in new]):
            self._queue(_New(rebuilt))
        if replayed:
            # Only checked fields wait in memory: the rest may hold any amount of anything.
            played = {key: entry[key] for key in _PLACING if key in entry}
            played["players"] = {seat["player"] for seat in entry["seats"]}
            self._queue(_New(self._rebuilder.round(entry, replayed, new), played))
        else:
            self._queue(_New(self._rebuilder.rebuy(entry)))

    def _queue(self, item: _New | int) -> None:
        self._waiting.append(item)
        if len(self._waiting) >= ROWS_AT_ONCE:
            self._write_what_waits()

    def _write_what_waits(self) -> None:
        with self._writing() as db:
            self._write(db, self._waiting)
        self._waiting.clear()

    def _write(self, db: Db, items: list[_New | int]) -> None:
        new_ids, placed = {}, []
        for round_id, item in zip(rounds.reserve_ids(db, len(items)), items, strict=True):
            if isinstance(item, int):
                new_ids[item] = round_id
            elif item.played:
                placed.append((round_id, self._shoes.id_for(db, item.played), item.rebuilt))
                self._add_checks(db, round_id, item.played)
            else:
                placed.append((round_id, None, item.rebuilt))
        rounds.add_rebuilt(db, self._newcomer, placed)
        weaving.set_aside(db, self._newcomer, new_ids)

    def _add_checks(self, db: Db, round_id: int, played: Data) -> None:
        persons, seats = self._comparison.people, played["players"] & self._ledger.player_of.keys()
        seated = {persons[player].joined_to or player: player for player in seats}
        found = self._comparison.export.checks(played["id"])
        once_each = {(c["player"], "is_right" in c): c for c in found if c["player"] in seated}
        for check in once_each.values():
            holder = self._ledger.holder_of[self._ledger.player_of[seated[check["player"]]]]
            if "is_right" in check:
                bet_checks.add(db, holder, round_id, check["is_right"])
            elif "running" in check and "said" in check:
                answer = count_checks.Check(check["running"], check["said"], check.get("system"))
                count_checks.add(db, holder, round_id, answer)

    def _player_for(self, file_id: int) -> int:
        """Who one of the file's players is here, or 0. If they were split, it is the first."""
        person = self._comparison.people.get(file_id)
        return (person.same_as if person else 0) or self._ledger.player_of.get(file_id, 0)

    def _add_matches(self) -> bool:
        listed, has_any = self._comparison.export.listed("matches"), False
        while batch := list(islice(listed, MATCHES_AT_ONCE)):
            with self._writing() as db:
                for data in batch:
                    for seat in data["seats"]:
                        seat["player"] = 0 if seat["computer"] else self._player_for(seat["player"])
                    match = msgspec.convert(data, Match)
                    known = matches.one(db, self._job.visitor, match.id)
                    is_news = not known or known != known.with_players_of(match)
                    if is_news and any(seat.player for seat in match.seats):
                        matches.add(db, self._newcomer, match)
                        has_any = True
        return has_any

    def _add_unused_shoes(self) -> bool:
        has_any = False
        for shoe in self._shoes.unused(max(self._comparison.times, default=int(time.time()))):
            with self._writing() as db:
                self._shoes.add(db, shoe)
            has_any = True
        return has_any

    def _merge_if_caught_up(
        self, learned: learning.Learning, updates: dict[int, shoes.Imported], has_more: bool
    ) -> bool:
        """Merge, unless rounds have been played here meanwhile. Those first need their place."""
        visitor = self._job.visitor
        with self._writing() as db:
            if set(ownership.owned(db, visitor)) != set(self._owned):
                raise Interrupted(_("This history was linked with another during the import."))
            if self._has_added and (later := played_after(db, visitor, self._placed_to)):
                for entry in later:
                    self._require_no_part_in(dict(entry.receipt))
                self._write(db, [entry.id for entry in later])
                self._placed_to = later[-1].id
                return False
            for shoe_id, shoe in updates.items():
                shoes.update_imported(db, shoe_id, shoe)
            self._merge(db, learned, has_more)
        return True

    def _require_no_part_in(self, entry: Data) -> None:
        for seat in seats_of(entry):
            if seat["player"] in self._ledger.were_here:
                raise Interrupted(_("%(name)s played here during the import.", name=seat["name"]))

    def _merge(self, db: Db, learned: learning.Learning, has_more: bool) -> None:
        visitor, ledger = self._job.visitor, self._ledger
        if not merging.has_history(db, visitor):
            own = devices.preferences_of(db, visitor)
            devices.save_preferences(db, visitor, with_gaps_filled(own, learned.preferences))
        has_new_training = learning.has_news(db, self._comparison, learned)
        ledger.write(db)
        self._update_tables(db)
        self._open_tables(db)
        self._write_people(db, learned)
        plan = merging.plan(db, visitor, self._newcomer, keeps_all=self._has_added or has_more)
        merging.carry_out(db, plan)
        weaving.begin(db, self._newcomer)
        jobs.add(db, Kind.GRADE, visitor)
        names = ledger.names | {player.id: name for player, name in plan.renamed}
        present = ((n, p) for n, p in self._comparison.people.items() if not p.joined_to)
        in_the_file = {ledger.player_of.get(n): person.name for n, person in present}
        renamed = [
            (was, names[p]) for p, was in in_the_file.items() if p in names and names[p] != was
        ]
        outcome = {
            "new_rounds": self._comparison.new_rounds,
            "has_new_training": has_new_training,
            "renamed": renamed,
        }
        summary = self._job.summary | outcome
        imports.save(db, self._job._replace(stage="done", summary=summary, newcomer=None))

    def _write_people(self, db: Db, learned: learning.Learning) -> None:
        """Give the players their training and their coach, and join those that the file has."""
        visitors = [self._job.visitor, self._newcomer]
        now = {n: row for each in visitors for n, row in players.roster(db, each).players.items()}
        for file_id, person in self._comparison.people.items():
            if not (player := now.get(self._player_for(file_id))):
                continue
            if file_id in learned.training:
                belongings.add_training(db, player.id, learned.training[file_id])
            if person.coach and not player.coach:
                players.set_coach(db, player.id, person.coach)
        for file_id, person in self._comparison.people.items():
            heir = now.get(self._player_for(person.joined_to))
            for joined in {self._player_for(file_id), self._ledger.player_of.get(file_id, 0)}:
                is_apart = heir and joined in now and now[joined].id != heir.id
                if heir and is_apart and not joining.have_met(db, heir.id, now[joined].id):
                    people.make_one(db, visitors, heir.id, now[joined].id)
                    now = {n: heir if row.id == now[joined].id else row for n, row in now.items()}

    def _update_tables(self, db: Db) -> None:
        """Give the players who are at a table here the chips and standing that they now have."""
        for game in GAMES:
            for table in load_tables(db, self._job.visitor, game):
                changed = {player for player, kind in self._ledger.changed if kind == game}
                seated = [seat for seat in table.record.seats if seat.player in changed]
                if table.key.practice or not seated:
                    continue
                if table.in_round:
                    raise Interrupted(
                        _(
                            "%(name)s has a round in play at %(game)s. Finish it first.",
                            name=shown_name(seated[0].name),
                            game=table.info.title,
                        )
                    )
                seats = (
                    self._ledger.brought_up_to_date(seat, game) if seat in seated else seat
                    for seat in table.record.seats
                )
                lifecycle.advance(db, table, table.record._replace(seats=tuple(seats)))

    def _open_tables(self, db: Db) -> None:
        """Seat the players as the file leaves them, at each game that is not in use here."""
        in_use, names = merging.games_in_use(db, self._job.visitor), self._ledger.names
        for game, dealt in self._rebuilder.last_tables.items():
            info = GAMES[game].INFO
            has_computers = "computers" in info.set_up.table_options
            last = dealt.with_its_computers() if has_computers else dealt
            is_whole = len(last.people) in info.seats and all(
                s.player in names for s in last.people
            )
            if is_whole and game not in in_use:
                seats = (
                    Seat(names[seat.player], seat.player).with_hands(len(seat.all_bets))
                    for seat in last.people
                )
                paid = tuple(self._ledger.brought_up_to_date(seat, game) for seat in seats)
                key = tables.Key(self._newcomer, game, practice=False)
                penetration = self._penetrations.get(game, USUAL_PENETRATION)
                record = last._replace(
                    seats=paid, position=0, moves=(), dealt_at=0, penetration=penetration
                )
                lifecycle.open_table(db, key, record, lifecycle.Deal())

    @contextmanager
    def _writing(self) -> Iterator[Db]:
        with batches.sparingly(), self._store.writing(self._job.visitor, self._newcomer) as db:
            imports.keep_running(db, self._job, self._percent)
            yield db
