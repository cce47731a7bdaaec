from contextvars import Context
from types import SimpleNamespace

import pytest

from webapp.store.engine import batches


@pytest.mark.parametrize(("between", "rest"), [(0, 3), (1, 2), (5, 0)])
def test_the_lock_lies_free_for_as_long_as_it_was_held(monkeypatch, between, rest):
    now, sleeps = [0], []
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=sleeps.append)
    monkeypatch.setattr(batches, "time", clock)

    def two_transactions():
        for seconds in (3, between):
            with batches.sparingly():
                now[0] += seconds
            now[0] += between

    Context().run(two_transactions)
    assert sleeps == [0, rest]
