"""A site holds what all of an app's views share."""

from typing import NamedTuple

from flask import current_app

from webapp.config import Settings
from webapp.store import Store
from webapp.store.upkeep.janitor import Janitor
from webapp.training.counting.lab import Lab
from webapp.web.http.rates import Rates


class Site(NamedTuple):
    store: Store
    rates: Rates
    janitor: Janitor
    settings: Settings
    lab: Lab


def site() -> Site:
    current: Site = current_app.extensions["upcard"]
    return current
