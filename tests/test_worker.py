"""The table of jobs and its loop, with steps that only say that they were taken."""

import threading

import pytest

from tests import jobs as by_hand
from tests.programs import wait_until
from tests.visitor import Visitor
from webapp import worker
from webapp.store import jobs
from webapp.store.jobs import LEASE_SECONDS, RETRY_SECONDS, Kind


class Bench(Visitor):
    def add(self, kind, key, owner=None):
        with self.store.writing() as db:
            jobs.add(db, kind, key, owner)

    def turns(self, count):
        for _ in range(count):
            by_hand.take_a_turn(self)

    def claim(self, job):
        with self.store.writing() as db:
            return jobs.claim(db, job)


@pytest.fixture
def bench(database_url, make_app):
    return Bench(make_app(database_url))


@pytest.fixture
def taken(monkeypatch):
    """Give the keys whose steps are taken. A key that ends in + is never done."""
    keys = []

    def step(_, job):
        keys.append(job.key)
        return 0 if job.key.endswith("+") else None

    for kind in (Kind.FOLD, Kind.SIMULATE):
        monkeypatch.setitem(worker.STEPS, kind, step)
    return keys


def test_every_kind_has_a_step():
    assert set(worker.STEPS) == set(Kind)


def test_kinds_take_turns_and_so_do_owners(bench, taken):
    for key, owner in (("a1+", "ann"), ("a2+", "ann"), ("b+", "bo")):
        bench.add(Kind.SIMULATE, key, owner)
    bench.add(Kind.FOLD, "fold+")
    bench.turns(8)
    assert taken[1::2] == ["fold+"] * 4 and taken[::2] == ["b+", "a1+", "a2+", "b+"]


def test_a_long_job_gives_way_to_a_later_one(bench, taken, monkeypatch):
    monkeypatch.setattr(worker, "STEPS_IN_A_ROW", 2)
    for key in ("a+", "b+"):
        bench.add(Kind.SIMULATE, key)
    bench.turns(6)
    assert taken == ["a+", "b+", "a+", "b+", "a+", "a+"]


def test_only_one_server_gets_a_lease_and_a_dead_ones_is_taken_over(bench, taken, clock):
    clock(0)
    for key in "ab":
        bench.add(Kind.SIMULATE, key)
    seen = by_hand.waiting(bench, Kind.SIMULATE)[0]
    dead = bench.claim(seen)
    assert dead and not bench.claim(seen)
    bench.turns(2)
    assert taken == []  # not even the other, since a kind has one step at a time
    clock(LEASE_SECONDS)
    alive = bench.claim(dead)
    with bench.store.writing() as db:
        jobs.release(db, dead, None)
    assert alive in by_hand.waiting(bench, Kind.SIMULATE)


def test_a_job_that_is_asked_for_during_its_last_step_is_not_lost(bench, monkeypatch):
    steps = []

    def step(_, job):
        steps.append(job.key)
        if len(steps) == 1:
            bench.add(Kind.FOLD, job.key)

    monkeypatch.setitem(worker.STEPS, Kind.FOLD, step)
    bench.add(Kind.FOLD, "a")
    bench.turns(3)
    assert steps == ["a", "a"]


def test_a_job_that_fails_waits_a_day_and_stops_no_other(bench, taken, monkeypatch, clock, caplog):
    def fail(*_):
        taken.append("failure")
        raise ValueError(secret)

    secret = "a seed"
    clock(0)
    monkeypatch.setitem(worker.STEPS, Kind.ERASE, fail)
    bench.add(Kind.ERASE, "x")
    bench.add(Kind.FOLD, "y")
    bench.turns(4)
    assert taken == ["failure", "y"] and "ValueError" in caplog.text and secret not in caplog.text
    clock(RETRY_SECONDS + 60)
    bench.turns(4)
    assert taken == ["failure", "y", "failure"]


def test_an_import_starves_nothing_and_the_threads_end(bench, taken, monkeypatch):
    before, may_end = set(threading.enumerate()), threading.Event()
    monkeypatch.setitem(worker.STEPS, Kind.IMPORT, lambda *_: may_end.wait(30) and None)
    bench.add(Kind.IMPORT, "long")
    bench.add(Kind.SIMULATE, "short")
    bench.open("/")
    wait_until(lambda: taken == ["short"])
    assert by_hand.waiting(bench, Kind.IMPORT)
    may_end.set()
    wait_until(lambda: not {t.name for t in set(threading.enumerate()) - before} - {"watchdog"})
    assert not by_hand.waiting(bench, Kind.IMPORT)
