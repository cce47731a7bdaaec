"""Linking, recovery keys and unlinking."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from sqlalchemy import select

from tests.store.rows import row_counts
from tests.visitor import KEY, Visitor
from webapp.store import schema
from webapp.store.upkeep.sweep import DAY, sweep
from webapp.web.http import reach

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1"


def with_a_round(app, **environ):
    visitor = Visitor(app, **environ)
    visitor.sit_down("Ann")
    visitor.play_rounds(1)
    return visitor


@pytest.fixture
def laptop(either_app):
    return with_a_round(either_app)


@pytest.fixture
def phone(either_app):
    return Visitor(either_app, HTTP_USER_AGENT=IPHONE)


def test_a_round_begun_on_one_device_is_finished_on_the_other(either_app, phone, rig):
    rig("TH TC 9S 8D")
    laptop = Visitor(either_app)
    laptop.sit_down("Ann", decks="2", coach="hints")
    stale = laptop.play("deal").form("#do-hit")
    phone.open("/blackjack")
    assert "is linked" in phone.join(laptop.code()).page.text(".note")
    assert phone.open("/blackjack").text() == laptop.open("/blackjack").text()
    assert phone.play("stand").chips == [1010]
    assert "moved on" in laptop.post(*stale).text(".note")
    assert laptop.page.chips == [1010]
    assert laptop.rounds() == phone.rounds() != []
    assert len(phone.open("/fairness").all("[data-commitment]")) == 2  # none of its own is left


def test_preferences_follow_in_both_directions(laptop, phone):
    laptop.open("/preferences")
    laptop.press("main .primary", deck="four-colour")
    phone.open("/preferences")
    phone.press("main .primary", pace="slow")
    phone.join(laptop.code()).open("/blackjack")
    assert phone.session["preferences"] == {"deck": "four-colour"}
    phone.press("#coach-off")
    assert laptop.open("/preferences").one("#coach [selected]")["value"] == "off"
    laptop.press("main .primary", sound="on")
    assert phone.open("/poker").one("main")["data-sound"] == "on"


def test_nothing_changes_until_the_confirmation_which_says_whose_it_is(laptop, phone):
    code = laptop.code()
    before = row_counts(laptop.store)
    assert phone.open("/link", code=code).one("#code")["value"] == code
    said = phone.play("redeem").text()
    assert all(words in said for words in ("Ann", "Rounds 1", "will see everything"))
    assert "cannot be undone" not in said
    assert (row_counts(laptop.store), phone.rounds()) == (before, [])
    assert Visitor(laptop.app).join(code).rounds() == laptop.rounds()


def test_a_code_works_once_and_for_ten_minutes(laptop, phone, clock):
    clock(0)
    used, late, kept = laptop.code(), laptop.code(), laptop.code()
    Visitor(laptop.app).join(used)
    assert "already used" in phone.redeem(used).alert
    assert (phone.page.status, phone.page.one("#code")["value"]) == (422, used)
    assert "wrong" in phone.redeem("AAAAA-AAAAA").alert
    clock(599)
    assert Visitor(laptop.app).join(kept.lower().replace("-", " ")).rounds()
    phone.redeem(late)
    clock(600)
    assert "expired" in phone.play("confirm").alert
    assert phone.rounds() == []


def test_of_eight_who_race_for_a_code_one_gets_in(laptop):
    code, racers = laptop.code(), [Visitor(laptop.app) for _ in range(8)]
    for racer in racers:
        racer.redeem(code)
    with ThreadPoolExecutor(8) as pool:
        pages = list(pool.map(lambda racer: racer.play("confirm"), racers))
    assert sum("already used" in page.alert for page in pages) == 7
    assert sum(bool(racer.rounds()) for racer in racers) == 1


def test_a_second_tap_and_a_lost_answer_leave_the_device_linked(laptop, phone):
    form = phone.redeem(laptop.code()).form("[value=confirm]")
    Visitor(laptop.app, phone.cookie).post(*form)
    assert "is linked" in phone.post(*form).text(".note")
    assert phone.rounds() == laptop.rounds()


def test_ones_own_code_is_not_spent_on_oneself(laptop, phone):
    code = laptop.code()
    assert "already has that history" in laptop.redeem(code).text("h1")
    assert phone.join(code).rounds()


@pytest.mark.parametrize("kind", ["link", "recovery"])
def test_it_is_shown_once_and_is_in_no_address_row_or_log(laptop, kind, caplog):
    caplog.set_level(logging.INFO, "webapp")
    code = laptop.code(kind)
    assert not laptop.page.response.request.query_string
    assert not laptop.open("/devices").one("[data-code]")
    phone = Visitor(laptop.app)
    assert not phone.redeem(code).response.request.query_string
    phone.play("confirm")
    with laptop.store.reading() as db:
        rows = [db.rows(select(table)) for table in schema.metadata.tables.values()]
    kept = f"{rows}{caplog.text}{laptop.session}{phone.session}"
    assert code not in kept and code.replace("-", "") not in kept


def test_a_recovery_key_works_again_and_again_until_the_next(laptop, phone, clock):
    first = laptop.code("recovery")
    saved = unquote(laptop.page.one("a[download]")["href"]).partition(",")[2]
    clock(1000 * DAY)
    sweep(laptop.store)
    assert Visitor(laptop.app).join(first).rounds() == phone.join(saved).rounds() != []
    second = phone.code("recovery")
    assert "no longer valid" in Visitor(laptop.app).redeem(first).alert
    assert Visitor(laptop.app).join(second).rounds() == laptop.rounds()


def test_a_recovery_key_outlives_the_sites_secret_key(make_app):
    key = with_a_round(make_app()).code("recovery")
    assert Visitor(make_app(secret_key=KEY.upper())).join(key).rounds()


def test_devices_are_listed_by_name_and_last_use(laptop, phone, clock):
    assert len(laptop.open("/devices").all("[data-device][aria-current]")) == 1
    clock(0)
    phone.join(laptop.code())
    clock(DAY)
    phone.open("/blackjack")
    own, other = laptop.open("/devices").all("[data-device]")
    used, linked = (time["datetime"] for time in other.select("time"))
    assert "Safari on iPhone" in other.text and used > linked
    assert own.has_attr("aria-current") and not own.select("[value=unlink]")
    assert phone.session["device"] not in laptop.page.html


@pytest.mark.parametrize("first_goes", [True, False], ids=["the first device", "a later one"])
def test_unlinking_shuts_out_every_copy_code_and_key(laptop, phone, first_goes):
    phone.open("/blackjack")
    copies = {laptop: [laptop.cookie], phone: [phone.cookie]}
    phone.join(laptop.code())
    stays, goes = (phone, laptop) if first_goes else (laptop, phone)
    made = [goes.code(), goes.code("recovery")]
    forms = [
        goes.open("/blackjack").form("#do-deal"),
        goes.open("/devices").form("[value=unlink]"),
        goes.open("/history/delete").form("main .danger"),
    ]
    [played], table = stays.rounds(), stays.open("/blackjack").step
    stays.open("/devices")
    assert "no longer works" in stays.play("unlink").text(".note")
    for cookie in (*copies[goes], goes.cookie):
        assert Visitor(laptop.app, cookie).open(f"/history/{played}").status == 404
        assert Visitor(laptop.app, cookie).export()["rounds"] == []
    for form in forms:
        assert "starts again" in Visitor(laptop.app, goes.cookie).post(*form).text(".note")
    assert all(Visitor(laptop.app).redeem(code).status == 422 for code in made)
    assert (stays.rounds(), stays.open("/blackjack").step) == ([played], table)
    assert goes.join(stays.code()).rounds() == [played]


def test_a_device_of_another_history_cannot_be_unlinked(laptop, phone):
    phone.join(laptop.code())
    handle = laptop.open("/devices").one("[name=device]")["value"]
    stranger = Visitor(laptop.app)
    stranger.open("/devices")
    stranger.press("[value=link]", move="unlink", device=handle)
    assert phone.rounds()


def test_signing_out_leaves_the_history_but_never_with_no_device(laptop, phone):
    phone.join(laptop.code()).open("/devices")
    laptop.open("/devices")
    assert "signed out" in phone.play("leave").text(".note")
    assert "Another of your devices" in laptop.play("leave").text(".note")
    assert (phone.rounds(), len(laptop.rounds())) == ([], 1)


def test_deleting_says_so_and_does_so_on_every_device(make_app, database_url):
    app = make_app(database_url)
    laptop, phone = with_a_round(app), with_a_round(app, HTTP_USER_AGENT=IPHONE)
    key = phone.join(laptop.code()).code("recovery")
    said = laptop.open("/history/delete").text()
    assert "on every device" in said and "Safari on iPhone will lose it too" in said
    laptop.press("main .danger")
    assert "starts again" in phone.open("/history").text(".note")
    assert Visitor(app).redeem(key).status == 422
    assert not any(row_counts(laptop.store).values())
    with laptop.store.reading() as db:
        assert [row[1:] for row in db.rows(select(schema.devices))] == [(None,) * 5] * 2


def test_wrong_guesses_are_limited_even_on_loopback_and_right_ones_are_free(make_app, clock):
    app = make_app()
    laptop, guesser = with_a_round(app), Visitor(app)
    clock(0)
    code = laptop.code()
    assert all(guesser.redeem(code).status == 200 for _ in range(31))
    guesser.open("/link")
    tries = [
        guesser.press("main .primary", move=move, code="A" * 10)
        for move in ("redeem", "confirm") * 15
    ]
    assert {page.status for page in tries} == {422}
    assert guesser.redeem(code).status == 429
    assert guesser.page.one("#code")["value"] == code
    assert Visitor(app, REMOTE_ADDR="192.0.2.7").redeem(code).status == 200
    clock(61)
    assert guesser.join(code).rounds()


@pytest.mark.parametrize(
    ("host", "settings", "address"),
    [
        ("127.0.0.1:8000", {}, None),
        ("localhost:8000", {}, None),
        ("[::1]:8000", {}, None),
        ("localhost:8000", {"listens_widely": True, "hosts": ("localhost",)}, None),
        ("0.0.0.0:8000", {"listens_widely": True}, "http://192.0.2.9:8000/link"),
        ("localhost:8000", {"listens_widely": True, "in_container": True}, None),
        ("cards.example", {"prefix": "/up"}, "http://cards.example/up/link"),
    ],
)
def test_the_qr_code_is_of_an_address_that_a_phone_can_open(
    make_app, monkeypatch, host, settings, address
):
    monkeypatch.setattr(reach, "network_addresses", lambda: ["192.0.2.9"])
    client, url = (
        make_app(**settings).test_client(),
        f"http://{host}{settings.get('prefix', '')}/devices",
    )
    [token] = set(re.findall(r'csrf_token" value="(.*?)"', client.get(url).text))
    client.post(url, data={"csrf_token": token, "move": "link"})
    page = client.get(url).text
    assert ('class="qr"' in page, "--host 0.0.0.0" in " ".join(page.split())) == (
        bool(address),
        not (address or "in_container" in settings),
    )
    assert re.findall(r'data-copy="(.*?)#', page) == ([address] if address else [])


def test_a_key_is_suggested_once_after_real_play_and_only_if_there_is_none(app):
    visitor, careful = Visitor(app), Visitor(app)
    careful.code("recovery")
    for each in (visitor, careful):
        each.open("/high-low")
        each.play_rounds(19)
        assert not each.open("/").one("#suggestion")
        each.open("/high-low")
        assert not each.play("deal").one("#suggestion")
    assert [bool(visitor.open(path).one("#suggestion")) for path in ("/", "/", "/stats")] == [
        1,
        0,
        0,
    ]
    assert not careful.open("/history").one("#suggestion")


def test_a_reload_keeps_a_links_code_on_both_devices_but_not_for_long(laptop, phone, clock):
    code = laptop.code()
    shown_at, asked_at = (each.response.request.path for each in (laptop.page, phone.redeem(code)))
    assert laptop.open(shown_at).values("data-code") == [code]
    assert "confirm" in phone.open(asked_at).moves
    clock(605)
    for device in (laptop, phone):
        device.open("/")
        assert "code" not in device.session


def test_unlinking_asks_first_and_warns_of_the_recovery_key(laptop, phone):
    phone.join(laptop.code("recovery"))
    question = phone.open("/devices").one(".asking-first:not([open]):has([value=unlink])")
    assert "recovery key that it made will stop working" in " ".join(question.text.split())
