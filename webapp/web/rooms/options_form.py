"""The form that opens a table with friends."""

from webapp.friends.room import CLOCKS, ROUNDS
from webapp.friends.updates import RoomOptions
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.reading.names import name_key, read_name, shown_name
from webapp.model.reading.text import read_choice
from webapp.model.record import USUAL_PENETRATION
from webapp.web.coach.read_as import with_pasted
from webapp.web.http.fields import Fields, FormErrors, player_fields
from webapp.words import _

FIELDS_SHOWN = 7


def read_names(fields: Fields) -> list[str]:
    errors, names = FormErrors(), list[str]()
    for number, field in player_fields(fields):
        with errors.about(field if 1 <= number <= FIELDS_SHOWN else ""):
            if name := read_name(fields[field]):
                if name_key(name) in map(name_key, names):
                    raise Refusal(
                        _(
                            "%(name)s is at this table already. Pick another name.",
                            name=shown_name(name),
                        )
                    )
                names.append(name)
    errors.check()
    return names


def read_options(fields: Fields) -> RoomOptions:
    errors, names = FormErrors(), read_names(fields)
    info = GAMES[read_choice(fields, "game", GAMES) or next(iter(GAMES))].INFO
    with errors.about("pasted"):
        fields = with_pasted(info, fields)
    errors.check()
    penetrations = info.set_up.table_options.get("penetration")
    penetration = penetrations and read_choice(fields, "penetration", penetrations)
    most = info.friends.most_seats or info.seats[-1]
    if len(names) > most:
        raise Refusal(_("%(game)s has at most %(most)s seats.", game=info.title, most=most))
    if "here" in fields and not names:
        raise FormErrors({"player-1": _("Type the name of at least one player.")})
    rounds, clock = read_choice(fields, "rounds", ROUNDS), read_choice(fields, "clock", CLOCKS)
    is_a_lone_match = "here" in fields and len(names) == 1 and int(rounds or ROUNDS[0]) > 0
    return RoomOptions(
        game=info.slug,
        rules=info.rules.chosen(fields),
        rounds=int(rounds or ROUNDS[0]),
        clock=0 if "here" in fields else int(clock or CLOCKS[0]),
        names=names,
        starts_at_once="here" in fields,
        has_rivals=is_a_lone_match and "computers" in info.set_up.table_options,
        penetration=int(penetration or USUAL_PENETRATION),
    )
