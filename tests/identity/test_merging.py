"""Two histories become one, and nothing is lost."""

import json
import signal
import subprocess
import sys
from functools import partial

import pytest
from sqlalchemy import event

from tests.racing import race
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.history.export import Interrupted
from webapp.history.verify import verify
from webapp.identity import merging
from webapp.model.games import GAMES
from webapp.store.upkeep.sweep import DAY, sweep


def plays(visitor, rounds=1, game="blackjack", prefer="stand"):
    visitor.open(f"/{game}")
    visitor.play_rounds(rounds, prefer)
    return visitor


def verified(visitor):
    data = visitor.client.get("/history.json").data
    verify(data)
    return json.loads(data)


def names(visitor):
    return visitor.open("/history").values("value", "#player option")[1:]


def by(key, *lists):
    return sorted((entry for entries in lists for entry in entries), key=lambda entry: entry[key])


@pytest.fixture
def pair(either_app):
    return Visitor(either_app), Visitor(either_app)


def test_every_round_chip_grade_and_shoe_is_kept(pair):
    laptop, phone = pair
    for game in (*(slug for slug in GAMES if slug != "set"), "blackjack"):
        for visitor in pair:
            plays(visitor, 3, game, prefer="hit")
    phone.sit_down("Player 1", cards="TH TC 2S 9D")
    phone.play("deal stand deal")
    before = [verified(visitor) for visitor in pair]
    chips = [visitor.open("/stats").text("[data-game]") for visitor in pair]
    mistakes = [visitor.rounds(mistake=1) for visitor in pair]
    table = laptop.open("/blackjack").text(".table")
    said = phone.redeem(laptop.code()).text()
    for words in ("whole history to the other device", "cannot be undone", "not an invitation"):
        assert words in said
    assert "becomes Player 1 (2)" in said
    assert "now one" in phone.play("confirm").text(".note")
    after = verified(phone)
    assert after["rounds"] == by("id", *(export["rounds"] for export in before))
    assert after["decks"] == by("round", *(export["decks"] for export in before))
    shoes = [[shoe["commitment"] for shoe in export["shoes"]] for export in (after, *before)]
    assert sorted(shoes[0]) == sorted(shoes[1] + shoes[2])
    assert set(laptop.rounds(mistake=1)) == {*mistakes[0], *mistakes[1]}
    for name, figures in zip(("Player 1", "Player 1 (2)"), chips, strict=True):
        assert figures.startswith(
            laptop.open("/stats").text(f'[data-player="{name}"][data-game=blackjack]')
        )
    assert phone.open("/blackjack").text(".table") == table
    phone.sit_down("Player 1", "Player 1 (2)")
    assert len(verified(plays(laptop, 3))["rounds"]) == len(after["rounds"]) + 3


def test_rounds_interleave_and_are_numbered_and_found_as_one_history(either_app, clock):
    visitors = [Visitor(either_app) for _ in range(3)]
    for day, visitor in enumerate(visitors * 2):
        clock(day * DAY)
        plays(visitor, game="high-low")
    first, second, third = visitors
    third.join(second.code())
    second.join(first.code())
    plays(third, game="high-low")
    ids = third.rounds()
    assert third.page.text("[data-round] a") == " ".join(
        f"High-Low, round {n}" for n in range(7, 0, -1)
    )
    assert first.open(f"/history/{ids[4]}").text("h1") == "Round 3"
    days = [entry["finished_at"][:10] for entry in verified(first)["rounds"]]
    assert first.rounds(**{"from": days[1], "to": days[2]}) == ids[4:6]
    assert names(first)[::2] == ["Player 1", "Player 1 (3)", "Player 1 (2)"]


def test_both_keys_stay_valid_and_the_joiners_other_devices_follow(pair):
    laptop, phone = map(plays, pair)
    keys = [visitor.code("recovery") for visitor in pair]
    tablet = Visitor(phone.app).join(phone.code())
    assert "linked to this browser, will join it too" in phone.redeem(laptop.code()).text()
    phone.play("confirm")
    assert len(tablet.rounds()) == 2
    assert all(len(Visitor(phone.app).join(key).rounds()) == 2 for key in keys)
    tablet.code("recovery")
    assert all(Visitor(phone.app).redeem(key).status == 422 for key in keys)


def test_a_code_made_on_the_empty_side_leaves_the_player_as_they_were(pair):
    laptop, phone = pair
    for game in ("blackjack", "classic"):
        laptop.open(f"/{game}")
    phone.sit_down("Player 1", decks="2", coach="off")
    chips, shoe = plays(phone, 3).page.chips, phone.page.values("data-commitment")
    phone.join(laptop.code())
    page = laptop.open("/blackjack")
    assert (page.chips, page.values("data-commitment")) == (chips, shoe)
    assert (names(laptop), laptop.session["preferences"]) == (["Player 1"], {"coach": "off"})
    assert len(verified(plays(laptop))["rounds"]) == 4


def test_a_table_that_only_the_joiner_used_comes_along_under_the_new_name(pair, clock):
    laptop, phone = pair
    for visitor, game in ((laptop, "classic"), (phone, "blackjack")):
        visitor.sit_down("Bartholomew the Bold", game=game)
        plays(visitor, 2, game)
    chips = phone.page.chips
    phone.join(laptop.code())
    clock(40 * DAY)
    sweep(laptop.store)
    assert laptop.open("/blackjack").chips == chips
    assert verified(plays(laptop))["rounds"][-1]["seats"][0]["name"] == "Bartholomew the (2)"


def test_a_past_round_of_the_joiners_can_be_graded_and_tried_again(pair, rig):
    rig("TH TC 2S 9D")
    laptop, phone = pair
    phone.sit_down("Bo", coach="off")
    plays(phone).join(plays(laptop).code())
    assert "Bo" in laptop.open("/mistakes").text(".round")
    assert laptop.press("main .primary").cards("[data-seat]") == "TH 2S"
    laptop.play("stand")
    assert len(laptop.rounds()) == 3


def test_a_round_in_play_on_the_joiner_is_finished_first_and_the_code_waits(pair):
    laptop, phone = pair
    plays(laptop)
    phone.sit_down("Bo", game="poker")
    draw = phone.play("deal").form("#do-draw")
    assert "Finish it first" in phone.redeem(laptop.code()).alert
    confirm = phone.play("confirm").form("[value=confirm]")
    assert phone.page.status == 422
    phone.post(*draw)
    phone.post(*confirm)
    assert len(laptop.rounds()) == 2


def test_nobody_merges_who_was_not_warned(pair):
    laptop, phone = pair
    confirm = phone.redeem(plays(laptop).code()).form("[value=confirm]")
    page = plays(phone).post(*confirm)
    assert "has played since" in page.alert and "cannot be undone" in page.text()
    assert len(laptop.rounds()) == 1
    phone.play("confirm")
    assert len(laptop.rounds()) == 2


def test_too_many_players_are_refused_and_nothing_changes(pair, monkeypatch):
    laptop, phone = map(plays, pair)
    phone.redeem(laptop.code())
    before = row_counts(phone.store)
    monkeypatch.setattr(merging, "MOST_PLAYERS", 1)
    assert "over 1 players" in phone.play("confirm").alert
    assert (row_counts(phone.store), len(phone.rounds())) == (before, 1)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_export_that_a_merge_overtakes_does_not_end_as_if_whole(pair, side, kind):
    laptop, phone = map(plays, pair)
    download = pair[side].client.get(f"/history.{kind}")
    phone.join(laptop.code())
    with pytest.raises(Interrupted):
        download.get_data()


def test_a_merge_writes_no_round_so_its_cost_does_not_grow_with_them(app):
    def rows_written(rounds):
        laptop, phone = (plays(Visitor(app), rounds, "high-low") for _ in range(2))
        phone.redeem(laptop.code())
        engine, written = phone.store.backend.engine, []

        def count(connection, cursor, statement, *_):
            if " jobs " not in statement:  # the worker's thread may or may not have begun
                written.append(max(cursor.rowcount, 0))

        event.listen(engine, "after_cursor_execute", count)
        phone.play("confirm")
        event.remove(engine, "after_cursor_execute", count)
        return sum(written)

    assert rows_written(1) == rows_written(8) > 0


def every_race(app, rival, order):
    """Yield both sides after a merge has raced the form that `rival` gives, at each point."""
    for pause_after in range(1, 200, 1 if order < 0 else 4):
        laptop, phone = (plays(Visitor(app), game="high-low") for _ in range(2))
        code = laptop.code()
        who, form = rival(laptop, phone)
        requests = [(phone, phone.redeem(code).form("[value=confirm]")), (who, form)][::order]
        first, second = (partial(Visitor(app, v.cookie).post, *form) for v, form in requests)
        if not race(app, first, second, pause_after):
            break
        yield laptop, phone
    assert 5 < pause_after < 190


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("side", [0, 1])
def test_a_move_that_races_a_merge_is_kept_whole_or_not_at_all(either_app, side, order):
    def a_move(*pair):
        return pair[side], pair[side].open("/high-low").form("#do-deal")

    for laptop, phone in every_race(either_app, a_move, order):
        rounds = verified(phone)["rounds"]
        assert len(rounds) in ((2, 3) if side else (3,))
        counted = laptop.open("/stats").all("[data-game] div:first-child dd")
        assert sum(int(figure.text) for figure in counted) == 2 * len(rounds)


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("side", [0, 1])
def test_a_delete_that_races_a_merge_takes_whole_histories(either_app, side, order):
    def a_delete(*pair):
        return pair[side], pair[side].open("/history/delete").form("main .danger")

    for pair in every_race(either_app, a_delete, order):
        for visitor in pair:
            rounds = verified(visitor)["rounds"]
            assert len(visitor.open("/stats").all("[data-game]")) == 2 * len(rounds)


@pytest.mark.slow
def test_two_who_join_each_other_at_once_end_as_one(either_app):
    def the_other_way(laptop, phone):
        return laptop, laptop.redeem(phone.code()).form("[value=confirm]")

    for laptop, phone in every_race(either_app, the_other_way, 1):
        assert len(verified(laptop)["rounds"]) == len(phone.rounds()) == 2


KILLED_IN_A_MERGE = """
import json, os, signal, sys
from sqlalchemy import event
from tests.visitor import KEY, Visitor, strict_app
from webapp.config import Settings

url, cookie, form, statements = json.loads(sys.argv[1])
visitor = Visitor(strict_app(Settings(url, KEY)), cookie)

def die_after_the_last(connection, cursor, statement, *_):
    if statement.startswith(statements[0]) and statements.pop(0) and not statements:
        os.kill(os.getpid(), signal.SIGKILL)

event.listen(visitor.store.backend.engine, "after_cursor_execute", die_after_the_last)
visitor.post(*form)
"""


@pytest.mark.slow
def test_a_kill_during_a_merge_leaves_two_whole_histories_or_one(make_app, database_url):
    app = make_app(database_url)
    laptop, phone = (plays(Visitor(app), 2) for _ in range(2))
    form = phone.redeem(laptop.code()).form("[value=confirm]")

    def kill_after(*statements):
        order = json.dumps([database_url, phone.cookie, form, statements])
        run = subprocess.run([sys.executable, "-c", KILLED_IN_A_MERGE, order], timeout=60)
        assert run.returncode == -signal.SIGKILL
        return [len(verified(visitor)["rounds"]) for visitor in (laptop, phone)]

    before = row_counts(phone.store)
    for statement in ("DELETE FROM tables", "UPDATE players", "INSERT INTO merges", "UPDATE codes"):
        assert (kill_after(statement), row_counts(phone.store)) == ([2, 2], before)
    assert kill_after("UPDATE codes", "COMMIT") == [4, 4]
    assert phone.post(*form).status == 200
