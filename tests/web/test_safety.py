from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.visitor import Visitor
from webapp.model.games import GAMES, blackjack
from webapp.store import players, tables
from webapp.web import limits

# The test client only writes these into the request; nothing is sent anywhere.
HOME, AWAY = "192.0.2.1", "192.0.2.2"


@pytest.mark.parametrize("path", ["/", "/blackjack", "/history", "/history.json", "/stats", "/no"])
def test_headers(visitor, path):
    headers = visitor.client.get(path).headers
    assert headers["Cache-Control"] == "no-store"
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == (
        "nosniff",
        "same-origin",
    )
    assert "Strict-Transport-Security" not in headers


def test_the_cookie_is_written_only_when_it_changes(visitor):
    cookie = visitor.client.get("/blackjack").headers["Set-Cookie"]
    assert cookie.startswith("upcard=")
    assert cookie.endswith(f"Max-Age={400 * 86400}; HttpOnly; Path=/; SameSite=Lax")
    assert "Set-Cookie" not in visitor.client.get("/blackjack").headers


@pytest.mark.parametrize(
    "path", ["/blackjack", "/blackjack/setup", "/preferences", "/history/delete"]
)
def test_another_sites_form_cannot_replace_the_cookie(visitor, path):
    response = visitor.client.post(path, headers={"Origin": "https://other.example"})
    assert (response.status_code, response.headers.get("Set-Cookie")) == (303, None)


def test_https_behind_a_proxy(make_app):
    app = make_app(https=True, proxies=1, hosts=("localhost",))
    visitor = Visitor(app, HTTP_X_FORWARDED_PROTO="https", HTTP_REFERER="https://localhost/")
    headers = visitor.open("/high-low").response.headers
    assert ("Secure" in headers["Set-Cookie"], "Strict-Transport-Security" in headers) == (
        True,
        True,
    )
    assert visitor.play("deal").cards()
    response = visitor.client.get("/", headers={"Host": "other.example"})
    assert (response.status_code, "host name" in response.text) == (400, True)


def test_key_rotation_keeps_cookies_and_open_forms(make_app):
    old = Visitor(make_app(secret_key="old"))
    form = old.open("/high-low").form("#do-deal")
    during = Visitor(make_app(secret_key="new", old_secret_keys=("old",)), old.cookie)
    assert during.post(*form).cards()
    after = make_app(secret_key="new")
    assert len(Visitor(after, during.cookie).rounds()) == 1
    assert Visitor(after, during.cookie).post(*during.page.form("#do-deal")).text(".note") == ""
    assert Visitor(after, old.cookie).rounds() == []


@pytest.mark.parametrize("path", ["/blackjack", "/blackjack/setup", "/camel-cards", "/poker/judge"])
def test_a_body_over_1_mb_is_refused(visitor, path):
    page = visitor.post(path, {"hands": "x" * limits.LARGEST_BODY})
    assert (page.status, "at most 1 MB" in page.alert) == (413, True)


@pytest.mark.parametrize("path", ["/blackjack", "/calculator?hand=T+6&up=T", "/strategy"])
def test_rates_are_per_address_and_spare_direct_loopback(make_app, monkeypatch, path):
    monkeypatch.setattr(limits, "RATES", dict.fromkeys(limits.RATES, "2/hour"))

    def statuses(app, **environ):
        return [Visitor(app, **environ).open(path).status for _ in range(3)]

    direct, proxied = make_app(), make_app(proxies=1)
    assert statuses(direct) == [200, 200, 200]
    assert statuses(direct, REMOTE_ADDR=HOME) == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR=HOME, HTTP_X_FORWARDED_FOR=AWAY) == [429] * 3
    assert statuses(direct, HTTP_X_FORWARDED_FOR=AWAY) == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR="2001:db8::1") == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR="2001:db8::2") == [429] * 3
    assert statuses(proxied, HTTP_X_FORWARDED_FOR=HOME) == [200, 200, 429]
    assert statuses(proxied, HTTP_X_FORWARDED_FOR=f"{HOME}, {AWAY}") == [200, 200, 429]
    page = Visitor(direct, REMOTE_ADDR=HOME).open(path)
    assert "2 times per hour" in page.alert
    assert int(page.response.headers["Retry-After"]) > 0


def test_a_busy_coach_turns_its_own_pages_away_but_not_the_table(visitor):
    with ExitStack() as busy:
        for _ in range(limits.COACH_THREADS):
            busy.enter_context(visitor.app.extensions["upcard"].limits.coach())
        assert (
            visitor.open("/strategy").status
            == visitor.open("/calculator?hand=22&up=2").status
            == 429
        )
        visitor.open("/blackjack")
        assert visitor.play_rounds(1).status == visitor.open("/stats").status == 200
    assert visitor.open("/strategy").status == 200


def test_the_fullest_cookie_stays_small_and_every_table_plays_on(visitor):
    generator, sizes = Random(1), []

    def longest_name():  # 20 characters that do not compress, each with two marks
        ranges = [(0x20000, 0x2A000), (0xE0100, 0xE01EF), (0xE0100, 0xE01EF)] * 20
        return "".join(chr(generator.randrange(*span)) for span in ranges)

    for slug, game in GAMES.items():
        visitor.sit_down(*(longest_name() for _ in range(game.INFO.seats[-1])), game=slug)
        assert not visitor.play("deal").alert
        sizes.append(len(visitor.cookie))
    assert 2500 < max(sizes) <= 3500
    assert "blackjack" not in visitor.session["tables"]
    assert "set" in visitor.session["tables"]
    visitor.open("/blackjack")
    assert len(visitor.finish().values("data-net")) == 7


def test_the_number_of_players_is_limited(visitor, monkeypatch):
    monkeypatch.setattr("webapp.tables.seating.MOST_PLAYERS", 2)
    visitor.sit_down("Ann")
    assert "up to 2 players" in visitor.play("join", name="Bo").alert
    assert visitor.open("/high-low").status == 200


AWKWARD = ["", "0", "-1", "1", "9" * 30, "²", "٣", "\0", "%s{}", "../..", "'", "AS", "America"]
any_text = st.text(st.characters(codec="utf-8"), max_size=30) | st.sampled_from(AWKWARD)
MOVES = "deal hit claim draw join rename unseat rebuy shuffle leave more hint"
FIELDS = [
    *blackjack.INFO.options,
    *("ace", "after", "before", "bet-1", "bet-2", "cards", "coach", "csrf_token", "cut", "deck"),
    *("discard", "from", "game", "hand", "hands", "mistake", "move", "name", "note", "number"),
    *("pick", "player", "player-1", "player-2", "player-9", "preset", "result", "seat", "seen"),
    *("step", "to", "tz", "up"),
]
any_fields = st.dictionaries(st.sampled_from(FIELDS), any_text, min_size=1, max_size=3)


def stored_state(visitor):
    with visitor.store.reading() as db:
        who = visitor.session["visitor"]
        return sorted(map(tuple, tables.of_visitor(db, who))), list(players.of_visitor(db, who))


@settings(max_examples=120)
@given(st.sampled_from(list(GAMES)), st.booleans(), st.sampled_from(MOVES.split()), any_fields)
def test_any_text_in_any_field_at_a_table(either_app, game, dealt, move, fields):
    visitor = Visitor(either_app)
    visitor.open(f"/{game}")
    page = visitor.play("deal") if dealt else visitor.page
    signed = {"csrf_token": page.one("[name=csrf_token]")["value"], "step": page.step}
    for path in (f"/{game}", f"/{game}/setup"):
        before = stored_state(visitor)
        answer = visitor.post(path, signed | {"move": move, "player-1": "Ann"} | fields)
        assert answer.status in (200, 422)
        if answer.status == 422:
            assert answer.alert
            assert stored_state(visitor) == before


@pytest.fixture(scope="module")
def regular(either_app):
    visitor = Visitor(either_app)
    token = visitor.open("/blackjack").one("[name=csrf_token]")["value"]
    visitor.play_rounds(2)
    return visitor, token, visitor.rounds()[0]


@pytest.mark.parametrize("field", FIELDS)
@settings(max_examples=3)
@given(text=any_text)
def test_any_text_in_any_parameter(regular, field, text):
    visitor, token, round_id = regular
    sound = {"hand": "T 6", "up": "T", "from": "2020-01-01", "csrf_token": token}
    pages = ("history", "history.csv", "history.json", f"history/{round_id}", "stats", "fairness")
    for value in (text, AWKWARD[len(text) % len(AWKWARD)], "\0"):
        fields = sound | {field: value}
        for path in (*pages, "calculator", "strategy", "poker/judge"):
            response = visitor.client.get(f"/{path}", query_string=fields)
            assert (response.status_code in (200, 422), bool(response.data)) == (True, True)
        for path in ("preferences", "mistakes", "stats", "fairness", "camel-cards", "poker/judge"):
            assert visitor.client.post(f"/{path}", data=fields).status_code in (200, 303, 422)
