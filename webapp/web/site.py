"""What an app's views share."""

from typing import NamedTuple

from flask import current_app

from webapp.config import Settings
from webapp.store import Store
from webapp.store.janitor import Janitor
from webapp.training.lab import Lab
from webapp.web.rates import Rates


class Site(NamedTuple):
    store: Store
    rates: Rates
    janitor: Janitor
    settings: Settings
    lab: Lab


def site() -> Site:
    current: Site = current_app.extensions["upcard"]
    return current
