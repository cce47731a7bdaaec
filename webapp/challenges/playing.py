"""Opening a challenge, entering it, playing, and leaving. Each is one transaction."""

import time
from dataclasses import replace
from typing import Any, NamedTuple

from webapp.challenges import deals
from webapp.challenges.challenge import (
    Challenge,
    Entrant,
    Hand,
    Play,
    Terms,
    challenge_in,
    entrant_in,
)
from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.game import require_legal
from webapp.model.games.blackjack.rules import Rules
from webapp.model.reading.names import name_key, shown_name
from webapp.model.record import DEAL, Move
from webapp.store import Conflict, Db, Store, challenges, players
from webapp.store.engine.json_text import to_json
from webapp.store.identity import ownership
from webapp.tables import dealing, roster, settle
from webapp.tables.lifecycle import new_step
from webapp.tables.table import Table
from webapp.words import _

MOST_ENTRANTS = 200
MOST_OPEN, MOST_OPEN_ON_THE_SITE = 20, 5000
CLOSED = _("This challenge is closed.")


class NoChallenge(LookupError):
    def __init__(self, is_gone: bool) -> None:
        self.is_gone = is_gone  # for certain; one that was swept away is simply unknown


class Visit(NamedTuple):
    """A challenge, and one history's part in it."""

    challenge: Challenge
    visitor: str
    is_opener: bool
    own: list[Entrant]  # with any that were removed

    @property
    def on_the_board(self) -> list[Entrant]:
        return [each for each in self.own if not each.is_removed]

    @property
    def playing(self) -> list[Entrant]:
        return list(filter(self.challenge.is_playing, self.own))

    @property
    def may_see_the_hands(self) -> bool:
        """Never while anyone who shares this history has some ahead of them."""
        has_earned_it = (self.is_opener or bool(self.on_the_board)) and not self.playing
        return has_earned_it or not self.challenge.is_open


def open_challenge(
    store: Store, code: str, visitor: str, rules: Rules, kind: str, rounds: int
) -> None:
    """Unless one with this code exists already."""
    with store.reading() as db:
        if challenges.one(db, code):
            return
        _require_room_to_open(db, visitor)
    seed = dealing.new_seed()
    terms = Terms(rules.text, kind, seed, deals.choose(seed, rules, kind, rounds))
    with store.writing(visitor) as db:
        _require_history(db, visitor)
        if not challenges.one(db, code):
            _require_room_to_open(db, visitor)
            challenges.create(db, code, visitor, to_json(terms))


def visit(store: Store, code: str, visitor: str) -> Visit:
    with store.reading() as db:
        found = _visit(db, code, visitor)
    if found.challenge.is_open or found.challenge.closed_at:
        return found
    with store.writing() as db:  # its time is up, and the sweep has not come by
        challenges.close(db, code)
        return _visit(db, code, visitor)


def enter(store: Store, code: str, visitor: str, name: str) -> int:
    """Give the entrant's id. The same name from the same history is the same entrant."""
    if not name:
        raise Unreadable(_("Type your name."))
    with store.writing(visitor) as db:
        _require_history(db, visitor)
        found = _visit(db, code, visitor)
        for own in found.own:
            if name_key(own.name) == name_key(name):
                if own.is_removed:
                    raise Refusal(
                        _("%(name)s is out of this challenge.", name=shown_name(own.name))
                    )
                return own.id
        if not found.challenge.is_open:
            raise IllegalMove(CLOSED)
        challenges.hold_open(db, code, has_news=True)
        if challenges.is_taken(db, code, name_key(name)):
            said = _("%(name)s has entered already. Pick another name, or add an initial.")
            raise Refusal(said.fill(name=shown_name(name)))
        if len(challenges.board(db, code)) >= MOST_ENTRANTS:
            raise IllegalMove(_("This challenge is full: it takes %(most)s.", most=MOST_ENTRANTS))
        roster.require_room(players.of_visitor(db, visitor), [name, *(e.name for e in found.own)])
        who = {"code": code, "visitor": visitor, "name": name, "name_key": name_key(name)}
        return challenges.add_entrant(db, who | _columns(new_step(), Play(new_step())))


def move(store: Store, found: Visit, entrant: Entrant, step: str, chosen: str) -> Entrant:
    challenge, play = found.challenge, entrant.play
    if step != entrant.step or not challenge.is_playing(entrant):
        raise Conflict
    if play.moves is None:
        require_legal(Move(chosen), (DEAL.name,))
    moves = () if play.moves is None else (*play.moves, chosen)
    table = challenge.table_of(entrant, len(play.hands), moves)
    if table.game.legal_moves(table.states[-1]):
        play = replace(play, moves=moves)
    else:
        play = Play(play.token, (*play.hands, _graded(table, moves)))
    after = entrant._replace(step=new_step(), play=play)
    with store.writing(found.visitor) as db:
        challenges.hold_open(db, challenge.code, has_news=play.moves is None)
        challenges.advance(db, entrant.id, step, _columns(after.step, play))
        if not challenge.is_playing(after):
            _record_if_all_are_done(db, challenge, found.visitor)
    return after


def remove(store: Store, found: Visit, entrant_id: int) -> None:
    """The opener may remove anyone, and anyone may withdraw."""
    if not (found.is_opener or entrant_id in (own.id for own in found.own)):
        raise IllegalMove(_("Only whoever opened this challenge can do that."))
    with store.writing() as db:
        challenges.take_off_the_board(db, found.challenge.code, entrant_id)
        if (row := challenges.entrant(db, entrant_id)) and row.code == found.challenge.code:
            _record_if_all_are_done(db, found.challenge, row.visitor)


def close(store: Store, found: Visit) -> None:
    if not found.is_opener:
        raise IllegalMove(_("Only whoever opened this challenge can do that."))
    with store.writing() as db:
        challenges.close(db, found.challenge.code)


def _visit(db: Db, code: str, visitor: str) -> Visit:
    row = challenges.one(db, code, visitor)
    if row is None or time.time() >= (challenge := challenge_in(row)).goes_at:
        raise NoChallenge(is_gone=row is not None)
    own = challenges.own_entrants(db, code, visitor) if visitor else ()
    return Visit(challenge, visitor, bool(row.is_opener), list(map(entrant_in, own)))


def _graded(table: Table, moves: tuple[str, ...]) -> Hand:
    settlement = settle.work_out(table, graded=True)
    [result] = settlement.results
    costs = tuple(max(said.loss("chart"), 0.0) for said in settlement.verdicts)
    return Hand(moves, costs, result.outcome or "", result.net)


def _columns(step: str, play: Play) -> dict[str, Any]:
    costs = [cost for hand in play.hands for cost in hand.costs]
    return {
        "step": step,
        "play": to_json(play),
        "rounds": len(play.hands),
        "gave": sum(costs),
        "mistakes": sum(cost > 0 for cost in costs),
        "net": sum(hand.net for hand in play.hands),
    }


def _record_if_all_are_done(db: Db, challenge: Challenge, visitor: str) -> None:
    """Until then, the history would show them verdicts, and each other's cards."""
    rows = challenges.own_entrants(db, challenge.code, visitor)
    if not any(challenge.is_playing(entrant_in(row)) for row in rows):
        challenges.ask_to_record(db, rows)


def _require_room_to_open(db: Db, visitor: str) -> None:
    if challenges.count_open(db, visitor) >= MOST_OPEN:
        raise Refusal(_("You have %(most)s challenges open. Close one first.", most=MOST_OPEN))
    if challenges.count_open(db) >= MOST_OPEN_ON_THE_SITE:
        said = _("This site has %(most)s challenges open, and takes no more for now.")
        raise Refusal(said.fill(most=MOST_OPEN_ON_THE_SITE))


def _require_history(db: Db, visitor: str) -> None:
    if not ownership.owned(db, visitor):  # it was erased or merged away during this request
        raise Conflict
