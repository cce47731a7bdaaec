"""The scene of a visitor's own table, and what only such a table has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from webapp.model.choices import Choices
from webapp.model.reading.names import is_default_name, shown_name
from webapp.model.record import MOST_HANDS, USUAL_PENETRATION
from webapp.model.scoreboard import Glance
from webapp.store.training.count_checks import Check
from webapp.tables.advice import Coaching
from webapp.tables.table import Table, occupants_of
from webapp.web.rendering.sentences import OUTCOME_NAMES, with_commas
from webapp.web.table.drafts import Typed
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene, number_to_act
from webapp.web.table.screen import Button, Field, TableScreen, field
from webapp.words import Words, _, ngettext

_BETWEEN_ROUNDS = ("bet", "deal", "rebuy", "shuffle")
_MATCH_ROUNDS = 10


class PlayerRow(NamedTuple):
    number: int
    name: str
    field: Field
    hands: int
    most_hands: int  # that there are seats for; 0 in a game where a player has one


class PlayersSheet(NamedTuple):
    is_open: bool
    newcomer: Field | None
    may_join: bool
    may_leave: bool
    players: tuple[PlayerRow, ...]
    asks_names: bool


class PastRound(NamedTuple):
    id: int
    summary: Words
    nets: tuple[int, ...]
    is_on_the_felt: bool


class OwnTable(NamedTuple):
    """The parts of the page that only a private table has."""

    is_between_rounds: bool
    players: PlayersSheet | None
    practice: Words | None  # the label of a practice table
    is_retry_over: bool
    next_mistake: int | None
    finished_round: int | None
    match_query: str  # it fills in the form for a match, if one is offered
    past_rounds: Sequence[PastRound]
    has_played: bool
    own_rules: Choices | None  # of the real table of a game that has a strategy chart


def own_scene(
    table: Table,
    preferences: Mapping[str, str],
    typed: Typed,
    errors: Mapping[str, Words],
    coaching: Coaching | None = None,
    check: Check | None = None,
    last_shoe: str = "",
) -> Scene:
    view, is_between = table.view, not table.in_round
    return Scene(
        info=table.info,
        rules=table.rules,
        view=view,
        occupants=occupants_of(table.seats_shown),
        preferences=preferences,
        position=table.record.position,
        seconds=table.seconds_played,
        featured=table.record.numbers[0] if len(table.record.places) == 1 else number_to_act(view),
        table=table,
        moves=view["legal"] if view and table.in_round else _BETWEEN_ROUNDS,
        typed=typed,
        errors=errors,
        takes_bets=is_between,
        prompt=_prompt(table) if is_between and table.info.wagers else None,
        was_shuffled=table.was_shuffled,
        last_shoe=last_shoe,
        coaching=coaching,
        check=check,
    )


def present_own(table: Table, scene: Scene, action: str) -> tuple[TableScreen, OwnTable]:
    is_between, is_retry = not table.in_round, table.is_retry
    finished = table.finished.id if table.finished else None
    deal = Button("deal", _deal_label(table), "Enter", is_between)
    screen = present(scene, "retry" if is_retry else "", action, str(finished or ""), deal)
    latest = table.scoreboard["latest"] if table.info.coached else []
    return screen, OwnTable(
        is_between_rounds=is_between,
        players=_players_sheet(table, scene.typed, scene.errors) if is_between else None,
        practice=_practice_label(table),
        is_retry_over=is_retry and is_between,
        next_mistake=table.mistake_number + 1 if table.mistake_number else None,
        finished_round=finished,
        match_query=_match_query(table) if is_between and not table.key.practice else "",
        past_rounds=[_past_round(glance, finished) for glance in latest],
        has_played=is_between and table.scoreboard["rounds"] > 0 and not table.key.practice,
        own_rules=table.rules if table.info.coached and not table.key.practice else None,
    )


def _deal_label(table: Table) -> Words:
    if table.in_round:
        return _("Deal")
    return _("Practise on") if table.is_retry else (_("Play again") if table.view else _("Deal"))


def _prompt(table: Table) -> Words | None:
    seats = len(table.record.seats)
    if len(table.record.broke) == seats:
        return ngettext(
            "<b>You are out of chips: rebuy to play on.</b>",
            "<b>Everyone is out of chips: rebuy to play on.</b>",
            seats,
        )
    return (
        None
        if table.view
        else ngettext(
            "Place your bet, then deal.", "Place your bets, then deal.", len(table.record.places)
        )
    )


def _practice_label(table: Table) -> Words | None:
    if table.mistake_number and table.is_retry:
        return _("Mistake %(number)s", number=table.mistake_number)
    return _("Practice") if table.key.practice else None


def _players_sheet(table: Table, typed: Typed, errors: Mapping[str, Words]) -> PlayersSheet:
    seats, allowed = table.record.seats, table.info.seats
    free = allowed[-1] - len(table.record.places)
    may_join, newcomer = free > 0, typed.get("new-name", "")
    asks_names = typed.get("ask") == "names" and any(is_default_name(seat.name) for seat in seats)
    players = []
    for number, seat in zip(table.record.numbers, seats, strict=True):
        name = f"name-{number}"
        shown = "" if asks_names and is_default_name(seat.name) else str(shown_name(seat.name))
        hands = len(seat.places)
        most = min(hands + free, MOST_HANDS) if table.info.wagers else 0
        box = field(name, typed.get(name, shown), errors)
        players.append(PlayerRow(number, seat.name, box, hands, most))
    return PlayersSheet(
        is_open=asks_names
        or any(name.startswith(("new-name", "name-")) for name in errors or typed),
        newcomer=field("new-name", newcomer, errors) if may_join or "new-name" in errors else None,
        may_join=may_join,
        may_leave=len(seats) - 1 in allowed,
        players=tuple(players),
        asks_names=asks_names,
    )


def _match_query(table: Table) -> str:
    record = table.record
    names = tuple(seat.name for seat in record.seats)
    return _query_of_a_match(table.key.game, names, table.rules, record.penetration)


@lru_cache(maxsize=1024)
def _query_of_a_match(game: str, names: tuple[str, ...], rules: Choices, penetration: int) -> str:
    fields = {f"player-{number}": name for number, name in enumerate(names, 1)}
    fields |= rules.changed
    if penetration != USUAL_PENETRATION:
        fields["penetration"] = str(penetration)
    return urlencode({"game": game, "rounds": _MATCH_ROUNDS, **fields})


def _past_round(glance: Glance, finished: int | None) -> PastRound:
    seats, dealer = glance["seats"], glance["dealer"]
    if len(seats) == 1 and seats[0]["result"]:
        outcome, totals = OUTCOME_NAMES[seats[0]["result"]], with_commas(seats[0]["totals"])
        said = (
            _("%(totals)s against %(dealer)s")
            if seats[0].get("has_other_stakes")
            else _("%(outcome)s: %(totals)s against %(dealer)s")
        )
        summary = said.fill(outcome=outcome, totals=totals, dealer=dealer)
    else:
        summary = _("Dealer %(dealer)s", dealer=dealer)
    nets = tuple(seat["net"] for seat in seats if seat["result"])
    return PastRound(glance["id"], summary, nets, glance["id"] == finished)
