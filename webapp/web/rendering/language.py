"""The language of each request, and caches that keep languages apart."""

from collections.abc import Callable
from functools import lru_cache
from gettext import NullTranslations
from typing import Any, TypeVar

from flask import Flask, g, request

from webapp.web.rendering import figures
from webapp.words import LANGUAGE, Language

Answer = TypeVar("Answer")


def language(locale: str, catalogue: NullTranslations) -> Language:
    return Language(locale, catalogue, figures.number)


LANGUAGES = {"en": language("en_GB", NullTranslations())}


def register(app: Flask) -> None:
    app.before_request(_choose)
    app.teardown_request(_forget)


def language_code() -> str:
    return LANGUAGE.get().locale.partition("_")[0]


def cached_words(work: Callable[..., Answer]) -> Callable[..., Answer]:
    """Remember what a function or a macro says. Only its few, plain arguments may decide that."""
    cached = lru_cache(512)(lambda _, *arguments: work(*arguments))

    def in_this_language(*arguments: Any) -> Answer:
        return cached(LANGUAGE.get(), *arguments)

    return in_this_language


def _choose() -> None:
    g.language_before = LANGUAGE.set(
        LANGUAGES[request.accept_languages.best_match(LANGUAGES, "en")]
    )


def _forget(_: BaseException | None) -> None:
    if "language_before" in g:
        LANGUAGE.reset(g.pop("language_before"))
