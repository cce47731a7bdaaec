"""The language of each request, and caches that keep languages apart."""

import io
from collections.abc import Callable
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from typing import Any, TypeVar

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol
from flask import Flask, Response, g, request

from webapp.web.http import session
from webapp.web.http.cookie import has_no_session
from webapp.web.rendering import figures
from webapp.web.rendering.files import CATALOGUES
from webapp.words import LANGUAGE, LOCALES, Language

Answer = TypeVar("Answer")
NAMES = {code: str(Locale(code).get_display_name()).capitalize() for code in LOCALES}  # in itself


def register(app: Flask) -> None:
    app.before_request(choose)
    app.after_request(_say_what_decides)
    app.teardown_request(_forget)


@cache
def language(code: str) -> Language:
    locale = LOCALES[code]
    return Language(locale, catalogue(code), figures.number, get_decimal_symbol(locale))


def catalogue(code: str) -> NullTranslations:
    """Compiled as it is first needed, so that no way of installing has a step for it."""
    if code == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def language_code() -> str:
    return LANGUAGE.get().locale.partition("_")[0]


def cached_words(work: Callable[..., Answer]) -> Callable[..., Answer]:
    """Remember what a function or a macro says. Only its few, plain arguments may decide that."""
    cached = lru_cache(512 * len(LOCALES))(lambda _, *arguments: work(*arguments))

    def in_this_language(*arguments: Any) -> Answer:
        return cached(LANGUAGE.get(), *arguments)

    return in_this_language


def choose() -> None:
    """Go by the preference. Call it again if that changes, as another device's may arrive."""
    chosen = request.args if has_no_session(request) else session.chosen_preferences()
    if (code := chosen.get("language", "")) not in LOCALES:
        code = _of_the_browser()
    g.setdefault("language_before", LANGUAGE.set(language(code)))


def _of_the_browser() -> str:
    """The best that it asks for, whatever the region: "de-AT, en" wants German."""
    asked = (tag for tag, quality in request.accept_languages if quality)
    codes = (tag.replace("_", "-").partition("-")[0].lower() for tag in asked)
    return next((code for code in codes if code in LOCALES), "en")


def _say_what_decides(response: Response) -> Response:
    """A browser or a proxy may keep a few pages, and must keep their languages apart."""
    if response.headers.get("Cache-Control", "public").startswith(("private", "no-cache")):
        response.vary.update(("Accept-Language", "Cookie"))
    return response


def _forget(_: BaseException | None) -> None:
    if "language_before" in g:
        LANGUAGE.reset(g.pop("language_before"))
