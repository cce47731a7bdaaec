"""The variable parts of addresses: `<game:…>`, `<id:…>` and `<code:…>`."""

from flask import Flask
from werkzeug.routing import AnyConverter, BaseConverter, IntegerConverter, Map

from webapp.model.games import GAMES
from webapp.store.search import NO_LIMIT


class _Game(AnyConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, *GAMES)


class _Id(IntegerConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=NO_LIMIT)


class _Code(BaseConverter):
    """A room's code, in upper or lower case."""

    regex = "[A-Za-z0-9]{1,64}"

    def to_python(self, value: str) -> str:
        return value.lower()


def register(app: Flask) -> None:
    app.url_map.converters.update(game=_Game, id=_Id, code=_Code)
