"""This module lists the preferences, which a visitor's devices share and an export carries."""

import re
from collections.abc import Mapping

from webapp.coach.count import LONGEST_RAMP
from webapp.coach.verdict import STANDARDS
from webapp.model.money import CHIP, MAX_BET

PREFERENCES = {  # default first
    "coach": ("review", "hints", "off"),
    "standard": STANDARDS,
    "count": ("no", "yes"),
    "checks": ("off", "on"),
    "totals": ("show", "hide"),
    "cards_left": ("show", "hide"),
    "deck": ("two-colour", "four-colour"),
    "pace": ("normal", "fast", "slow", "instant"),
    "keys": ("on", "off"),
    "sound": ("off", "on"),
}
DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()} | {"ramp": ""}


def without_defaults(choices: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in choices.items() if value != DEFAULTS.get(name)}


def known(choices: Mapping[str, str]) -> dict[str, str]:
    """Keep those of a file's preferences that this release could have saved."""
    kept = {name: value for name, value in choices.items() if value in PREFERENCES.get(name, ())}
    if _is_a_ramp(choices.get("ramp", "")):
        kept["ramp"] = choices["ramp"]
    return without_defaults(kept)


def _is_a_ramp(text: str) -> bool:
    if not re.fullmatch(r"[0-9]{1,3}( [0-9]{1,3})*", text):
        return False
    bets = [int(chips) * CHIP for chips in text.split()]
    return len(bets) <= LONGEST_RAMP and 0 < max(bets) <= MAX_BET
