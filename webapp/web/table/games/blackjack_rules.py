"""This module puts a blackjack table's rules into words, for its felt and for the study pages."""

from functools import lru_cache

from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, PRESETS, Rules
from webapp.web.rendering.messages import Blank, Catalogue, Message, common, joined

say = Catalogue("rules")


@lru_cache(maxsize=256)
def odds(rules: Rules) -> Message:
    pays = rules.blackjack_pays
    return say("odds", won=pays.numerator, bet=pays.denominator)


def payout(rules: Rules) -> Message:
    return say("payout", odds=odds(rules))


def soft_17(rules: Rules) -> Message:
    return say(f"soft17.{rules['soft17']}", total=DEALER_STANDS_ON)


def surrender(rules: Rules) -> Message:
    return say(f"surrender.{rules['surrender']}")


def small_print(rules: Rules) -> Blank:
    """List the rules that the sign on the felt leaves out."""
    sign, chosen = rules, rules.fields
    hands = say("double.any")
    if sign.double_totals:
        hands = say("double.hard", lowest=sign.double_totals[0], highest=sign.double_totals[-1])
    aces = "aces-too" if sign.resplit_aces else "aces-once" if sign.split_hands > 2 else "once"
    each_rule = [
        say.counting(sign.decks, "decks"),
        say(f"das.{chosen['das']}", hands=hands),
        say(f"split.{aces}", hands=sign.split_hands),
        *([say("hit_split_aces")] if sign.hits_split_aces else []),
        surrender(rules),
        say(f"hole_card.{chosen['hole_card']}"),
        *([common("capitalized", text=change("side_bet", rules))] if rules.side_bet else []),
    ]
    return joined(each_rule, "dot")


def unusual(rules: Rules) -> list[Message]:
    """List the rules that make this a game of its own. The sign on the felt shows them."""
    sign = rules
    each_rule = {
        say("free_bets"): sign.free_bets,
        say("dealer_22"): sign.pushes_on_22,
        say("charlie", cards=sign.charlie or 0): sign.charlie,
    }
    return [words for words, holds in each_rule.items() if holds]


def dealers_rules(rules: Rules) -> Blank:
    return joined([soft_17(rules), *unusual(rules)], "dot")


@lru_cache(maxsize=256)
def all_rules(rules: Rules) -> Blank:
    return joined([payout(rules), dealers_rules(rules), small_print(rules)], "dot")


def with_preset(rules: Rules) -> Blank:
    """List all the rules, after the name of their preset if they have one."""
    return joined([*_preset(rules), all_rules(rules)], "dot")


def changes(rules: Rules) -> Blank:
    """List the rules that differ from the defaults, as in "2 decks, no surrender"."""
    return joined(change(name, rules) for name in rules.changed)


@lru_cache(maxsize=256)
def in_short(rules: Rules) -> Blank:
    """Say just enough to tell these rules from all others, in a line or two on a phone."""
    main_rules = rules.main
    if not main_rules.changed:
        usual = differing(main_rules)
        return joined([*_preset(rules), usual, *([changes(rules)] if rules.changed else [])], "dot")
    if preset := _preset(rules):
        return joined([*preset, changes(rules)], "dot")
    return differing(rules)


def differing(rules: Rules) -> Blank:
    """Say what these rules are, without the name of any preset."""
    if rules.changed:
        return say("usual-but", changes=changes(rules))
    return say("usual", decks=rules.decks, total=DEALER_STANDS_ON)


def short_name(rules: Rules) -> Message:
    return next(iter(_preset(rules)), say("own-rules"))


def preset_title(name: str) -> Message:
    return say(f"preset.{name}")


def change(name: str, rules: Rules) -> Message:
    """Say what one of these rules is, as a change from others."""
    value = rules.fields[name]
    if name == "decks":
        return say.counting(int(value), "decks")
    return say(f"changed.{name}.{value}", odds=odds(rules), total=DEALER_STANDS_ON)


def _preset(rules: Rules) -> list[Message]:
    main_rules = rules.main
    return [preset_title(name) for name, same in PRESETS.items() if same == main_rules]
