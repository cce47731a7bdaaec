"""Whatever is read from free text is said back, at the top of the next page."""

from collections.abc import Mapping

from markupsafe import Markup

from webapp.model.game import Info
from webapp.model.games.blackjack.rules import CONTINUOUS_SHUFFLE
from webapp.model.reading.text import plain
from webapp.web.http import session
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.table.games.blackjack_rules import all_rules

say = Catalogue("rules")


def with_pasted(info: Info, fields: Mapping[str, str]) -> dict[str, str]:
    """Give the same fields with any pasted rules in their place, or refuse those rules."""
    read = info.with_pasted(fields)
    if info.read_pasted and plain(fields.get("pasted", "")):
        parts: list[Blank] = [all_rules(info.main_rules(info.rules(read)))]
        if "penetration" in info.read_pasted(fields["pasted"]):
            dealt = int(read["penetration"])
            parts.append(say("shuffler" if dealt == CONTINUOUS_SHUFFLE else "dealt", share=dealt))
        tell(say("read-as", rules=joined(parts, "dot")))
    return read


def tell(sentence: Message) -> None:
    session.show_once("read-as", Markup(sentence).striptags())
