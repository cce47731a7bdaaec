"""One process of the server, under uvicorn."""

import asyncio
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import partial

import uvicorn
from flask import Flask

from webapp.serving.bridge import Bridge
from webapp.serving.lanes import Lanes
from webapp.serving.protocol import BoundedHttp
from webapp.serving.stopping import GRACE_SECONDS, Stop
from webapp.serving.streams import Streams
from webapp.store import Store
from webapp.web.http.caller import sender
from webapp.web.http.lanes import lane_finder
from webapp.web.http.uploads import limit_finder
from webapp.web.rendering.warming import warm_up

if sys.platform != "win32":
    import resource

MOST_FILES = 65_536
IDLE_SECONDS = 130  # longer than proxies keep a connection: nginx 60 s, and Caddy 120 s
LAST_WORK_SECONDS = 5  # after the grace, for what the threads have begun
LONGEST_PAUSE_SECONDS = 3  # between two ticks; after more, the machine was asleep or frozen


def run_server(app: Flask, listener: socket.socket, prefix: str, stop: Stop) -> None:
    # A move gives up the interpreter at every query, and beside a busy thread it waits this long.
    sys.setswitchinterval(0.001)
    _allow_many_connections()
    store = app.extensions["upcard"].store
    streams, lanes = Streams(store), Lanes(prefix, lane_finder(app), partial(sender, app))
    config = uvicorn.Config(
        Bridge(app, lanes, streams, limit_finder(app, prefix)),
        http=BoundedHttp,
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,  # the app decides, the same under any server
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS + LAST_WORK_SECONDS,
    )
    threading.Thread(target=warm_up, args=(app,), name="warming", daemon=True).start()
    app.extensions["upcard"].worker.wake()
    _Server(config, stop, streams, store).run([listener])


def _allow_many_connections() -> None:
    """Raise the limit on open files. Each stream is one, and a process often starts with 1,024."""
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if most == resource.RLIM_INFINITY else min(most, MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop: Stop, streams: Streams, store: Store) -> None:
        super().__init__(config)
        self._stop, self._streams, self._store = stop, streams, store
        self._ticked_at = time.time()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()  # open streams would hold up the shutdown
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """Drop every connection.

        A request under way then ends quietly, as if its client had gone.
        """
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def on_tick(self, counter: int) -> bool:
        before, self._ticked_at = self._ticked_at, time.time()
        if self._ticked_at - before > LONGEST_PAUSE_SECONDS:
            self._store.note_outage()
        return self._stop.is_wanted or await super().on_tick(counter)
