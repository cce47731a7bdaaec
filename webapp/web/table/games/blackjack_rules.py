"""A blackjack table's rules in words, for its felt and for the study pages."""

from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, PRESETS, Rules
from webapp.web.rendering.language import cached_words
from webapp.web.rendering.sentences import capitalized, with_commas, with_dots
from webapp.words import Words, _, ngettext

PRESET_TITLES = {
    "high-limit": _("High limit"),
    "six-decks": _("Six decks, 3:2"),
    "six-decks-6-5": _("Six decks, 6:5"),
    "two-decks": _("Two decks"),
    "one-deck": _("One deck, 3:2"),
    "one-deck-6-5": _("One deck, 6:5"),
    "no-hole-card": _("No hole card"),
    "original-bets": _("Original bets"),
    "free-bets": _("Free bets"),
}
_SURRENDER = {
    "late": _("Late surrender"),
    "none": _("No surrender"),
    "early": _("Early surrender"),
    "early-ten": _("Early surrender, not against an ace"),
}
_HOLE_CARD = {
    "obo": _("No hole card, original bets only"),
    "peek": _("Dealer peeks"),
    "none": _("No hole card"),
}
_CHANGES = {
    "soft17": {
        "stand": _("the dealer stands on all %(total)ss"),
        "hit": _("the dealer hits soft %(total)s"),
    },
    "double": {
        "any": _("doubling on any two cards"),
        "9-11": _("doubling only on hard 9 to 11"),
        "10-11": _("doubling only on hard 10 to 11"),
    },
    "das": {"yes": _("doubling after a split"), "no": _("no doubling after a split")},
    "split_hands": {
        "4": _("splitting to 4 hands"),
        "3": _("splitting to 3 hands"),
        "2": _("splitting to 2 hands"),
    },
    "resplit_aces": {"no": _("aces are split only once"), "yes": _("aces may be split again")},
    "hit_split_aces": {"no": _("split aces get one card"), "yes": _("split aces may hit")},
    "surrender": {
        "late": _("late surrender"),
        "none": _("no surrender"),
        "early": _("early surrender"),
        "early-ten": _("early surrender except against an ace"),
    },
    "hole_card": {
        "peek": _("the dealer peeks"),
        "none": _("no hole card"),
        "obo": _("no hole card with original bets only"),
    },
    "charlie": {
        "none": _("no Charlie"),
        "5": _("a five-card Charlie wins"),
        "6": _("a six-card Charlie wins"),
        "7": _("a seven-card Charlie wins"),
    },
    "dealer_22": {"busts": _("a dealer's 22 busts"), "pushes": _("a dealer's 22 pushes")},
    "free_bets": {"no": _("no free bets"), "yes": _("free bets")},
    "side_bet": {
        "pairs": _("a side bet on pairs"),
        "poker": _("a side bet on three-card poker"),
        "twenty": _("a side bet on twenty"),
    },
}


def odds(rules: Rules) -> Words:
    pays = rules.blackjack_pays
    return _("%(won)s to %(bet)s", won=pays.numerator, bet=pays.denominator)


def payout(rules: Rules) -> Words:
    return _("Blackjack pays %(odds)s", odds=odds(rules))


def soft_17(rules: Rules) -> Words:
    return (
        _("Dealer hits soft %(total)s", total=DEALER_STANDS_ON)
        if rules.hits_soft_17
        else _("Dealer stands on all %(total)ss", total=DEALER_STANDS_ON)
    )


def surrender(rules: Rules) -> Words:
    return _SURRENDER[rules.surrender]


def small_print(rules: Rules) -> Words:
    """List the rules that the sign on the felt leaves out."""
    hands = _("any two cards")
    if rules.double_totals:
        hands = _(
            "hard %(lowest)s–%(highest)s",
            lowest=rules.double_totals[0],
            highest=rules.double_totals[-1],
        )
    splits = (
        _("Split to %(hands)s hands, aces once")
        if rules.split_hands > 2
        else _("Split to %(hands)s hands")
    )
    splits = _("Split to %(hands)s hands, aces too") if rules.resplit_aces else splits
    each_rule: list[Words] = [
        ngettext("%(num)s deck", "%(num)s decks", rules.decks),
        (
            _("Double on %(hands)s, also after a split", hands=hands)
            if rules.double_after_split
            else _("Double on %(hands)s, not after a split", hands=hands)
        ),
        splits.fill(hands=rules.split_hands),
        *([_("Split aces may hit")] if rules.hits_split_aces else []),
        surrender(rules),
        _HOLE_CARD[rules["hole_card"]],
        *([capitalized(change("side_bet", rules))] if rules.side_bet else []),
    ]
    return with_dots(each_rule)


def unusual(rules: Rules) -> list[Words]:
    """List the rules that make this a game of its own. The sign on the felt shows them."""
    each_rule = {
        _("Free bets"): rules.free_bets,
        _("22\u00a0pushes"): rules.pushes_on_22,
        _("%(cards)s\u00a0cards\u00a0win", cards=rules.charlie or 0): rules.charlie,
    }
    return [words for words, holds in each_rule.items() if holds]


def dealers_rules(rules: Rules) -> Words:
    return with_dots([soft_17(rules), *unusual(rules)])


@cached_words
def all_rules(rules: Rules) -> Words:
    return with_dots([payout(rules), dealers_rules(rules), small_print(rules)])


def with_preset(rules: Rules) -> Words:
    """List all the rules, after the name of their preset if they have one."""
    return with_dots([*_preset(rules), all_rules(rules)])


def changes(rules: Rules) -> Words:
    """List the rules that differ from the defaults, as in "2 decks, no surrender"."""
    return with_commas(change(name, rules) for name in rules.changed)


@cached_words
def in_short(rules: Rules) -> Words:
    """Say just enough to tell these rules from all others, in a line or two on a phone."""
    main_rules = rules.main
    if not main_rules.changed:
        usual = differing(main_rules)
        return with_dots([*_preset(rules), usual, *([changes(rules)] if rules.changed else [])])
    if preset := _preset(rules):
        return with_dots([*preset, changes(rules)])
    return differing(rules)


def differing(rules: Rules) -> Words:
    """Say what these rules are, without the name of any preset."""
    if rules.changed:
        return _("The usual rules, but %(changes)s", changes=changes(rules))
    return _(
        "%(decks)s decks, the dealer stands on all %(total)ss, late surrender",
        decks=rules.decks,
        total=DEALER_STANDS_ON,
    )


def short_name(rules: Rules) -> Words:
    return next(iter(_preset(rules)), _("Other rules"))


def change(name: str, rules: Rules) -> Words:
    """Say what one of these rules is, as a change from others."""
    if name == "decks":
        return ngettext("%(num)s deck", "%(num)s decks", rules.decks)
    if name == "blackjack_pays":
        return _("blackjack pays %(odds)s", odds=odds(rules))
    return _CHANGES[name][rules[name]].fill(total=DEALER_STANDS_ON)


def _preset(rules: Rules) -> list[Words]:
    main_rules = rules.main
    return [PRESET_TITLES[name] for name, same in PRESETS.items() if same == main_rules]
