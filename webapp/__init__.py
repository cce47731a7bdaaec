"""Upcard, a self-hosted card-game site."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

# NumPy reads this as it loads, which no module here can make it do any sooner. Its own threads
# would only spin after every move.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

if TYPE_CHECKING:
    from flask import Flask

    from webapp.config import Settings


def create_app(settings: Settings | None = None) -> Flask:
    """Make the WSGI app. Without `settings`, read them from the environment."""
    # Imported here, since the library must load with no other package.
    from webapp.config import require_numpy

    require_numpy()
    from webapp.app import build_app

    return build_app(settings)
