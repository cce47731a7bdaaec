"""The site has five sections, every page is in one, and one thing has one name."""

import json
import re

import pytest

from tests.visitor import Visitor
from webapp.web.rendering import navigation
from webapp.web.rendering.files import VERSION

SECTIONS = ["Play", "Learn", "Tools", "History", "Settings"]
TERMS = ("house edge", "true count", "running count", "ramp", "push", "bankroll")


def texts(page, selector):
    return [" ".join(found.get_text().split()) for found in page.all(selector)]


@pytest.fixture
def tabs(visitor):
    """Open every tab of every section, as a player who has played a little."""
    visitor.open("/blackjack")
    visitor.play_rounds(3, "hit")
    pages = {}
    for section, address in zip(
        SECTIONS, visitor.page.values("href", ".masthead nav a"), strict=True
    ):
        first = visitor.open(address)
        for tab in first.all(".sections a"):
            page = visitor.open(tab["href"])
            below = {link.text: visitor.open(link["href"]) for link in page.all(".below a")}
            for name, each in (below or {tab.text: page}).items():
                assert texts(each, ".sections [aria-current]") == [tab.text]
                pages[section, name] = each
    return pages


def test_every_tab_opens_in_its_own_section_under_its_own_name(tabs):
    every = [tab for row in navigation.SECTIONS.values() for tab in row]
    assert len(tabs) == sum(len(tab.below) or 1 for tab in every)
    for (section, name), page in tabs.items():
        assert (page.status, texts(page, ".masthead nav a")) == (200, SECTIONS)
        assert texts(page, ".masthead [aria-current]") == [section]
        assert texts(page, ":is(.sections, .below) [aria-current=page]") == [name]
        if name not in ("Games", "Rounds", "Questions", "Plan"):  # these have the name above them
            assert name.lower() in page.text("title").lower()


def test_fairness_and_import_are_reached_from_the_history(visitor):
    page = visitor.open("/history")
    assert texts(page, ".sections a") == ["Rounds", "Matches", "Stats", "Mistakes"]
    assert {"/fairness", "/history/import"} <= set(page.values("href", "main .button"))


def test_a_page_that_uses_a_term_links_it_to_the_glossary(tabs):
    entries = tabs.pop(("Tools", "Glossary")).values("id", ".glossary div")
    for where, page in tabs.items():
        linked = {href.partition("#")[2] for href in page.values("href", ".term")}
        prose = page.text("main :is(p, dt, li):not(.round-row, .result-line)")
        used = {term.replace(" ", "-") for term in TERMS if re.search(rf"\b{term}", prose, re.I)}
        assert used <= linked <= set(entries), where


def test_every_page_of_the_site_has_a_section(app):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.endpoint.startswith(
            ("assets", "door", "robots", "offline")
        ):
            with app.test_request_context() as context:
                context.request.url_rule = rule
                assert navigation.location().section, rule


def test_tabs_pass_the_rules_in_the_address_on(visitor):
    page = visitor.open("/strategy", decks="2", soft17="maybe")
    assert page.values("href", ".sections a")[1:] == ["/trip?decks=2", "/indices?decks=2"]
    assert page.values("href", ".below a")[1] == "/calculator?decks=2"


@pytest.mark.parametrize("root", ["", "/club"])
def test_the_site_can_be_installed_wherever_it_is_mounted(make_app, root):
    visitor = Visitor(make_app(prefix=root))
    [address] = visitor.open(f"{root}/").values("href", "[rel=manifest]")
    manifest = json.loads(visitor.client.get(address).text)
    assert (manifest["start_url"], manifest["scope"]) == (f"{root}/", f"{root}/")
    for icon in manifest["icons"]:
        image = visitor.client.get(icon["src"]).data
        assert f"{int.from_bytes(image[16:20])}x{int.from_bytes(image[20:24])}" == icon["sizes"]
    worker = visitor.client.get(f"{root}/worker.js")
    assert (VERSION in worker.text, f'"{root}/strategy/offline"' in worker.text) == (True, True)
    assert worker.headers["Cache-Control"] == "no-cache"


def test_the_offline_chart_is_the_chart_and_has_nothing_of_the_visitor(visitor):
    offline = visitor.open("/strategy/offline", decks="1")
    assert "Set-Cookie" not in offline.response.headers
    assert not offline.has("form, script")
    assert offline.values("data-move") == visitor.open("/strategy", decks="1").values("data-move")
