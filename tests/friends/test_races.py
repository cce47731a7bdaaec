"""Race several devices at every statement, and kill the server under them."""

import http.client
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import count
from random import Random

import pytest

from benchmarks.harness import Server
from benchmarks.phones import seat_phones
from tests.guest import Guest
from tests.racing import race
from tests.visitor import KEY
from webapp.history.verify import verify

RESULT = re.compile(r'data-mine\s+data-chips="[\d.]+"\s+data-net="(.*?)"')
CHIPS = re.compile(r'id="seat-\d"[^>]*data-chips="([\d.]+)"')


def play_until_killed(phone, shown):
    deadline = time.monotonic() + 10
    try:
        while time.monotonic() < deadline:
            page = phone.look()
            if result := RESULT.search(page):
                finished, net = (
                    re.search(r'data-finished="(.*?)"', page)[1],
                    Decimal(result[1]) * 100,
                )
                assert shown.setdefault(finished, net) == net
            if phone.legal_moves:
                phone.move(direct=phone.generator.random() < 0.5)
    except (OSError, http.client.HTTPException):
        phone.connection.close()


@pytest.mark.slow
def test_under_random_play_and_kills_every_result_is_kept_once(database_url, tmp_path):
    def serving():
        shared = {"UPCARD_DATABASE_URL": database_url, "UPCARD_SECRET_KEY": KEY}
        return Server(tmp_path, "--workers", "2", **shared)

    generator, shown = Random(1), [{} for _ in range(3)]
    with serving() as server:
        phones = seat_phones([server.port] * 3, decks="2")
    for _ in range(6):
        with ThreadPoolExecutor(3) as pool, serving() as server:
            for phone in phones:
                phone.connect(server.port)
                phone.look()
            work = pool.map(play_until_killed, phones, shown)
            time.sleep(generator.uniform(1, 2))
            server.kill()
            list(work)
    with serving() as server:
        for phone in phones:
            phone.connect(server.port)
        while "data-net" not in phones[0].look():
            next(phone for phone in phones if phone.look() and phone.is_waited_for).move()
        chips = [Decimal(each) * 100 for each in CHIPS.findall(phones[0].page)]
        exports = [phone.request("/history.json") for phone in phones]
        assert server.logged() == ""
    histories = [json.loads(export)["rounds"] for export in exports]
    assert len({tuple(played["shared"] for played in rounds) for rounds in histories}) == 1
    for seat, (export, rounds) in enumerate(zip(exports, histories, strict=True)):
        verify(export.encode())
        nets = [played["seats"][seat]["net"] for played in rounds]
        assert len({played["shared"] for played in rounds}) == len(rounds) > 5
        assert chips[seat] == 100_000 + sum(nets)
        assert shown[seat] and not Counter(shown[seat].values()) - Counter(nets)


def last_draw_against(app, other):
    """End a round of poker with Bo's draw, racing it against the request that `other` gives."""
    for pause_after in count(1):
        ann = Guest(app).host("Ann", game="poker")
        bo = ann.invite("Bo")
        ann.do("start deal draw")
        form, second = bo.look().form("#do-draw"), other(ann, bo)
        if not race(app, lambda bo=bo, form=form: bo.post(*form), second, pause_after):
            return
        yield ann, bo


def posting(guest, form):
    twin = Guest(guest.app, guest.cookie)
    return lambda: twin.post(*form)


@pytest.mark.slow
def test_a_move_against_its_own_second_tap(either_app):
    for guests in last_draw_against(
        either_app, lambda _, bo: posting(bo, bo.page.form("#do-draw"))
    ):
        assert [len(guest.rounds()) for guest in guests] == [1, 1]


@pytest.mark.slow
def test_a_move_against_a_friends_delete(either_app):
    def deleting(ann, _):
        return posting(ann, ann.open("/history/delete").form(".danger"))

    for ann, bo in last_draw_against(either_app, deleting):
        assert (ann.rounds(), len(bo.rounds())) == ([], 1)
        assert bo.look().values("data-seat", ":not(.gone)") == ["2"]


@pytest.mark.slow
def test_a_move_against_a_friends_merge(either_app):
    def merging(ann, _):
        laptop = Guest(ann.app)
        laptop.open("/high-low")
        laptop.play_rounds(1)
        ann.open("/high-low")
        ann.play_rounds(1)
        return posting(ann, ann.redeem(laptop.code()).form("[value=confirm]"))

    for ann, bo in last_draw_against(either_app, merging):
        assert (len(ann.rounds()), len(bo.rounds())) == (3, 1)


def test_two_bets_at_once_both_count(either_app):
    for pause_after in count(1):
        ann = Guest(either_app).host("Ann")
        bo, cy = ann.invite("Bo"), ann.invite("Cy")
        ann.do("start")
        first, second = (posting(each, each.look().form("[value=bet]")) for each in (ann, bo))
        if not race(either_app, first, second, pause_after):
            break
        assert cy.look().text(".readiness") == "✓ Ready ✓ Ready"
