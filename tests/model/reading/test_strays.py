"""A stray mark or word, put between any two parts of a text, changes nothing or is refused."""

import re
from string import punctuation

import pytest

from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.reading.numbers import read_hours
from webapp.model.reading.ramp_text import read_ramp

WORDS = ("maybe", "not", "or", "except", "per", "and", "the", "about", "min", "max")
STRAYS = (*punctuation, *"–…•×→½✗", *WORDS)


def rules(text):
    fields = INFO.set_up.read_pasted(text)
    return Rules.chosen(fields).text, fields.get("penetration")


def ramp(text):
    return read_ramp(text, 10, ("money", "units"), range(5))


def with_strays(text, strays):
    for place in {0, len(text), *(gap.start() for gap in re.finditer(r"[ ,;]", text))}:
        for stray in strays:
            for spaced in (stray, f" {stray}", f" {stray} ")[stray in WORDS :]:
                yield f"{text[:place]}{spaced}{text[place:]}"
                yield f"{text[: place + 1]}{spaced} {text[place + 1 :]}" if place else text
                if place and stray not in WORDS:
                    yield f"{text[: place + 1]}{stray}{text[place + 1 :]}"


@pytest.mark.parametrize(
    ("read", "text", "meaningful"),
    [
        (rules, "6D S17 DAS LS no RSA 75%", ""),
        (rules, "LS no DAS RSA", ""),
        (rules, "8 decks, dealer hits soft 17, 6:5, no surrender, 6.5/8", ""),
        (rules, "Free Bet Blackjack (H17), surrender not offered", ""),
        (rules, "European; D10; DAS: no; ES10", ""),
        (ramp, "1 2 4 8", "$"),
        (ramp, "$10, $20, $40", ""),
        (ramp, "$5 to $25", ""),
        (ramp, "0: 1, +1: 2, +2: 4", "$"),
        (ramp, "TC 1 or less: $20, TC 2: $40", "-"),
        (ramp, "1u at +2, 2u at +3", "$"),
        (read_hours, "2 h 30 min", ""),
    ],
)
def test_a_stray_leaves_the_meaning_alone_or_is_refused(read, text, meaningful):
    meant, changed, refused = read(text), [], 0
    for spoiled in with_strays(text, [stray for stray in STRAYS if stray not in meaningful]):
        try:
            if read(spoiled) != meant:
                changed.append(spoiled)
        except Refusal:
            refused += 1
    assert changed == [] and refused
