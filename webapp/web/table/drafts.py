"""What was typed at a table and not yet used, carried past a press of another button."""

from werkzeug.datastructures import MultiDict

from webapp.model.money import decimal
from webapp.tables.table import Table

Typed = MultiDict[str, str]
LONGEST_DRAFT = 200  # twice what any field accepts, and short enough for an address
_SAVE_THE_SHEET = ("join", "rename")


def drafts(fields: Typed, action: str, before: Table, after: Table) -> Typed:
    if action in ("deal", "leave") or action in before.info.card_fields:
        return MultiDict()
    if before.in_round:
        picks = (*before.info.card_fields.values(), "seat")
        kept = [(name, text) for name in picks for text in fields.getlist(name)]
    else:
        used = "new-name" if action in _SAVE_THE_SHEET else "running" if action == "check" else ""
        loose = (name for name in ("cut", "new-name", "running") if name != used)
        kept = [(name, fields[name]) for name in loose if fields.get(name)]
        kept += _by_seat(fields, action, before, after)
    return MultiDict((name, text[:LONGEST_DRAFT]) for name, text in kept)


def _by_seat(fields: Typed, action: str, before: Table, after: Table) -> list[tuple[str, str]]:
    """Bets and names follow their players, whose seats may have new numbers."""
    numbers = {seat.player: number for number, seat in enumerate(after.record.seats, 1)}
    kept = []
    for number, seat in enumerate(before.record.seats, 1):
        untouched = {"bet": decimal(seat.next_bet)}
        if action not in _SAVE_THE_SHEET:
            untouched["name"] = seat.name
        now = number if action in _SAVE_THE_SHEET else numbers.get(seat.player)
        for kind, shown in untouched.items():
            typed = fields.get(f"{kind}-{number}", shown)
            if now and typed != shown:
                kept.append((f"{kind}-{now}", typed))
    return kept
