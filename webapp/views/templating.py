"""How templates are loaded, and the few filters and functions that they share."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment

from webapp.coach.count import HI_LO
from webapp.export import iso_time
from webapp.model import money
from webapp.model.cards import CARDS
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, INSURANCE_PAYS, read_rules
from webapp.session import PREFERENCES

CHIP_VALUES = (100, 25, 5, 1)
TALLEST_STACK = 7


class Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts. Jinja would try an attribute first, and pay for the exception.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for whoever reads the template, and is not sent."""
        return re.sub(r"(?m)^ +", "", source)


def configure(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = True
    templates.filters.update(
        decimal=money.decimal,
        spoken=money.spoken,
        signed=money.signed,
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
        HI_LO=HI_LO,
        read_rules=read_rules,
        kept=kept,
    )


def kept(macro: Callable[..., str], most: int = 1024) -> Callable[..., str]:
    """A macro that remembers its output. It must depend on nothing but its arguments."""
    return lru_cache(most)(lambda *arguments: macro(*arguments))


def chip_stack(amount: int) -> list[int]:
    """The chips that make up a stake, from the bottom, as many as fit."""
    stack: list[int] = []
    left = amount // money.CHIP
    for value in CHIP_VALUES:
        copies, left = divmod(left, value)
        stack += [value] * copies
    return stack[:TALLEST_STACK]
