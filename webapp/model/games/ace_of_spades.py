"""In Ace of Spades, each seat gets one card from a fresh deck, and only that ace wins."""

from webapp.model.cards import codes, winner_card
from webapp.model.game import Info
from webapp.model.games.one_card import Draw, apply, legal_moves, seats_shown, start
from webapp.model.results import RoundResult, SeatResult
from webapp.model.view import View
from webapp.words import _

__all__ = ["INFO", "apply", "legal_moves", "round_result", "start", "view"]

INFO = Info("ace-of-spades", _("Ace of Spades"), seats=range(1, 3), lookback=12)


def round_result(state: Draw) -> RoundResult:
    merits = [int(winner_card(card)) for card in state.cards]
    return RoundResult(codes(state.cards), tuple(map(SeatResult, _outcomes(state), merits)))


def view(state: Draw) -> View:
    return {"turn": None, "legal": [], "seats": seats_shown(state, _outcomes(state))}


def _outcomes(state: Draw) -> list[str]:
    return ["win" if winner_card(card) else "lose" for card in state.cards]
