import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

LONGEST_HEAD = 128 * 1024  # bytes of a request that are not its body
HEAD_SECONDS = 60


class BoundedHttp(HttpToolsProtocol):
    """HTTP with bounds on the time and the bytes that headers may take, which uvicorn lacks."""

    _is_awaiting_head = False
    _bytes_besides_body = 0  # of the request that is arriving, and any that wait before it

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unanswered: list[RequestResponseCycle] = []
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_timer.cancel()
        for cycle in self._unanswered:  # uvicorn tells only the last of several pipelined requests
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._bytes_besides_body += len(data)
        super().data_received(data)
        if self._bytes_besides_body > LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The address, headers and trailers are too long.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._is_awaiting_head:  # a trailer must not pass for a header that the proxy set
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head_timer.cancel()
        self._is_awaiting_head = False
        super().on_headers_complete()
        if self.cycle:
            self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._bytes_besides_body -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if len(self._unanswered) <= 1:
            self._bytes_besides_body = 0

    def on_response_complete(self) -> None:
        self._unanswered = [cycle for cycle in self._unanswered if not cycle.response_complete]
        super().on_response_complete()

    def _await_head(self) -> None:
        if not self._is_awaiting_head:
            self._is_awaiting_head = True
            loop = asyncio.get_running_loop()
            self._head_timer = loop.call_later(HEAD_SECONDS, self.transport.close)
