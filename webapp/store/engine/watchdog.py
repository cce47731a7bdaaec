"""The watchdog cuts off connections whose server has stopped answering.

A frozen server still acknowledges packets, so neither TCP's timeouts nor its own ever fire.
"""

import socket
import threading
import time
from contextlib import suppress

TICK_SECONDS = 0.25


class Watchdog:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # These sockets are copies, as the original's number may be reused as soon as it is closed.
        self._watched: dict[object, tuple[socket.socket, float]] = {}
        self._thread: threading.Thread | None = None

    def watch(self, key: object, descriptor: int, seconds: float) -> None:
        """Shut this socket down in so many seconds, unless it is released first."""
        self.release(key)
        copy = socket.socket(fileno=socket.dup(descriptor))
        with self._lock:
            self._watched[key] = copy, time.monotonic() + seconds
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._patrol, name="watchdog", daemon=True)
                self._thread.start()

    def release(self, key: object) -> None:
        with self._lock:
            if watched := self._watched.pop(key, None):
                watched[0].close()

    def _patrol(self) -> None:
        while True:
            time.sleep(TICK_SECONDS)
            with self._lock:
                if not self._watched:
                    self._thread = None
                    return
                for copy, deadline in self._watched.values():
                    if time.monotonic() > deadline:
                        with suppress(OSError):
                            copy.shutdown(socket.SHUT_RDWR)
