"""Ace of Spades: one card from a fresh deck, and only one card wins."""

from webapp.model.cards import winner_card
from webapp.model.game import Ending, Info, View
from webapp.model.games.one_card import Draw, apply, ending, legal_moves, shown, start

__all__ = ["INFO", "apply", "legal_moves", "receipt", "start", "view"]

INFO = Info("ace-of-spades", "Ace of Spades", seats=range(1, 3), lookback=12)


def receipt(state: Draw) -> Ending:
    won = [int(winner_card(card)) for card in state.cards]
    return ending(state, ["win" if winner else "lose" for winner in won], won)


def view(state: Draw) -> View:
    return shown(receipt(state))
