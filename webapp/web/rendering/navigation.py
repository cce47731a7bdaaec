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
    below: tuple["Tab", ...] = ()  # a second row, which begins with the tab's own page


def _leading_to(name: Message, *below: Tab) -> Tab:
    return below[0]._replace(name=name, below=below)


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
        _leading_to(
            _("Duel"),
            Tab(_("New duel"), "duel.show", ("duel",)),
            Tab(_("Lesson"), "duel.lesson"),
            Tab(_("Study"), "duel.study"),
        ),
        Tab(_("Friends"), "friends.show", ("friends", "room")),
        Tab(_("Challenge"), "challenge.new", ("challenge", "entrant", "hands")),
        Tab(_("Set-up"), "setup.show", ("setup",)),
    ),
    "learn": (
        Tab(_("Lessons"), "learn.listing", ("learn",)),
        _leading_to(
            _("Trainer"),
            Tab(_("Questions"), "trainer.show", ("trainer",), takes_rules=True),
            Tab(_("Progress"), "trainer.mastery", takes_rules=True),
        ),
        Tab(_("Test"), "exam.show", ("exam",), takes_rules=True),
        _leading_to(
            _("Puzzles"),
            Tab(_("Rated"), "puzzles.show", ("puzzles",)),
            Tab(_("Sprint"), "sprint.show", ("sprint",)),
            Tab(_("Daily ten"), "daily.show", ("daily",)),
            Tab(_("Your rating"), "puzzles.rating"),
        ),
        Tab(_("Counting"), "school.listing", ("school", "counting")),
    ),
    "tools": (
        _leading_to(
            _("Chart"),
            Tab(_("Strategy chart"), "coach.strategy", ("coach", "card"), takes_rules=True),
            Tab(_("Calculator"), "coach.calculator", takes_rules=True),
            Tab(_("Glossary"), "glossary.show"),
        ),
        _leading_to(
            _("Night out"),
            Tab(_("Plan"), "trip.show", ("trip",), takes_rules=True),
            Tab(_("Betting systems"), "trip.systems", takes_rules=True),
            Tab(_("Rule costs"), "rules.costs", takes_rules=True),
            Tab(_("Side bets"), "rules.side_bets", takes_rules=True),
        ),
        _leading_to(
            _("Counting"),
            Tab(_("Index plays"), "counting.indices", takes_rules=True),
            Tab(_("Counts"), "counting.systems", ("counting.choose_a_system",), takes_rules=True),
            Tab(_("Bet lab"), "lab.show", ("lab",), takes_rules=True),
        ),
    ),
    "history": (
        Tab(_("Rounds"), "history.listing", ("history", "fairness", "importing")),
        Tab(_("Matches"), "matches.listing", ("matches",)),
        Tab(_("Stats"), "stats.show"),
        Tab(_("Mistakes"), "stats.mistakes"),
    ),
    "settings": (
        Tab(_("Preferences"), "lobby.preferences", ("lobby.save_preferences", "language")),
        Tab(_("Players"), "players.show", ("players",)),
        Tab(_("Devices"), "devices.show", ("devices", "link")),
    ),
}


class Location(NamedTuple):
    """Where in the site a page is. An error page is nowhere."""

    section: str = ""
    tabs: tuple[Tab, ...] = ()  # its tab, and any below that


class TabLink(NamedTuple):
    name: Message
    endpoint: str
    values: dict[str, str]
    current: str  # the value of `aria-current`, or empty


_LOCATIONS = {
    page: Location(section, (tab, own) if tab.below else (tab,))
    for section, tabs in SECTIONS.items()
    for tab in tabs
    for own in tab.below or (tab,)
    for page in (own.endpoint, *own.pages)
}


def location() -> Location:
    endpoint = request.endpoint or ""
    return _LOCATIONS.get(endpoint) or _LOCATIONS.get(endpoint.partition(".")[0], Location())


def tab_rows() -> list[tuple[Message, list[TabLink]]]:
    """This page's rows of tabs, by name. Those that take rules get the ones in the address."""
    (section, current), options = location(), Rules.OPTIONS
    rules = {name: value for name, value in request.args.items() if value in options.get(name, ())}
    game = {"game": (request.view_args or {}).get("game", blackjack.INFO.slug)}

    def link(tab: Tab) -> TabLink:
        values = game if tab.endpoint == "setup.show" else rules if tab.takes_rules else {}
        state = "page" if tab.endpoint == request.endpoint and not tab.below else "true"
        return TabLink(tab.name, tab.endpoint, values, state if tab in current else "")

    rows = [(SECTION_NAMES[section], SECTIONS[section]), (current[0].name, current[0].below)]
    return [(name, list(map(link, tabs))) for name, tabs in rows if tabs]
