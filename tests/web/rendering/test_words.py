"""One extraction finds every word, and a made-up language shows any that it would miss."""

import ast
import io
import re
import time
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from babel.messages import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from jinja2 import Environment, nodes
from markupsafe import escape
from selectolax.lexbor import LexborHTMLParser

from tests.model.strategies import allowed
from tests.programs import wait_until
from tests.visitor import Page, Visitor
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import Rules
from webapp.training.counting.drills import DRILLS
from webapp.training.lessons.curriculum import LESSONS
from webapp.training.puzzles import bank
from webapp.web.rendering import language
from webapp.web.rendering.sentences import capitalized, listing, with_commas
from webapp.web.table.games import blackjack_rules
from webapp.words import LOCALES, _

ROOT = Path(__file__).parents[3]
# Greek has other letters for Babel's own words, and its point and comma are the other way round.
GREEK_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.,",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ․‚",
)
NOT_WORDS = re.compile(r"(<[^>]*>|%\(\w+\)s|%%|&\w+;)")
SPOKEN = ("alt", "title", "placeholder", "aria-label", "data-you", "data-when-offline")
# The site's and languages' names, ranks, keys, addresses, and what is typed or read by a program.
IN_ANY_LANGUAGE = re.compile(
    r"Upcard|UTC|\b[A-Z]\b|\bEnter\b|http\S+|'[^']*'|6D H17 DAS[^a-z]*|8h 6c 8s 10d"
    r"|KTJJT 220\s+32T3K 765|5H 5C 6S 7S KD|^(English|Español|Deutsch)$"
)
UNMARKED = re.compile(r"[A-Za-z]{2,}|\d\.\d\d?(?!\d)")


@cache
def extracted(folder):
    file = folder / "messages.pot"
    command = ["pybabel", "-q", "extract", "-F", ROOT / "pyproject.toml", "-o", file, ROOT]
    CommandLineInterface().run(list(map(str, command)))
    with file.open() as lines:
        return [message for message in read_po(lines) if message.id]


@pytest.fixture
def messages(tmp_path_factory):
    return extracted(tmp_path_factory.getbasetemp())


def made_up(sentence):
    parts = NOT_WORDS.split(sentence)
    return "".join(part if n % 2 else part.translate(GREEK_LETTERS) for n, part in enumerate(parts))


@pytest.fixture
def greek(messages, monkeypatch, make_app):
    """A visitor whose browser asks for the made-up language."""
    catalogue, compiled = Catalog("el"), io.BytesIO()
    for each in messages:
        said = tuple(map(made_up, each.id)) if each.pluralizable else made_up(each.id)
        catalogue.add(each.id, said, context=each.context)
    write_mo(compiled, catalogue)
    translations = Translations(io.BytesIO(compiled.getvalue()))
    monkeypatch.setitem(LOCALES, "el", "el")
    with patch.object(language, "catalogue", return_value=translations):
        language.language("el")  # which is kept
    return Visitor(make_app(), HTTP_ACCEPT_LANGUAGE="el")


def unmarked(html):
    """The texts on a page that have English words, or English numbers."""
    tree = LexborHTMLParser(html)
    texts = [node.attrs.get(name) or "" for node in tree.css("*") for name in SPOKEN]
    for words in tree.css("#words"):
        texts += [text for name, text in words.attributes.items() if name.startswith("data-")]
    for node in tree.css("script, code, kbd, textarea, .address, [translate=no]")[::-1]:
        node.decompose()
    texts += tree.root.text(separator="\0").split("\0")
    return {
        text.strip() for text in texts if UNMARKED.search(IN_ANY_LANGUAGE.sub("", text.strip()))
    }


def play(visitor):
    for game in GAMES:
        visitor.open(f"/{game}")
        visitor.play("deal")
        if game == "set":
            visitor.play("claim")
            visitor.play("hint" if "hint" in visitor.page.moves else "more")
            visitor.play("resign")
        visitor.finish()
        visitor.open(f"/{game}/setup")
    visitor.sit_down("Άννα", "Βο", side_bet="pairs", computers="2", coach="hints", count="yes")
    visitor.play("deal", bet_1="501")
    for prefer in ("hit", "split", "double", "surrender"):
        visitor.play_rounds(3, prefer, bet_1="15", side_1="5")
    visitor.sit_down("Άννα", cards="8h Ac 8s 9d 3c Kh 9s 7d", standard="exact", computers="0")
    visitor.play("deal insure split double stand")
    visitor.play("leave")
    for round_id in visitor.rounds()[::3]:
        visitor.open(f"/history/{round_id}", move=0)
    visitor.post("/blackjack", {"move": "deal"})


def every_page(visitor):
    visitor.open("/blackjack")
    visitor.play_rounds(12, "hit")
    for rule in visitor.app.url_map.iter_rules():
        is_a_page = "GET" in rule.methods and not rule.arguments and "." not in rule.rule
        if is_a_page and rule.endpoint not in ("robots.health", "counting.systems"):
            visitor.open(rule.rule)
    for path in (
        "/nowhere",
        "/calculator?hand=soft+18&up=9&seen=K+5",
        "/calculator?hand=A+A+A&up=A&decks=1&seen=A",
        "/strategy?charlie=5&free_bets=yes",
        "/strategy/card-1.svg",
        "/trip?bet=15&cash=300&bet-2=25&written-2=2D+H17&betting=paroli",
        "/trip?bet=0&hours=99",
        "/lab?unit=0&ramp=1+2+-",
        "/count/systems?penetration=0",
        "/history?from=1",
        "/poker/judge?hands=AS+KS+QS+JS+9S%0AAD+KD+QD+JD+8D",
        "/poker/judge?hands=AS",
    ):
        visitor.open(path)
    wait_until(lambda: visitor.open("/lab").has("[data-win]"))
    visitor.post("/camel-cards", {"move": "deal"})
    visitor.open("/preferences")
    visitor.press(".saving button")


def study(visitor):
    def answer_all(most):
        for __ in range(most):
            if moves := sorted(visitor.page.moves - {"start"}):
                move = "next" if "next" in moves else moves[tries.pop() % len(moves)]
                visitor.press(f"button[name=move][value='{move}']", bet_1="50")

    tries = list(range(2000))
    for slug in LESSONS:
        visitor.open(f"/learn/{slug}")
        answer_all(14)
    for slug, drill in DRILLS.items():
        visitor.open(f"/count/{slug}")
        if drill.task:
            visitor.play("start")
            answer_all(4 * (slug != "countdown") + 4)
    for path, most in (("/train", 42), ("/daily", 10), ("/train/test", 62)):
        if "start" in visitor.open(path).moves:
            visitor.play("start")
        answer_all(most)


def puzzle(visitor):
    """One of each theme and rule, for the sentences that explain them."""
    sorts = {(p.theme, p.rules, p.is_by_the_chart, bool(p.score[1:])): p for p in bank.puzzles()}
    for each in sorts.values():
        with patch.object(bank, "pick", return_value=each):
            visitor.open("/puzzles")
            for __ in range(2):
                visitor.play(f"{min(visitor.page.moves)} next", bet_1="50")
    visitor.open("/puzzles/rating")
    visitor.open("/puzzles/sprint")
    visitor.play("start hit stand stand hit")
    with patch.object(time, "time", return_value=time.time() + 200):
        visitor.open("/puzzles/sprint")


def started_table(host, friend, friends_name, **fields):
    host.open("/friends")
    room = host.play("open", **fields).response.request.path
    friend.open(room)
    friend.play("sit", name=friends_name)
    host.open(room)
    host.play("start")
    return room


def meet(visitor):
    friend = Visitor(visitor.app, HTTP_ACCEPT_LANGUAGE="el")
    room = started_table(visitor, friend, "Βο", player_1="Άννα", rounds="5")
    for each in (visitor, friend) * 20:
        if moves := each.open(room).moves & {"bet", "stand", "decline"}:
            assert each.play(moves.pop()).status == 200
    assert visitor.open(room).has("[data-winner]")
    visitor.open(f"/matches/{visitor.open('/matches').values('data-match')[0]}")
    visitor.open("/players")
    visitor.play("save", **{"new-name": "Γιώ"})
    visitor.play("join")
    for path in ("/", "/stats", "/train", "/learn", "/history", "/rivalry?one=Άννα&other=Βο"):
        visitor.open(path)
    friend.sit_down("Άννα")
    friend.play_rounds(1)
    export = visitor.client.get("/history.json").data
    friend.join(visitor.code())
    visitor.open("/devices")
    visitor.code("recovery")
    visitor.open("/history/delete")
    for file in (export[:-9], export.replace(b'"net":', b'"net":1', 1), export):
        visitor.open("/history/import")
        visitor.play("import", file=(io.BytesIO(file), "history.json"))


def duel(visitor):
    for fields in ({"player_2": "Βο"}, {"level": "1"}, {"level": "4"}):
        visitor.open("/duel")
        visitor.play("open", player_1="Άννα", **fields)
        visitor.play("bet", bet_1="15")
        while not visitor.page.has("[data-winner]"):
            visitor.play(min(visitor.page.moves & {"bet", "hit", "insure"}), bet_1="40", bet_2="90")
        for address in visitor.page.values("href", "#every-decision a")[-6:]:
            visitor.open(address)
    visitor.open(f"/history/{visitor.rounds()[0]}")
    for path in ("/", "/duel?player-1=Άννα", "/matches", "/rivalry?one=Άννα&other=Βο", "/stats"):
        visitor.open(path)
    visitor.open("/duel/study?lead=7&first=5")


def challenge(visitor):
    visitor.open("/challenge")
    board = visitor.play("open").response.request.path
    visitor.play("enter", name="")
    visitor.play("enter", name="Άννα")
    while moves := visitor.page.moves & {"deal", "hit", "insure"}:
        visitor.play(moves.pop())
    visitor.open(visitor.page.one("#finished")["href"])
    for path in (
        "/",
        "/challenge",
        "/stats",
        f"{board}/hands",
        f"{board}/hands/1",
        f"{board}x",
        board,
    ):
        visitor.open(path)
    visitor.play("close")


def pages_of(walk, visitor, monkeypatch):
    pages, read = [], Page.__init__
    monkeypatch.setattr(
        Page, "__init__", lambda page, answer: read(page, answer) or pages.append(page)
    )
    walk(visitor)
    assert len(pages) > 20 and all(page.status < 500 for page in pages)
    return pages


@pytest.mark.parametrize("walk", [play, every_page, study, puzzle, meet, duel, challenge])
def test_no_word_is_left_unmarked(walk, greek, monkeypatch):
    pages = pages_of(walk, greek, monkeypatch)
    assert {text for page in pages for text in unmarked(page.html)} == set()


def test_the_walk_notices_an_english_word_or_number():
    html = '<p title="Sound">Ωμεγα <b>Hit</b> <i>1.5</i> <i>1,5</i></p>'
    assert unmarked(html) == {"Sound", "Hit", "1.5"}


def test_one_visitors_language_never_reaches_anothers_page(greek):
    english = Visitor(greek.app)
    for path in ("/blackjack", "/strategy", "/train"):
        before = english.open(path).text("header, .small-print, .quiet")
        assert not unmarked(greek.open(path).html)
        assert english.open(path).text("header, .small-print, .quiet") == before
    assert [each.page.one("html")["lang"] for each in (greek, english)] == ["el", "en"]


def test_no_template_has_words_outside_a_message():
    """Branches that no walk reaches count too."""
    templates = Environment(extensions=["jinja2.ext.i18n"])
    for file in ROOT.glob("templates/**/*.html"):
        data = templates.parse(file.read_text()).find_all(nodes.TemplateData)
        html = " ".join(each.data for each in data)
        sentences = {text for text in unmarked(html) if re.search(r"\b[A-Z][a-z]+\b", text)}
        assert not sentences, file


def test_every_message_in_python_is_a_literal_that_is_extracted(messages):
    known = {each.id[0] if each.pluralizable else each.id for each in messages}
    for file in ROOT.glob("webapp/**/*.py"):
        for call in ast.walk(ast.parse(file.read_text())):
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name in ("_", "ngettext", "pgettext"):
                assert call.args[name == "pgettext"].value in known, (file, call.lineno)


def test_every_message_can_be_filled_and_goes_on_from_no_other(messages):
    for each in messages:
        for sentence in each.id if each.pluralizable else [each.id]:
            assert "%" not in re.sub(r"%%|%\(\w+\)s", "", sentence), each.locations
            assert sentence[0] not in ",.;: ", each.locations
            assert '="' not in NOT_WORDS.sub("", sentence), each.locations


def test_what_fills_a_blank_stays_text():
    said = _("<b>%(name)s</b> wins.", name=with_commas(["<i>", "%(name)s"]))
    assert escape(said) == "<b>&lt;i&gt;, %(name)s</b> wins."
    assert capitalized(listing(["<i>", "{0}"])) == "&lt;i&gt; and {0}"


@pytest.mark.parametrize("name", Rules.OPTIONS)
def test_every_rule_has_words_of_its_own(name):
    choices = [Rules.parse(allowed(Rules().fields | {name: v})) for v in Rules.OPTIONS[name]]
    for in_words in (blackjack_rules.all_rules, blackjack_rules.in_short):
        assert len({str(in_words(rules)) for rules in choices}) == len(choices)
