"""The calculator's cards."""

from __future__ import annotations

from webapp.coach.spot import Spot, spot_from_cards
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.notation import Typed, read_ranks
from webapp.web.forms.fields import Fields, FormErrors, card_list


def read_decision(fields: Fields, rules: str) -> tuple[Spot, list[Typed]]:
    """The decision, and the hand followed by the up card, as they were typed."""
    errors = FormErrors()
    cards: dict[str, list[Typed]] = {}
    for name in ("hand", "up", "seen"):
        with errors.about(name):
            cards[name] = read_ranks(card_list(fields, name))
    if "hand" in cards and not 2 <= len(cards["hand"]) <= 22:
        errors.messages["hand"] = "A hand has 2 to 22 cards, such as T 6 or A 4 3."
    if "up" in cards and len(cards["up"]) != 1:
        errors.messages["up"] = "The dealer shows one card, such as 7 or A."
    errors.check()
    spot = spot_from_cards(cards["hand"], cards["up"][0], cards["seen"], read_rules(rules))
    return spot, cards["hand"] + cards["up"]
