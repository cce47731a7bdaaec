"""An import meets a stop, a full folder, and files that are made to fill the memory."""

import json
import subprocess
import sys
from random import Random

import pytest

from benchmarks.harness import UPCARD, Player, Server
from tests.mover import Mover
from tests.programs import wait_until
from webapp.history import scratch
from webapp.store import imports
from webapp.worker import Worker

HOUR = 3600
LIMITED = """
import resource, sys
from webapp.cli import main
resource.setrlimit(resource.RLIMIT_{}, ({size}, {size}))
main()
"""
needs_limits = pytest.mark.skipif(sys.platform != "linux", reason="these limits are Linux's")


def limited(kind, size):
    return UPCARD[0], "-c", LIMITED.format(kind, size=size)


def test_an_import_that_a_stop_cut_short_goes_on_by_itself(laptop, make_app, tmp_path, clock):
    database = f"sqlite:///{tmp_path}/other"
    laptop.blackjack(3)
    phone = Mover(make_app(database))
    phone.send(laptop.file())
    with pytest.MonkeyPatch.context() as stopped:
        stopped.setattr(Worker, "_long_step", lambda *_: None)
        stopped.setattr("webapp.web.history.import_views.MOMENT", 0)
        phone.play("confirm")
    clock(48 * HOUR)
    phone.going_to(make_app(database)).open("/")

    def stage():
        with phone.store.reading() as db:
            return imports.load(db, phone.id).stage

    wait_until(lambda: stage() == "done")
    assert len(phone.rounds()) == 3


def test_an_import_that_failed_still_says_so_days_later(laptop, phone, monkeypatch, clock):
    def full(*_):
        raise OSError

    laptop.blackjack(1)
    phone.send(laptop.file())
    with monkeypatch.context() as patched:
        patched.setattr(imports, "fetch_file", full)
        phone.confirm()
    clock(72 * HOUR)
    imports.discard_old(phone.store)
    assert str(scratch.NoSpace()) in phone.open("/history/import").alert
    assert not phone.confirm().alert and len(phone.rounds()) == 1


@needs_limits
@pytest.mark.parametrize(
    ("keys", "each", "says"), [(1, 4_600_000, "holds more"), (20, 230_000, "hold")]
)
def test_unknown_keys_cannot_fill_the_memory(laptop, tmp_path, keys, each, says):
    laptop.blackjack(1)
    junk = "".join(f'"key {n}": [{"{}," * each}{{}}],' for n in range(keys))
    (tmp_path / "history.json").write_text("{" + junk + json.dumps(laptop.export())[1:])
    command = [*limited("DATA", 150 << 20), "verify", tmp_path / "history.json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, says in done.stdout + done.stderr) == (int(keys == 1), True), done


@needs_limits
@pytest.mark.slow
def test_an_upload_with_no_space_is_refused_with_the_cause(tmp_path):
    with Server(tmp_path, command=limited("FSIZE", 4 << 20)) as server:
        player = Player(server.port, Random(1))
        player.request("/history/import")
        with pytest.raises(Exception, match="507"):
            player.upload("/history/import", b" " * (6 << 20))
        assert "Traceback" not in server.logged() and "folder is full" in server.logged()
        assert "data-seat" in player.request("/blackjack")
