"""The calculator's cards, whether typed or picked."""

from typing import NamedTuple

from webapp.model.errors import Unreadable, quoted
from webapp.model.notation import Typed
from webapp.model.reading.table_talk import (
    Total,
    read_hand,
    read_seen,
    read_up_card,
    split_off_up_card,
)
from webapp.web.http.fields import Fields, FormErrors, card_list
from webapp.words import _

CARD_FIELDS = ("hand", "up", "seen")


class Question(NamedTuple):
    hand: Total | list[Typed]
    up: Typed
    seen: list[Typed]


def read_question(fields: Fields) -> Question:
    errors = FormErrors()
    hand: Total | list[Typed] = []
    ups: list[Typed] = []
    seen: list[Typed] = []
    in_hand_field = ""
    with errors.about("hand"):
        held, in_hand_field = split_off_up_card(card_list(fields, "hand"))
        hand = read_hand(held)
        if not isinstance(hand, Total) and not 2 <= len(hand) <= 22:
            raise Unreadable(
                _("A hand has 2 to 22 cards, such as T 6, or is a total, such as soft 18.")
            )
        if in_hand_field:
            ups.append(read_up_card(in_hand_field))
    with errors.about("up"):
        if (typed := card_list(fields, "up")).strip() or not in_hand_field:
            ups.append(read_up_card(typed))
        if len({rank.pips for rank, __ in ups}) > 1:
            raise Unreadable(
                _(
                    "The hand is against %(typed)s. Clear one of the two.",
                    typed=quoted(in_hand_field.strip()),
                )
            )
    with errors.about("seen"):
        seen = read_seen(card_list(fields, "seen"))
    errors.check()
    return Question(hand, ups[0], seen)


def after_pick(fields: Fields) -> dict[str, str]:
    """Give the fields as they are after the picker's button `pick`, such as `hand 7` or `hand`."""
    typed = {name: text for name, text in fields.items() if name != "pick"}
    name, __, card = fields["pick"].partition(" ")
    if name in CARD_FIELDS:
        before = typed.get(name, "") if card and name != "up" else ""
        typed[name] = f"{before} {card}".strip()
    return typed
