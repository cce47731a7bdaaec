"""Jinja, tuned for the table page. Templates mean the same as they would without this."""

import re
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from types import BuiltinFunctionType
from typing import Any

from flask.templating import Environment
from jinja2.runtime import Context, Macro


def kept(macro: Callable[..., str]) -> Callable[..., str]:
    """A macro that remembers its output. It must depend on nothing but its arguments."""
    return lru_cache(512)(lambda *arguments: macro(*arguments))


_PLAIN_CALLS = (Macro, type(kept(str)), BuiltinFunctionType)
_BOOKKEEPING = {"_loop_vars", "_block_vars"}


class _Context(Context):
    def call(self, callee: Any, /, *arguments: Any, **named: Any) -> Any:
        # Jinja inspects every callee to see what it wants passed in. These want nothing.
        if type(callee) in _PLAIN_CALLS and named.keys() <= _BOOKKEEPING:
            return callee(*arguments)
        return super().call(callee, *arguments, **named)


class Templates(Environment):
    context_class = _Context

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts. Jinja would try an attribute first, and pay for the exception.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is walked key by key at every `import` of every render.
        return {**self.globals, **(d or {})}

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for whoever reads the template, and is not sent."""
        return re.sub(r"(?m)^ +", "", source)
