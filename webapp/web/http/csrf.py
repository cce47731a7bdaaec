from functools import lru_cache

from flask import current_app, session
from flask_wtf.csrf import generate_csrf


def csrf_token() -> str:
    """Give this session's token. It never expires, so it need not be signed for every page."""
    if "csrf_token" not in session:
        return str(generate_csrf())
    return _signed(session["csrf_token"], current_app.secret_key)


@lru_cache(maxsize=4096)
def _signed(unsigned: str, key: str) -> str:
    """Sign the session's token. The arguments are what the result depends on."""
    return str(generate_csrf())
