"""Open event streams. Each is a task that sleeps, and holds no thread."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from webapp.serving.watcher import Watcher
from webapp.store import Store
from webapp.web.rooms.events import Watch, event

MOST_PER_ADDRESS = 250  # in one worker
QUIET_SECONDS = 25  # proxies drop a stream that says nothing for a minute


@dataclass(eq=False)
class Stream:
    version: int
    is_over: bool = False
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, *_: object) -> None:
        self.is_over = True
        self.stirred.set()

    async def chunks(self, sent: int) -> AsyncIterator[bytes]:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    await self.stirred.wait()
            self.stirred.clear()
            if self.is_over:
                return
            chunk, sent = event(self.version) if self.version != sent else b":\n\n", self.version
            yield chunk


class Streams:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_code: dict[str, set[Stream]] = {}
        self._by_caller: Counter[str | None] = Counter()
        self._watcher: Watcher | None = None
        self._is_closed = False

    def has_room_for(self, watch: Watch) -> bool:
        return watch.caller is None or self._by_caller[watch.caller] < MOST_PER_ADDRESS

    @contextmanager
    def opened(self, watch: Watch) -> Iterator[Stream]:
        stream = Stream(watch.version)
        if self._is_closed:
            stream.end()
        self._by_code.setdefault(watch.code, set()).add(stream)
        self._by_caller[watch.caller] += 1
        if self._watcher is None:
            loop = asyncio.get_running_loop()
            self._watcher = Watcher(
                self._store, self._by_code.keys, lambda found: self._pass_on(loop, found)
            )
        self.look_now()
        try:
            yield stream
        finally:
            self._by_caller -= Counter([watch.caller])
            self._by_code[watch.code].remove(stream)
            if not self._by_code[watch.code]:
                del self._by_code[watch.code]

    def look_now(self) -> None:
        """Look for changed rooms now, since this process may just have changed one."""
        if self._watcher:
            self._watcher.look_now()

    def close(self) -> None:
        self._is_closed = True
        if self._watcher:
            self._watcher.stop()
        for streams in self._by_code.values():
            for stream in streams:
                stream.end()

    def _pass_on(self, loop: asyncio.AbstractEventLoop, versions: dict[str, int]) -> None:
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(self._stir, versions)

    def _stir(self, versions: dict[str, int]) -> None:
        for code, version in versions.items():
            for stream in self._by_code.get(code, ()):
                if version > stream.version:
                    stream.version = version
                    stream.stirred.set()
