"""The Hi-Lo count, from the cards still unseen."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.view import View

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


class Count(NamedTuple):
    running: int
    true: float  # per deck unseen
    unseen: Sequence[int]


def hi_lo(unseen: Sequence[int]) -> Count:
    # A whole shoe counts to zero, so the cards seen are the opposite of the cards left.
    running = -sum(tag * copies for tag, copies in zip(HI_LO, unseen, strict=True))
    return Count(running, running * 52 / max(sum(unseen), 1), unseen)


def count_in_round(view: View) -> Count:
    return hi_lo(cast(BlackjackView, view)["unseen"])
