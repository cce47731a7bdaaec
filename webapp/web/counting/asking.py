"""Asking the lab about a game, in the name of whoever sent the request."""

import hmac
from collections.abc import Sequence

from webapp.coach.lab import Game
from webapp.training.counting import lab
from webapp.training.counting.lab import Asker, Findings
from webapp.web.http import session
from webapp.web.http.caller import caller
from webapp.web.site import site


def findings(game: Game) -> Findings:
    """What is known of a game so far. If that is not all, the lab is asked for the rest."""
    found = lab.known(site().store, game)
    if not found.is_done:
        ask_for([game])
    return found


def ask_for(games: Sequence[Game]) -> None:
    try:
        lab.ask_for(site().store, games, _asker(), lambda: site().rates.count("lab"))
    finally:
        site().worker.wake()  # a full queue may be one that another server has left


def _asker() -> Asker:
    """Identify the asker by hashes that only this site can make, since the queue is stored."""
    key = site().settings.secret_key.encode()
    return Asker(
        *(
            hmac.digest(key, who.encode(), "sha256").hex()[:16]
            for who in (caller(), session.device())
        )
    )
