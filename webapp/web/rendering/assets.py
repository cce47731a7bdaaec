"""Card images, styles and scripts. Versioned addresses let browsers keep them."""

import gzip
import json
from functools import cache, lru_cache
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from rcssmin import cssmin

from webapp.identity.preferences import PREFERENCES
from webapp.model.cards import CARDS
from webapp.model.games.set_cards import SET_CARDS
from webapp.web.rendering.files import STATIC, VERSION

pages = Blueprint("assets", __name__)

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_SET_FILES = {card.replace(" ", "-"): card for card in SET_CARDS}
# A style sheet is its parts in order: small files to edit, one request to load.
_STYLE_SHEETS = {
    "site.css": ("css/*.css",),
    "pages.css": ("css/parts/people.css", "css/pages/*.css"),
    "training.css": ("css/parts/*.css", "css/training/*.css"),
    "counting.css": ("css/counting/*.css",),
    "friends.css": ("css/parts/*.css", "css/friends/*.css"),
}
_STATIC_FILES = {
    *_STYLE_SHEETS,
    *(path.name for pattern in ("icon*", "js/**/*.js") for path in STATIC.glob(pattern)),
}


class CardAddresses:
    """The address of each card of one deck, by its code or words.

    It can be a cache's key.
    """

    def __init__(self, deck: str) -> None:
        self._deck = deck
        self._known: dict[str, str] = {}

    def __getitem__(self, card: str) -> str:
        if card not in self._known:
            name = card.replace(" ", "-")
            self._known[card] = url_for("assets.card_image", deck=self._deck, name=name)
        return self._known[card]

    def pack(self, name: str) -> str:
        if name not in self._known:
            self._known[name] = url_for("assets.card_pack", deck=self._deck, pack=name)
        return self._known[name]


@lru_cache(maxsize=16)
def card_addresses(deck: str, root: str) -> CardAddresses:
    """Give a deck's addresses. Each `root` has its own, since it is part of every address."""
    return CardAddresses(deck)


@pages.url_defaults
def add_version(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("version", VERSION)


@pages.get("/static/<version>/<name>")
def static_file(version: str, name: str) -> Response:
    if name not in _STATIC_FILES:
        abort(404)
    return _respond(_static(name), _TYPES[name[name.index(".") :]], version)


@pages.get("/cards/<version>/<deck>/<name>.svg")
def card_image(version: str, deck: str, name: str) -> Response:
    if deck not in PREFERENCES["deck"] or not (name in CARDS or name in (*_SET_FILES, "back")):
        abort(404)
    return _respond(_card(deck, name), _TYPES[".svg"], version)


@pages.get("/cards/<version>/<deck>/<any(standard, set):pack>.json")
def card_pack(version: str, deck: str, pack: str) -> Response:
    """Serve a whole pack in one request, so that the script has every card at hand."""
    if deck not in PREFERENCES["deck"]:
        abort(404)
    return _respond(_pack(deck, pack), "application/json", version)


@cache
def _pack(deck: str, pack: str) -> tuple[bytes, bytes]:
    names = _SET_FILES if pack == "set" else {name: name for name in (*CARDS, "back")}
    images = {card: _card(deck, name)[0].decode() for name, card in names.items()}
    return _both_ways(json.dumps(images).encode())


@cache
def _static(name: str) -> tuple[bytes, bytes]:
    patterns = _STYLE_SHEETS.get(name, [f"**/{name}"])
    parts = [part for pattern in patterns for part in sorted(STATIC.glob(pattern))]
    whole = b"\n".join(part.read_bytes() for part in parts)
    return _both_ways(cssmin(whole) if name in _STYLE_SHEETS else whole)


@cache
def _card(deck: str, name: str) -> tuple[bytes, bytes]:
    if name in CARDS:
        svg = render_template("cards/face.svg", card=CARDS[name], deck=deck)
    elif name in _SET_FILES:
        svg = render_template("cards/set.svg", words=_SET_FILES[name].split())
    else:
        svg = render_template("cards/back.svg")
    return _both_ways(svg.encode())


def _both_ways(content: bytes) -> tuple[bytes, bytes]:
    return content, gzip.compress(content, mtime=0)


def _respond(content: tuple[bytes, bytes], kind: str, version: str) -> Response:
    headers = {
        # Another version's address, during an upgrade, must not keep this version's file.
        "Cache-Control": "public, max-age=31536000, immutable"
        if version == VERSION
        else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if request.accept_encodings["gzip"]:
        return Response(content[1], headers=headers | {"Content-Encoding": "gzip"}, mimetype=kind)
    return Response(content[0], headers=headers, mimetype=kind)
