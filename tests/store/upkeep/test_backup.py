import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests import jobs
from tests.visitor import Visitor
from webapp.store import Store, StoreError
from webapp.store.upkeep import erasure
from webapp.store.upkeep.backup import back_up


@pytest.fixture
def live(tmp_path):
    return tmp_path / "upcard.sqlite3"


def play(app, rounds):
    visitor = Visitor(app)
    visitor.open("/high-low")
    visitor.play("deal " * rounds)
    visitor.store.close()
    return visitor


def erase(visitor):
    erasure.erase(visitor.store, visitor.id)
    jobs.finish(visitor, "erase")


def copy(live):
    with closing(Store(f"sqlite:///{live}")) as store:
        back_up(store, live.with_name("good"))
    return live.with_name("good").read_bytes()


def test_a_newer_backup_replaces_an_older_one_even_after_a_player_has_left(make_app, live):
    play(make_app(), 2)
    leaver = play(make_app(), 2)
    first = copy(live)
    erase(leaver)
    assert copy(live) != first


@pytest.mark.parametrize("accident", ["no bytes", "no tables", "no rows", "made anew", "damaged"])
def test_a_good_backup_is_never_replaced_by_a_worse_database(make_app, live, accident):
    player = play(make_app(), 2)
    good = copy(live)
    if accident == "no rows":
        erase(player)
    elif accident == "damaged":
        live.write_bytes(good[:8192] + b"\xff" * (len(good) - 8192))
    else:
        live.write_bytes(b"")
    if accident == "no tables":
        with closing(sqlite3.connect(live)) as connection:
            connection.execute("PRAGMA user_version = 1")
    elif accident == "made anew":
        play(make_app(), 5)
    with pytest.raises(StoreError, match=r"left as it is|nothing was backed up|malformed"):
        copy(live)
    assert live.with_name("good").read_bytes() == good


def test_nor_by_an_older_state_of_the_same_database(make_app, live):
    play(make_app(), 1)
    older = copy(live)
    play(make_app(), 1)
    copy(live)
    live.write_bytes(older)
    with pytest.raises(StoreError, match="left as it is"):
        copy(live)


def test_release_1s_database_and_backup_are_understood(make_app, live):
    shutil.copy(Path(__file__).parents[2] / "fixtures/release-1.0/upcard.sqlite3", live)
    before = copy(live)
    play(make_app(), 1)
    assert copy(live) != before
