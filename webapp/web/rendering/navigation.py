"""The map of the site: its sections, their tabs, and where each page belongs."""

from typing import NamedTuple

from flask import request

from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.words import Message, _


class Tab(NamedTuple):
    name: Message
    endpoint: str
    pages: tuple[str, ...] = ()  # other endpoints, or whole blueprints, that belong to it
    takes_rules: bool = False


SECTION_NAMES = {
    "play": _("Play"),
    "learn": _("Learn"),
    "tools": _("Tools"),
    "history": _("History"),
    "settings": _("Settings"),
}
# A section's link leads to its first tab.
SECTIONS = {
    "play": (
        Tab(_("Games"), "lobby.show", ("lobby", "table", "judges")),
        Tab(_("With friends"), "friends.show", ("friends", "room")),
        Tab(_("Set-up"), "setup.show", ("setup",)),
    ),
    "learn": (
        Tab(_("Lessons"), "learn.listing", ("learn",)),
        Tab(_("Trainer"), "trainer.show", ("trainer",), takes_rules=True),
        Tab(_("Progress"), "trainer.mastery", takes_rules=True),
        Tab(_("Test"), "exam.show", ("exam",), takes_rules=True),
        Tab(_("Daily ten"), "daily.show", ("daily",)),
        Tab(_("Counting"), "school.listing", ("school", "counting")),
    ),
    "tools": (
        Tab(_("Strategy chart"), "coach.strategy", ("coach", "card"), takes_rules=True),
        Tab(_("Calculator"), "coach.calculator", takes_rules=True),
        Tab(_("Night out"), "trip.show", ("trip",), takes_rules=True),
        Tab(_("Betting systems"), "trip.systems", takes_rules=True),
        Tab(_("Rule costs"), "rules.costs", takes_rules=True),
        Tab(_("Side bets"), "rules.side_bets", takes_rules=True),
        Tab(_("Counts"), "counting.systems", ("counting.choose_a_system",), takes_rules=True),
        Tab(_("Index plays"), "counting.indices", takes_rules=True),
        Tab(_("Bet lab"), "lab.show", ("lab",), takes_rules=True),
        Tab(_("Glossary"), "glossary.show"),
    ),
    "history": (
        Tab(_("Rounds"), "history.listing", ("history",)),
        Tab(_("Matches"), "matches.listing", ("matches",)),
        Tab(_("Stats"), "stats.show"),
        Tab(_("Mistakes"), "stats.mistakes"),
        Tab(_("Fairness"), "fairness.listing", ("fairness",)),
        Tab(_("Import"), "importing.show", ("importing",)),
    ),
    "settings": (
        Tab(_("Preferences"), "lobby.preferences", ("lobby.save_preferences",)),
        Tab(_("Players"), "players.show", ("players",)),
        Tab(_("Devices"), "devices.show", ("devices", "link")),
    ),
}


class Location(NamedTuple):
    """Where in the site a page is. An error page is nowhere."""

    section: str = ""
    tab: str = ""


class TabLink(NamedTuple):
    name: Message
    endpoint: str
    values: dict[str, str]
    current: str  # the value of `aria-current`, or empty


_LOCATIONS = {
    page: Location(section, tab.endpoint)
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
        values = game if tab.endpoint == "setup.show" else rules if tab.takes_rules else {}
        current = "page" if tab.endpoint == request.endpoint else "true"
        links.append(
            TabLink(tab.name, tab.endpoint, values, current if tab.endpoint == here.tab else "")
        )
    return links
