"""A ramp in a form: a table with a field for each count, or one line.

The form has `ramp_shown`, the line as it was shown, so whichever of the two was changed is meant.
Both begin at the count in `ramp_from`.
"""

from collections.abc import Container
from contextlib import suppress

from webapp.coach.counting.ramp import LONGEST, Ramp, longest_ramp, ramp_counts
from webapp.coach.counting.systems import System
from webapp.model.errors import Refusal
from webapp.model.reading.numbers import Kind, read_count, regular_figures
from webapp.model.reading.ramp_text import Bets, by_count, check_ramp, read_one_bet, read_ramp
from webapp.model.reading.text import plain
from webapp.web.http.fields import Fields, FormErrors, about
from webapp.web.http.notes import note
from webapp.web.rendering.figures import as_count, to_type
from webapp.web.rendering.sentences import with_commas
from webapp.words import Message, _

CELLS = tuple(f"ramp-{place}" for place in range(LONGEST))
FIELDS = ("ramp", "ramp_shown", "ramp_from", *CELLS)
TOP_OF_A_SPREAD = 4  # the count of level 1 from which a spread bets its most
_FIRST_COUNT = _("A ramp's first count is a whole number from %(lowest)s to %(highest)s.")


def fields_for(ramp: Ramp | None) -> dict[str, str]:
    """Fill in the table and the line with a ramp."""
    bets, start, __ = ramp or Ramp(())
    cells = [spelled(bet) for bet in bets]
    lines = dict.fromkeys(("ramp", "ramp_shown"), " ".join(cells))
    return lines | {"ramp_from": str(start)} | dict(zip(CELLS, cells, strict=False))


def with_ramp(fields: Fields, ramp: Ramp) -> dict[str, str]:
    return {name: text for name, text in fields.items() if name not in FIELDS} | fields_for(ramp)


def cells_to_show(typed: Fields, system: System) -> list[tuple[str, int]]:
    """List the table's fields with their counts: all that a ramp may use, and any with text."""
    start = 0
    with suppress(Refusal):
        start = _read_start(typed, system)
    filled = [place + 1 for place, name in enumerate(CELLS) if typed.get(name)]
    shown = CELLS[: max([longest_ramp(system, start), *filled])]
    return [(name, start + place) for place, name in enumerate(shown)]


def spelled(bet: float) -> str:
    """Write a bet so that it reads back, which three decimals would not: 1.125 could be 1,125."""
    text = f"{bet:.6f}".rstrip("0").rstrip(".")
    return to_type(f"{text}0" if len(text.partition(".")[2]) == 3 else text)


def read_ramp_fields(
    fields: Fields, system: System, unit: float, kinds: Container[Kind], highest: int
) -> Ramp | None:
    """Read the ramp in units. It is None if it was left blank."""
    line, shown = plain(fields.get("ramp", "")), fields.get("ramp_shown")
    cells = {name: plain(fields.get(name, "")) for name in CELLS}
    as_shown = dict(zip(CELLS, (shown or "").split(), strict=False))
    is_table_changed = any(
        cells[name] != as_shown.get(name, "") for name in CELLS if name in fields
    )
    is_line_meant = bool(line) and line != shown
    if is_table_changed and is_line_meant and any(cells.values()):
        raise FormErrors(
            {"ramp": _("The table and the line were both changed. Clear one of them.")}
        )
    if line and line == shown and not is_table_changed:  # the site wrote it, a bet for each count
        cells |= as_shown
    uses_table = (is_table_changed or bool(line)) and not is_line_meant
    if not (any(cells.values()) if uses_table else line):
        return None
    with about("ramp_from"):
        start = _read_start(fields, system)
    from_table = _read_table(cells, start, unit, kinds) if uses_table else None
    with about("ramp"):
        top = TOP_OF_A_SPREAD * system.level
        rising = range(start, (top if top > start else start + top) + 1)
        bets, start = from_table or read_ramp(line, unit, kinds, rising)
        require_among(start, ramp_counts(system), _FIRST_COUNT)
        check_ramp(bets, longest_ramp(system, start), highest)
    if is_line_meant and shown is not None:
        _say_back(bets, start)
    return Ramp(bets, start)


def _say_back(bets: Bets, start: int) -> None:
    first, step, last = (
        _("%(bet)s at %(count)s or less"),
        _("%(bet)s at %(count)s"),
        _("%(bet)s from %(count)s"),
    )
    steps = [first, *[step] * (len(bets) - 2), last] if bets[1:] else [_("%(bet)s at every count")]
    said = (
        step.fill(bet=bet, count=as_count(count))
        for step, (count, bet) in zip(steps, enumerate(bets, start), strict=True)
    )
    note(_("Your ramp was read as: %(bets)s.", bets=with_commas(said)), "read-as")


def read_two_hands_from(fields: Fields, system: System) -> int | None:
    with about("two_hands_from"):
        if regular_figures(fields.get("two_hands_from", "")) in ("", "never"):
            return None
        return require_among(
            read_count(fields["two_hands_from"]),
            ramp_counts(system)[1:],
            _("That count is a whole number from %(lowest)s to %(highest)s."),
        )


def require_among(count: float, counts: range, refusal: Message) -> int:
    if count not in counts:
        raise Refusal(refusal.fill(lowest=as_count(counts[0]), highest=as_count(counts[-1])))
    return int(count)


def _read_start(fields: Fields, system: System) -> int:
    start = read_count(plain(fields.get("ramp_from", "")) or "0")
    return require_among(start, ramp_counts(system), _FIRST_COUNT)


def _read_table(cells: Fields, start: int, unit: float, kinds: Container[Kind]) -> tuple[Bets, int]:
    errors, bets = FormErrors(), {}
    for count, name in enumerate(CELLS, start):
        with errors.about(name):
            if cells[name]:
                bets[count] = read_one_bet(cells[name], unit, kinds)
    errors.check()
    return by_count(bets, start)
