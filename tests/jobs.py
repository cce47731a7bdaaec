"""Tests that do the worker's part by hand, or wait for it."""

import time

from tests.programs import wait_until
from webapp.store import jobs


def waiting(visitor, kind):
    with visitor.store.reading() as db:
        return [job for job in jobs.listed(db, kind=kind) if not job.problem]


def take_a_turn(visitor):
    return visitor.app.extensions["upcard"].worker.take_a_turn()


def finish(visitor, kind):
    def is_done():
        for _ in range(1000):
            if not waiting(visitor, kind):
                return True
            if take_a_turn(visitor) > time.time():  # another thread has it
                break
        return False

    wait_until(is_done)
