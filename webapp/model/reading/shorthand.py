"""Blackjack's rules as players write them, such as `6D H17 DAS LS RSA 75%`.

    rules  = rule, and then any number of: parting, rule
    rule   = a phrase | [no] switch [allowed] | switch "not allowed" | switch ":" yes or no

Every character belongs to a rule or a parting, or the text is refused.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from webapp.model.choices import Choices
from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.reading.rule_phrases import EXTRAS, OTHERS, SWITCHES, Fields
from webapp.model.reading.text import plain, split_lines
from webapp.words import _

LONGEST = 300  # characters
# Players name these only when a table allows them.
_UNLESS_NAMED = {"das": "no", "surrender": "none"}
_NUMBERS = {
    **{"one": "1", "two": "2", "three": "3", "four": "4"},
    **{"five": "5", "six": "6", "seven": "7", "eight": "8"},
}
_ALLOWED = r"(?: is)? (?:allowed|offered|available|permitted)"
_FORBIDDEN = r"(?: is)? not (?:allowed|offered|available|permitted)"
_ANSWERED = r"(?= ?(?:[,;.|]|$)| [a-z ]+[:=])"  # or in `LS: no DAS`, the no could be either's
_WRAPPING = re.compile(r"""[*`"'“”‘’]""")
_BRACKET = re.compile(r"[(\[](?! ?[)\]])|(?<![(\[])(?<![(\[] )[)\]]")  # not an empty tick box
_PARTING = re.compile(r" ?(?:[,;|·•]|\.(?!\d)|and\b|[/&+]|(?<=\S)-(?=\S)|(?<!\S)-(?= )| ) ?")
_OTHER_GAME = re.compile(r"spanish(?: 21)?|pontoon|switch|double exposure|super fun(?: 21)?")
_HOW = _("Write as in 6D H17 DAS LS.")


class _Rule(NamedTuple):
    text: str
    fields: Fields
    is_optional: bool  # so a denial beside it could be meant for it too


def _forms() -> Iterator[tuple[str, Fields, bool]]:
    for switch, (on, off) in SWITCHES.items():
        yield rf"(?:{switch})(?:{_ALLOWED})?", on, True
        yield rf"(?:no[ -]?|without )(?:{switch})(?:{_ALLOWED})?", off, False
        yield rf"n(?:{switch})|(?:{switch}){_FORBIDDEN}", off, False
        yield rf"(?:{switch}) ?[:=] ?yes{_ANSWERED}", on, False
        yield rf"(?:{switch}) ?[:=] ?no{_ANSWERED}", off, False
    for phrase, fields in EXTRAS.items():
        yield rf"(?:{phrase})(?:{_ALLOWED})?", fields, True
    for phrase, fields in OTHERS.items():
        yield phrase, fields, False


_FORMS = {
    re.compile(rf"(?:{form})(?![\w:%])"): (fields, is_optional)
    for form, fields, is_optional in _forms()
}


def read_shorthand(typed: str, presets: Mapping[str, Choices], depths: range) -> dict[str, str]:
    """Give the fields that some rules name. Whether each value is dealt here is not checked."""
    if len(typed) > LONGEST:
        raise Unreadable(
            _("Rules can be at most %(most)s characters, as in 6D H17 DAS LS.", most=LONGEST)
        )
    fields: dict[str, str] = {}
    for rule in _rules(_regular(typed)):
        for name, value in rule.fields.items():
            fields[name] = _agreed(fields.get(name, value), value, rule.text)
    if not fields:
        raise Unreadable(
            _("%(typed)s names no rule. %(advice)s", typed=quoted(plain(typed)), advice=_HOW)
        )
    if dealt := fields.pop("dealt", ""):
        nearest = _nearest_penetration(dealt, depths)
        fields["penetration"] = _agreed(fields.get("penetration", nearest), nearest, "csm")
    game = fields.pop("game", "")
    return {**(presets[game].changed if game else _UNLESS_NAMED), **fields}


def _regular(typed: str) -> str:
    lines = _BRACKET.sub(" ; ", " ; ".join(split_lines(plain(typed).lower())))
    text = " ".join(_WRAPPING.sub(" ", re.sub("[‐‑–—−]", "-", lines)).split())
    if game := _OTHER_GAME.search(text):
        raise Refusal(
            _(
                "Upcard does not deal %(game)s, and its charts are wrong for it.",
                game=game[0].title(),
            )
        )
    if "+" in text and re.search(r"(?<!\S)- ", text):
        raise Unreadable(
            _("Plus and minus signs are not clear. Write no before a rule that is off.")
        )
    return re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)


def _rules(text: str) -> Iterator[_Rule]:
    place, before = 0, None
    while True:
        parting = ""
        while found := _PARTING.match(text, place):
            parting, place = parting + found[0], found.end()
        if place == len(text):
            return
        rule = _rule_at(text, place)
        if before and re.search(r"[/&+]|and", parting) and not re.search(r"[,;|·•.]", parting):
            _require_clear_reach(before, rule)
        place, before = place + len(rule.text), rule
        yield rule


def _require_clear_reach(first: _Rule, second: _Rule) -> None:
    """Refuse two rules that are tied together, if a denial at either end may be meant for both."""
    for denial, other, words in ((first, second, "^(no[ -]|without)"), (second, first, " not ")):
        if other.is_optional and re.search(words, denial.text):
            raise Unreadable(
                _(
                    "It is not clear if %(typed)s goes for %(other)s too. Put a comma between "
                    "them, and a no before each rule that is off.",
                    typed=quoted(denial.text),
                    other=quoted(other.text),
                )
            )


def _rule_at(text: str, place: int) -> _Rule:
    """Give the longest rule that begins here."""
    matches = (match for form in _FORMS if (match := form.match(text, place)))
    found = max(matches, key=lambda match: match.end(), default=None)
    if found is None:
        word = re.split(r"[\s,;]", text[place:])[0]
        how = _("Write no before a rule that is off.") if word[0] in "-!~" else _HOW
        raise Unreadable(
            _("%(typed)s is no rule that Upcard knows. %(advice)s", typed=quoted(word), advice=how)
        )
    fields, is_optional = _FORMS[found.re]
    return _Rule(
        found[0], {name: found.expand(value) for name, value in fields.items()}, is_optional
    )


def _nearest_penetration(dealt: str, offered: range) -> str:
    part, whole = map(Fraction, dealt.replace(",", ".").split("/"))
    per_cent = int(100 * part / whole + Fraction(1, 2))
    most = offered[-1] if whole == 100 else 99  # decks are counted roughly, but a per cent is meant
    if not offered[0] <= per_cent <= most:
        raise Unreadable(
            _(
                "That deals %(per_cent)s%% of the shoe, and a table here deals %(offered)s to "
                "%(other)s. Write what is dealt, not what is cut off.",
                per_cent=per_cent,
                offered=offered[0],
                other=offered[-1],
            )
        )
    return str(min(per_cent, offered[-1]))


def _agreed(earlier: str, value: str, phrase: str) -> str:
    if {earlier, value} == {"none", "obo"}:  # original bets only is a kind of no hole card
        return "obo"
    if earlier != value:
        raise Unreadable(
            _("%(typed)s disagrees with another rule. Keep one of the two.", typed=quoted(phrase))
        )
    return value
