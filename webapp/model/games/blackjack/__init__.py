from webapp.model.games.blackjack.round import apply, legal_moves, start
from webapp.model.games.blackjack.rules import INFO
from webapp.model.games.blackjack.visible import round_result, view

__all__ = ["INFO", "apply", "legal_moves", "round_result", "start", "view"]
