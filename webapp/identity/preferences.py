"""The preferences, which a visitor's devices share and an export carries."""

import re
from collections.abc import Mapping
from contextlib import suppress

from webapp.coach.counting.ramp import Ramp, longest_ramp, ramp_counts
from webapp.coach.counting.systems import HI_LO, OWN, SYSTEMS, System, stored_system
from webapp.coach.verdict import STANDARDS
from webapp.model.money import CHIP, MAX_BET
from webapp.words import LOCALES

PREFERENCES = {  # default first
    "coach": ("review", "hints", "off"),
    "standard": STANDARDS,
    "system": (*SYSTEMS, OWN),
    "count": ("no", "yes"),
    "checks": ("off", "on"),
    "totals": ("show", "hide"),
    "cards_left": ("show", "hide"),
    "language": ("auto", *LOCALES),  # auto is the browser's
    "deck": ("two-colour", "four-colour"),
    "pace": ("normal", "fast", "slow", "instant"),
    "keys": ("on", "off"),
    "sound": ("off", "on"),
    "chances": ("show", "hide"),  # in a duel
    "venue": ("ask", "asked"),  # where they will play
}
_NO_RAMP = {"ramp": "", "ramp_from": "0", "ramp_for": HI_LO.key, "two_hands_from": ""}
DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()} | {"tags": ""} | _NO_RAMP


def without_defaults(choices: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in choices.items() if value != DEFAULTS.get(name)}


def with_gaps_filled(own: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    """Add to someone's chosen preferences from another's. A ramp comes whole, or not at all."""
    left_out = _NO_RAMP if "ramp" in own else ()
    return {name: value for name, value in others.items() if name not in left_out} | dict(own)


def system_in(choices: Mapping[str, str]) -> System:
    return own_system_in(choices) if choices["system"] == OWN else SYSTEMS[choices["system"]]


def own_system_in(choices: Mapping[str, str]) -> System:
    return stored_system(f"{OWN} {choices['tags']}")


def choosing(system: System) -> dict[str, str]:
    """Give the preferences, or the fields of an address, that choose this system."""
    return {"system": system.name} | ({"tags": system.spelled_tags} if system.name == OWN else {})


def saved_ramp(choices: Mapping[str, str]) -> Ramp | None:
    """Give the saved ramp in chips, whichever count it is for."""
    bets = tuple(map(int, choices["ramp"].split()))
    two_hands_from = int(choices["two_hands_from"]) if choices["two_hands_from"] else None
    return Ramp(bets, int(choices["ramp_from"]), two_hands_from) if bets else None


def ramp_in(choices: Mapping[str, str]) -> Ramp | None:
    """Give the saved ramp in chips if it is for the chosen count, since it fits no other."""
    return saved_ramp(choices) if choices["ramp_for"] == system_in(choices).key else None


def saving(ramp: Ramp | None, system: System) -> dict[str, str]:
    """Give the preferences that save this ramp of whole chips."""
    if ramp is None:
        return _NO_RAMP
    bets = " ".join(f"{bet:g}" for bet in ramp.bets)
    two_hands_from = "" if ramp.two_hands_from is None else str(ramp.two_hands_from)
    return {
        "ramp": bets,
        "ramp_from": str(ramp.start),
        "ramp_for": system.key,
        "two_hands_from": two_hands_from,
    }


def known(choices: Mapping[str, str]) -> dict[str, str]:
    """Keep those of a file's preferences that this release could have saved."""
    kept = {name: value for name, value in choices.items() if value in PREFERENCES.get(name, ())}
    with suppress(ValueError, KeyError):
        kept["tags"] = own_system_in(choices).spelled_tags
    if kept.get("system") == OWN and "tags" not in kept:
        del kept["system"]
    with suppress(ValueError, KeyError):
        kept |= _known_ramp({**_NO_RAMP, **choices})
    return without_defaults(kept)


def _known_ramp(choices: Mapping[str, str]) -> dict[str, str]:
    ramp, system = saved_ramp(choices), stored_system(choices["ramp_for"])
    if not ramp or not re.fullmatch(r"[0-9]{1,3}( [0-9]{1,3})*", choices["ramp"]):
        return {}
    fits = ramp.start in ramp_counts(system) and len(ramp.bets) <= longest_ramp(system, ramp.start)
    fits = fits and ramp.two_hands_from in (None, *ramp_counts(system))
    return saving(ramp, system) if fits and 0 < max(ramp.bets) * CHIP <= MAX_BET else {}
