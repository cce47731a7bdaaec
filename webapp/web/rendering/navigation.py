"""This module is the map of the site: its sections, their tabs, and where each page belongs.

The names of sections and tabs are in `templates/messages/site.html`.
"""

from typing import NamedTuple

from flask import request

from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules


class Tab(NamedTuple):
    name: str
    endpoint: str
    pages: tuple[str, ...] = ()  # other endpoints, or whole blueprints, that belong to it
    takes_rules: bool = False


# A section's link leads to its first tab.
SECTIONS = {
    "play": (
        Tab("games", "lobby.show", ("lobby", "table", "judges")),
        Tab("friends", "friends.show", ("friends", "room")),
        Tab("set-up", "setup.show", ("setup",)),
    ),
    "learn": (
        Tab("lessons", "learn.listing", ("learn",)),
        Tab("trainer", "trainer.show", ("trainer",), takes_rules=True),
        Tab("progress", "trainer.mastery", takes_rules=True),
        Tab("test", "exam.show", ("exam",), takes_rules=True),
        Tab("daily", "daily.show", ("daily",)),
        Tab("counting", "school.listing", ("school", "counting")),
    ),
    "tools": (
        Tab("chart", "coach.strategy", ("coach", "card"), takes_rules=True),
        Tab("calculator", "coach.calculator", takes_rules=True),
        Tab("trip", "trip.show", ("trip",), takes_rules=True),
        Tab("systems", "trip.systems", takes_rules=True),
        Tab("rule-costs", "rules.costs", takes_rules=True),
        Tab("side-bets", "rules.side_bets", takes_rules=True),
        Tab("counts", "counting.systems", ("counting.choose_a_system",), takes_rules=True),
        Tab("indices", "counting.indices", takes_rules=True),
        Tab("lab", "lab.show", ("lab",), takes_rules=True),
        Tab("glossary", "glossary.show"),
    ),
    "history": (
        Tab("rounds", "history.listing", ("history",)),
        Tab("stats", "stats.show"),
        Tab("mistakes", "stats.mistakes"),
        Tab("fairness", "fairness.listing", ("fairness",)),
        Tab("import", "importing.show", ("importing",)),
    ),
    "settings": (
        Tab("preferences", "lobby.preferences", ("lobby.save_preferences",)),
        Tab("devices", "devices.show", ("devices", "link")),
    ),
}


class Location(NamedTuple):
    """A location says where in the site a page is. An error page is nowhere."""

    section: str = ""
    tab: str = ""


class TabLink(NamedTuple):
    name: str
    endpoint: str
    values: dict[str, str]
    current: str  # the value of `aria-current`, or empty


_LOCATIONS = {
    page: Location(section, tab.name)
    for section, tabs in SECTIONS.items()
    for tab in tabs
    for page in (tab.endpoint, *tab.pages)
}


def location() -> Location:
    endpoint = request.endpoint or ""
    return _LOCATIONS.get(endpoint) or _LOCATIONS.get(endpoint.partition(".")[0], Location())


def tab_links() -> list[TabLink]:
    """List the tabs of this page's section. Those that take rules get the ones in the address."""
    here, options = location(), Rules.OPTIONS
    rules = {name: value for name, value in request.args.items() if value in options.get(name, ())}
    game = {"game": (request.view_args or {}).get("game", blackjack.INFO.slug)}
    links = []
    for tab in SECTIONS.get(here.section, ()):
        values = game if tab.name == "set-up" else rules if tab.takes_rules else {}
        current = "page" if tab.endpoint == request.endpoint else "true"
        links.append(
            TabLink(tab.name, tab.endpoint, values, current if tab.name == here.tab else "")
        )
    return links
