"""This presenter chooses what the lobby suggests doing next, by how far a player has come."""

from typing import NamedTuple

from webapp.training.lessons.curriculum import LESSONS
from webapp.training.overview import Overview
from webapp.web.rendering.messages import Catalogue, Message

say, name_of = Catalogue("lobby"), Catalogue("site")

MOST_SUGGESTIONS = 3


class Suggestion(NamedTuple):
    name: Message
    text: Message
    picture: tuple[str, ...]
    endpoint: str
    values: dict[str, str] = {}  # noqa: RUF012
    badge: Message | None = None


def suggestions(so_far: Overview, has_played: bool, has_mistakes: bool) -> list[Suggestion]:
    """List what is begun or due first, and then the next things to learn."""
    is_learning, has_chart = bool(so_far.passed and so_far.next_lesson), so_far.has_passed_test
    has_lessons_left = bool(so_far.next_lesson) and not has_chart
    is_daily_habit = bool(so_far.day.streak or so_far.day.attempt.step)
    daily = _daily(so_far)
    in_order = [
        is_daily_habit and not so_far.day.attempt.is_done and daily,
        has_mistakes and _mistakes(),
        so_far.reviews_due and not has_mistakes and _trainer(so_far),
        has_lessons_left and (is_learning or not has_played) and _lessons(so_far),
        not (has_lessons_left or has_chart) and _page("test", ("9C", "7D"), "exam.show"),
        has_chart and _page("trip", ("KD", "QS"), "trip.show"),
        has_chart and _page("counting", ("5H", "KS"), "school.listing"),
        has_played and _last_session(),
        has_chart and _page("lab", ("TS", "AH"), "lab.show"),
        (is_daily_habit or has_played or so_far.has_trained) and daily,
        _page("chart", ("AD", "7C"), "coach.strategy"),
        has_lessons_left and _lessons(so_far),
        daily,
        _trainer(so_far),
    ]
    once_each = {suggestion.name: suggestion for suggestion in in_order if suggestion}
    return list(once_each.values())[:MOST_SUGGESTIONS]


def _page(name: str, picture: tuple[str, ...], endpoint: str) -> Suggestion:
    return Suggestion(name_of(name), say(name), picture, endpoint)


def _last_session() -> Suggestion:
    return Suggestion(say("session.name"), say("session"), ("QH", "JS"), "history.last_session")


def _mistakes() -> Suggestion:
    return Suggestion(name_of("practise"), say("mistakes"), ("TD", "2S"), "stats.mistakes")


def _trainer(so_far: Overview) -> Suggestion:
    due = say.counting(so_far.reviews_due, "due") if so_far.reviews_due else None
    return _page("trainer", ("8H", "8S"), "trainer.show")._replace(badge=due)


def _lessons(so_far: Overview) -> Suggestion:
    lessons = _page("lessons", ("AH", "6S"), "learn.listing")
    if not (so_far.passed and so_far.next_lesson):
        return lessons
    return lessons._replace(
        text=say("lessons.next"),
        endpoint="learn.show",
        values={"slug": so_far.next_lesson},
        badge=say("lessons.passed", passed=len(so_far.passed), lessons=len(LESSONS)),
    )


def _daily(so_far: Overview) -> Suggestion:
    day, text = so_far.day, say("daily")
    if day.attempt.is_done:
        text = say("daily.done", score=day.quiz.score)
    elif day.attempt.step:
        text = say("daily.begun", number=len(day.quiz.answers) + 1)
    streak = say("streak", days=day.streak) if day.streak else None
    return Suggestion(name_of("daily"), text, ("TD", "6C"), "daily.show", badge=streak)
