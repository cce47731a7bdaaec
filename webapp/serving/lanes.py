"""Which threads do a request's work, so that no visitor's can stall another's moves."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from webapp.web.mounting import without_prefix

PLAY_THREADS, STUDY_THREADS, HEALTH_THREADS = 8, 3, 4
# These can take the coach, a reader or the store a second or more.
STUDY_PATHS = {
    *("/calculator", "/strategy", "/stats", "/mistakes", "/poker/judge", "/camel-cards"),
    *("/history.csv", "/history.json", "/history/delete"),
    *("/train", "/train/test", "/train/progress", "/indices", "/lab"),
}
Result = TypeVar("Result")


class Lanes:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._play = ThreadPoolExecutor(PLAY_THREADS, "play")
        self._study = ThreadPoolExecutor(STUDY_THREADS, "study")
        self._health = ThreadPoolExecutor(HEALTH_THREADS, "health")
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, environ: WSGIEnvironment, work: Callable[[], Result]) -> Result:
        """Do one piece of this request's work. While it waits its turn, it holds no thread."""
        loop = asyncio.get_running_loop()
        path = without_prefix(environ["PATH_INFO"], self._prefix)
        if path not in STUDY_PATHS:
            return await loop.run_in_executor(
                self._health if path == "/healthz" else self._play, work
            )
        # One piece at a time for each browser, so that many from one do not queue before others'.
        browser = tuple(map(environ.get, ("REMOTE_ADDR", "HTTP_X_FORWARDED_FOR", "HTTP_COOKIE")))
        async with self._turns.setdefault(browser, asyncio.Lock()):
            return await loop.run_in_executor(self._study, work)
