"""The set-up form: a table's seats, rules and practice cards."""

from webapp.model.cards import Card
from webapp.model.errors import Refusal
from webapp.model.game import Info
from webapp.model.notation import read_cards
from webapp.model.reading.names import is_default_name, name_key, read_name, shown_name, stored_name
from webapp.model.reading.text import read_choice
from webapp.model.shoe import check_copies
from webapp.tables.setup import SeatRequest, SetUp
from webapp.tables.table import Table
from webapp.web.coach.read_as import with_pasted
from webapp.web.http.fields import Fields, FormErrors, card_list, player_fields
from webapp.web.table.form import read_hands
from webapp.words import _, ngettext

NAMING = "naming"  # the value of a "Same player" box that came ticked


def naming_boxes(table: Table) -> dict[str, str]:
    """Tick "Same player" for each seat that has no name of its own, and has not played here."""
    seats = () if table.key.practice else enumerate(table.record.people, 1)
    unnamed = (n for n, seat in seats if is_default_name(seat.name) and not seat.standing.rounds)
    return {f"rename-{number}": NAMING for number in unnamed}


def read_set_up(fields: Fields, table: Table) -> SetUp:
    info, errors = table.info, FormErrors()
    seats = _read_seats(fields, table, errors)
    rules = table.rules
    stack: tuple[Card, ...] = ()
    options: dict[str, int | str] = {}
    with errors.about("pasted"):
        fields = with_pasted(info, fields)
    with errors.about(""):
        rules = info.rules.chosen(rules.fields | dict(fields.items()))
        for name, values in info.set_up.table_options.items():
            now = getattr(table.record, name)
            options[name] = type(now)(read_choice(fields, name, values) or now)
    with errors.about("cards"):
        stack = read_cards(card_list(fields, "cards")) if info.set_up.practice else ()
        check_copies(stack, rules.decks)
    errors.check()
    # A practice table's own form never reaches the real table, even with its cards cleared.
    practice = bool(stack) or (info.set_up.practice and bool(fields.get("practice")))
    return SetUp(seats, rules, stack, practice, options)


def seating_one_more(fields: dict[str, str], info: Info, name: str) -> dict[str, str]:
    """Give the same fields, with this name in the first empty seat."""
    for number in range(1, info.seats[-1] + 1):
        if not fields.get(f"player-{number}", "").strip():
            return fields | {f"player-{number}": name}
    raise Refusal(
        _("Every seat is taken. Clear a name to make room for %(name)s.", name=read_name(name))
    )


def _read_seats(fields: Fields, table: Table, errors: FormErrors) -> list[SeatRequest]:
    info = table.info
    seats: list[SeatRequest] = []
    seated = [seat.name for seat in table.record.people]
    for number, field in player_fields(fields):
        with errors.about(field if 1 <= number <= info.seats[-1] else ""):
            if name := stored_name(read_name(fields[field]), seated):
                if any(name_key(name) == name_key(asked.name) for asked in seats):
                    raise Refusal(
                        _(
                            "%(name)s is at this table already. Pick another name.",
                            name=shown_name(name),
                        )
                    )
                seats.append(_read_seat(fields, table, number, name))
    if len(seats) > info.seats[-1]:
        errors.messages[""] = _(
            "%(game)s has at most %(most)s seats.", game=info.title, most=info.seats[-1]
        )
    elif len(seats) < info.seats[0] and not errors.messages:
        errors.messages["player-1"] = ngettext(
            "%(game)s needs at least one player.",
            "%(game)s needs at least %(num)s players.",
            info.seats[0],
            game=info.title,
        )
    return seats


def _read_seat(fields: Fields, table: Table, number: int, name: str) -> SeatRequest:
    hands = read_hands(fields, f"hands-{number}") if table.info.wagers else None
    if table.key.practice or not 1 <= number <= len(table.record.seats):
        return SeatRequest(name, hands=hands)
    renames = number - 1 if fields.get(f"rename-{number}") else None
    starts_afresh = table.info.wagers and bool(fields.get(f"afresh-{number}"))
    return SeatRequest(
        name, renames, starts_afresh, hands, fields.get(f"rename-{number}") == NAMING
    )
