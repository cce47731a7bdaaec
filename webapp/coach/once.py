"""A cache that does identical work once, even when many threads ask for it together."""

import threading
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")
# This is called before a slow answer is waited for, with whether the work is new. It may raise.
before_slow_work: ContextVar[Callable[[bool], None] | None] = ContextVar("slow work", default=None)


@dataclass
class _Slot(Generic[Answer]):
    answer: Answer | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class Once(Generic[Question, Answer]):
    def __init__(self, work: Callable[[Question], Answer], size: int, is_slow: bool = True) -> None:
        self._work, self._is_slow = work, is_slow
        self._slots = lru_cache(size)(lambda _: _Slot[Answer]())
        self._lock = threading.Lock()

    def __call__(self, question: Question) -> Answer:
        slot = self._slot(question)
        if slot.answer is None and self._is_slow and (warn := before_slow_work.get()):
            warn(not slot.lock.locked())
        with slot.lock:
            if slot.answer is None:
                slot.answer = self._work(question)
            return slot.answer

    def is_free(self, question: Question) -> bool:
        """Say whether the answer is known, or is being worked out already."""
        slot = self._slot(question)
        return slot.lock.locked() or slot.answer is not None

    def cache_clear(self) -> None:
        self._slots.cache_clear()

    def _slot(self, question: Question) -> _Slot[Answer]:
        with self._lock:
            return self._slots(question)
