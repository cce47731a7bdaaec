"""An answer's form, which the rated puzzles, the sprint and the daily ten share."""

from flask import request

from webapp.model.errors import IllegalMove, Refusal
from webapp.web.table.screen import Field
from webapp.web.training.studying import posted


def posted_answer() -> tuple[str, str]:
    """The move, and any bet."""
    return posted("move"), request.form.get("bet-1", "")


def refused_bet(refusal: Refusal) -> Field:
    """Its field, with what was typed. Any other refusal is for the page of errors."""
    if isinstance(refusal, IllegalMove):
        raise refusal
    return Field("bet-1", request.form.get("bet-1", ""), refusal.message, has_focus=True)
