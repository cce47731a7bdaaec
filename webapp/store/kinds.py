"""The kinds of row in `seats.result`, by which the history's filters find a round.

A kind is `win`, `push` or `lose`, by the player's net, and then whatever notable hands they had, as
in `win+blackjack+bust`. `ALL` has every combination, so no filter needs a list of its own.
"""

from collections.abc import Collection
from itertools import combinations

REBUY = "rebuy"
SAT_OUT = "out"  # a seat that only watched a round of friends or computers
_BY_NET = {"blackjack": "win", "win": "win", "push": "push"}
_BY_NET |= dict.fromkeys(("lose", "bust", "surrender"), "lose")
_NOTABLE = tuple(sorted(_BY_NET.keys() - _BY_NET.values()))


def kind_of(outcome: str, hands: Collection[str]) -> str:
    return "+".join([_BY_NET[outcome], *(word for word in _NOTABLE if word in (outcome, *hands))])


ALL = (
    REBUY,
    SAT_OUT,
    *(
        kind_of(outcome, hands)
        for outcome in dict.fromkeys(_BY_NET.values())
        for size in range(len(_NOTABLE) + 1)
        for hands in combinations(_NOTABLE, size)
    ),
)


def having(word: str) -> tuple[str, ...]:
    return tuple(kind for kind in ALL if word in kind.split("+"))
