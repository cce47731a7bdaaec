"""How an answer changes a memory, and what a memory says of a learner."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler, State

from webapp.store.training.memories import Memory
from webapp.training.questions import Answered

DAY = 24 * 3600
EARLY = 8 * 3600  # tomorrow's evening counts as a day later, even if it starts sooner
KNOWN_AFTER = 2  # right answers in a row, once it has been missed
# The scheduler deals in whole days. Within a sitting, a miss returns by a count of questions.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_LAST_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # any day will do, as only the days since count

Memories = Mapping[str, Memory]  # by fact


def after_answer(memory: Memory | None, is_right: bool, now: int) -> Memory:
    rating = Rating.Again if not is_right else Rating.Good if memory else Rating.Easy
    card = _as_card(memory)
    memory = memory or Memory(0, False, None, None, now, now)
    today = _LAST_TIME + timedelta(days=max(now - memory.answered_at + EARLY, 0) // DAY)
    card, _ = _SCHEDULER.review_card(card, rating, today)
    return Memory(
        streak=memory.streak + 1 if is_right else 0,
        was_missed=memory.was_missed or not is_right,
        stability=card.stability,
        difficulty=card.difficulty,
        answered_at=now,
        due_at=now + (card.due - today).days * DAY - EARLY if is_right else now,
    )


def _as_card(memory: Memory | None) -> Card:
    if memory is None:
        return Card(card_id=1)
    if memory.stability is None:  # missed at a table
        return _SCHEDULER.review_card(Card(card_id=1), Rating.Again, _LAST_TIME)[0]
    return Card(
        card_id=1,
        state=State.Review,
        stability=memory.stability,
        difficulty=memory.difficulty,
        last_review=_LAST_TIME,
    )


def after_answers(memories: Memories, answers: Iterable[Answered], now: int) -> dict[str, Memory]:
    """Give the memories that these answers change."""
    changed: dict[str, Memory] = {}
    for each in answers:
        fact = each.question.fact
        changed[fact] = after_answer(changed.get(fact, memories.get(fact)), each.is_right, now)
    return changed


def is_being_learned(memory: Memory) -> bool:
    return memory.was_missed and memory.streak < KNOWN_AFTER


def is_due(memory: Memory, now: int) -> bool:
    """Say whether a fact is due for review. One that was never missed is never due."""
    return memory.was_missed and memory.due_at <= now
