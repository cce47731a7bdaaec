"""A view is what a player may see of a round, as plain data. Each game adds its own keys.

Receipts keep views, so they are a stored format: a new key is `NotRequired`, and none is renamed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, NotRequired, TypedDict, TypeVar

if TYPE_CHECKING:
    from typing_extensions import ReadOnly  # lets a game narrow these keys; nothing runs it


class HandView(TypedDict):
    cards: list[str]
    outcome: NotRequired[str]  # once the round is over


AnyHand = TypeVar("AnyHand", bound=HandView, covariant=True)


class SeatView(TypedDict, Generic[AnyHand]):
    hands: ReadOnly[Sequence[AnyHand]]


class View(TypedDict):
    turn: int | None  # the seat to act, from 0
    legal: list[str]
    seats: ReadOnly[Sequence[SeatView[HandView]]]
