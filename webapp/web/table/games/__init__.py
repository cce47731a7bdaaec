"""Each game has a presenter here, and a template in `templates/table/games`."""

from collections.abc import Sequence
from typing import Any, Protocol

from webapp.model.game import Info
from webapp.model.record import Seat
from webapp.web.table.games import ace_of_spades, blackjack, classic, high_low, poker, set_game
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Passage, TableScreen


class Presenter(Protocol):
    """A game's presenter is a module with these names."""

    INFO: Info

    def present(self, scene: Scene, /) -> TableScreen:
        """Give the status, the seats, the buttons, and whatever else is on this game's felt."""

    def result(self, view: Any, seats: Sequence[Seat], rules: Any, /) -> list[Passage]:
        """Say how a finished round ended."""


_ALL: tuple[Presenter, ...] = (blackjack, classic, high_low, ace_of_spades, poker, set_game)
PRESENTERS = {presenter.INFO.slug: presenter for presenter in _ALL}
