"""The preferences, wherever they are offered."""

from __future__ import annotations

from webapp.coach.count import LONGEST_RAMP
from webapp.model.errors import Unreadable
from webapp.model.figures import read_ramp
from webapp.model.money import CHIP, MAX_BET
from webapp.model.text import plain, read_choice
from webapp.web.forms.fields import Fields
from webapp.web.session import PREFERENCES


def read_preferences(fields: Fields) -> dict[str, str]:
    chosen = {name: read_choice(fields, name, values) for name, values in PREFERENCES.items()}
    return {name: value for name, value in chosen.items() if value}


def read_saved_ramp(typed: str) -> str:
    """As it is kept: whole chips, between spaces. Blank is none."""
    ramp = read_ramp(typed, LONGEST_RAMP, MAX_BET // CHIP) if plain(typed) else ()
    if any(bet % 1 for bet in ramp):
        raise Unreadable("Bets are whole chips, as in 10 20 40 80.")
    return " ".join(str(int(bet)) for bet in ramp)
