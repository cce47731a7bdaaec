"""Whatever is read from free text is said back, at the top of the next page."""

from collections.abc import Mapping

from webapp.model.game import Info
from webapp.model.games.blackjack.rules import CONTINUOUS_SHUFFLE, Rules
from webapp.model.reading.text import plain
from webapp.web.http.notes import note
from webapp.web.rendering.sentences import with_dots
from webapp.web.table.games.blackjack_rules import all_rules
from webapp.words import Words, _


def with_pasted(info: Info, fields: Mapping[str, str]) -> dict[str, str]:
    """Give the same fields with any pasted rules in their place, or refuse those rules."""
    others = {name: text for name, text in fields.items() if name != "pasted"}
    if not (info.set_up.read_pasted and plain(fields.get("pasted", ""))):
        return others
    pasted = info.set_up.read_pasted(fields["pasted"])
    read = others | info.rules().main_fields | pasted
    parts: list[Words] = [all_rules(Rules.chosen(read).main)]
    if "penetration" in pasted:
        dealt = int(pasted["penetration"])
        parts.append(
            _("Shuffled after every round")
            if dealt == CONTINUOUS_SHUFFLE
            else _("%(share)s%% of the shoe is dealt", share=dealt)
        )
    note(_("Your rules were read as: %(rules)s", rules=with_dots(parts)), "read-as")
    return read
