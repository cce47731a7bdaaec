"""The 81 cards of Set. A card is four words, as in `2 green solid box`."""

from functools import cache, lru_cache
from itertools import combinations, product

from webapp.words import Message, _

FEATURES = {
    "number": ("1", "2", "3"),
    "colour": ("green", "red", "purple"),
    "shading": ("empty", "solid", "half"),
    "shape": ("circle", "box", "squiggle"),
}
SET_CARDS = tuple(" ".join(words) for words in product(*FEATURES.values()))

_WORDS = {
    "green": _("green"),
    "red": _("red"),
    "purple": _("purple"),
    "empty": _("empty"),
    "solid": _("solid"),
    "half": _("half"),
    "circle": _("circle"),
    "box": _("box"),
    "squiggle": _("squiggle"),
}


def card_name(card: str) -> Message:
    number, colour, shading, shape = (_WORDS.get(word, word) for word in card.split())
    name = _("%(number)s %(colour)s %(shading)s %(shape)s")
    return name.fill(number=number, colour=colour, shading=shading, shape=shape)


def flaw(*cards: str) -> list[str] | None:
    """Say why three cards are no set: the feature, the shared value, and the odd one out."""
    for feature, *values in zip(FEATURES, *(card.split() for card in cards), strict=True):
        if len(set(values)) == 2:
            return [feature, max(values, key=values.count), min(values, key=values.count)]
    return None


@cache  # at most 81 x 80 entries
def third(first: str, second: str) -> str:
    """Give the only card that makes a set with these two."""
    return " ".join(
        a if a == b else next(value for value in values if value not in (a, b))
        for values, a, b in zip(FEATURES.values(), first.split(), second.split(), strict=True)
    )


@lru_cache(maxsize=1024)
def find_set(layout: tuple[str, ...]) -> tuple[str, ...]:
    """Find the first set among these cards, or nothing if there is none."""
    for first, second in combinations(layout, 2):
        if (last := third(first, second)) in layout:
            return first, second, last
    return ()
