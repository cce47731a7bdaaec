"""Practice tables from the history: a hand again, or the costliest mistakes."""

from typing import NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.verdict import Verdict
from webapp.model.cards import CARDS, Card
from webapp.model.errors import Refusal
from webapp.model.games import COACHED_GAMES, GAMES
from webapp.model.reading.names import name_key
from webapp.model.receipt import record_of
from webapp.model.record import Record, Seat
from webapp.store import Db, Store, grades, players, rounds, shoes, tables
from webapp.tables import dealing, lifecycle, roster
from webapp.tables.table import Table, load_tables
from webapp.words import _

MISTAKES_LISTED = 10


class Mistake(NamedTuple):
    round_id: int
    frame: int
    name: str
    verdict: Verdict


def costliest_mistakes(store: Store, visitor: str, standard: str, name: str) -> list[Mistake]:
    """List the costliest mistakes of the player with this name, or of all if the name is empty."""
    with store.reading() as db:
        known = players.of_visitor(db, visitor)
        names = {
            each.id: each.name for each in known if each.name_key == name_key(name) or not name
        }
        worst = grades.costliest(db, list(names), standard, MISTAKES_LISTED, ENGINE_VERSION)
    return [
        Mistake(round_id, frame, names[player], Verdict(**said))
        for round_id, frame, player, said in worst
    ]


def close_mistake_tables(store: Store, visitor: str) -> None:
    with store.writing(visitor) as db:
        for game in COACHED_GAMES:
            for table in load_tables(db, visitor, game):
                if table.mistake_number:
                    lifecycle.close_table(db, table)


def decisions(past: rounds.PastRound) -> list[int]:
    """List the frames at which a person was to act."""
    seats = past.receipt["seats"]
    turns = (frame["turn"] or 0 for frame in past.frames)
    return [frame for frame, turn in enumerate(turns) if not seats[turn].get("computer")]


def try_again(
    store: Store, visitor: str, round_id: int, frame: int = 0, mistake_number: int = 0
) -> Table:
    """Open a practice table with a past round's seats, chips and cards, played up to this frame.

    A shoe may still be live, so only the cards that were seen are carried over. A round that had
    its own deck lends its seed too, so that all else that the seed decided is the same.
    """
    with store.writing(visitor) as db:
        past = rounds.one(db, visitor, round_id)
        if past is None:
            raise Refusal(_("That round is not in your history."))
        info = GAMES[past.receipt["game"]].INFO
        if not info.set_up.practice:
            raise Refusal(_("%(game)s has no practice table.", game=info.title))
        if frame and frame not in decisions(past):
            raise Refusal(_("No player had a decision to make at that point of the round."))
        record, known = record_of(info, past.receipt), players.roster(db, visitor)
        seats = tuple(_as_now(db, visitor, seat, known) for seat in record.seats)
        record = _up_to(record._replace(seats=seats), [n for n in decisions(past) if n >= frame])
        stack = tuple(CARDS[code] for code in past.receipt["cards"])
        seen, seed = _before(db, visitor, past)
        deal = lifecycle.Deal(seen + stack, "" if info.shoe_is_spent else seed, mistake_number)
        key = tables.Key(visitor, info.slug, practice=True)
        return lifecycle.open_practice(db, key, record._replace(position=len(seen)), deal)


def _before(db: Db, visitor: str, past: rounds.PastRound) -> tuple[tuple[Card, ...], str]:
    """Give the cards that had left a round's shoe, and its seed if that is known."""
    listed = shoes.of_rounds(db, [past.id]).get(past.id)
    if not listed or listed["commitment"] != past.receipt["shoe"]:  # release 1.0 swept some away
        return (), ""
    shoe, position = dealing.load_shoe(*shoes.of_round(db, past.id)), past.receipt["position"]
    if shoe.seed:
        return shoe.deal(0, position), shoe.seed
    # It was imported while it was live, so only its rounds tell what it dealt.
    shown = rounds.cards_before(db, visitor, past, listed["id"], listed["created_at"])
    chosen = shoe.stack[: max(position - len(shown), 0)]
    return chosen + tuple(CARDS[code] for code in shown), ""


def _up_to(record: Record, frames: list[int]) -> Record:
    """Cut a record back to the first of these decisions, or with none, to before the deal."""
    record = record.with_its_computers()
    if frames:
        return record._replace(moves=record.moves[: frames[0] + 1])
    return record._replace(seats=record.people, moves=())


def _as_now(db: Db, visitor: str, seat: Seat, known: players.Roster) -> Seat:
    """Give a past seat its player's present name.

    A friend's seat stays nobody's. That of a player who is gone goes to one of the same name.
    """
    if not seat.player:
        return seat
    player, name = roster.player_named(db, visitor, known.name_of(seat.player, seat.name))
    return seat._replace(player=player, name=name)
