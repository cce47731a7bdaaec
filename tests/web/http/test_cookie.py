"""The cookie is the only key to a history, and no accident replaces it."""

from email.utils import parsedate_to_datetime
from http.cookies import SimpleCookie
from random import Random

import pytest

from tests.visitor import KEY, Visitor
from webapp.model.games import GAMES
from webapp.web.http.cookie import DAY, LARGEST_COOKIE, cookie_name

OTHER_KEY = "another key, as long as the first one"


def plays_a_round(visitor):
    visitor.open("/high-low")
    visitor.play("deal")
    return visitor


def cookies_set(response):
    return SimpleCookie("\n".join(response.headers.getlist("Set-Cookie")))


def expiry(response):
    [cookie] = cookies_set(response).values()
    return parsedate_to_datetime(cookie["expires"]).timestamp()


def test_it_is_written_when_it_changes_and_renewed_at_most_daily(visitor, clock):
    now = clock(0)
    response = visitor.client.get("/blackjack")
    assert response.headers["Set-Cookie"].endswith("HttpOnly; Path=/; SameSite=Lax")
    assert expiry(response) == now + 400 * DAY
    clock(DAY - 1)
    assert not cookies_set(visitor.client.get("/blackjack"))
    now = clock(399 * DAY)
    assert expiry(visitor.client.get("/")) == now + 400 * DAY
    assert not cookies_set(visitor.client.get("/history"))


@pytest.mark.parametrize("error", [-2, -500 * DAY, 500 * DAY])
def test_a_wrong_clock_neither_refuses_nor_expires_it(visitor, clock, error):
    now = clock(0)
    form = plays_a_round(visitor).page.form("#do-deal")
    clock(error)
    assert expiry(visitor.client.post(form[0], data=form[1])) >= now + 400 * DAY
    assert len(visitor.rounds()) == 2


@pytest.mark.parametrize("database", ["upcard.sqlite3", "another"], ids=["wrong key", "other site"])
def test_a_site_with_another_key_leaves_it_alone(make_app, tmp_path, database):
    first, second = make_app(), make_app(f"sqlite:///{tmp_path}/{database}", OTHER_KEY)
    visitor = plays_a_round(plays_a_round(Visitor(first)))
    assert len(plays_a_round(visitor.going_to(second)).rounds()) == 1
    visitor.open("/history/delete")
    visitor.press("main .danger")
    assert len(visitor.going_to(first).rounds()) == 2


def test_release_1s_cookie_is_copied_by_its_own_site_and_untouched_by_another(make_app):
    app = make_app()
    visitor = Visitor(app, plays_a_round(Visitor(app)).cookie, "upcard")
    plays_a_round(visitor.going_to(make_app(secret_key=OTHER_KEY)))
    assert visitor.client.get_cookie("upcard")
    assert len(visitor.going_to(app).rounds()) == 1
    assert visitor.client.get_cookie("upcard") is None
    assert len(visitor.rounds()) == 1


def test_key_rotation_keeps_cookies_and_open_forms(make_app):
    visitor = Visitor(make_app())
    form = visitor.open("/high-low").form("#do-deal")
    visitor.going_to(make_app(secret_key=OTHER_KEY, old_secret_keys=(KEY,)))
    assert visitor.post(*form).cards()
    assert not any(name.startswith(cookie_name(KEY)) for name in visitor.cookies)
    visitor.going_to(make_app(secret_key=OTHER_KEY))
    assert visitor.play("deal").text(".note") == ""
    assert len(visitor.rounds()) == 2


def test_of_two_that_can_be_read_the_one_with_rounds_is_used(make_app):
    visitor = plays_a_round(Visitor(make_app()))
    visitor.going_to(make_app(secret_key=OTHER_KEY)).open("/blackjack")
    visitor.going_to(make_app(secret_key=OTHER_KEY, old_secret_keys=(KEY,)))
    assert len(visitor.rounds()) == 1
    assert len(visitor.going_to(make_app(secret_key=OTHER_KEY)).rounds()) == 1


@pytest.mark.parametrize("path", ["/", "/blackjack", "/history", "/learn", "/friends", None])
def test_pages_that_arrive_without_it_lose_nothing(app, path):
    visitor, as_if_new = plays_a_round(plays_a_round(Visitor(app))), Visitor(app)
    own = visitor.cookies
    as_if_new.open(path) if path else plays_a_round(as_if_new)
    for name, value in as_if_new.cookies.items():
        visitor.client.set_cookie(name, value)
    assert len(visitor.rounds()) == (2 if path else 3)
    assert visitor.cookies.keys() == own.keys()


def test_nor_is_a_first_round_that_is_still_in_play_lost(app):
    visitor, as_if_new = Visitor(app), Visitor(app)
    visitor.open("/poker")
    cards = visitor.play("deal").cards()
    as_if_new.open("/poker")
    for name, value in as_if_new.cookies.items():
        visitor.client.set_cookie(name, value)
    assert visitor.open("/poker").cards() == cards


def with_two_histories(make_app, under_the_first_key=lambda visitor: None):
    visitor = plays_a_round(plays_a_round(Visitor(make_app())))
    under_the_first_key(visitor)
    plays_a_round(visitor.going_to(make_app(secret_key=OTHER_KEY)))
    return visitor.going_to(make_app(secret_key=OTHER_KEY, old_secret_keys=(KEY,)))


def test_two_that_have_rounds_are_merged(make_app):
    visitor = with_two_histories(make_app)
    assert len(visitor.rounds()) == 3
    assert not any(name.startswith(cookie_name(KEY)) for name in visitor.cookies)
    assert len(visitor.going_to(make_app(secret_key=OTHER_KEY)).rounds()) == 3


@pytest.mark.parametrize(
    "obstacle",
    [
        lambda visitor: Visitor(visitor.app).join(visitor.code()),
        lambda visitor: (visitor.open("/poker"), visitor.play("deal")),
    ],
    ids=["another device", "a round in play"],
)
def test_of_two_that_cannot_be_merged_unasked_neither_is_lost(make_app, obstacle):
    visitor = with_two_histories(make_app, obstacle)
    assert len(visitor.rounds()) == 1
    assert len(visitor.going_to(make_app()).rounds()) == 2


def test_no_choice_between_two_is_made_during_an_outage(make_app, tmp_path):
    visitor = plays_a_round(Visitor(make_app()))
    visitor.going_to(make_app(secret_key=OTHER_KEY)).open("/blackjack")
    visitor.going_to(make_app(secret_key=OTHER_KEY, old_secret_keys=(KEY,)))
    away = (tmp_path / "upcard.sqlite3").rename(tmp_path / "away")
    assert not cookies_set(visitor.client.get("/preferences"))
    away.rename(tmp_path / "upcard.sqlite3")
    assert len(visitor.rounds()) == 1


@pytest.mark.parametrize(
    "path", ["/blackjack", "/blackjack/setup", "/preferences", "/history/delete"]
)
def test_another_sites_form_cannot_replace_the_cookie(visitor, path):
    response = visitor.client.post(path, headers={"Origin": "https://other.example"})
    assert (response.status_code, response.headers.get("Set-Cookie")) == (303, None)


def test_the_fullest_cookie_stays_small_and_every_table_plays_on(visitor):
    generator, sizes = Random(1), []

    def longest_name():  # 20 characters that do not compress, each with two marks
        ranges = [(0x20000, 0x2A000), (0xE0100, 0xE01EF), (0xE0100, 0xE01EF)] * 20
        return "".join(chr(generator.randrange(*span)) for span in ranges)

    for slug, game in GAMES.items():
        visitor.sit_down(*(longest_name() for _ in range(game.INFO.seats[-1])), game=slug)
        assert not visitor.play("deal").alert
        sizes.append(len(visitor.cookie))
    assert 1000 < max(sizes) <= LARGEST_COOKIE
    assert "blackjack" not in visitor.session["tables"]
    assert "set" in visitor.session["tables"]
    visitor.open("/blackjack")
    assert len(visitor.finish().values("data-net")) == 7
