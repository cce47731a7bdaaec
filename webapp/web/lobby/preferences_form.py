"""This module reads the preferences, wherever they are offered."""

from __future__ import annotations

from webapp.identity.preferences import PREFERENCES
from webapp.model.money import CHIP, MAX_BET
from webapp.model.reading.text import read_choice
from webapp.web.counting.ramp_form import read_ramp_fields
from webapp.web.http.fields import Fields, FormErrors


def read_preferences(fields: Fields) -> dict[str, str]:
    chosen = {name: read_choice(fields, name, values) for name, values in PREFERENCES.items()}
    return {name: value for name, value in chosen.items() if value}


def read_saved_ramp(fields: Fields) -> str:
    """Read the ramp as it is kept: whole chips, between spaces. Blank is none."""
    ramp = read_ramp_fields(fields, unit=1, kinds=("money",), highest=MAX_BET // CHIP)
    if any(bet % 1 for bet in ramp):
        raise FormErrors({"ramp": "Bets are whole chips, as in 10 20 40 80."})
    return " ".join(str(int(bet)) for bet in ramp)
