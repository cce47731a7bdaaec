"""Choosing a language, and playing in it."""

import re

import pytest

from tests.visitor import Visitor
from tests.web.rendering import test_words as walks
from tests.web.rendering.test_catalogues import TRANSLATED


def speaking(app, language):
    return Visitor(app, HTTP_ACCEPT_LANGUAGE=language)


def language_of(page):
    return page.one("html")["lang"]


def switch(visitor, code, **headers):
    return visitor.client.post("/language", data={"language": code}, headers=headers)


@pytest.mark.parametrize(
    ("asked", "used"),
    [
        ("de-AT,en;q=0.8", "de"),
        ("en-US,de;q=0.9", "en"),
        ("fr,es-MX;q=0.7,en;q=0.5", "es"),
        ("en;q=0.2,ZH-hant-MO", "zh"),
        ("de;q=0,fr", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_language_comes_first(app, asked, used):
    assert language_of(speaking(app, asked).open("/")) == used


def test_the_switch_names_each_language_in_itself_and_stays_on_the_page(app):
    visitor = speaking(app, "de")
    names = [button.text for button in visitor.open("/").all(".languages button")]
    assert names == ["English", "Español", "Deutsch", "中文"]
    answer = switch(visitor, "es", Referer="http://localhost/strategy?decks=2")
    assert answer.location == "/strategy?decks=2"
    assert visitor.open("/strategy").text("h1") == "Tabla de estrategia"
    assert visitor.page.has("#model-made")
    visitor.open("/preferences")
    assert language_of(visitor.press(".saving button", language="auto")) == "de"


@pytest.mark.parametrize(
    "referrer",
    ["", "https://example.org/x", "http://localhost//x.org", "http://localhost.example.org/"],
)
def test_the_switch_leads_only_to_a_page_of_this_site(app, referrer):
    assert switch(Visitor(app), "de", Referer=referrer).location == "/"


def test_another_site_cannot_switch_it_or_replace_the_cookie(app):
    for origin in ("https://example.org", "null"):
        assert "Set-Cookie" not in switch(Visitor(app), "de", Origin=origin).headers
    assert "Set-Cookie" not in switch(Visitor(app), "xx").headers
    assert "Set-Cookie" in switch(Visitor(app), "de", Origin="http://localhost").headers


def test_the_password_page_has_the_switch_which_lets_nobody_in(make_app):
    stranger = Visitor(make_app(password="open sesame"))
    assert stranger.open("/").has(".languages")
    switch(stranger, "de")
    assert (stranger.open("/").status, stranger.page.text("label")) == (401, "Passwort")


def test_a_linked_device_follows_at_once(app):
    one, other = Visitor(app), Visitor(app)
    one.open("/blackjack")
    one.play_rounds(1)
    other.join(one.code())
    switch(one, "zh")
    assert language_of(other.open("/blackjack")) == "zh"


def test_each_friend_reads_a_shared_table_in_their_own_language(app):
    host, guest = speaking(app, "de"), speaking(app, "zh")
    room = walks.started_table(host, guest, "Bo", player_1="Ann")
    for each in (host, guest) * 6:
        if moves := each.open(room).moves & {"bet", "stand", "decline"}:
            each.play(moves.pop())
        assert not re.search("[一-鿿]", host.open(room).text())
        assert not re.search("Dealer|Einsatz|Runde", guest.open(room).text())


def test_what_may_be_cached_says_that_it_depends_on_the_language(app):
    for path in ("/manifest.webmanifest", "/poker/judge"):
        assert "Accept-Language" in speaking(app, "de").client.get(path).vary


def test_the_offline_chart_takes_its_language_from_its_address(app):
    assert language_of(speaking(app, "de").open("/strategy/offline", language="zh")) == "zh"


def test_a_player_without_a_name_is_shown_in_the_language_and_stays_the_same_player(app):
    visitor = speaking(app, "de")
    visitor.open("/blackjack")
    visitor.play_rounds(1)
    assert visitor.page.one("[name=name-1]")["value"] == "Spieler 1"
    for path, button in (("/blackjack/setup", "main .primary"), ("/players", "[value=save]")):
        assert "Spieler 1" in visitor.open(path).values("value")
        assert visitor.press(button).status == 200
    assert "Spieler 1" in visitor.open("/duel").values("value")
    visitor.play("open", level="1")
    assert visitor.open("/players").values("data-profile") == ["Player 1"]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_moves_key_and_its_letter_on_the_chart_never_mean_different_moves(app, code):
    page = speaking(app, code).open("/train")
    keys = {each["value"]: each["aria-keyshortcuts"] for each in page.all(".move[data-key]")}
    assert len(set(keys.values())) == len(keys) == 5
    cells = speaking(app, code).open("/strategy").all(".chart td")
    letters = {cell.text.strip()[0] for cell in cells}
    assert len(letters) == 5
    assert code == "zh" or letters == set(keys.values())


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("walk", [walks.play, walks.every_page, walks.study, walks.duel])
def test_every_page_is_filled_in(make_app, code, walk, monkeypatch):
    pages = walks.pages_of(walk, speaking(make_app(), code), monkeypatch)
    assert not [page for page in pages if re.search(r"%\(\w+\)s|&lt;/?(b|a|bdi)&gt;", page.html)]
