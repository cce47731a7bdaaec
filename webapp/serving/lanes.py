"""Lanes share the threads out, so that no visitor's work can stall another's moves."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from webapp.web.http.caller import Sender
from webapp.web.http.lanes import Lane
from webapp.web.http.mounting import without_prefix
from webapp.web.http.slow_work import CHANGE_LANE

PLAY_THREADS, STUDY_THREADS, HEALTH_THREADS = 8, 3, 4
STUDY_THREADS_PER_ADDRESS = STUDY_THREADS - 1
UPLOADS_PER_ADDRESS = 2
# A request that changes lanes keeps its thread while it waits, so only so many may.
MOST_CHANGING, MOST_CHANGING_PER_ADDRESS = 96, 48
Result = TypeVar("Result")


class Lanes:
    def __init__(
        self,
        prefix: str,
        lane_of: Callable[[str, str], Lane],
        sender_of: Callable[[WSGIEnvironment], Sender],
    ) -> None:
        self._prefix, self._lane_of, self._sender_of = prefix, lane_of, sender_of
        self._threads = ThreadPoolExecutor(PLAY_THREADS + STUDY_THREADS + MOST_CHANGING, "work")
        self._health = ThreadPoolExecutor(HEALTH_THREADS, "health")
        self._play, self._study = asyncio.Semaphore(PLAY_THREADS), asyncio.Semaphore(STUDY_THREADS)
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._changing: Counter[str] = Counter()  # by address

    async def run(self, environ: WSGIEnvironment, work: Callable[[], Result]) -> Result:
        """Do one piece of this request's work. While it waits its turn, it holds no thread."""
        loop = asyncio.get_running_loop()
        path = without_prefix(environ["PATH_INFO"], self._prefix)
        lane = self._lane_of(environ["REQUEST_METHOD"], path)
        if lane == "health":
            return await loop.run_in_executor(self._health, work)
        async with AsyncExitStack() as turn:
            if lane == "study":
                await self._wait_to_study(turn, self._sender_of(environ))
            else:
                await turn.enter_async_context(self._play)
                environ[CHANGE_LANE] = partial(self._change_from_its_thread, loop, turn, environ)
            return await loop.run_in_executor(self._threads, work)

    def turn_to_upload(self, environ: WSGIEnvironment) -> asyncio.Semaphore:
        """Give the turn in which a large body is read, so that no address can fill the disk."""
        key = "upload", self._sender_of(environ).address
        return self._shares.setdefault(key, asyncio.Semaphore(UPLOADS_PER_ADDRESS))

    async def _wait_to_study(self, turn: AsyncExitStack, sender: Sender) -> None:
        """Wait for a study thread.

        A device has one at a time, and an address never has them all.
        """
        for key, share in ((sender, 1), (sender.address, STUDY_THREADS_PER_ADDRESS)):
            await turn.enter_async_context(self._shares.setdefault(key, asyncio.Semaphore(share)))
        await turn.enter_async_context(self._study)

    def _change_from_its_thread(
        self, loop: asyncio.AbstractEventLoop, turn: AsyncExitStack, environ: WSGIEnvironment
    ) -> bool:
        changing = self._change_lane(turn, self._sender_of(environ))
        return asyncio.run_coroutine_threadsafe(changing, loop).result()

    async def _change_lane(self, turn: AsyncExitStack, sender: Sender) -> bool:
        """Give up a play thread and wait for a study thread.

        Return False if too many are waiting.
        """
        has_its_share = self._changing[sender.address] >= MOST_CHANGING_PER_ADDRESS
        if has_its_share or self._changing.total() >= MOST_CHANGING:
            return False
        self._changing[sender.address] += 1
        await turn.aclose()
        turn.callback(self._has_finished, sender.address)
        await self._wait_to_study(turn, sender)
        return True

    def _has_finished(self, address: str) -> None:
        self._changing -= Counter([address])
