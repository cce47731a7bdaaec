"""The variable parts of addresses: `<game:…>` and `<id:…>`."""

from flask import Flask
from werkzeug.routing import AnyConverter, IntegerConverter, Map

from webapp.model.games import GAMES
from webapp.store.search import NO_LIMIT


class _Game(AnyConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, *GAMES)


class _Id(IntegerConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=NO_LIMIT)


def register(app: Flask) -> None:
    app.url_map.converters.update(game=_Game, id=_Id)
