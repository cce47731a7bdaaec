"""The phrases in which players write blackjack's rules. `shorthand` reads them."""

from collections.abc import Mapping

Fields = Mapping[str, str]  # a value may be a group of its phrase, as in `\1`
_TO = r" ?(?::|-|to) ?"
_BLACKJACK = r"(?:bj|blackjacks?|naturals?)"
_DOUBLE = r"doubl(?:e|ing)(?: down)?"
_ODDS = rf"(?:([1-9]){_TO}([1-9])|(?=3/2|6/5|7/5|1/1|2/1)(\d)/(\d))"
_DEALT = r"(?:pen(?:etration)?|dealt)"

# A table has these or lacks them: the phrase, and the fields if it is allowed, and if it is not.
SWITCHES: dict[str, tuple[Fields, Fields]] = {
    rf"das|ds|{_DOUBLE} after (?:a )?split(?:s|ting)?": ({"das": "yes"}, {"das": "no"}),
    r"rsa|re-?split(?:ting)? (?:of )?aces": ({"resplit_aces": "yes"}, {"resplit_aces": "no"}),
    r"hsa|hit(?:ting)? split aces": ({"hit_split_aces": "yes"}, {"hit_split_aces": "no"}),
    r"lsr?|sr|surr?|(?:late )?surrender": ({"surrender": "late"}, {"surrender": "none"}),
}
# These are rules that a table may lack, which makes it unclear whether a "no" before them reaches.
EXTRAS: dict[str, Fields] = {
    r"es|early surrender": {"surrender": "early"},
    r"es[ -]?10|early surrender (?:against|vs?\.?) (?:a )?(?:10|ten)s?": {"surrender": "early-ten"},
    r"doa|da2|d2|" + _DOUBLE + r" (?:on )?any(?: (?:first )?2(?: cards)?)?": {"double": "any"},
    r"(?:dealer )?peeks?": {"hole_card": "peek"},
    r"(\d)[ -]?(?:cc|card charlie)": {"charlie": r"\1"},
    r"csm|continuous shuffler": {"penetration": "0"},
}
OTHERS: dict[str, Fields] = {
    r"(\d+)[ -]?(?:d|dk|decks?)(?: shoe)?": {"decks": r"\1"},
    r"sd|single[ -]deck": {"decks": "1"},
    r"dd|double[ -]deck": {"decks": "2"},
    r"h-?17|(?:dealer )?(?:must )?hits? (?:on )?soft 17s?": {"soft17": "hit"},
    r"s-?17|(?:dealer )?(?:must )?stands? (?:on )?(?:soft |all )?17s?": {"soft17": "stand"},
    rf"(?:{_BLACKJACK}:? )?(?:pays |payout:? )?{_ODDS}(?: payouts?| {_BLACKJACK}(?! pays))?": {
        "blackjack_pays": r"\1\3:\2\4"
    },
    rf"(?:d|{_DOUBLE} (?:on )?)(9|10)(?:(?:{_TO}|/)11)?(?: only)?": {"double": r"\1-11"},
    r"(?:sp|(?:re-?)?split (?:up )?to )(\d)(?: hands)?": {"split_hands": r"\1"},
    r"spl1|nrs|no re-?splits?": {"split_hands": "2"},
    r"spl2": {"split_hands": "3"},
    r"spl3": {"split_hands": "4"},
    r"ns": {"surrender": "none"},
    r"e?nhc|(?:european )?no[ -]hole[ -]card": {"hole_card": "none"},
    r"obb?o|original (?:and busted )?bets only": {"hole_card": "obo"},
    r"p22|push(?:es)? ?22|(?:dealer )?22 push(?:es)?": {"dealer_22": "pushes"},
    rf"(?:{_DEALT}:? )?(\d+(?:\.\d+)?) ?%(?: {_DEALT})?": {"dealt": r"\1/100"},
    rf"(?:{_DEALT}:? )?(?!{_ODDS})(\d(?:[.,]\d\d?)?)/([1-9])(?: decks)?(?: {_DEALT})?": {
        "dealt": r"\5/\6",
        "decks": r"\6",
    },
    # A game's name stands for its preset, which the other phrases may change.
    r"free[ -]?bets?(?: blackjack)?": {"game": "free-bets"},
    r"european(?: blackjack| rules)?": {"game": "no-hole-card"},
    r"(?:las )?vegas strip(?: blackjack| rules)?": {"game": "high-limit"},
    r"(?:vegas )?downtown(?: blackjack| rules)?": {"game": "two-decks"},
}
