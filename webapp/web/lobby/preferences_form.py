from webapp.coach.counting.systems import OWN, stored_system
from webapp.identity.preferences import PREFERENCES, saved_ramp, saving
from webapp.model.money import CHIP, MAX_BET
from webapp.model.reading.text import plain, read_choice
from webapp.web.counting import ramp_form
from webapp.web.counting.system_form import read_own_system, read_system
from webapp.web.http import session
from webapp.web.http.fields import Fields, FormErrors
from webapp.words import _


def read_preferences(fields: Fields) -> dict[str, str]:
    chosen = {name: read_choice(fields, name, values) for name, values in PREFERENCES.items()}
    chosen = {name: value for name, value in chosen.items() if value}
    if tags := plain(fields.get("tags", "")):
        chosen["tags"] = read_own_system(tags).spelled_tags
    elif chosen.get("system") == OWN:
        chosen["tags"] = read_system(fields).spelled_tags
    elif "tags" in fields and "system" in chosen:
        chosen["tags"] = ""
    return chosen


def read_saved_ramp(fields: Fields) -> dict[str, str]:
    """Read the ramp as it is kept. One that is left as it was stays with the count it was for."""
    saved = session.preferences()
    shown = ramp_form.fields_for(saved_ramp(saved))
    is_untouched = all(fields[n] == shown.get(n, "") for n in ramp_form.FIELDS if n in fields)
    stays = is_untouched and not fields.get("keep_ramp")
    system = stored_system(saved["ramp_for"]) if stays else read_system(fields)
    ramp = ramp_form.read_ramp_fields(fields, system, 1, ("money",), MAX_BET // CHIP)
    if ramp and any(bet % 1 for bet in ramp.bets):
        raise FormErrors({"ramp": _("Bets are whole chips, as in 10 20 40 80.")})
    two_hands_from = ramp_form.read_two_hands_from(saved | dict(fields.items()), system)
    return saving(ramp and ramp._replace(two_hands_from=two_hands_from), system)
