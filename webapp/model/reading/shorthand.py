"""This module reads blackjack's rules as players write them, such as `6D H17 DAS LS RSA 75%`."""

import re

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.reading.text import plain

LONGEST = 300  # characters
# Players name these only when a table allows them.
_UNLESS_NAMED = {"das": "no", "surrender": "none"}
_NUMBERS = {
    **{"one": "1", "two": "2", "three": "3", "four": "4"},
    **{"five": "5", "six": "6", "seven": "7", "eight": "8"},
}
_NO = r"(?:n|no[ -]?)"
_ALLOWED = r"(?: allowed)?"
_TO = r" ?(?::|/|-|to) ?"
_PAYS = r"(?:(?:bj|blackjack) (?:pays )?|pays )?"
_DAS = r"(?:das|doubl(?:e|ing) after (?:a )?split(?:s|ting)?)"
_RSA = r"(?:rsa|re-?split(?:ting)? aces)"
_HSA = r"(?:hsa|hit(?:ting)? split aces)"
_SURRENDER = r"(?:ls|lsr|sr|sur|surr|(?:late )?surrender)"
# Each phrase sets these fields. A value may be a group of the phrase, as in `\1`.
_PHRASES = {
    r"(\d+)[ -]?(?:d|dk|decks?)(?: shoe)?": {"decks": r"\1"},
    r"sd|single[ -]deck": {"decks": "1"},
    r"dd|double[ -]deck": {"decks": "2"},
    r"h-?17|(?:dealer )?hits? (?:on )?soft 17s?": {"soft17": "hit"},
    r"s-?17|(?:dealer )?stands? (?:on )?(?:soft|all) 17s?": {"soft17": "stand"},
    rf"{_PAYS}([1-9]){_TO}([1-9])": {"blackjack_pays": r"\1:\2"},
    r"doa|da2|d2|double (?:on )?any(?: 2(?: cards)?)?": {"double": "any"},
    rf"(?:d|double (?:on )?)(9|10)(?:{_TO}11)?(?: only)?": {"double": r"\1-11"},
    _DAS + _ALLOWED: {"das": "yes"},
    _NO + _DAS: {"das": "no"},
    r"(?:sp|(?:re-?)?split (?:up )?to )(\d)(?: hands)?": {"split_hands": r"\1"},
    r"spl1|nrs|no re-?splits?": {"split_hands": "2"},
    r"spl2": {"split_hands": "3"},
    r"spl3": {"split_hands": "4"},
    _RSA + _ALLOWED: {"resplit_aces": "yes"},
    _NO + _RSA: {"resplit_aces": "no"},
    _HSA + _ALLOWED: {"hit_split_aces": "yes"},
    _NO + _HSA: {"hit_split_aces": "no"},
    _SURRENDER + _ALLOWED: {"surrender": "late"},
    rf"ns|{_NO}{_SURRENDER}": {"surrender": "none"},
    r"es|early surrender": {"surrender": "early"},
    r"es-?10|early surrender (?:against|vs?) (?:a )?(?:10|ten)s?": {"surrender": "early-ten"},
    r"(?:dealer )?peeks?": {"hole_card": "peek"},
    r"e?nhc|no hole[ -]card": {"hole_card": "none"},
    r"obo|original bets only": {"hole_card": "obo"},
    r"(\d)[ -]?(?:cc|card charlie)": {"charlie": r"\1"},
    r"p22|push(?:es)? ?22|(?:dealer )?22 push(?:es)?": {"dealer_22": "pushes"},
    r"free[ -]?bets?(?: blackjack)?": {"free_bets": "yes", "dealer_22": "pushes"},
    r"csm|continuous shuffler": {"penetration": "0"},
    r"(?:pen(?:etration)?:? )?(\d+) ?%(?: pen(?:etration)?)?": {"penetration": r"\1"},
}
_WHOLE = {re.compile(rf"(?:{phrase})(?![\w:%])"): fields for phrase, fields in _PHRASES.items()}
_BETWEEN = re.compile(r"""(?:[\s,;/|+&·•*`"'“”‘’()\[\]]|[.-](?!\d)|\band\b)*""")
_OTHER_GAME = re.compile(r"spanish(?: 21)?|pontoon|switch|double exposure|super fun(?: 21)?")


def read_shorthand(typed: str) -> dict[str, str]:
    """Give the fields that some rules name. Whether each value is dealt here is not checked."""
    if len(typed) > LONGEST:
        raise Unreadable(f"Rules can be at most {LONGEST} characters, as in 6D H17 DAS LS.")
    text = re.sub("[‐‑–—−]", "-", " ".join(plain(typed).lower().split()))
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
    if game := _OTHER_GAME.search(text):
        raise Refusal(f"Upcard does not deal {game[0].title()}, and its charts are wrong for it.")
    fields: dict[str, str] = {}
    while text := _BETWEEN.sub("", text, count=1):
        phrase, named = _first_phrase(text)
        for name, value in named.items():
            fields[name] = _agreed(fields.get(name, value), value, phrase)
        text = text.removeprefix(phrase)
    if not fields:
        raise Unreadable(f"{quoted(plain(typed))} names no rule. Write them as in 6D H17 DAS LS.")
    return _UNLESS_NAMED | fields


def _first_phrase(text: str) -> tuple[str, dict[str, str]]:
    """Give the longest phrase that the text begins with, and the fields that it sets."""
    matches = (match for phrase in _WHOLE if (match := phrase.match(text)))
    found = max(matches, key=lambda match: match.end(), default=None)
    if found is None:
        word = re.split(r"[\s,;]", text)[0]
        raise Unreadable(f"{quoted(word)} is no rule that Upcard knows. Write as in 6D H17 DAS LS.")
    return found[0], {name: found.expand(value) for name, value in _WHOLE[found.re].items()}


def _agreed(earlier: str, value: str, phrase: str) -> str:
    if {earlier, value} == {"none", "obo"}:  # original bets only is a kind of no hole card
        return "obo"
    if earlier != value:
        raise Unreadable(f"{quoted(phrase)} disagrees with a rule before it. Keep one of the two.")
    return value
