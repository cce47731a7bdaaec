"""The signed session holds these keys. Its owner can read it, so it has nothing hidden.

device       this browser's id, by which the store knows its visitor; see `device`
tables       by game, the last step and record; the game played last comes last
preferences  those that differ from the defaults; for a listed device, a copy of the store's
learner      the id of the player whose training this device last switched to
drilled      whose mistakes are being practised; empty for everyone's
suggested    whether a recovery key has been suggested
_flashes     notes for the next page; see `notes`
code         one that is being shown or confirmed: its use, its text, and until when
is_new_code  whether no page has shown that yet
pass         that it has given the site's password; see `door`
csrf_token   Flask-WTF's
renewed      when the cookie was last written; see `cookie`
"""

import secrets
import time

from flask import session

from webapp.coach.counting.ramp import Ramp
from webapp.coach.counting.systems import System
from webapp.identity.linked import CODE_SECONDS
from webapp.identity.preferences import DEFAULTS, ramp_in, system_in
from webapp.tables.play import Counting
from webapp.tables.table import Remembered, Table


def device() -> str:
    """Give the device's id. For a browser with no cookie it is empty, which matches no row."""
    return str(session.get("device", ""))


def new_device() -> str:
    session["device"] = secrets.token_urlsafe(16)
    return device()


def remembered(game: str) -> Remembered:
    stored: Remembered = session.get("tables", {}).get(game, ())
    return stored


def remember(table: Table) -> None:
    game, stored = table.key.game, session.get("tables", {})
    if game not in stored or stored[game][0] != table.step:
        others = {name: entry for name, entry in stored.items() if name != game}
        session["tables"] = others | {game: (table.step, table.record)}


def preferences() -> dict[str, str]:
    return DEFAULTS | chosen_preferences()


def standard() -> str:
    return preferences()["standard"]


def system() -> System:
    return system_in(preferences())


def ramp() -> Ramp | None:
    """Give the ramp that is saved for the chosen count, in chips."""
    return ramp_in(preferences())


def counting() -> Counting:
    return Counting(ramp(), standard() == "index", system())


def count_shown() -> System | None:
    return system() if preferences()["count"] == "yes" else None


def chosen_preferences() -> dict[str, str]:
    chosen: dict[str, str] = session.get("preferences", {})
    return chosen


def keep_preferences(chosen: dict[str, str]) -> None:
    session["preferences"] = chosen


def hold_code(name: str, code: str) -> None:
    """Keep a code for the page that shows it, so that a reload loses nothing, but not for long."""
    session["code"] = (name, code, int(time.time()) + CODE_SECONDS)
    session["is_new_code"] = True


def held_code(name: str, again: bool) -> str:
    """Give the code that is held for this use. After its first showing, ask for it `again`."""
    drop_expired_code()
    held_as, code, _ = session.get("code", ("", "", 0))
    return str(code) if held_as == name and (session.pop("is_new_code", False) or again) else ""


def drop_code() -> None:
    session.pop("code", None)


def drop_expired_code() -> None:
    if "code" in session and session["code"][-1] <= time.time():
        drop_code()


def was_key_suggested() -> bool:
    return "suggested" in session


def note_key_suggested() -> None:
    session["suggested"] = True


def learner() -> int:
    return int(session.get("learner", 0))


def learn_as(player: int) -> None:
    session["learner"] = player


def whose_mistakes() -> str:
    return str(session.get("drilled", ""))


def practise_mistakes_of(player: str) -> None:
    session["drilled"] = player


def keep_pass(given: str) -> None:
    if session.get("pass") != given:
        session["pass"] = given


def forget_everything() -> None:
    """Forget all but the pass, which belongs to the browser and not to its history."""
    for name in set(session) - {"pass"}:
        del session[name]
