"""Card images, styles and the script. Addresses carry a version, so they are cached for good."""

import gzip
from functools import cache

from flask import Blueprint, Response, abort, render_template, request

from webapp.model.cards import CARDS
from webapp.model.set_cards import SET_CARDS
from webapp.web.files import STATIC, VERSION
from webapp.web.session import PREFERENCES

pages = Blueprint("assets", __name__)

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_SET_FILES = {card.replace(" ", "-"): card for card in SET_CARDS}


@pages.get("/static/<version>/<name>")
def static_file(version: str, name: str) -> Response:
    if name not in ("site.css", "table.js", "icon.svg"):
        abort(404)
    return _respond(_static(name), _TYPES[name[name.index(".") :]], version)


@pages.get("/cards/<version>/<deck>/<name>.svg")
def card_image(version: str, deck: str, name: str) -> Response:
    if deck not in PREFERENCES["deck"] or not (name in CARDS or name in (*_SET_FILES, "back")):
        abort(404)
    return _respond(_card(deck, name), _TYPES[".svg"], version)


@cache
def _static(name: str) -> tuple[bytes, bytes]:
    # The style sheet is its parts in order: small files to edit, one request to load.
    parts = sorted(STATIC.glob("css/*.css")) if name == "site.css" else [STATIC / name]
    return _both_ways(b"\n".join(part.read_bytes() for part in parts))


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
