import threading
from collections import Counter
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from tests.visitor import Visitor
from webapp.model.games import GAMES


@contextmanager
def work_done(visitor):
    """Count the statements outside a transaction, and the commits."""
    engine, done, me = visitor.store.backend.engine, Counter(), threading.current_thread()

    def count(connection, cursor, statement, *_):
        if threading.current_thread() is me:
            done["commits"] += statement == "COMMIT"
            done["begun"] += statement.startswith("BEGIN")
            done["reads"] += statement != "COMMIT" and done["begun"] == done["commits"]

    event.listen(engine, "before_cursor_execute", count)
    yield done
    event.remove(engine, "before_cursor_execute", count)


@pytest.mark.parametrize("coach", ["off", "review", "hints"])
def test_a_move_is_one_read_and_one_commit_and_its_page_one_read(either_app, rig, coach):
    rig("TH TC 2S 9D 3C")
    visitor = Visitor(either_app, HTTP_X_UPCARD_PAGE="1")
    visitor.sit_down("Ann", coach=coach)
    for move in ("deal", "hit", "stand"):
        with work_done(visitor) as done:
            answered = visitor.play(move)
        assert (done["reads"], done["commits"]) == (1, 1), move
        with work_done(visitor) as done:
            assert visitor.open("/blackjack").text() == answered.text()
        reads_verdicts = move == "stand" and coach != "off"  # of the finished round
        assert (done["reads"], done["commits"]) == (1 + reads_verdicts, 0), move
    assert ("Standing cost" in answered.text(".verdict")) == (coach != "off")


def test_a_linked_devices_move_costs_the_same(either_app, rig):
    rig("TH TC 2S 9D 3C")
    visitor = Visitor(either_app).join(Visitor(either_app).code())
    visitor.client.environ_base["HTTP_X_UPCARD_PAGE"] = "1"
    visitor.open("/blackjack")
    for move in ("deal", "hit", "stand"):
        with work_done(visitor) as done:
            visitor.play(move)
        assert (done["reads"], done["commits"]) == (1, 1), move


def test_a_round_that_ended_with_the_coach_off_is_graded_when_it_is_turned_on(visitor):
    visitor.sit_down("Ann", coach="off", cards="TH TC 2S 9D")
    visitor.play("deal stand")
    assert "Standing cost" in visitor.press("#coach-review").text(".verdict")


def test_the_log_in_a_moves_own_answer_is_the_one_that_a_reload_shows(app):
    visitor = Visitor(app, HTTP_X_UPCARD_PAGE="1")
    visitor.sit_down("Ann", "Bo", game="ace-of-spades")
    for move, fields in (("deal", {}), ("rename", {"name_1": "Cy"}), ("unseat", {}), ("deal", {})):
        log = visitor.play(move, **fields).text(".log")
        assert log == visitor.open("/ace-of-spades").text(".log")
    assert log.startswith("Your latest draws")


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_at_any_game_is_one_read_and_one_commit(app, game):
    visitor = Visitor(app, HTTP_X_UPCARD_PAGE="1")
    visitor.open(f"/{game}")
    with work_done(visitor) as done:
        visitor.play("deal")
    assert (done["reads"], done["commits"]) == (1, 1)
