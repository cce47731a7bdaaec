"""A site holds what all of an app's views share."""

from typing import NamedTuple

from flask import current_app

from webapp.config import Settings
from webapp.store import Store
from webapp.web.http.rates import Rates
from webapp.worker import Worker


class Site(NamedTuple):
    store: Store
    rates: Rates
    worker: Worker
    settings: Settings


def site() -> Site:
    current: Site = current_app.extensions["upcard"]
    return current
