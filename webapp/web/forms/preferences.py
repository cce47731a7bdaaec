"""The preferences, wherever they are offered."""

from __future__ import annotations

from webapp.model.text import read_choice
from webapp.web.forms.fields import Fields
from webapp.web.session import PREFERENCES


def read_preferences(fields: Fields) -> dict[str, str]:
    chosen = {name: read_choice(fields, name, values) for name, values in PREFERENCES.items()}
    return {name: value for name, value in chosen.items() if value}
