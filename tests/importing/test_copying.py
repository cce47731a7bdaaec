"""Two histories that an import has given the same rounds can still be linked."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import jobs
from tests.guest import play_round
from tests.mover import Mover
from tests.programs import wait_until
from tests.store.rows import row_counts
from webapp.history.verify import verify
from webapp.importing import copying


@pytest.fixture
def both(laptop, phone):
    """Give two browsers at one site, which have imported the same seven rounds."""
    laptop.sit_down("Ann")
    laptop.play_rounds(5)
    laptop.open("/high-low")
    laptop.play("deal")
    laptop.host("Ann")
    friend = laptop.invite("Bo")
    laptop.do("start")
    play_round([laptop, friend])
    tablet = Mover(phone.app)
    for each in (phone, tablet):
        each.bring(laptop.file())
    return phone, tablet


@pytest.mark.parametrize(("owners", "joiners"), [(0, 0), (2, 0), (0, 3), (2, 3)])
def test_every_round_is_kept_once(both, owners, joiners):
    owner, joiner = both
    owner.blackjack(owners), joiner.blackjack(joiners)
    assert "kept once" in joiner.redeem(owner.code()).text()
    assert not joiner.play("confirm").alert
    assert joiner.rounds() == owner.rounds() and len(owner.rounds()) == 7 + owners + joiners
    names = [player["name"] for player in owner.export()["players"] if "Ann" in player["name"]]
    assert names == ["Ann", "Ann (2)"][: 1 + bool(owners and joiners)]
    joiner.blackjack(1)
    verify(owner.file())
    wait_until(lambda: not jobs.waiting(owner, "erase"))
    assert row_counts(owner.store)["rounds"] - len(owner.export()["rebuys"]) == len(owner.rounds())


@pytest.mark.parametrize("original_joins", [True, False])
def test_a_history_links_with_its_own_import(laptop, original_joins):
    laptop.blackjack(2)
    other = Mover(laptop.app)
    other.bring(laptop.file())
    laptop.blackjack(1)
    joiner, owner = (laptop, other) if original_joins else (other, laptop)
    joiner.join(owner.code())
    assert len(owner.rounds()) == len(joiner.rounds()) == 3
    verify(owner.file())


def test_a_round_that_is_played_meanwhile_is_not_lost(both, monkeypatch):
    owner, joiner = both
    copy_into, other_tab = copying.copy_into, Mover(joiner.app, joiner.cookie)

    def copy_and_play(*arguments):
        copy_into(*arguments)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(other_tab.blackjack, 1).result()

    joiner.redeem(owner.code())
    with monkeypatch.context() as patched:
        patched.setattr(copying, "copy_into", copy_and_play)
        assert "has played since" in joiner.play("confirm").alert
    assert not joiner.play("confirm").alert and len(owner.rounds()) == 8
