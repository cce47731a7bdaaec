"""Several server processes on one socket. Any that dies is replaced."""

import logging
import multiprocessing
import socket
import threading
import time
from contextlib import closing
from multiprocessing.process import BaseProcess

from webapp.app import assemble
from webapp.config import Settings
from webapp.serving.server import run_server
from webapp.serving.stopping import GRACE_SECONDS, Stop, exit_without_teardown, stop_on_signals

CHECK_SECONDS = 0.25
log = logging.getLogger(__name__)


def run_workers(count: int, settings: Settings, listener: socket.socket, stop: Stop) -> None:
    def start() -> BaseProcess:
        # Workers are spawned on every platform, so that no connection or lock crosses a fork.
        spawning = multiprocessing.get_context("spawn")
        worker = spawning.Process(target=_work, args=(settings, listener))
        worker.start()
        return worker

    workers = [start() for _ in range(count)]
    while not stop.is_wanted:
        for place, worker in enumerate(workers):
            if not worker.is_alive() and not stop.is_wanted:
                log.warning("A worker ended with status %s, and is replaced.", worker.exitcode)
                workers[place] = start()
        time.sleep(CHECK_SECONDS)
    listener.close()
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + 2 * GRACE_SECONDS
    for worker in workers:
        worker.join(max(deadline - time.monotonic(), 0))
        worker.kill()


def _work(settings: Settings, listener: socket.socket) -> None:
    stop = stop_on_signals()
    threading.Thread(target=_stop_with_parent, args=(stop,), daemon=True).start()
    app = assemble(settings)
    with closing(app.extensions["upcard"].store):
        run_server(app, listener, settings.prefix, stop)
    exit_without_teardown()


def _stop_with_parent(stop: Stop) -> None:
    """Stop this worker if its parent is killed, so that it does not keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        stop.ask()
