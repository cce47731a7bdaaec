"""The filters and constants that templates share."""

from datetime import UTC, datetime

from flask import Flask

from webapp.history.export import iso_time
from webapp.model import money
from webapp.model.cards import CARDS
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, INSURANCE_PAYS, read_rules
from webapp.web.jinja import kept
from webapp.web.session import PREFERENCES, csrf_token

CHIP_VALUES = (100, 25, 5, 1)
TALLEST_STACK = 7


def configure(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = True
    templates.filters.update(
        decimal=money.decimal,
        spoken=money.spoken,
        signed=money.signed,
        tuple=tuple,
        card=CARDS.__getitem__,
        chip_stack=chip_stack,
        iso_time=iso_time,
        utc=lambda seconds: datetime.fromtimestamp(seconds, UTC).strftime("%d %b %Y, %H:%M UTC"),
        percent=lambda share, places=0: f"{share:.{places}%}",
        in_chips=lambda hundredths: f"{hundredths / money.CHIP:,.2f}".replace("-", "−"),
        ev=lambda value: f"{value:+.3f}".replace("-", "−"),
        grouped="{:,}".format,
    )
    templates.globals.update(
        GAMES={slug: game.INFO for slug, game in GAMES.items()},
        PREFERENCES=PREFERENCES,
        BUY_IN=money.BUY_IN,
        CHIP=money.CHIP,
        CHIP_VALUES=CHIP_VALUES,
        MAX_BET=money.MAX_BET,
        DEALER_STANDS_ON=DEALER_STANDS_ON,
        INSURANCE_PAYS=INSURANCE_PAYS,
        read_rules=read_rules,
        csrf_token=csrf_token,
        kept=kept,
    )


def chip_stack(amount: int) -> list[int]:
    """The chips that make up a stake, from the bottom, as many as fit."""
    stack: list[int] = []
    left = amount // money.CHIP
    for value in CHIP_VALUES:
        copies, left = divmod(left, value)
        stack += [value] * copies
    return stack[:TALLEST_STACK]
