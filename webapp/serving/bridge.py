"""The bridge runs a WSGI app under ASGI, and uses a thread only while there is work to do.

The usual adapters keep a thread for as long as a client takes to send or to read. Here a body is
read first, and a streamed answer is made a chunk at a time, as the client takes it.
"""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from webapp.config import LARGEST_BODY
from webapp.serving.lanes import Lanes
from webapp.serving.streams import MOST_PER_ADDRESS, Streams
from webapp.web.http.slow_work import IS_ABANDONED
from webapp.web.http.uploads import NOT_KEPT
from webapp.web.rooms.events import ROOM_CHANGED, WATCH, Watch

BODY_SECONDS, UPLOAD_SECONDS = 120, 900
DRAINED = 30 * LARGEST_BODY  # of a refused body, beyond twice its limit
_TOO_MANY_STREAMS = f"One address may keep {MOST_PER_ADDRESS} streams open.\n".encode()
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Gone = asyncio.Future[Message]
log = logging.getLogger(__name__)


@dataclass
class _Answer:
    start: Message
    body: bytes = b""  # all of it, unless there is a `stream`
    stream: Iterable[bytes] | None = None


class Bridge:
    def __init__(
        self,
        app: WSGIApplication,
        lanes: Lanes,
        streams: Streams,
        limit_of: Callable[[WSGIEnvironment], int] = lambda _: LARGEST_BODY,
    ) -> None:
        self._app, self._lanes, self._streams, self._limit_of = app, lanes, streams, limit_of

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as held:
            body = SpooledTemporaryFile(max_size=64 * 1024)  # noqa: SIM115
            held.callback(_discard, body)
            environ = _environ(scope, body)
            limit, length = self._limit_of(environ), _declared_length(scope)
            try:
                if length <= limit:  # one that says that it is too large is refused unread
                    length = await self._read(environ, receive, limit, held)
            except (TimeoutError, ConnectionError):
                await send(_start("408 Request Timeout", [("Connection", "close")]))
                await send({"type": "http.response.body"})
                return
            except OSError:
                environ[NOT_KEPT] = True
            environ["CONTENT_LENGTH"] = str(length)
            if length > limit or NOT_KEPT in environ:
                answer = await self._lanes.run(environ, partial(self._call_app, environ))
                await held.aclose()
                await _refuse(answer, receive, send, most=2 * limit + DRAINED)
                return
            client_gone = asyncio.ensure_future(receive())  # only a disconnect can follow the body
            try:
                await self._answer(environ, held, client_gone, send)
            finally:
                client_gone.cancel()

    async def _answer(
        self, environ: WSGIEnvironment, held: AsyncExitStack, client_gone: Gone, send: Send
    ) -> None:
        if environ["REQUEST_METHOD"] != "POST":  # a form that was sent counts, answered or not
            environ[IS_ABANDONED] = client_gone.done
        answer = await self._lanes.run(environ, partial(self._call_app, environ))
        await held.aclose()
        if watch := environ[WATCH]:
            await self._keep_open(watch, answer, client_gone, send)
            return
        if ROOM_CHANGED in environ:
            self._streams.look_now()
        await send(answer.start)
        if answer.stream is None:
            await send({"type": "http.response.body", "body": answer.body})
            return
        try:
            await self._stream(environ, iter(answer.stream), client_gone, send)
        except Exception as error:  # left unfinished, the answer is seen to be cut off
            log.warning("A download was cut off: %s.", type(error).__name__)

    async def _read(
        self, environ: WSGIEnvironment, receive: Receive, limit: int, held: AsyncExitStack
    ) -> int:
        is_upload = limit > LARGEST_BODY
        async with asyncio.timeout(UPLOAD_SECONDS if is_upload else BODY_SECONDS):
            if is_upload:  # the turn lasts for as long as the file does
                await held.enter_async_context(self._lanes.turn_to_upload(environ))
            length = await _read_body(receive, environ["wsgi.input"].write, limit)
        environ["wsgi.input"].seek(0)
        return length

    def _call_app(self, environ: WSGIEnvironment) -> _Answer:
        answer = _Answer({})

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None, /) -> Any:
            answer.start = _start(status, headers)

        chunks = self._app(environ, start_response)
        if any(name == b"content-length" for name, _ in answer.start["headers"]):
            answer.body = b"".join(_closing(chunks))
        else:
            answer.stream = _closing(chunks)
        return answer

    async def _keep_open(self, watch: Watch, first: _Answer, client_gone: Gone, send: Send) -> None:
        headers = [header for header in first.start["headers"] if header[0] != b"content-length"]
        if not self._streams.has_room_for(watch):
            await send(_start("429", [("Content-Type", "text/plain"), ("Retry-After", "5")]))
            await send({"type": "http.response.body", "body": _TOO_MANY_STREAMS})
            return
        with self._streams.opened(watch) as stream:
            client_gone.add_done_callback(stream.end)
            await send({**first.start, "headers": headers})
            await send({"type": "http.response.body", "body": first.body, "more_body": True})
            async for chunk in stream.chunks(sent=watch.version):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})

    async def _stream(
        self, environ: WSGIEnvironment, chunks: Iterator[bytes], client_gone: Gone, send: Send
    ) -> None:
        while not client_gone.done():
            chunk = await self._lanes.run(environ, lambda: next(chunks, None))
            more = chunk is not None
            await send({"type": "http.response.body", "body": chunk or b"", "more_body": more})
            if not more:
                break


def _discard(body: IO[bytes]) -> None:
    with suppress(OSError):  # closing writes, and the folder may be full
        body.close()


async def _read_body(receive: Receive, keep: Callable[[bytes], object], most: int) -> int:
    """Read a body and give its length. Past `most`, the rest is left unread."""
    length = 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        length += len(message.get("body", b""))
        keep(message.get("body", b""))
        if not message.get("more_body") or length > most:
            return length


async def _refuse(answer: _Answer, receive: Receive, send: Send, most: int) -> None:
    """Answer a body that is too large, and hang up.

    A browser shows the answer only if its upload was taken, so some more of that is dropped first.
    """
    await send({**answer.start, "headers": [*answer.start["headers"], (b"connection", b"close")]})
    await send({"type": "http.response.body", "body": answer.body, "more_body": True})
    with suppress(TimeoutError, ConnectionError):
        async with asyncio.timeout(BODY_SECONDS):
            await _read_body(receive, len, most)
    await send({"type": "http.response.body"})


def _declared_length(scope: Message) -> int:
    return next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)


def _environ(scope: Message, body: IO[bytes]) -> WSGIEnvironment:
    host, port = scope["server"]
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        WATCH: None,
    }
    for name, value in scope["headers"]:
        # With an underscore, a client's header could pass for one that only the proxy sets.
        if b"_" in name or name in (b"content-length", b"transfer-encoding"):
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
        text = value.decode("latin-1")
        between = "; " if key == "HTTP_COOKIE" else ", "
        environ[key] = f"{environ[key]}{between}{text}" if key in environ else text
    return environ


def _start(status: str, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}


def _closing(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks and then close them, as WSGI requires however the answer ends."""
    try:
        yield from chunks
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
