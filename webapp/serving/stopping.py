"""Ctrl-C, SIGTERM and a closed terminal all tell the server to finish its requests and stop."""

import atexit
import os
import signal
from dataclasses import dataclass

GRACE_SECONDS = 10


@dataclass
class Stop:
    is_wanted: bool = False  # a plain flag, as a signal handler must take no lock

    def ask(self, *_: object) -> None:
        self.is_wanted = True


def stop_on_signals() -> Stop:
    stop = Stop()
    signal.signal(signal.SIGINT, stop.ask)
    signal.signal(signal.SIGTERM, stop.ask)
    # nohup ignores this signal
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop.ask)
    return stop


def exit_without_teardown() -> None:
    """Once all is closed, have the process skip Python's teardown, and end with status 0.

    That teardown kills background threads, and one that is inside NumPy then aborts the process.
    """
    atexit.register(os._exit, 0)
