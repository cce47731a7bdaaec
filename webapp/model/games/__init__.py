"""Every game that has a table. `GAMES` lists them by address."""

from typing import Any

from webapp.model.game import Game
from webapp.model.games import ace_of_spades, blackjack, classic, high_low, poker, set_game

_GAMES: tuple[Game[Any], ...] = (blackjack, classic, high_low, ace_of_spades, poker, set_game)
GAMES = {game.INFO.slug: game for game in _GAMES}
COACHED_GAMES = tuple(slug for slug, game in GAMES.items() if game.INFO.coached)
SHOE_GAMES = tuple(slug for slug, game in GAMES.items() if game.INFO.shoe_is_spent)
