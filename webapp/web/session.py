"""What the signed session holds. It is not secret, so it has nothing that its owner may not see:

visitor      the key to this browser's rows in the store
tables       by game, the last step and record; the game played last comes last
preferences  those that differ from the defaults
drilled      whose mistakes are being practised; empty for everyone's
csrf_token   Flask-WTF's
renewed      when the cookie was last written; see `cookie`
"""

import secrets

from flask import session

from webapp.tables.table import Remembered, Table

PREFERENCES = {  # default first
    "coach": ("review", "hints", "off"),
    "count": ("no", "yes"),
    "deck": ("two-colour", "four-colour"),
    "pace": ("normal", "fast", "slow", "instant"),
    "keys": ("on", "off"),
    "sound": ("off", "on"),
}
_DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()}


def visitor() -> str:
    """Empty for a browser that has no cookie yet, which matches no row."""
    return str(session.get("visitor", ""))


def new_visitor() -> str:
    session["visitor"] = secrets.token_urlsafe(16)
    return visitor()


def remembered(game: str) -> Remembered:
    kept: Remembered = session.get("tables", {}).get(game, ())
    return kept


def remember(table: Table) -> None:
    game, kept = table.key.game, session.get("tables", {})
    if game not in kept or kept[game][0] != table.step:
        others = {name: entry for name, entry in kept.items() if name != game}
        session["tables"] = others | {game: (table.step, table.record)}


def preferences() -> dict[str, str]:
    chosen: dict[str, str] = session.get("preferences", {})
    return _DEFAULTS | chosen


def prefer(choices: dict[str, str]) -> None:
    chosen = preferences() | choices
    session["preferences"] = {name: v for name, v in chosen.items() if v != _DEFAULTS[name]}


def drilled_player() -> str:
    return str(session.get("drilled", ""))


def start_drill(player: str) -> None:
    session["drilled"] = player


def forget_everything() -> None:
    session.clear()
