"""One process of the server: uvicorn, with its limits."""

import asyncio
import socket
import sys
import time
from contextlib import suppress
from typing import Any

import uvicorn
from flask import Flask
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from webapp.serving.bridge import Bridge
from webapp.serving.lanes import Lanes
from webapp.serving.stopping import GRACE_SECONDS, Stop
from webapp.serving.streams import Streams
from webapp.store import Store

LONGEST_HEAD = 128 * 1024  # bytes of address and headers
MOST_FILES = 65_536
HEAD_SECONDS = 60
IDLE_SECONDS = 75  # longer than proxies keep a connection
LONGEST_PAUSE_SECONDS = 3  # between two ticks; after more, the machine was asleep or frozen


def run_server(app: Flask, listener: socket.socket, prefix: str, stop: Stop) -> None:
    # A move gives up the interpreter at every query. Beside a busy thread, it waits this long.
    sys.setswitchinterval(0.001)
    _allow_many_connections()
    store = app.extensions["upcard"].store
    streams = Streams(store)
    config = uvicorn.Config(
        Bridge(app, Lanes(prefix), streams),
        http=_BoundedHead,
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,  # the app decides, the same under any server
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    _Server(config, stop, streams, store).run([listener])


def _allow_many_connections() -> None:
    """Each stream is an open file, and a process usually starts with leave for only 1,024."""
    if sys.platform != "win32":
        import resource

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
        self._streams.close()  # or they would hold it up for the whole of its grace
        await super().shutdown(sockets)

    async def on_tick(self, counter: int) -> bool:
        before, self._ticked_at = self._ticked_at, time.time()
        if self._ticked_at - before > LONGEST_PAUSE_SECONDS:
            self._store.note_outage()
        return self._stop.is_wanted or await super().on_tick(counter)


class _BoundedHead(HttpToolsProtocol):
    """Uvicorn would wait for a request's headers for ever, and keep however many arrive."""

    _head_size: int | None = None  # None from a head's end to the next one's start

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_size is not None:
            self._head_size += len(data)
            if self._head_size > LONGEST_HEAD:
                self.send_400_response("The address and headers are too long.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def on_headers_complete(self) -> None:
        self._head_timer.cancel()
        self._head_size = None
        super().on_headers_complete()

    def _await_head(self) -> None:
        if self._head_size is None:
            self._head_size = 0
            loop = asyncio.get_running_loop()
            self._head_timer = loop.call_later(HEAD_SECONDS, self.transport.close)
