"""Whatever is read from free text is said back, at the top of the next page."""

from collections.abc import Mapping

from markupsafe import Markup

from webapp.model.game import Info
from webapp.model.games.blackjack.rules import CONTINUOUS_SHUFFLE, Rules
from webapp.model.reading.text import plain
from webapp.web.http import session
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.table.games.blackjack_rules import all_rules

say = Catalogue("rules")


def with_pasted(info: Info, fields: Mapping[str, str]) -> dict[str, str]:
    """Give the same fields with any pasted rules in their place, or refuse those rules."""
    others = {name: text for name, text in fields.items() if name != "pasted"}
    if not (info.set_up.read_pasted and plain(fields.get("pasted", ""))):
        return others
    pasted = info.set_up.read_pasted(fields["pasted"])
    read = others | info.rules().main_fields | pasted
    parts: list[Blank] = [all_rules(Rules.chosen(read).main)]
    if "penetration" in pasted:
        dealt = int(pasted["penetration"])
        parts.append(say("shuffler" if dealt == CONTINUOUS_SHUFFLE else "dealt", share=dealt))
    tell(say("read-as", rules=joined(parts, "dot")))
    return read


def tell(sentence: Message) -> None:
    session.show_once("read-as", Markup(sentence).striptags())
