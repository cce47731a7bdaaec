"""A room's stream of events. An event has the room's version, and nothing else.

The app answers with the first event. `upcard serve` then keeps the stream open, on no thread. Under
any other server the answer ends there, and the browser asks again: that is polling.
"""

from typing import NamedTuple

from flask import Response, request

from webapp.web.http.caller import caller, is_direct_loopback

WATCH = "upcard.watch"  # in the environ, if the server can keep a stream open
ROOM_CHANGED = "upcard.room_changed"  # in the environ, once a request may have changed a room
RETRY_MS = 1000


class Watch(NamedTuple):
    code: str
    version: int
    caller: str | None  # None if it is under no limit


def event(version: int) -> bytes:
    return f"data: {version}\n\n".encode()


def announce_a_change() -> None:
    """Have the server look for changed rooms at once, instead of at its next tick."""
    request.environ[ROOM_CHANGED] = True


def stream(code: str, version: int, may_change: bool) -> Response:
    if may_change and WATCH in request.environ and request.method == "GET":
        request.environ[WATCH] = Watch(code, version, None if is_direct_loopback() else caller())
    first = f"retry: {RETRY_MS}\n".encode() + event(version)
    return Response(first, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
