"""The form that opens a duel."""

from webapp.coach.duel.levels import LEVELS
from webapp.friends.room import CLOCKS
from webapp.friends.updates import RoomOptions
from webapp.model import duel
from webapp.model.errors import Refusal
from webapp.model.games import blackjack
from webapp.model.reading.names import read_name
from webapp.web.http.fields import Fields, FormErrors
from webapp.web.http.forms import ChoiceField, Form
from webapp.web.rooms.options_form import read_names
from webapp.words import _

USUAL_CLOCK = "60"  # a bet here takes some thought


class _Terms(Form):
    rounds = ChoiceField(tuple(map(str, duel.ROUNDS)), default=str(duel.ROUNDS[0]))
    level = ChoiceField(tuple(map(str, LEVELS)), default="0")
    clock = ChoiceField(CLOCKS, default=USUAL_CLOCK)
    seat = ChoiceField(("1", "2"), default="1")  # of `player-1`


def read_duel(fields: Fields) -> RoomOptions:
    names, terms = read_names(fields), _Terms(fields)
    terms.problems().check()
    level = int(terms.level.data)
    if (level or names) and not read_name(fields.get("player-1", "")):
        raise FormErrors({"player-1": _("Type your name.")})
    if len(names) > 2:
        raise Refusal(_("A duel has two seats."))
    if level and names[1:]:
        raise FormErrors({"player-2": _("Clear this name to duel the computer.")})
    is_here = bool(level or names[1:])
    return RoomOptions(
        game=blackjack.INFO.slug,
        rules=duel.RULES,
        rounds=int(terms.rounds.data),
        clock=0 if is_here else int(terms.clock.data),
        names=names,
        starts_at_once=is_here,
        penetration=0,
        duel=duel.Duel(level),
        swaps_seats=terms.seat.data == "2",
    )
