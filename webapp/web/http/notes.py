"""A note says on the next page what became of a form."""

from flask import flash, g, request, session

from webapp.web.rendering.sentences import as_text
from webapp.words import Words, _

MOVED_ON = _("The table had already moved on. This is how it is now.")
NEW_RULES = _("Your table now has these rules.")
PRACTISING = _("The table is ready, with a fresh shoe. The ramp is saved in Preferences.")
ROUND_FIRST = _("A round is in play. Finish it, and then you can change the players.")
# A browser whose form was not signed may keep no cookie, so the address names these.
_IN_THE_ADDRESS = {
    "expired": _(
        "That page was from an earlier visit, so nothing changed. Try again; Upcard needs its "
        "cookie."
    ),
    "no-referrer": _(
        "Nothing changed: your browser hides which page a form is from. Let it send the referrer "
        "to this site."
    ),
    "other-host": _(
        "Nothing changed: this site's proxy hides the address that you opened. Its log tells the "
        "host what to do."
    ),
}


def note(words: Words, kind: str = "note") -> None:
    """Flash a note. A request's first is the cause of any others, so only that one is shown."""
    if kind not in g.setdefault("noted", set()):
        g.noted.add(kind)
        # It takes the place of any that is unread, so that the cookie stays small.
        session["_flashes"] = [each for each in session.get("_flashes", ()) if each[0] != kind]
        flash(as_text(words), kind)


def note_in_the_address() -> Words | None:
    return _IN_THE_ADDRESS.get(request.args.get("note", ""))
