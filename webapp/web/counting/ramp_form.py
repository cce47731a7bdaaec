"""This module reads a ramp from a form: a table with a field for each count, or one line.

The form has `ramp_shown`, the line as it was shown, so whichever of the two was changed is meant.
"""

from collections.abc import Container, Sequence

from webapp.coach.count import LONGEST_RAMP
from webapp.model.reading.numbers import Kind
from webapp.model.reading.ramp_text import by_count, check_ramp, read_one_bet, read_ramp
from webapp.model.reading.text import plain
from webapp.web.http.fields import Fields, FormErrors, about

CELLS = tuple(f"ramp-{count}" for count in range(LONGEST_RAMP))
FIELDS = ("ramp", "ramp_shown", *CELLS)


def fields_for(ramp: Sequence[float]) -> dict[str, str]:
    """Fill in the table and the line with a ramp."""
    bets = [spelled(bet) for bet in ramp]
    line = " ".join(bets)
    return {"ramp": line, "ramp_shown": line} | dict(zip(CELLS, bets, strict=False))


def spelled(bet: float) -> str:
    """Write a bet so that it reads back, which three decimals would not: 1.125 could be 1,125."""
    text = f"{bet:.6f}".rstrip("0").rstrip(".")
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def read_ramp_fields(
    fields: Fields, unit: float, kinds: Container[Kind], highest: int
) -> tuple[float, ...]:
    """Read the ramp in units. It is empty if it was left blank."""
    line, shown = plain(fields.get("ramp", "")), fields.get("ramp_shown")
    cells = {name: plain(fields.get(name, "")) for name in CELLS}
    as_shown = dict(zip(CELLS, (shown or "").split(), strict=False))
    is_table_changed = any(
        cells[name] != as_shown.get(name, "") for name in CELLS if name in fields
    )
    is_line_meant = bool(line) and line != shown
    if is_table_changed and is_line_meant and any(cells.values()):
        raise FormErrors({"ramp": "The table and the line were both changed. Clear one of them."})
    uses_table = is_table_changed and not is_line_meant
    if not (any(cells.values()) if uses_table else line):
        return ()
    ramp = _read_table(cells, unit, kinds) if uses_table else None
    with about("ramp"):
        ramp = ramp or read_ramp(line, unit, kinds)
        check_ramp(ramp, LONGEST_RAMP, highest)
    return ramp


def _read_table(cells: Fields, unit: float, kinds: Container[Kind]) -> tuple[float, ...]:
    errors, bets = FormErrors(), {}
    for count, name in enumerate(CELLS):
        with errors.about(name):
            if cells[name]:
                bets[count] = read_one_bet(cells[name], unit, kinds)
    errors.check()
    return by_count(bets)
