"""Blackjack."""

from webapp.model.games.blackjack.payout import receipt
from webapp.model.games.blackjack.round import apply, legal_moves, start
from webapp.model.games.blackjack.rules import INFO
from webapp.model.games.blackjack.visible import view

__all__ = ["INFO", "apply", "legal_moves", "receipt", "start", "view"]
