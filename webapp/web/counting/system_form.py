"""A count in a form: its name, and for a player's own, its tags."""

from webapp.coach.counting.systems import OWN, SYSTEMS, System, own_system
from webapp.identity.preferences import PREFERENCES
from webapp.model.errors import Refusal
from webapp.model.reading.numbers import read_tags
from webapp.model.reading.text import plain, read_choice
from webapp.web.http import session
from webapp.web.http.fields import Fields, about
from webapp.words import _


def read_system(fields: Fields) -> System:
    """Read the count that is asked for. What is left out is as in the preferences."""
    saved = session.preferences()
    name = read_choice(fields, "system", PREFERENCES["system"]) or saved["system"]
    if name != OWN:
        return SYSTEMS[name]
    return read_own_system(plain(fields.get("tags", "")) or saved["tags"])


def read_own_system(typed: str) -> System:
    with about("tags"):
        if not typed:
            raise Refusal(_("Your own count needs ten tags, from the ace to the ten."))
        return own_system(read_tags(typed))
