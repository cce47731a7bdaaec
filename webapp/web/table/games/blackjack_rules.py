"""This module puts a blackjack table's rules into words, for its felt and for the study pages."""

from functools import lru_cache
from urllib.parse import parse_qsl

from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, read_rules
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined

say = Catalogue("rules")


@lru_cache(maxsize=256)
def odds(rules: str) -> Message:
    pays = read_rules(rules).blackjack_pays
    return say("odds", won=pays.numerator, bet=pays.denominator)


def payout(rules: str) -> Message:
    return say("payout", odds=odds(rules))


def soft_17(rules: str) -> Message:
    return say(f"soft17.{INFO.choices(rules)['soft17']}", total=DEALER_STANDS_ON)


def surrender(rules: str) -> Message:
    return say(f"surrender.{INFO.choices(rules)['surrender']}")


def small_print(rules: str) -> Blank:
    """List the rules that the sign on the felt leaves out."""
    sign, chosen = read_rules(rules), INFO.choices(rules)
    hands = say("double.any")
    if sign.double_totals:
        hands = say("double.hard", lowest=sign.double_totals[0], highest=sign.double_totals[-1])
    aces = "aces-too" if sign.resplit_aces else "aces-once" if sign.split_hands > 2 else "once"
    each_rule = [
        say.counting(sign.decks, "decks"),
        say(f"das.{chosen['das']}", hands=hands),
        say(f"split.{aces}", hands=sign.split_hands),
        surrender(rules),
        say(f"hole_card.{chosen['hole_card']}"),
    ]
    return joined(each_rule, "dot")


@lru_cache(maxsize=256)
def all_rules(rules: str) -> Blank:
    return joined([payout(rules), soft_17(rules), small_print(rules)], "dot")


def with_preset(rules: str) -> Blank:
    """List all the rules, after the name of their preset if they have one."""
    return joined([*_preset(rules), all_rules(rules)], "dot")


def changes(rules: str) -> Blank:
    """List the rules that differ from the defaults, as in "2 decks, no surrender"."""
    return joined(_change(name, value, rules) for name, value in parse_qsl(rules))


@lru_cache(maxsize=256)
def in_short(rules: str) -> Blank:
    """Say just enough to tell these rules from all others, in a line or two on a phone."""
    if not rules:
        usual = say("usual", decks=read_rules(rules).decks, total=DEALER_STANDS_ON)
        return joined([*_preset(rules), usual], "dot")
    if preset := _preset(rules):
        return joined([*preset, changes(rules)], "dot")
    return say("usual-but", changes=changes(rules))


def _preset(rules: str) -> list[str]:
    return [title for title, same in INFO.presets.items() if same == rules]


def _change(name: str, value: str, rules: str) -> Message:
    if name == "decks":
        return say.counting(int(value), "decks")
    return say(f"changed.{name}.{value}", odds=odds(rules), total=DEALER_STANDS_ON)
