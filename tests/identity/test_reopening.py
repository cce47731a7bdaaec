"""A site that starts on a backup deals nothing that was known, and takes its lost rounds back."""

import pytest
from sqlalchemy import text

from tests.guest import play_round
from tests.mover import Mover
from webapp.history.verify import verify
from webapp.store.engine import site_info
from webapp.store.upkeep.backup import back_up


def live_seeds(visitor):
    with visitor.store.reading() as db:
        return {
            row.seed for row in db.rows(text("SELECT seed FROM shoes WHERE retired_at IS NULL"))
        }


@pytest.mark.parametrize("moment", ["before a cut", "between rounds", "in a round"])
@pytest.mark.parametrize("rounds_since", [0, 3])
def test_the_lost_rounds_come_back(make_app, tmp_path, moment, rounds_since):
    ann = Mover(make_app()).host("Ann")
    bo = ann.invite("Bo")
    ann.do("start")
    play_round([ann, bo])
    ann.open("/poker"), ann.play_rounds(1, "draw")
    ann.sit_down("Ann", **{"hands-1": "2"})
    ann.play_rounds(0 if moment == "before a cut" else 2)
    while moment == "in a round" and "deal" in ann.play("deal").moves:
        pass
    known, kept = live_seeds(ann), len(ann.rounds())
    back_up(ann.store, tmp_path / "copy")

    ann.open("/blackjack")
    if moment == "before a cut":
        ann.play("deal", cut="my cut")
    ann.finish(), ann.play_rounds(3)
    ann.open("/poker"), ann.play_rounds(1, "draw")
    play_round([ann, bo])
    played, file = len(ann.rounds()), ann.file()

    ann.going_to(make_app(f"sqlite:///{tmp_path}/copy"))
    assert len(known) == 3 and known.isdisjoint(live_seeds(ann))
    assert "restored from a backup" in ann.look().text()
    assert len(ann.rounds()) == kept and verify(ann.file()).not_yet_checkable == 0
    page = ann.open("/blackjack")
    assert "deal" in page.moves and page.has("#bet-2")
    ann.blackjack(rounds_since)
    ann.bring(file)
    assert len(ann.rounds()) == played + rounds_since
    ann.blackjack(1)
    verify(ann.file())


def test_only_a_database_from_a_backup_loses_its_shoes(make_app, database_url):
    ann = Mover(make_app(database_url))
    ann.blackjack(1)
    before = live_seeds(ann)
    assert live_seeds(ann.going_to(make_app(database_url))) == before
    with ann.store.writing() as db:
        if ann.store.is_sqlite:
            site_info.write(db, site_info.HOME, site_info.COPY)
        else:  # as loading a dump does
            db.run(text("ALTER TABLE facts RENAME TO dumped"))
            db.run(text("CREATE TABLE facts (LIKE dumped INCLUDING ALL)"))
            db.run(text("INSERT INTO facts SELECT * FROM dumped"))
    after = live_seeds(ann.going_to(make_app(database_url)))
    assert after and after.isdisjoint(before)
    assert live_seeds(ann.going_to(make_app(database_url))) == after
